#!/usr/bin/env python3
"""Counts the reads whose best hit is each reference, from files named SAMPLE.hits.tsv."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

NO_HIT = "*"
MOST_REFERENCES_DRAWN = 9  # MultiQC has ten colours.


def count_targets(hits: Path) -> Counter[str]:
    with hits.open(errors="surrogateescape") as rows:
        header = rows.readline().rstrip("\n").split("\t")
        if "target" not in header:
            sys.exit(f"{hits}: the header line has no column 'target'")
        column = header.index("target")
        return Counter(row.rstrip("\n").split("\t")[column] for row in rows)


def commonest_first(samples: dict[str, Counter[str]]) -> list[str]:
    total = sum(samples.values(), Counter[str]())
    return sorted(total.keys() - {NO_HIT}, key=lambda reference: (-total[reference], reference))


def table(samples: dict[str, Counter[str]]) -> str:
    rows = [["reference", *samples]]
    for reference in [*commonest_first(samples), NO_HIT]:
        rows.append([reference, *(str(counts[reference]) for counts in samples.values())])
    return "".join("\t".join(row) + "\n" for row in rows)


def multiqc_section(samples: dict[str, Counter[str]]) -> dict[str, object]:
    drawn = commonest_first(samples)[:MOST_REFERENCES_DRAWN]
    bars = {}
    for sample, counts in samples.items():
        bar = {reference: counts[reference] for reference in drawn}
        others = counts.total() - sum(bar.values()) - counts[NO_HIT]
        bars[sample] = {**bar, "other references": others, "no hit": counts[NO_HIT]}
    return {
        "id": "best_hits",
        "section_name": "Best hits",
        "description": "Reads by the reference that they match best. A tie goes to the earlier reference.",
        "plot_type": "bargraph",
        "pconfig": {"id": "best_hits_plot", "title": "Reads per reference", "ylab": "Reads"},
        "categories": {
            **{reference: {"name": reference} for reference in drawn},
            "other references": {"color": "#888888"},
            "no hit": {"color": "#dddddd"},
        },
        "data": bars,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hits", type=Path, nargs="+")
    parser.add_argument("--table", type=Path, required=True, help="the table of references by samples to write")
    parser.add_argument("--multiqc", type=Path, required=True, help="the report's section to write (*_mqc.json)")
    arguments = parser.parse_args()

    samples = {hits.name.removesuffix(".hits.tsv"): count_targets(hits) for hits in sorted(arguments.hits)}
    arguments.table.write_text(table(samples), errors="surrogateescape")
    arguments.multiqc.write_text(json.dumps(multiqc_section(samples)))


if __name__ == "__main__":
    main()
