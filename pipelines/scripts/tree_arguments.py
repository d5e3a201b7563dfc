#!/usr/bin/env python3
"""Chooses pairwave's arguments for the alignments of a tree, from a survey of the sequences."""

import argparse
import json
import re
import shlex
import sys
from collections import Counter
from pathlib import Path

from names import open_text, phylip_name, printable, write_text
from options import defaults_left, has_any

BASES = "ACGT"
COMPLEMENT = str.maketrans(BASES, BASES[::-1])
OVERLAP = {"--mode": "global", "--free-ends": "both"}
# The preset leaves out ragged ends, which would outweigh the few SNPs. The overlap is checked later.
CLOSE_GENOMES = {"--preset": "genomes", "--min-compared": "0"}
LEAST_GENOME_LENGTH = 5000
# Sequences share a fifth of their words of this length if about 95% of their bases are equal.
WORD = 30
LEAST_WORDS_SHARED = 0.2
WORDS_SAMPLED = 100
OTHER_DNA = OVERLAP | {"--gap-open": "4", "--gap-extend": "1", "--ambiguous": "iupac", "--strand": "both"}
# With these scores, relatives align until about half of their bases differ, and unrelated DNA does not.
MILD_SCORES = {"--match": "1", "--mismatch": "1"}
NEUTRAL_N_MATRIX = """\
   A  C  G  T  N
A  1 -1 -1 -1  0
C -1  1 -1 -1  0
G -1 -1  1 -1  0
T -1 -1 -1  1  0
N  0  0  0  0  0
"""


def read_records(survey: Path) -> list[list[str]]:
    with open_text(survey) as rows:
        return [row.rstrip("\n").split("\t") for row in rows][1:]


def check_options(given: list[str]) -> None:
    for word in given:
        if re.match(r"--(top|max-|min-(?!compared|block-identity))", word):
            sys.exit(f"a tree needs every pair, so leave {word} out of the options")


def check_names(names: list[str], sample: str) -> None:
    """Stops before the alignments, which take far longer than this."""
    if len(names) < 2:
        sys.exit(f"{sample}: a tree needs at least two sequences, but there are {len(names)}")
    name, count = Counter(map(phylip_name, names)).most_common(1)[0]
    if count > 1:
        sys.exit(
            f"{sample}: {count} records would be called '{printable(name)}' in the tree."
            " Rename them or, if their headers differ after the first word, add --full-names to the options."
        )


def bases_in(sequence: str) -> int:
    return sum(map(sequence.count, BASES))


def are_close_genomes(sequences: list[str]) -> bool:
    fullest = max(sequences, key=bases_in)
    both_strands = f"{fullest} {fullest.translate(COMPLEMENT)[::-1]}"

    def is_close(sequence: str) -> bool:
        sample = (sequence[at : at + WORD] for at in range(0, len(sequence), len(sequence) // WORDS_SAMPLED))
        words = [word for word in sample if bases_in(word) == WORD]
        return sum(word in both_strands for word in words) >= LEAST_WORDS_SHARED * len(words)

    return all(len(sequence) >= LEAST_GENOME_LENGTH and is_close(sequence) for sequence in sequences)


def dna_defaults(sequences: list[str], matrix: Path, given: list[str]) -> dict[str, str]:
    defaults, scores = (CLOSE_GENOMES, {}) if are_close_genomes(sequences) else (OTHER_DNA, MILD_SCORES)
    if has_any(given, "--matrix"):
        return defaults
    # An N that scores as a match is far faster on genomes, but many of them can outscore the true alignment.
    most_codes = max(len(sequence) - bases_in(sequence) for sequence in sequences)
    if 4 * most_codes > min(map(len, sequences)) and not has_any(given, *MILD_SCORES):
        return defaults | {"--matrix": str(matrix)}
    return defaults | scores


def choose(alphabet: str, sequences: list[str], matrix: Path, given: list[str]) -> list[str]:
    if alphabet == "dna":
        defaults, columns = dna_defaults(sequences, matrix, given), "snps,compared"
    elif any("X" in sequence for sequence in sequences):
        # pairwave's counts take X for an amino acid, so these pairs are counted from their letters.
        defaults, columns = OVERLAP, "query_aligned,target_aligned"
    else:
        defaults, columns = OVERLAP, "mismatches,matches"
    return [*defaults_left(defaults, given), "--columns", f"query,target,query_length,target_length,{columns}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path, help="from pairwave, with the columns query and query_sequence")
    parser.add_argument("stats", type=Path, help="from --stats of the same run")
    parser.add_argument("--sample", required=True, help="what to call the sequences in a message")
    parser.add_argument("--options", type=shlex.split, default=[], help="the user's options, which take precedence")
    parser.add_argument("--arguments", type=Path, required=True, help="the file to write, with a word on each line")
    parser.add_argument("--matrix", type=Path, required=True, help="the matrix to write, which the words may name")
    arguments = parser.parse_args()

    check_options(arguments.options)
    records = read_records(arguments.records)
    check_names([name for name, _ in records], arguments.sample)
    alphabet = json.loads(arguments.stats.read_bytes())["alphabet"]
    words = choose(alphabet, [sequence for _, sequence in records], arguments.matrix, arguments.options)
    arguments.matrix.write_text(NEUTRAL_N_MATRIX)
    write_text(arguments.arguments, "".join(f"{word}\n" for word in words))


if __name__ == "__main__":
    main()
