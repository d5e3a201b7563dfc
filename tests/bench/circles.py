"""Isolates of one circular genome, and whether their planted edits are found."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from errors import JobError
from genomes import COMPLEMENTS
from inputs import Recipe, fasta, parse_fasta, unpacked
from neighbours import BASES

EDITS = 40
# No edit lies closer than this to another, or to a cut.
SPACING = 100


@dataclass(frozen=True)
class Isolates(Recipe):
    """Copies of a megabase circle with edits of one base each, opened anywhere. Every other one is reversed.

    Fewer isolates are the first of more.
    """

    count: int

    def __str__(self) -> str:
        return f"isolates[{self.count}]"

    def blocks(self, data: Path) -> Iterator[bytes]:
        generator = random.Random("isolates")
        circle = parse_fasta(unpacked(data / "saureus.query.fa.gz"))[0][1].upper()
        places = list(range(SPACING, len(circle) - SPACING, SPACING))
        generator.shuffle(places)
        for number in range(self.count):
            cut = places.pop()
            letters = bytearray(circle[cut:] + circle[:cut])
            for at in sorted(((places.pop() - cut) % len(circle) for _ in range(EDITS)), reverse=True):
                other = bytes([generator.choice([base for base in BASES if base != letters[at]])])
                letters[at : at + 1] = generator.choice([other, other, other, b"", other + letters[at : at + 1]])
            yield fasta(
                [(b"isolate%d" % number, bytes(letters.translate(COMPLEMENTS)[::-1] if number % 2 else letters))]
            )


def require_planted_edits(vcf: Path, isolates: list[tuple[bytes, bytes]]) -> None:
    """Each isolate must have its own edits and the first one's, and they must turn the first one into it."""
    records = [line.split(b"\t") for line in vcf.read_bytes().splitlines() if not line.startswith(b"#")]
    for number, (name, letters) in enumerate(isolates):
        changes = [(int(fields[1]) - 1, fields[3], fields[4]) for fields in records if fields[9 + number] == b"1"]
        rebuilt = bytearray(isolates[0][1])
        for at, old, new in reversed(changes):
            rebuilt[at : at + len(old)] = new
        forward = letters.translate(COMPLEMENTS)[::-1] if number % 2 else letters
        if len(changes) != (2 * EDITS if number else 0) or len(rebuilt) != len(forward) or rebuilt not in forward * 2:
            raise JobError(f"the {len(changes)} variants of {name.decode()} are not the planted ones")


def planted_edits_found(peer: str, paf: Path, vcf: Path, genomes: Path) -> str:
    isolates = parse_fasta(genomes.read_bytes())
    require_planted_edits(vcf, isolates)
    theirs: Counter[bytes] = Counter()
    for line in paf.read_bytes().splitlines():
        if b"\ttp:A:P" in line:
            theirs[line.split()[0]] += len(re.findall(rb"[*+-]", line.partition(b"\tcs:Z:")[2].split()[0]))
    return (
        f"pairwave finds exactly the {2 * EDITS * (len(isolates) - 1)} planted differences from the first isolate. "
        f"{peer}'s primary alignments have {theirs.total():,}."
    )
