# Names every library that is missing at once, with the command that installs it, before anything is compiled.
set(missing)

macro(note_if_missing package)
  if(NOT (${ARGN}))
    list(APPEND missing ${package})
  endif()
endmacro()

find_package(PkgConfig QUIET)
note_if_missing(pkg-config PKG_CONFIG_FOUND)
# Each is the name that pkg-config knows, and Debian's package.
foreach(entry htslib:libhts-dev libhwy:libhwy-dev libxxhash:libxxhash-dev libisal:libisal-dev
              libdeflate:libdeflate-dev liblzma:liblzma-dev libzstd:libzstd-dev re2:libre2-dev)
  string(REPLACE ":" ";" entry ${entry})
  list(POP_FRONT entry module package)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(PROBE_${module} QUIET ${module})
  endif()
  note_if_missing(${package} PROBE_${module}_FOUND)
endforeach()
find_package(BZip2 QUIET)
note_if_missing(libbz2-dev BZIP2_FOUND)
find_package(nlohmann_json QUIET)
note_if_missing(nlohmann-json3-dev nlohmann_json_FOUND)
find_package(Threads REQUIRED)  # It comes first, because a static TBB links to it.
find_package(TBB QUIET)
note_if_missing(libtbb-dev TBB_FOUND)
find_library(boost_program_options_file boost_program_options)
note_if_missing(libboost-program-options-dev boost_program_options_file OR Boost_DIR OR Boost_ROOT)

if(missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR "pairwave needs libraries that this machine lacks. On Debian or Ubuntu, run\n"
                      "  sudo apt install ${missing}\n"
                      "Elsewhere, install their equivalents. A wheel of pairwave needs none of them.")
endif()
