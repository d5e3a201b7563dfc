#!/usr/bin/env bash
# tests/run.sh [STAGE...] runs the test suites. By default it runs those that use build/: suites cli python conformance.
# Three more make builds of their own. `sanitizers` runs the suites under AddressSanitizer and UndefinedBehaviorSanitizer,
# `threads` runs the engine's under ThreadSanitizer, and `arm` runs a sample of them on an emulated ARM processor.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tests/arm.sh
. tests/arm.sh
# shellcheck source=tests/sanitizers.sh
. tests/sanitizers.sh
# shellcheck source=tests/stages.sh
. tests/stages.sh
build=${PAIRWAVE_BUILD:-$PWD/build}

# cli_on BUILD [PYTEST_OPTION...]
cli_on() {
  need_packages bcftools bedtools bzip2 emboss genometools procps quicktree samtools snp-sites tabix time xz-utils zstd
  need_python tests tests/requirements.txt
  PAIRWAVE=$1/pairwave "$PAIRWAVE_TOOLS/tests/bin/pytest" tests/cli --quiet --numprocesses auto --maxprocesses 8 "${@:2}"
}

# sample_kernels N COMMAND...: runs two in N of the cases that differ only in their rules, and all the other tests.
sample_kernels() {
  printf '%s\n' 0 $(($1 / 2)) |
    xargs -P 2 -I {} env "GTEST_TOTAL_SHARDS=$1" GTEST_SHARD_INDEX={} "${@:2}" --gtest_brief=1 --gtest_filter='Every/*'
  "${@:2}" --gtest_brief=1 --gtest_filter='-Every/*'
}

stage_suites() { ctest --test-dir "$build" --output-on-failure --no-tests=error --verbose --parallel "$(nproc)"; }

stage_cli() { cli_on "$build"; }

# The package's types are checked here and not with the other linters, because the build writes some of them.
stage_python() {
  local tools=$PAIRWAVE_TOOLS/tests/bin
  need_python tests tests/requirements.txt
  MYPYPATH=$build/python "$tools/mypy" --strict --ignore-missing-imports --package pairwave
  PAIRWAVE=$build/pairwave PYTHONPATH=$build/python "$tools/pytest" tests/python --quiet --numprocesses auto --maxprocesses 8
}

conformance_of() {
  local checker=../shared/conformance/check.py
  if [ ! -f $checker ]; then
    echo "SKIPPED: there is no $checker"
    return 77
  fi
  need_packages python3
  echo filters search cluster gaps lcs scores alignments formats input selection released details significance defaults files hits proteins translation circles fields |
    xargs -n 1 -P "$(nproc)" python3 $checker "$1"
}

stage_conformance() { conformance_of "$build/pairwave"; }

stage_sanitizers() {
  build_sanitized all
  "$SANITIZED/tests/engine_tests" --gtest_brief=1 &
  sample_kernels 6 "$SANITIZED/tests/kernel_tests"
  wait $!
  cli_on "$SANITIZED" -m 'not heavy'
  tests/fuzz/run.sh 0
}

stage_threads() {
  need_instrumented_tbb
  build_for_threads engine_tests
  watch_threads "$THREADS/tests/engine_tests" --gtest_brief=1
}

stage_arm() {
  build_for_arm pairwave kernel_tests
  sample_kernels 13 qemu-aarch64 "$ARM_BUILD/tests/kernel_tests"
  PAIRWAVE_REFERENCE=$build/pairwave cli_on "$ARM_BUILD/emulated" -k 'test_recipe or another_processor'
  conformance_of "$ARM_BUILD/emulated/pairwave" || [ $? = 77 ]
}

[ $# -gt 0 ] || set -- suites cli python conformance
run_stages "$@"
