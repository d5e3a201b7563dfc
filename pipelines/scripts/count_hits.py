#!/usr/bin/env python3
"""Counts the reads whose best hit is each reference, from files named SAMPLE.hits.tsv."""

import argparse
import json
from collections import Counter
from pathlib import Path

from names import write_text
from references import NO_HIT, commonest_first, multiqc_section, targets


def table(samples: dict[str, Counter[str]]) -> str:
    rows = [["reference", *samples]]
    for reference in [*commonest_first(samples), NO_HIT]:
        rows.append([reference, *(str(counts[reference]) for counts in samples.values())])
    return "".join("\t".join(row) + "\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hits", type=Path, nargs="+")
    parser.add_argument("--table", type=Path, required=True, help="the table of references by samples to write")
    parser.add_argument("--multiqc", type=Path, required=True, help="the report's section to write (*_mqc.json)")
    arguments = parser.parse_args()

    samples = {hits.name.removesuffix(".hits.tsv"): Counter(targets(hits)) for hits in sorted(arguments.hits)}
    write_text(arguments.table, table(samples))
    section = multiqc_section(samples, "Reads by the reference that they match best.")
    arguments.multiqc.write_text(json.dumps(section))


if __name__ == "__main__":
    main()
