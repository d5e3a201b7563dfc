# shellcheck shell=bash
# The Clang builds that the tests and the fuzzers share. Source this file from the checkout's root.
# shellcheck source=docker/dependencies.sh
. docker/dependencies.sh

SANITIZED=${PAIRWAVE_SANITIZED:-$PWD/build-sanitize}
THREADS=${PAIRWAVE_THREADS_BUILD:-$PWD/build-threads}
INSTRUMENTED_TBB=$PAIRWAVE_TOOLS/tbb-tsan

# A status that no test expects.
export ASAN_OPTIONS=exitcode=70:allocator_may_return_null=1
export UBSAN_OPTIONS=exitcode=70:print_stacktrace=1
export TSAN_OPTIONS=exitcode=70:halt_on_error=1:second_deadlock_stack=1:allocator_may_return_null=1
export LSAN_OPTIONS=suppressions=$PWD/tests/support/leaks.txt:print_suppressions=0

# Prints "-16" where the distribution has that Clang, whose format and checks the code follows, else nothing.
clang_suffix() {
  known() { command -v clang++-16 || apt-cache show clang-16; } >/dev/null 2>&1
  # A container's package lists are often empty.
  if ! known && ! apt-cache show clang >/dev/null 2>&1 && command -v apt-get >/dev/null; then
    as_root apt-get -o DPkg::Lock::Timeout=600 update -qq >&2
  fi
  if known; then echo -16; fi
}

# Installs Clang with its sanitizers, and sets $clang to the C++ compiler.
need_clang() {
  local suffix
  suffix=$(clang_suffix)
  need_packages "clang$suffix" "libclang-rt$suffix-dev" "llvm$suffix"
  clang=clang++$suffix
}

# build_sanitized TARGET...
build_sanitized() {
  need_clang
  [ -f "$SANITIZED/build.ninja" ] || cmake --preset sanitize -B "$SANITIZED" "-DCMAKE_CXX_COMPILER=$clang"
  cmake --build "$SANITIZED" --parallel "$(nproc)" --target "$@"
}

# ThreadSanitizer cannot see the synchronisation inside the distribution's libtbb, and would call every hand-over
# between tasks a race. Returns 77 if there is no source to build another from.
need_instrumented_tbb() (
  [ ! -d "$INSTRUMENTED_TBB" ] || return 0
  need_clang
  need_packages cmake ninja-build
  mkdir -p "$PAIRWAVE_TOOLS"
  work=$(mktemp -d "$INSTRUMENTED_TBB.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  if ! fetch_sources "$work" onetbb; then
    echo "SKIPPED: apt has no source package onetbb, from which to build TBB for ThreadSanitizer"
    return 77
  fi
  echo "Building oneTBB with ThreadSanitizer into $INSTRUMENTED_TBB" >&2
  # It must not load the distribution's libtbbmalloc either: ThreadSanitizer follows the reuse of memory only in malloc.
  cmake -S "$work/onetbb" -B "$work/build" -G Ninja --log-level=WARNING "-DCMAKE_CXX_COMPILER=$clang" \
    -DCMAKE_BUILD_TYPE=RelWithDebInfo -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_CXX_FLAGS=-D__TBB_DYNAMIC_LOAD_ENABLED=0 \
    -DTBB_SANITIZE=thread -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBB_ENABLE_IPO=OFF -DTBBMALLOC_BUILD=OFF \
    -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
  cmake --build "$work/build" --parallel "$(nproc)"
  cmake --install "$work/build" --prefix "$work/installed" >/dev/null
  mv -T "$work/installed" "$INSTRUMENTED_TBB"
)

# build_for_threads TARGET...: needs the instrumented TBB.
build_for_threads() {
  need_clang
  [ -f "$THREADS/build.ninja" ] || cmake --preset threads -B "$THREADS" "-DCMAKE_CXX_COMPILER=$clang"
  cmake --build "$THREADS" --parallel "$(nproc)" --target "$@"
}

# watch_threads PROGRAM [ARGUMENT...]: Clang 16's ThreadSanitizer dies at its start where the kernel randomises more
# than 28 bits of an address. Some containers forbid turning that off, and there the program runs as it is.
watch_threads() {
  if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}
