"""Large sets in which few pairs are close: the inputs on which filters pay, and one on which they cannot.

They need only the standard library, and take a few seconds each.
"""

import random
import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import ClassVar

from inputs import Recipe, fasta, parse_fasta, random_letters, unpacked

BASES = b"ACGT"
INDEL_SHARE = 0.2
SHORTEST_LOOP = 8
BARCODE_LENGTH = 16
WHITELIST_SIZE = 1_000_000
CELLS = 10_000
# How often a barcode is read with 0, 1 and 2 errors.
BARCODE_ERROR_WEIGHTS = (85, 12, 3)
MOST_V4_ERRORS = 10
V4_LENGTHS = range(240, 271)
# The 515F primer, and the start of the site that 806R binds.
BEFORE_V4, AFTER_V4 = re.compile(b"GTG[CT]CAGC[AC]GCCGCGGTAA"), re.compile(b"ATTAGA[AT]ACCC")


def misread(generator: random.Random, letters: bytes, errors: int) -> bytes:
    """A substitution may draw the base that was there, so `errors` is an upper bound on the distance."""
    read = bytearray(letters)
    for _ in range(errors):
        place = generator.randrange(len(read))
        if generator.random() >= INDEL_SHARE:
            read[place] = generator.choice(BASES)
        elif generator.getrandbits(1):
            read.insert(place, generator.choice(BASES))
        else:
            del read[place]
    return bytes(read)


@dataclass(frozen=True)
class Generated(Recipe):
    """The first `count` sequences of a seeded stream. With `lines` they have no names, which is what SymScan reads."""

    label: ClassVar[str]
    count: int
    lines: bool = False

    def __str__(self) -> str:
        return f"{self.label}[{self.count}]"

    @property
    def suffix(self) -> str:
        return ".txt" if self.lines else ".fa"

    @abstractmethod
    def stream(self, generator: random.Random, data: Path) -> Iterator[bytes]: ...

    def blocks(self, data: Path) -> Iterator[bytes]:
        sequences = islice(self.stream(random.Random(self.label), data), self.count)
        if self.lines:
            yield b"\n".join(sequences) + b"\n"
        else:
            initial = self.label[:1].encode()
            yield fasta((b"%s%d" % (initial, i), letters) for i, letters in enumerate(sequences))


class Receptors(Generated):
    """Distinct CDR3 loops, recombined from two real ones that are cut near their middles."""

    label = "receptors"

    def stream(self, generator: random.Random, data: Path) -> Iterator[bytes]:
        real = [loop for loop in unpacked(data / "cdr3.txt.gz").split() if len(loop) >= SHORTEST_LOOP]
        seen = set()
        while True:
            left, right = generator.choices(real, k=2)
            share = generator.uniform(0.4, 0.6)
            loop = left[: int(share * len(left))] + right[int(share * len(right)) :]
            if loop not in seen:
                seen.add(loop)
                yield loop


class Whitelist(Generated):
    """The random barcodes of a single-cell kit."""

    label = "whitelist"

    def stream(self, generator: random.Random, data: Path) -> Iterator[bytes]:
        letters = random_letters(generator, BASES, WHITELIST_SIZE * BARCODE_LENGTH)
        return (letters[start : start + BARCODE_LENGTH] for start in range(0, len(letters), BARCODE_LENGTH))


class Barcodes(Generated):
    """Reads of the few barcodes of the whitelist that went to a cell. Most have no error."""

    label = "barcodes"

    def stream(self, generator: random.Random, data: Path) -> Iterator[bytes]:
        whitelist = b"".join(Whitelist(WHITELIST_SIZE, lines=True).blocks(data)).split()
        cells = generator.sample(whitelist, CELLS)
        while True:
            for errors in generator.choices(range(len(BARCODE_ERROR_WEIGHTS)), BARCODE_ERROR_WEIGHTS, k=CELLS):
                yield misread(generator, generator.choice(cells), errors)


class V4Reads(Generated):
    """What the usual primers amplify from the 16S genes, with so many errors that some reads fall short of 97%."""

    label = "v4"

    def stream(self, generator: random.Random, data: Path) -> Iterator[bytes]:
        products = []
        for _, letters in parse_fasta(unpacked(data / "16s.fa.gz")):
            gene = letters.upper()
            before = BEFORE_V4.search(gene)
            after = AFTER_V4.search(gene, before.end()) if before else None
            if before and after and after.start() - before.end() in V4_LENGTHS:
                products.append(gene[before.end() : after.start()])
        while True:
            yield misread(generator, generator.choice(products), generator.randint(0, MOST_V4_ERRORS))


class Repeats(Generated):
    """Reads of one microsatellite, each within one edit of it, so that every pair is within two."""

    label = "repeats"

    def stream(self, generator: random.Random, data: Path) -> Iterator[bytes]:
        while True:
            yield misread(generator, b"CAG" * 8, 1)
