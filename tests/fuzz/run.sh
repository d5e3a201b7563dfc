#!/usr/bin/env bash
# Fuzzes each parser in turn, on one core, for SECONDS in all (default 600). With 0, it only replays the corpus.
# The corpus grows in build-sanitize/fuzz, and an input that fails is saved there too.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tests/sanitizers.sh
. tests/sanitizers.sh
seconds=${1:-600}

need_packages bzip2 xz-utils zstd
build_sanitized pairwave fuzzer
corpus=$SANITIZED/fuzz
# A mutated xz or zstd header asks for gigabytes, which the sanitizer would take seconds to mark.
ASAN_OPTIONS+=:max_allocation_size_mb=64
tests/fuzz/seeds.sh "$SANITIZED/pairwave" "$corpus"

# Each target's share of the time, in tenths. Leaks are looked for once, at its end.
for share in sequences:3 tokens:1 table:1 name_list:1 matrix:1 part_file:2 options:1; do
  target=${share%:*}
  length=-max_total_time=$((seconds * ${share#*:} / 10 + 1))
  [ "$seconds" != 0 ] || length=-runs=0
  if ! "$SANITIZED/tests/fuzzer" --target="$target" "$length" -max_len=4096 -timeout=60 -detect_leaks=0 \
    -artifact_prefix="$corpus/$target-" "$corpus/$target" \
    >"$corpus/$target.log" 2>&1; then
    tail -n 60 "$corpus/$target.log"
    exit 1
  fi
  echo "$target: $(tail -n 1 "$corpus/$target.log")"
done
