"""Tables whose rows fall into groups."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from inputs import Recipe
from neighbours import BASES, Receptors

V_GENES, J_GENES = 50, 14
UMI_LENGTH = 12
UMIS_IN_A_GROUP = 5
GENES_IN_A_CELL = 200
MISREAD_SHARE = 0.2


@dataclass(frozen=True)
class Table(Recipe):
    count: int

    @property
    def suffix(self) -> str:
        return ".tsv"


class ReceptorTable(Table):
    """The loops of `Receptors`, each with a random V and J gene."""

    def __str__(self) -> str:
        return f"receptor_table[{self.count}]"

    def blocks(self, data: Path) -> Iterator[bytes]:
        generator = random.Random(1)
        loops = b"".join(Receptors(self.count, lines=True).blocks(data)).split()
        yield b"cdr3\tv\tj\n"
        yield b"".join(
            b"%s\tV%d\tJ%d\n" % (loop, generator.randrange(V_GENES), generator.randrange(J_GENES)) for loop in loops
        )


class Umis(Table):
    """Random UMIs by cell and gene, shuffled. Some are the one before them in their group, with a base drawn anew."""

    def __str__(self) -> str:
        return f"umis[{self.count}]"

    def blocks(self, data: Path) -> Iterator[bytes]:
        generator = random.Random(2)
        rows = []
        umi = bytearray()
        for number in range(self.count):
            group, place = divmod(number, UMIS_IN_A_GROUP)
            if place and generator.random() < MISREAD_SHARE:
                umi[generator.randrange(UMI_LENGTH)] = generator.choice(BASES)
            else:
                umi = bytearray(BASES[byte % len(BASES)] for byte in generator.randbytes(UMI_LENGTH))
            rows.append(b"%s\tcell%d\tgene%d\n" % (umi, *divmod(group, GENES_IN_A_CELL)))
        generator.shuffle(rows)
        yield b"umi\tcell\tgene\n"
        yield b"".join(rows)
