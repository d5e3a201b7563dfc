"""Turns pairwave's rows for each query's best references into one verdict for the query."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from names import open_text, printable

NO_HIT = "*"
AMBIGUOUS = "*ambiguous"
# Among millions of bases, a read finds a place by chance unless it has this many letters, and more for each edit.
LEAST_LETTERS = 20
LETTERS_PER_EDIT = 3
ALWAYS_ENOUGH_LETTERS = 40
LEADING_COLUMNS = 8


@dataclass
class Hit:
    """A row, which starts with the columns that options.hit_options puts first."""

    index: str
    query: str
    header: str
    query_length: str
    target: str
    target_length: str
    distance: str
    similarity: str
    shown: list[str]

    def could_be_chance(self) -> bool:
        length = int(self.query_length)
        needed = min(LEAST_LETTERS + LETTERS_PER_EDIT * int(self.distance), ALWAYS_ENOUGH_LETTERS)
        # A reference as short as the read, such as a barcode, offers no choice of places.
        return length < needed and 2 * length <= int(self.target_length)


@dataclass
class Verdict:
    first: Hit
    references: list[str]

    def reference(self) -> str:
        return AMBIGUOUS if len(self.references) > 1 else next(iter(self.references), NO_HIT)

    def reads(self) -> int:
        """The abundance in ;size=N. A row without a hit has the name, but not the header."""
        for text in (self.first.header, self.first.query):
            if size := re.search(r"(?:^|;)size=([^;\s]*)", text):
                if not size[1].isdecimal():
                    sys.exit(f"the size of the read '{printable(self.first.query)}' is not a whole number")
                return int(size[1])
        return 1

    def cells(self, columns: list[str]) -> list[str]:
        """Leaves out what describes a reference that is not the verdict."""
        kept = {"query", "query_length", "query_header", "query_index", "query_sequence"}
        if self.references:
            kept |= set(columns) if len(self.references) == 1 else {"score", "distance", "similarity"}
        cells = [cell if column in kept else NO_HIT for column, cell in zip(columns, self.first.shown, strict=True)]
        if "target" in columns:
            cells[columns.index("target")] = self.reference()
        return [*cells, " ".join(self.references) if len(self.references) > 1 else NO_HIT]


def hit_of(line: str) -> Hit:
    cells = line.rstrip("\n").split("\t")
    index, query, header, query_length, target, target_length, distance, similarity = cells[:LEADING_COLUMNS]
    return Hit(index, query, header, query_length, target, target_length, distance, similarity, cells[LEADING_COLUMNS:])


def verdicts(hits: Iterator[Hit], any_length: bool) -> Iterator[Verdict]:
    # Names may repeat, so the index tells the queries apart.
    for _, group in groupby(hits, key=lambda hit: hit.index):
        rows = list(group)
        if rows[0].target_length == NO_HIT:
            yield from (Verdict(row, []) for row in rows)
        else:
            credible = [row for row in rows if any_length or not row.could_be_chance()]
            yield Verdict((credible or rows)[0], list(dict.fromkeys(row.target for row in credible)))


def judge(ties: Path, table: Path, any_length: bool) -> Iterator[Verdict]:
    """Yields each query's verdict, and writes it as a row of the table."""
    with open_text(ties) as lines, open_text(table, "w") as rows:
        columns = hit_of(next(lines)).shown
        print(*columns, "ties", sep="\t", file=rows)
        for verdict in verdicts(map(hit_of, lines), any_length):
            print("\t".join(verdict.cells(columns)), file=rows)
            yield verdict
