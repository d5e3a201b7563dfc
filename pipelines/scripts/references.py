"""Reads the references that pairwave found, and plots the reads of each for MultiQC."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from names import open_text, printable

NO_HIT = "*"
MOST_REFERENCES_DRAWN = 9  # MultiQC has ten colours.


def targets(hits: Path) -> Iterator[str]:
    with open_text(hits) as rows:
        header = rows.readline().rstrip("\n").split("\t")
        if "target" not in header:
            sys.exit(f"{hits}: the header line has no column 'target'")
        column = header.index("target")
        yield from (row.rstrip("\n").split("\t")[column] for row in rows)


def commonest_first(samples: dict[str, Counter[str]]) -> list[str]:
    total = sum(samples.values(), Counter[str]())
    return sorted(total.keys() - {NO_HIT}, key=lambda reference: (-total[reference], reference))


def multiqc_section(samples: dict[str, Counter[str]], description: str) -> dict[str, object]:
    drawn = {printable(reference): reference for reference in commonest_first(samples)[:MOST_REFERENCES_DRAWN]}
    bars = {}
    for sample, counts in samples.items():
        bar = {label: counts[reference] for label, reference in drawn.items()}
        others = counts.total() - sum(bar.values()) - counts[NO_HIT]
        bars[printable(sample)] = {**bar, "other references": others, "no hit": counts[NO_HIT]}
    return {
        "id": "best_hits",
        "section_name": "Best hits",
        "description": f"{description} A tie goes to the earlier reference.",
        "plot_type": "bargraph",
        "pconfig": {"id": "best_hits_plot", "title": "Reads per reference", "ylab": "Reads"},
        "categories": {
            **{label: {"name": label} for label in drawn},
            "other references": {"color": "#888888"},
            "no hit": {"color": "#dddddd"},
        },
        "data": bars,
    }
