# shellcheck shell=bash
# A compiler and libraries for glibc 2.28, as in RHEL 8. Source this file after dependencies.sh.
#
# conda-forge has the compiler and the C libraries. Its C++ libraries need a newer libstdc++ than such systems have, so
# those are compiled here, and linked statically with the compiler's own. It has no htslib.

OLD_GLIBC=$PAIRWAVE_TOOLS/glibc-2.28

use_old_glibc() {
  local compilers
  compilers=$OLD_GLIBC/bin/$(uname -m)-conda-linux-gnu
  export CC=$compilers-gcc CXX=$compilers-g++ CUDAHOSTCXX=$compilers-g++
  export CMAKE_PREFIX_PATH=$OLD_GLIBC PKG_CONFIG_LIBDIR=$OLD_GLIBC/lib/pkgconfig:$OLD_GLIBC/share/pkgconfig
  # Debian's Python.h includes a file from /usr/include.
  export CXXFLAGS="-idirafter /usr/include" LDFLAGS="-static-libstdc++ -L$OLD_GLIBC/lib"
}

install_with_cmake() {
  cmake -S "$1" -B "$1/built" -G Ninja --log-level=ERROR -DCMAKE_BUILD_TYPE=Release "-DCMAKE_INSTALL_PREFIX=$OLD_GLIBC" \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DBUILD_SHARED_LIBS=OFF "${@:2}"
  cmake --build "$1/built" --target install
}

# pairwave uses it only to parse SAM and to compress, so it needs no network and no codec of CRAM's.
install_htslib() (
  cd htslib || return
  rm -rf htscodecs && ln -s ../htscodecs .
  echo '#define HTSCODECS_VERSION_TEXT "bundled"' >htscodecs/htscodecs/version.h
  autoreconf --install
  ./configure --prefix="$OLD_GLIBC" --disable-libcurl --disable-gcs --disable-s3 --disable-bz2 --disable-lzma --with-libdeflate \
    CPPFLAGS="-I$OLD_GLIBC/include" CFLAGS="-O2 -fvisibility=hidden"
  make -j "$(nproc)" install-so install-pkgconfig
  cp htslib/*.h "$OLD_GLIBC/include/htslib"
)

# Debian leaves out the tables that are generated, and its Unicode files spare a download, and with it the module six.
install_re2() {
  sed -i 's|^_UNICODE_DIR = .*|_UNICODE_DIR = "/usr/share/unicode"|; /^from six/d' re2/re2/unicode.py
  make -C re2 -j "$(nproc)" static-install REBUILD_TABLES=1 prefix="$OLD_GLIBC" CXXFLAGS="-O2 -fPIC"
}

# install_boost FOLDER: Boost's own build would first have to build itself. The headers are the machine's.
install_boost() (
  cd "$1/libs/program_options/src" || return
  ln -s /usr/include/boost "$OLD_GLIBC/include"
  printf '#include "%s"\n' ./*.cpp >all.cc
  "$CXX" -std=c++20 -O1 -fPIC -DBOOST_BIND_GLOBAL_PLACEHOLDERS -I"$OLD_GLIBC/include" -c all.cc
  ar -rc "$OLD_GLIBC/lib/libboost_program_options.a" all.o
  mkdir -p "$OLD_GLIBC/lib/cmake/Boost"
  cd "$OLD_GLIBC/lib/cmake/Boost" || return
  cp /usr/lib/*/cmake/Boost-*/BoostConfigVersion.cmake .
  cat >BoostConfig.cmake <<END
add_library(Boost::program_options STATIC IMPORTED)
set_target_properties(Boost::program_options PROPERTIES
  IMPORTED_LOCATION "$OLD_GLIBC/lib/libboost_program_options.a" INTERFACE_INCLUDE_DIRECTORIES "$OLD_GLIBC/include")
END
)

# need_old_glibc PYTHON: that Python has rattler. The licences of all that a wheel will hold go to $OLD_GLIBC/licences.
need_old_glibc() (
  [ ! -f "$OLD_GLIBC/complete" ] || return 0
  echo "Installing a compiler and libraries for glibc 2.28 into $OLD_GLIBC" >&2
  need_packages autoconf automake binutils ca-certificates cmake libboost-program-options-dev make ninja-build perl \
    pkg-config unicode-data
  rm -rf "$OLD_GLIBC"
  work=$(mktemp -d "$OLD_GLIBC.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  platform=linux-$(uname -m | sed s/x86_//)
  "$1" "$PAIRWAVE_ROOT/docker/conda_install.py" "$OLD_GLIBC" "$work/licences" "gxx_$platform=13" "sysroot_$platform=2.28" \
    bzip2 isa-l libdeflate liblzma-devel nlohmann_json xxhash zlib zstd
  boost=boost$(dpkg-query -W -f '${Version}' libboost-program-options-dev | cut -d . -f 1,2)
  fetch_sources "$work" "$boost" highway htscodecs htslib onetbb re2

  use_old_glibc
  unset CXXFLAGS
  cd "$work" || return
  {
    install_boost "$boost"
    install_htslib
    install_with_cmake highway -DBUILD_TESTING=OFF -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF
    install_with_cmake onetbb -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBB_ENABLE_IPO=OFF -DTBBMALLOC_BUILD=OFF \
      -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
    install_re2
  } >/dev/null

  mkdir "$OLD_GLIBC/licences"
  cp -r licences/{bzip2,isa-l,libdeflate,liblzma,nlohmann_json,xxhash,zstd} "$OLD_GLIBC/share/licenses/libstdc++" \
    "$OLD_GLIBC/licences"
  cp --parents {"$boost",highway,htscodecs,htslib,onetbb,re2}/LICENSE* "$OLD_GLIBC/licences"
  touch "$OLD_GLIBC/complete"
)
