"""Patterns, and the genomes and reads in which to search for them. They need only the standard library."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from inputs import READ_LENGTH, Recipe, fasta, parse_fasta, random_letters, unpacked
from neighbours import BASES, Generated, misread

GUIDE_LENGTH = 23
SAMPLE_BARCODE_LENGTH = 24
SAMPLES = 96
MOST_BARCODE_ERRORS = 4
CODES = bytes(range(len(BASES)))
TO_CODES, TO_BASES = bytes.maketrans(BASES, CODES), bytes.maketrans(CODES, BASES)
COMPLEMENTS = bytes.maketrans(BASES, BASES[::-1])
# What a random byte flips in a base's code. 13 of the 256 values change the base, which is 5%.
FLIPS = bytes(1 + byte % 3 if byte < 13 else 0 for byte in range(256))


def ancestor(data: Path) -> bytes:
    """2.65 million real bases, so that the text has a genome's repeats and skewed words."""
    records = (parse_fasta(unpacked(data / f"{name}.query.fa.gz"))[0] for name in ("hpylori", "saureus"))
    return re.sub(b"[^ACGT]+", b"", b"".join(letters for _, letters in records).upper())


def windows(generator: random.Random, text: bytes, length: int) -> Iterator[bytes]:
    """Stretches from either strand."""
    strands = text, text.translate(COMPLEMENTS)[::-1]
    while True:
        start = generator.randrange(len(text) - length)
        yield generator.choice(strands)[start : start + length]


@dataclass(frozen=True)
class Strains(Recipe):
    """`count` descendants of one genome, each 5% from it. 38 of them hold 100 million bases.

    `copies` repeats them under new names, since drawing gigabases would take far longer than searching them.
    """

    count: int
    copies: int = 1

    def __str__(self) -> str:
        return f"strains[{self.count}]" + (f"×{self.copies}" if self.copies > 1 else "")

    def blocks(self, data: Path) -> Iterator[bytes]:
        generator = random.Random("strains")
        codes = ancestor(data).translate(TO_CODES)
        # One long integer changes all bases at once, so that no Python code runs per base.
        number = int.from_bytes(codes, "little")
        strains = []
        for _ in range(self.count):
            flips = int.from_bytes(generator.randbytes(len(codes)).translate(FLIPS), "little")
            strains.append((number ^ flips).to_bytes(len(codes), "little").translate(TO_BASES))
        for place, letters in enumerate(strains * self.copies):
            yield fasta([(b"s%d" % place, letters)])


class Guides(Generated):
    """Stretches as long as a CRISPR guide and its PAM, cut from the ancestor. Most have a site in every strain."""

    label = "guides"

    def stream(self, generator: random.Random, data: Path) -> Iterator[bytes]:
        return windows(generator, ancestor(data), GUIDE_LENGTH)


class SampleBarcodes(Generated):
    """The random barcodes that tell the samples of one run apart."""

    label = "sample_barcodes"

    def stream(self, generator: random.Random, data: Path) -> Iterator[bytes]:
        while True:
            yield random_letters(generator, BASES, SAMPLE_BARCODE_LENGTH)


class BarcodedReads(Generated):
    """Reads that start with a sample's barcode, some of them with too many errors for it to be found."""

    label = "barcoded_reads"

    def stream(self, generator: random.Random, data: Path) -> Iterator[bytes]:
        barcodes = b"".join(SampleBarcodes(SAMPLES, lines=True).blocks(data)).split()
        for insert in windows(generator, ancestor(data), READ_LENGTH):
            barcode = misread(generator, generator.choice(barcodes), generator.randint(0, MOST_BARCODE_ERRORS))
            yield (barcode + insert)[:READ_LENGTH]
