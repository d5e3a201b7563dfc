#!/usr/bin/env bash
# Generates an example in build/demo, and shows some comparisons of it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=docker/dependencies.sh
. docker/dependencies.sh

need_packages python3
python3 -B tests/cli/example.py build/demo
PATH=$PWD/build:$PATH
cd build/demo

# show TITLE ARGUMENT...: runs pairwave, and prints the command and the start of its output.
show() {
  printf '\n# %s\n$ pairwave %s\n' "$1" "${*:2}"
  pairwave "${@:2}" >output.txt
  head -n 6 output.txt | expand -t 15
  [ "$(wc -l <output.txt)" -le 6 ] || echo ...
}

show 'The longest common subsequence of two typed sequences' \
  pairs --literal GATTACAGATTACA GACTATAGTTACA --columns score,similarity,lcs
show 'Their global alignment' pairs --literal GATTACAGATTACA GACTATAGTTACA -m global -f pretty
show 'Every pair of five genes' all references.fa
show 'Near-duplicates among 2,000 amplicons' all amplicons.fa -m edit --min-similarity 0.97
show 'The best reference for each of 2,000 reads' \
  cross reads.fq references.fa -m local --strand both --top 1 --max-evalue 1e-5 --keep-unmatched \
  --columns query,target,strand,identity,evalue
rm output.txt

printf '\nThe program is build/pairwave, and these files are in build/demo. docs/recipes.md has more to try on them.\n'
