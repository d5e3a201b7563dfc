# shellcheck shell=bash
# The Clang build that the tests and the fuzzers share. Source this file from the checkout's root.
# shellcheck source=docker/dependencies.sh
. docker/dependencies.sh

SANITIZED=${PAIRWAVE_SANITIZED:-$PWD/build-sanitize}

# A status that no test expects.
export ASAN_OPTIONS=exitcode=70:allocator_may_return_null=1
export UBSAN_OPTIONS=exitcode=70:print_stacktrace=1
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

# build_sanitized TARGET...
build_sanitized() {
  local suffix
  suffix=$(clang_suffix)
  need_packages "clang$suffix" "libclang-rt$suffix-dev" "llvm$suffix"
  [ -f "$SANITIZED/build.ninja" ] || cmake --preset sanitize -B "$SANITIZED" "-DCMAKE_CXX_COMPILER=clang++$suffix"
  cmake --build "$SANITIZED" --parallel "$(nproc)" --target "$@"
}
