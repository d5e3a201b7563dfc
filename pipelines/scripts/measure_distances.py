#!/usr/bin/env python3
"""Writes a PHYLIP matrix of the share of letters that differ, among those that both sequences of a pair have."""

import argparse
import sys
from array import array
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from names import open_text, phylip_name, printable

# The ends of unrelated sequences overlap by chance, but not this far.
LEAST_LETTERS = 50
LEAST_SHARE_OF_A_SHORT_SEQUENCE = 0.8
MOST_RECORDS_NAMED = 10


def count_bases(snps: str, compared: str) -> tuple[int, int]:
    return (0, 0) if compared == "NA" else (int(snps), int(compared))


def count_residues(mismatches: str, matches: str) -> tuple[int, int]:
    return int(mismatches), int(mismatches) + int(matches)


def count_known_residues(query: str, target: str) -> tuple[int, int]:
    differing = [a != b for a, b in zip(query, target, strict=True) if a not in "X-*" and b not in "X-*"]
    return sum(differing), len(differing)


# By the table's last column. Each returns the letters that differ, and those that were compared.
COUNTERS: dict[str, Callable[[str, str], tuple[int, int]]] = {
    "compared": count_bases,
    "matches": count_residues,
    "target_aligned": count_known_residues,
}


@dataclass
class Distances:
    # Each record's distances to all records, in the order of the input.
    rows: dict[str, "array[float]"] = field(default_factory=dict)
    pairs_missing: Counter[str] = field(default_factory=Counter)
    example: str = ""

    def add(self, query: str, target: str, distance: float) -> None:
        for name in (query, target):
            if name not in self.rows:
                self.rows[name] = array("d")
            self.rows[name].append(distance)


def measure(pairs: Path, min_overlap: float) -> Distances:
    distances = Distances()
    with open_text(pairs) as lines:
        rows = (line.rstrip("\n").split("\t") for line in lines)
        count = COUNTERS[next(rows)[-1]]
        for query, target, query_length, target_length, first, second in rows:
            differing, compared = count(first, second)
            shorter, longer = sorted((int(query_length), int(target_length)))
            if compared < max(1, min_overlap * longer, min(LEAST_LETTERS, LEAST_SHARE_OF_A_SHORT_SEQUENCE * shorter)):
                distances.pairs_missing.update((query, target))
                distances.example = f"'{query}' and '{target}' share {compared} known letters of {longer}"
            distances.add(query, target, differing / (compared or 1))
    return distances


def complaint(distances: Distances) -> str:
    worst = ", ".join(f"'{name}' ({count})" for name, count in distances.pairs_missing.most_common(MOST_RECORDS_NAMED))
    return printable(
        f"{distances.pairs_missing.total() // 2} of the pairs overlap too little to have a distance;"
        f" {distances.example}. The records in the most such pairs are {worst}."
        " Remove those that are fragments or unrelated, or lower the setting min_overlap."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="from pairwave all, with the arguments of tree_arguments.py")
    parser.add_argument("--min-overlap", type=float, required=True, help="as a share of the longer sequence")
    parser.add_argument("--matrix", type=Path, required=True, help="the PHYLIP file to write")
    arguments = parser.parse_args()
    if not 0 <= arguments.min_overlap <= 1:
        sys.exit(f"min_overlap must be from 0 to 1, not {arguments.min_overlap:g}")

    distances = measure(arguments.pairs, arguments.min_overlap)
    if distances.pairs_missing:
        sys.exit(f"{arguments.pairs}: {complaint(distances)}")
    with open_text(arguments.matrix, "w") as matrix:
        print(len(distances.rows), file=matrix)
        for index, (name, row) in enumerate(distances.rows.items()):
            row.insert(index, 0.0)
            print(phylip_name(name), " ".join(f"{distance:.8f}" for distance in row), file=matrix)


if __name__ == "__main__":
    main()
