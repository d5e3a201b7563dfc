#!/usr/bin/env python3
"""Numbers the OTUs that pairwave cluster found, and joins their counts to their best references."""

import argparse
import html
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hits import NO_HIT, Verdict, judge
from names import open_text, printable, write_table, write_text
from references import multiqc_section

COLUMNS = ["otu", "representative", "reference", "closest", "similarity"]
MOST_OTUS_SHOWN = 20
DESCRIPTION = (
    "Reads by the reference that their OTU is named after. An ambiguous OTU matches several equally well,"
    " and an unnamed one is not close enough to any."
)


@dataclass
class Otu:
    name: str
    representative: str
    reference: str
    closest: str
    similarity: str
    reads: Counter[str]

    def cells(self) -> list[str]:
        return [self.name, self.representative, self.reference, self.closest, self.similarity]


def naming(verdict: Verdict, name_from: float) -> tuple[str, str, str]:
    """Returns the reference that names the OTU, the closest ones, and their similarity."""
    if not verdict.references:
        return NO_HIT, NO_HIT, NO_HIT
    similarity = verdict.first.similarity
    return verdict.reference() if float(similarity) >= name_from else NO_HIT, " ".join(verdict.references), similarity


def read_otus(counts: Path, verdicts: Iterator[Verdict], name_from: float) -> tuple[list[str], list[Otu]]:
    """Returns the table's samples, and the OTUs. Rows are joined by order, because reads' names may repeat."""
    with open_text(counts) as lines:
        (_, *samples), *rows = (line.rstrip("\n").split("\t") for line in lines)
    otus = []
    for number, ((representative, *cells), verdict) in enumerate(zip(rows, verdicts, strict=True), start=1):
        reads = Counter({sample: int(cell) for sample, cell in zip(samples, cells, strict=True) if cell != "0"})
        otus.append(Otu(f"OTU{number}", representative, *naming(verdict, name_from), reads))
    return samples, otus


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


def largest_otus_section(otus: list[Otu]) -> dict[str, str]:
    def row(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(printable(cell))}</{tag}>" for cell in cells) + "</tr>"

    largest = sorted(otus, key=lambda otu: -otu.reads.total())[:MOST_OTUS_SHOWN]
    rows = "".join(row("td", [*otu.cells(), str(otu.reads.total())]) for otu in largest)
    return {
        "id": "largest_otus",
        "section_name": "Largest OTUs",
        "description": f"{len(largest)} of the {len(otus)} OTUs in <code>counts.tsv</code>.",
        "plot_type": "html",
        "data": f'<table class="table">{row("th", [*COLUMNS, "reads"])}{rows}</table>',
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path, help="from pairwave cluster --counts")
    parser.add_argument("representatives", type=Path, help="from pairwave cluster --representatives")
    parser.add_argument("ties", type=Path, help="from pairwave cross, with the options of plan.py")
    parser.add_argument("--samples", nargs="+", default=[], help="samples that get a column even without reads")
    parser.add_argument("--name-from", type=float, required=True, help="the least similarity that names an OTU")
    parser.add_argument("--any-length", action="store_true", help="trust the hits of short OTUs too")
    parser.add_argument("--folder", type=Path, default=Path(), help="where to write the tables and the sections")
    arguments = parser.parse_args()
    folder: Path = arguments.folder

    verdicts = judge(arguments.ties, folder / "otus.hits.tsv", arguments.any_length)
    counted_samples, otus = read_otus(arguments.counts, verdicts, arguments.name_from)
    samples = list(dict.fromkeys([*arguments.samples, *counted_samples]))
    rows = ([*otu.cells(), *(str(otu.reads[sample]) for sample in samples)] for otu in otus)
    write_table(folder / "counts.tsv", [[*COLUMNS, *samples], *rows])
    write_text(folder / "otus.fa", renamed(arguments.representatives, otus))
    section = multiqc_section(reads_by_reference(otus, samples), DESCRIPTION, "unnamed")
    (folder / "counts.tsv_mqc.json").write_text(json.dumps(section))
    (folder / "otus.fa_mqc.json").write_text(json.dumps(largest_otus_section(otus)))


if __name__ == "__main__":
    main()
