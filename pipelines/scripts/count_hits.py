#!/usr/bin/env python3
"""Gives each read its best reference, and counts the reads of each reference, from files named SAMPLE.ties.tsv."""

import argparse
import json
from collections import Counter
from pathlib import Path

from hits import AMBIGUOUS, NO_HIT, judge
from names import write_table
from references import commonest_first, multiqc_section

DESCRIPTION = (
    "Reads by the reference that they match best."
    " An ambiguous read matches several equally well, which <code>ambiguous.tsv</code> lists."
)


def write_counts(path: Path, heading: str, labels: list[str], samples: dict[str, Counter[str]]) -> None:
    rows = ([label, *(str(counts[label]) for counts in samples.values())] for label in labels)
    write_table(path, [[heading, *samples], *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ties", type=Path, nargs="+", help="from pairwave cross, with the options of plan.py")
    parser.add_argument("--any-length", action="store_true", help="trust the hits of short reads too")
    parser.add_argument("--folder", type=Path, default=Path(), help="where to write the tables and the section")
    arguments = parser.parse_args()
    folder: Path = arguments.folder

    samples: dict[str, Counter[str]] = {}
    tied: dict[str, Counter[str]] = {}
    for ties in sorted(arguments.ties):
        sample = ties.name.removesuffix(".ties.tsv")
        samples[sample], tied[sample] = Counter(), Counter()
        for verdict in judge(ties, folder / f"{sample}.hits.tsv", arguments.any_length):
            samples[sample][verdict.reference()] += verdict.reads()
            if verdict.reference() == AMBIGUOUS:
                tied[sample][" ".join(sorted(verdict.references))] += verdict.reads()
    write_counts(folder / "counts.tsv", "reference", [*commonest_first(samples), AMBIGUOUS, NO_HIT], samples)
    write_counts(folder / "ambiguous.tsv", "references", commonest_first(tied), tied)
    (folder / "counts.tsv_mqc.json").write_text(json.dumps(multiqc_section(samples, DESCRIPTION, "no hit")))


if __name__ == "__main__":
    main()
