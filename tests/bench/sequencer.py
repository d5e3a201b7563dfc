"""A seeded imitation of a short-read sequencer, fast enough for gigabytes.

A target is a window of a random genome, and its query is the same window with substitutions. A block of records is a
matrix of bytes with a row for each record, so that no Python code runs per read.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np  # type: ignore[import-not-found, unused-ignore]

from inputs import READ_LENGTH, Side

SEED = 3
GENOME_LENGTH = 50_000_000
READS_PER_BLOCK = 50_000
NAME_DIGITS = 8
SUBSTITUTION_RATE = 0.03
# In this order, bits 1 and 2 of a letter are its index.
BASES = np.frombuffer(b"ACTG", np.uint8)
# Qualities come in four bins. The share of the three poor ones grows along the read.
BEST_QUALITY, POOR_QUALITIES = ord("F"), np.frombuffer(b":,#", np.uint8)
POOR_SHARE = np.linspace(0.08, 0.30, READ_LENGTH)

Matrix = Any


def substitute(reads: Matrix, random: Any) -> None:
    places = random.integers(reads.size, size=round(SUBSTITUTION_RATE * reads.size))
    steps = random.integers(1, len(BASES), size=len(places), dtype=np.uint8)
    reads.put(places, BASES[((reads.take(places) >> 1) + steps) % len(BASES)])


def names_of(numbers: Any) -> Matrix:
    powers = 10 ** np.arange(NAME_DIGITS - 1, -1, -1)
    return (numbers[:, None] // powers % 10 + ord("0")).astype(np.uint8)


def named_reads(side: Side, count: int) -> Iterator[tuple[Matrix, Matrix]]:
    # The sides draw the same windows, because the errors have a generator of their own.
    sampling, errors = np.random.default_rng([SEED, 0]), np.random.default_rng([SEED, 1])
    genome = BASES[sampling.integers(len(BASES), size=GENOME_LENGTH, dtype=np.uint8)]
    windows = np.lib.stride_tricks.sliding_window_view(genome, READ_LENGTH)
    for first in range(0, count, READS_PER_BLOCK):
        numbers = np.arange(first, min(first + READS_PER_BLOCK, count))
        reads = windows[sampling.integers(len(windows), size=len(numbers))]
        if side == "query":
            substitute(reads, errors)
        yield names_of(numbers), reads


def qualities_for(reads: Matrix, random: Any) -> Matrix:
    draws = random.integers(256, size=reads.shape, dtype=np.uint8)
    poor = draws < (256 * POOR_SHARE).astype(np.uint8)
    return np.where(poor, POOR_QUALITIES[draws % len(POOR_QUALITIES)], np.uint8(BEST_QUALITY))


def records(rows: int, *fields: bytes | Matrix) -> bytes:
    """The fields side by side. One given as bytes is the same in every record."""
    columns = [np.frombuffer(field, np.uint8) if isinstance(field, bytes) else field for field in fields]
    return bytes(np.concatenate([np.broadcast_to(c, (rows, c.shape[-1])) for c in columns], axis=1).tobytes())


def fasta_blocks(side: Side, count: int) -> Iterator[bytes]:
    for names, reads in named_reads(side, count):
        yield records(len(reads), b">", names, b"\n", reads, b"\n")


def fastq_blocks(side: Side, count: int) -> Iterator[bytes]:
    random = np.random.default_rng([SEED, 2 if side == "query" else 3])
    for names, reads in named_reads(side, count):
        yield records(len(reads), b"@", names, b"\n", reads, b"\n+\n", qualities_for(reads, random), b"\n")
