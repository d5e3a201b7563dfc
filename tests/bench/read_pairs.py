"""Pairs of short reads in the numbers that a sequencer gives, as plain FASTA or as FASTQ in gzip."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from errors import JobError
from inputs import Recipe, Side

GZIP_LEVEL = 2
GZIP_FRAME = 16 + zlib.MAX_WBITS


def gzipped(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """One member, as gzip writes it: a reader cannot split that among threads."""
    compressor = zlib.compressobj(GZIP_LEVEL, wbits=GZIP_FRAME)
    yield from map(compressor.compress, blocks)
    yield compressor.flush()


@dataclass(frozen=True)
class ReadPairs(Recipe):
    """One side of `count` pairs from sequencer.py. Both forms hold the same bases."""

    side: Side
    count: int
    form: Literal["fa", "fq.gz"]

    def __str__(self) -> str:
        return f"reads.{self.side}{self.suffix}[{self.count}]"

    @property
    def suffix(self) -> str:
        return f".{self.form}"

    def blocks(self, data: Path) -> Iterator[bytes]:
        try:
            # Imported late, so that the other inputs need only the standard library.
            import sequencer
        except ImportError as error:
            raise JobError(f"{error}, which is needed to generate {self}") from error
        if self.form == "fa":
            return sequencer.fasta_blocks(self.side, self.count)
        return gzipped(sequencer.fastq_blocks(self.side, self.count))
