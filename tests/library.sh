#!/usr/bin/env bash
# Installs a build into a temporary folder, and builds and runs the manual's example against that.
#   tests/library.sh BUILD_FOLDER
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/installed" >/dev/null
# An installed tree may be moved.
mv "$work/installed" "$work/moved"
cmake -S "$root/docs/example" -B "$work/build" -G Ninja "-DCMAKE_PREFIX_PATH=$work/moved" >/dev/null
cmake --build "$work/build" >/dev/null
diff - <("$work/build/best_genes") <<'END'
read 0: gene 1 + at 4, score 21, 7=1X5=
read 1: gene 0 - at 6, score 32, 16=
END

# The library's errors must be caught by their types, and run(Job) must be there too.
cat >"$work/job.cpp" <<'END'
#include <pairwave/pairwave.hpp>
int main() {
  pairwave::Job job{.input = {.files = {"ACGT", "AGT"}, .literal = true}, .output = {.columns = {"score"}}};
  pairwave::run(job);
  try {
    job.scoring.gap_open = 2;
    pairwave::run(job);
  } catch (const pairwave::UsageError&) {
    return 0;
  }
  return 1;
}
END
library=$(dirname "$(find "$work/moved" -name libpairwave.so)")
c++ -std=c++20 "$work/job.cpp" "-I$work/moved/include" "-L$library" -lpairwave "-Wl,-rpath,$library" -o "$work/job"
"$work/job" >"$work/job.out"
diff "$work/job.out" <(printf 'score\n3\n')
echo "The installed library works."
