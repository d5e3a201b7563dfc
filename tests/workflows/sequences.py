"""Sequences whose differences are known."""

import random

COMPLEMENT = str.maketrans("ACGT", "TGCA")


def dna(length: int, seed: int = 0) -> str:
    return "".join(random.Random(seed).choices("ACGT", k=length))


def changed(sequence: str, step: int) -> str:
    """Substitutes one base in each `step`."""
    return "".join(base.translate(COMPLEMENT) if at % step == 1 else base for at, base in enumerate(sequence))


def reverse_complement(sequence: str) -> str:
    return sequence.translate(COMPLEMENT)[::-1]


def fasta(records: dict[str, str]) -> str:
    return "".join(f">{name}\n{sequence}\n" for name, sequence in records.items())
