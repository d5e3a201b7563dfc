"""The jobs' inputs: recipes for files, and the temporary folder that holds the files."""

import gzip
import os
import random
import shutil
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import Literal

from errors import JobError

Record = tuple[bytes, bytes]  # name, letters
Side = Literal["query", "target"]

READ_LENGTH = 150
DISTINCT_READ_PAIRS = 100_000
AMINO_ACIDS = b"ACDEFGHIKLMNPQRSTVWY"


def fasta(records: Iterable[Record]) -> bytes:
    return b"".join(b">%s\n%s\n" % record for record in records)


def parse_fasta(text: bytes) -> list[Record]:
    records = (record.partition(b"\n") for record in (b"\n" + text).split(b"\n>")[1:])
    return [(header.split()[0], lines.replace(b"\n", b"")) for header, _, lines in records]


def unpacked(source: Path) -> bytes:
    if not source.is_file():
        raise JobError(f"{source} is missing")
    return gzip.decompress(source.read_bytes())


def random_letters(generator: random.Random, alphabet: bytes, count: int) -> bytes:
    return generator.randbytes(count).translate(bytes(alphabet[byte % len(alphabet)] for byte in range(256)))


class Recipe(ABC):
    """How to make one file. Equal recipes share it, and `str` gives its name in the tables."""

    @property
    def suffix(self) -> str:
        return ".fa"

    @abstractmethod
    def blocks(self, data: Path) -> Iterator[bytes]:
        """The file's content, piece by piece. `data` is the folder of the data sets."""


@dataclass(frozen=True)
class DataSet(Recipe):
    """A file of the data folder, or a slice of it.

    `spread` takes `count` records at even steps, so that a slice resembles the whole. `between` takes those halfway
    between such steps, so that queries and targets from one file differ. `copies` repeats a set that is too small.
    """

    name: str
    count: int | None = None
    pick: Literal["first", "spread", "between"] = "spread"
    copies: int = 1

    def __str__(self) -> str:
        if self.count is None:
            part = self.name
        else:
            part = f"{self.name}[{'first ' if self.pick == 'first' else ''}{self.count}]"
        return part if self.copies == 1 else f"{part}×{self.copies}"

    def blocks(self, data: Path) -> Iterator[bytes]:
        text = unpacked(data / f"{self.name}.fa.gz")
        if self.count is not None:
            records = parse_fasta(text)
            step = 1 if self.pick == "first" else max(1, len(records) / self.count)
            start = 0.5 if self.pick == "between" else 0
            text = fasta(records[int((start + i) * step)] for i in range(min(self.count, len(records))))
        for _ in range(self.copies):
            yield text


@dataclass(frozen=True)
class Reads(Recipe):
    """One side of `count` pairs of random reads that differ in about 5% of their bases.

    A block of distinct pairs is repeated, since generating gigabytes would take far longer than comparing them.
    """

    side: Side
    count: int

    def __str__(self) -> str:
        return f"reads.{self.side}[{self.count}]"

    def blocks(self, data: Path) -> Iterator[bytes]:
        generator = random.Random(1)
        letters = bytearray(random_letters(generator, b"ACGT", DISTINCT_READ_PAIRS * READ_LENGTH))
        if self.side == "target":
            for base in random_letters(generator, b"ACGT", len(letters) // 15):
                letters[int(generator.random() * len(letters))] = base
        records = [
            (b"r%d" % i, bytes(letters[i * READ_LENGTH : (i + 1) * READ_LENGTH])) for i in range(DISTINCT_READ_PAIRS)
        ]
        block = fasta(records)
        whole_blocks, rest = divmod(self.count, DISTINCT_READ_PAIRS)
        for _ in range(whole_blocks):
            yield block
        yield fasta(records[:rest])


@dataclass(frozen=True)
class Peptides(Recipe):
    """Random peptides of 10 to 20 letters. Every tenth is an earlier one with two letters drawn anew."""

    count: int

    def __str__(self) -> str:
        return f"peptides[{self.count}]"

    def blocks(self, data: Path) -> Iterator[bytes]:
        generator = random.Random(2)
        letters = random_letters(generator, AMINO_ACIDS, 20 * self.count)
        lengths = generator.choices(range(10, 21), k=self.count)
        peptides = [letters[20 * i : 20 * i + length] for i, length in enumerate(lengths)]
        for i in range(9, self.count, 10):
            relative = bytearray(peptides[generator.randrange(i)])
            for _ in range(2):
                relative[generator.randrange(len(relative))] = generator.choice(AMINO_ACIDS)
            peptides[i] = bytes(relative)
        yield fasta((b"p%d" % i, peptide) for i, peptide in enumerate(peptides))


@dataclass(frozen=True)
class Words(Recipe):
    """Random words of 5 to 20 letters, some of which begin with a capital."""

    count: int
    seed: int = 1

    def __str__(self) -> str:
        return f"words{self.seed}[{self.count}]"

    def blocks(self, data: Path) -> Iterator[bytes]:
        generator = random.Random(self.seed)
        words = (
            random_letters(generator, ascii_lowercase.encode(), generator.randint(5, 20)) for _ in range(self.count)
        )
        yield fasta((b"w%d" % i, word.title() if i % 5 == 0 else word) for i, word in enumerate(words))


class Workspace:
    """Makes each input on first use, inside a folder that the caller deletes."""

    LARGE_FILE = 256 << 20
    SPARE_DISK = 1 << 30

    def __init__(self, data: Path, folder: Path) -> None:
        self.data = data
        self.folder = folder
        self._files: dict[Recipe, Path] = {}
        self._made = 0

    def path(self, recipe: Recipe) -> Path:
        if recipe not in self._files:
            self._made += 1
            self._files[recipe] = self._write(recipe, self.folder / f"input{self._made}{recipe.suffix}")
        return self._files[recipe]

    def delete_large_files(self, keep: Collection[Recipe]) -> None:
        for recipe, path in list(self._files.items()):
            if recipe not in keep and path.stat().st_size > self.LARGE_FILE:
                self._files.pop(recipe).unlink()

    def _write(self, recipe: Recipe, path: Path) -> Path:
        with path.open("wb") as file:
            for block in recipe.blocks(self.data):
                if shutil.disk_usage(self.folder).free < len(block) + self.SPARE_DISK:
                    path.unlink()
                    raise JobError(f"no room for {recipe} in {self.folder.parent}; set TMPDIR to a larger disk")
                file.write(block)
            # Otherwise the kernel would write the file back while a job is being timed.
            file.flush()
            os.fsync(file.fileno())
        return path
