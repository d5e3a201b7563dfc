"""Seeded sequences."""

from collections.abc import Iterable
from random import Random

DNA = "ACGT"
PROTEIN = "ACDEFGHIKLMNPQRSTVWY"
# A codon for each of those amino acids, in the standard code.
CODONS = "GCTTGCGATGAATTCGGTCACATCAAACTGATGAACCCGCAGCGTTCTACCGTTTGGTAC"

Records = list[tuple[str, str]]


def fresh(random: Random, length: int, letters: str = DNA) -> str:
    return "".join(random.choices(letters, k=length))


def relative(random: Random, parent: str, rate: float, letters: str = DNA) -> str:
    def edit(letter: str) -> str:
        other = random.choice(letters)
        return random.choice([other, other, "", letter + other])

    return "".join(edit(letter) if random.random() < rate else letter for letter in parent)


def edited(random: Random, text: str, edits: int, letters: str) -> str:
    """Edits that lie far apart, so that each breaks a piece of its own."""
    step = len(text) // max(edits, 1)
    kinds = random.choice(["S", "S", "I", "D", "SID"])
    for at in reversed(range(random.randrange(step), len(text), step)[:edits] if step > 0 else []):
        other = random.choice(letters.replace(text[at], ""))
        text = text[:at] + {"S": other, "I": other + text[at], "D": ""}[random.choice(kinds)] + text[at + 1 :]
    return text


def substituted(text: str, *places: int) -> str:
    """With the next base of ACGT at each 1-based place."""
    return "".join("ACGTA"["ACGT".index(c) + 1] if at + 1 in places else c for at, c in enumerate(text))


def family(count: int, length: int, letters: str = DNA, prefix: str = "s") -> Records:
    """Relatives of one ancestor, which depends only on the length and the letters."""
    ancestor = fresh(Random(length), length, letters)
    random = Random(prefix)
    return [(f"{prefix}{k}", relative(random, ancestor, 0.02 * (k % 9), letters)) for k in range(count)]


def reverse_complement(sequence: str) -> str:
    return sequence[::-1].translate(str.maketrans("ACGTRY", "TGCAYR"))


def rotated(circle: str, cut: int) -> str:
    return circle[cut:] + circle[:cut]


def clones(random: Random, design: str, count: int) -> Records:
    """With adjacent edits, also at the origin. Each is opened far from its edits, and every other one is reversed."""
    quarter = len(design) // 4
    records = []
    for number in range(count):
        letters = list(design)
        for centre in (0, random.randrange(quarter), -random.randrange(quarter)):
            for at in random.sample(range(centre - 3, centre + 3), random.randint(1, 3)):
                letters[at] = random.choice([fresh(random, 1), "", design[at] * 2, design[at] + fresh(random, 3)])
        text = rotated("".join(letters), 2 * quarter + random.randrange(-quarter // 2, quarter // 2))
        records.append((f"clone{number}", reverse_complement(text) if number % 2 else text))
    return records


def gene_of(protein: str) -> str:
    return "".join(CODONS[3 * PROTEIN.index(letter) :][:3] for letter in protein)


def qualities(sequence: str) -> str:
    return "".join(chr(35 + k % 40) for k in range(len(sequence)))


def fasta(records: Iterable[tuple[str, str]]) -> str:
    return "".join(f">{name}\n{sequence}\n" for name, sequence in records)


def fastq(records: Iterable[tuple[str, str]]) -> str:
    return "".join(f"@{name}\n{sequence}\n+\n{qualities(sequence)}\n" for name, sequence in records)
