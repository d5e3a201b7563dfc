#!/usr/bin/env bash
# Checks the format of all code, and runs the linters and the type checker. tests/lint.sh [STAGE...] runs only some of:
# format python shell tidy
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tests/sanitizers.sh
. tests/sanitizers.sh
# shellcheck source=tests/stages.sh
. tests/stages.sh
suffix=$(clang_suffix)
tools=$PAIRWAVE_TOOLS/tests/bin

# sources FIND_TEST...: needs no git, so that an unpacked archive can be checked too.
sources() { find core docker docs kernels pipelines plugin tests -name '.?*' -prune -o -type f \( "$@" \) -print | sort; }

stage_format() {
  need_packages "clang-format$suffix"
  sources -name '*.[ch]pp' -o -name '*.h' -o -name '*.cu' -o -name '*.cuh' | xargs "clang-format$suffix" --dry-run -Werror
}

stage_python() {
  need_python tests tests/requirements.txt
  sources -name '*.py' | xargs "$tools/ruff" check
  sources -name '*.py' | xargs "$tools/ruff" format --check
  # Each of these folders has modules of its own, whose names others use too.
  for folder in docker pipelines plugin/snakemake plugin/python/*.py tests/bench tests/cli tests/workflows; do
    "$tools/mypy" --strict --ignore-missing-imports --scripts-are-modules "$folder"
  done
}

stage_shell() {
  need_packages shellcheck
  sources -name '*.sh' | xargs shellcheck --external-sources dev .ci/run
}

# Each line is a pattern for the files to report on, then sources. clang-tidy spends most of its time on library
# headers, so it reads a line's sources as one.
tidy_units() {
  find tests/core -name '*.cpp' | sort | xargs echo tests/
  echo tests/ tests/kernels/*.cpp
  local layer
  # As in the build, a name in an anonymous namespace is unique in its layer.
  for layer in 'system scoring sequences' filters 'cluster compare engine search' input output 'api job options report shards'; do
    # shellcheck disable=SC2086  # A layer has several folders.
    (cd core && find $layer -name '*.cpp' -printf 'core/%p\n') | sort | xargs echo core/
  done
  echo plugin/ plugin/cli/{main,arguments,commands,console,help,options,process,suggestions}.cpp
  echo plugin/ plugin/python/native/*.cpp
  echo plugin/ plugin/cli/describe.cpp
  echo tests/ tests/fuzz/*.cpp
  echo docs/ docs/example/*.cpp
  echo kernels/ kernels/{backend,model,scalar,support}/*.cpp
  echo kernels/ kernels/cuda/absent.cpp
  find kernels/cuda -name '*.cpp' ! -name absent.cpp | sort | xargs echo kernels/
  # The build names the sources that cannot share a unit.
  local apart
  apart=$(grep -o 'cpu/[a-z_]*\.cpp' kernels/CMakeLists.txt | sed 's|^|kernels/|')
  printf '%s\n' kernels/cpu/*.cpp | grep -vxF "$apart" | xargs echo kernels/
  xargs -n 1 echo kernels/ <<<"$apart"
}

tidy_unit() {
  local source includes=()
  for source in "${@:3}"; do includes+=(-include "$source"); done
  "clang-tidy$suffix" --quiet --header-filter="^(\./|$PWD/(\./)?)?$1" "$2" -- "${includes[@]}" -std=c++20 \
    -I. -Icore/include -Ikernels/include \
    -isystem "$cuda/include" -isystem "$python_headers" -isystem "$nanobind_headers" \
    -DPAIRWAVE_VERSION='"0"' -DHWY_COMPILE_ONLY_STATIC -march=native -fno-caret-diagnostics
}

stage_tidy() {
  need_packages "clang-tidy$suffix"
  cuda=$PAIRWAVE_TOOLS/cuda
  [ -d "$cuda" ] || cuda=$(dirname "$(realpath "$(command -v "${CUDACXX:-nvcc}")")")/..
  need_packages python3-dev
  need_python tests tests/requirements.txt
  python_headers=$("$tools/python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
  nanobind_headers=$("$tools/python" -m nanobind --include_dir)
  export -f tidy_unit
  export cuda suffix python_headers nanobind_headers
  tidy_units | xargs -L 1 -P "$(nproc)" bash -c 'tidy_unit "$@"' _
}

[ $# -gt 0 ] || set -- format python shell tidy
run_stages "$@"
