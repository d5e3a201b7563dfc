#!/usr/bin/env python3
"""Numbers the OTUs that pairwave cluster found, and joins their counts to their best references."""

import argparse
import json
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from names import open_text, write_text
from references import multiqc_section, targets


@dataclass
class Otu:
    name: str
    representative: str
    reference: str
    reads: Counter[str]


def read_otus(counts: Path, hits: Path) -> tuple[list[str], list[Otu]]:
    """Returns the samples that have reads, and the OTUs. Rows are joined by order, because reads' names may repeat."""
    with open_text(counts) as lines:
        (_, *samples), *rows = (line.rstrip("\n").split("\t") for line in lines)
    references = list(targets(hits))
    if len(references) != len(rows):
        sys.exit(f"{hits}: {len(references)} rows for {len(rows)} OTUs; each needs one, so leave out --keep-ties")
    otus = []
    for number, ((representative, *cells), reference) in enumerate(zip(rows, references, strict=True), start=1):
        reads = Counter({sample: int(cell) for sample, cell in zip(samples, cells, strict=True) if cell != "0"})
        otus.append(Otu(f"OTU{number}", representative, reference, reads))
    return samples, otus


def table(otus: list[Otu], samples: list[str]) -> str:
    rows = [["otu", "representative", "reference", *samples]]
    for otu in otus:
        rows.append([otu.name, otu.representative, otu.reference, *(str(otu.reads[sample]) for sample in samples)])
    return "".join("\t".join(row) + "\n" for row in rows)


def renamed(representatives: Path, otus: list[Otu]) -> str:
    headers = (f">{otu.name};size={otu.reads.total()}\n" for otu in otus)
    with open_text(representatives) as lines:
        return "".join(next(headers) if line.startswith(">") else line for line in lines)


def reads_by_reference(otus: list[Otu], samples: list[str]) -> dict[str, Counter[str]]:
    result = {sample: Counter[str]() for sample in samples}
    for otu in otus:
        for sample, reads in otu.reads.items():
            result[sample][otu.reference] += reads
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path, help="from pairwave cluster --counts")
    parser.add_argument("representatives", type=Path, help="from pairwave cluster --representatives")
    parser.add_argument("hits", type=Path, help="a row for each representative, from pairwave cross")
    parser.add_argument("--samples", nargs="+", default=[], help="samples that get a column even without reads")
    parser.add_argument("--table", type=Path, required=True, help="the table of OTUs by samples to write")
    parser.add_argument("--fasta", type=Path, required=True, help="the OTUs' sequences to write")
    parser.add_argument("--multiqc", type=Path, required=True, help="the report's section to write (*_mqc.json)")
    arguments = parser.parse_args()

    samples_with_reads, otus = read_otus(arguments.counts, arguments.hits)
    samples = list(dict.fromkeys([*arguments.samples, *samples_with_reads]))
    write_text(arguments.table, table(otus, samples))
    write_text(arguments.fasta, renamed(arguments.representatives, otus))
    section = multiqc_section(reads_by_reference(otus, samples), "Reads by the reference that their OTU matches best.")
    arguments.multiqc.write_text(json.dumps(section))


if __name__ == "__main__":
    main()
