#!/usr/bin/env python3
"""Writes a small example for the workflows: collections, reads, amplicons, assemblies, and their sample sheets."""

import argparse
import random
from pathlib import Path

BASES = "ACGT"
COMPLEMENT = str.maketrans(BASES, BASES[::-1])
READ_LENGTH = 150
AMPLICON = slice(500, 750)


def random_dna(rng: random.Random, length: int) -> str:
    return "".join(rng.choices(BASES, k=length))


def mutate(rng: random.Random, sequence: str, rate: float) -> str:
    """Replaces about `rate` of the bases by none, one or two random ones."""
    return "".join(random_dna(rng, rng.choice((0, 1, 1, 1, 2))) if rng.random() < rate else base for base in sequence)


def family(rng: random.Random, clades: str, strains: int, length: int) -> dict[str, str]:
    """Sequences named A1, A2, B1, ..., each closest to those that share its letter."""
    root = random_dna(rng, length)
    ancestors = {clade: mutate(rng, root, 0.15) for clade in clades}
    return {
        f"{clade}{strain}": mutate(rng, ancestor, 0.02 * strain)
        for clade, ancestor in ancestors.items()
        for strain in range(1, strains + 1)
    }


def reads(rng: random.Random, references: dict[str, str], weights: list[int], count: int) -> dict[str, str]:
    """Noisy reads of both strands, named after their source. Every twentieth comes from no reference."""
    result = {}
    for number, source in enumerate(rng.choices(list(references), weights, k=count), start=1):
        start = rng.randrange(len(references[source]) - READ_LENGTH)
        read = mutate(rng, references[source][start : start + READ_LENGTH], 0.04)
        if number % 20 == 0:
            source, read = "nowhere", random_dna(rng, READ_LENGTH)
        result[f"read{number}_{source}"] = read.translate(COMPLEMENT)[::-1] if rng.random() < 0.5 else read
    return result


def amplicons(rng: random.Random, organisms: dict[str, str], weights: list[int], count: int) -> dict[str, str]:
    """Reads of one region, with few errors, named after their source."""
    sources = enumerate(rng.choices(list(organisms), weights, k=count), start=1)
    return {f"read{number}_{source}": mutate(rng, organisms[source][AMPLICON], 0.003) for number, source in sources}


def assembly(rng: random.Random, genes: list[str]) -> dict[str, str]:
    """A contig around each gene, which has a few changes and lies on either strand."""
    contigs = (random_dna(rng, 1000) + mutate(rng, gene, 0.005) + random_dna(rng, 1000) for gene in genes)
    return {
        f"contig{number}": contig.translate(COMPLEMENT)[::-1] if rng.random() < 0.5 else contig
        for number, contig in enumerate(contigs, start=1)
    }


def fasta(records: dict[str, str]) -> str:
    return "".join(f">{name}\n{sequence}\n" for name, sequence in records.items())


def fastq(records: dict[str, str]) -> str:
    return "".join(f"@{name}\n{sequence}\n+\n{'I' * len(sequence)}\n" for name, sequence in records.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder

    rng = random.Random(1)
    references = family(rng, "ABCDE", strains=1, length=1500)
    files = {
        "gene.fa": fasta(family(rng, "ABCD", strains=5, length=900)),
        "spacer.fa": fasta(family(rng, "ABC", strains=4, length=400)),
        "collections.tsv": "sample\tsequences\ngene\tgene.fa\nspacer\tspacer.fa\n",
        "references.fa": fasta(references),
        "gut.fq": fastq(reads(rng, references, [9, 5, 3, 1, 0], count=400)),
        "soil.fq": fastq(reads(rng, references, [1, 2, 2, 4, 6], count=300)),
        "reads.tsv": "sample\treads\treferences\ngut\tgut.fq\treferences.fa\nsoil\tsoil.fq\treferences.fa\n",
    }
    organisms = {**references, "nowhere": random_dna(rng, 1500)}
    files |= {
        "gut_16s.fq": fastq(amplicons(rng, organisms, [9, 5, 3, 1, 0, 1], count=400)),
        "soil_16s.fq": fastq(amplicons(rng, organisms, [1, 2, 2, 4, 6, 2], count=300)),
        "amplicons.tsv": "sample\treads\ngut\tgut_16s.fq\nsoil\tsoil_16s.fq\n",
    }
    genes = family(rng, "ABC", strains=2, length=800)
    files |= {
        "genes.fa": fasta(genes),
        "clinic.fa": fasta(assembly(rng, [genes["A1"], genes["B2"], genes["B2"]])),
        "farm.fa": fasta(assembly(rng, [genes["A2"], genes["B2"]])),
        "assemblies.tsv": "sample\tassembly\nclinic\tclinic.fa\nfarm\tfarm.fa\n",
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    main()
