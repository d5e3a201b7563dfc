"""example.py FOLDER: writes the files that the demo and docs/recipes.md compare."""

import sys
from pathlib import Path
from random import Random

from sequences import PROTEIN, fasta, fastq, fresh, relative, reverse_complement

# The site of the primer GTGYCAGCMGCCGCGGTAA in each reference. The last two have one and three mismatches.
PRIMER_SITES = {
    "alpha": "GTGCCAGCAGCCGCGGTAA",
    "alpha_2": "GTGTCAGCCGCCGCGGTAA",
    "beta": "GTGCCAGCCGCCGCGGTAA",
    "beta_2": "GTGCCAGCAGCCGCGGTAT",
    "gamma": "GTGCGAGCAGACGCGGCAA",
}
GENE_ORDERS = [
    ("strain_1", "dnaA dnaN recF gyrB gyrA rrsA ileT alaT guaB serS"),
    ("strain_2", "dnaA dnaN gyrA gyrB recF rrsA alaT tnpA guaB serS"),
]


def write_example(folder: Path) -> None:
    random = Random(1)
    root = fresh(random, 1480)
    genera = {genus: relative(random, root, 0.12) for genus in ("alpha", "beta", "gamma")}
    references = []
    for name, site in PRIMER_SITES.items():
        gene = relative(random, genera[name.removesuffix("_2")], 0.03)
        references.append((name, gene[:500] + site + gene[500:]))

    reads = []
    for number in range(1, 2001):
        start = random.randrange(1200)
        source = fresh(random, 1500) if number % 50 == 3 else random.choice(references)[1]
        read = relative(random, source[start : start + 250], 0.02)
        reads.append((f"read{number}", reverse_complement(read) if number % 2 == 0 else read))

    species = [relative(random, root[500:880], 0.1) for _ in range(400)]
    amplicons = [(f"asv{number}", relative(random, random.choice(species), 0.01)) for number in range(1, 2001)]
    motifs = [fresh(random, random.randint(10, 20), PROTEIN) for _ in range(3000)]
    peptides = [(f"pep{number}", relative(random, random.choice(motifs), 0.1, PROTEIN)) for number in range(1, 5001)]
    proteome = [(f"protein{number}", fresh(random, random.randint(100, 500), PROTEIN)) for number in range(1, 301)]
    homologues = {"kinase": proteome[41][1], "ligase": proteome[6][1]}
    enzymes = [(name, relative(random, protein[20:], 0.4, PROTEIN)) for name, protein in homologues.items()]

    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {
        "references.fa": fasta(references),
        "reads.fq": fastq(reads),
        "amplicons.fa": fasta(amplicons),
        "primers.fa": fasta([("515F", "GTGYCAGCMGCCGCGGTAA")]),
        "peptides.fa": fasta(peptides),
        "proteome.fa": fasta(proteome),
        "enzymes.fa": fasta(enzymes),
        "gene_orders.fa": fasta(GENE_ORDERS),
    }.items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    write_example(Path(sys.argv[1]))
