"""The README's commands do what it says, on reads of both strands with strangers among them."""

import re
from itertools import combinations
from random import Random

import pytest
from example import RECEPTORS, write_example
from sequences import PROTEIN, fasta, fastq, fresh, gene_of, relative, reverse_complement
from tool import ROOT, Tool

ROW = re.compile(r"^\| \[(.*?)\]\S* \| `pairwave (.*?)` \|$", re.MULTILINE)
COMMANDS = dict(ROW.findall((ROOT / "README.md").read_text()))
# Everyday commands that the README leaves to the recipes, held to the same input.
COMMANDS |= {
    "List near-duplicates": "all amplicons.fa -m edit --min-similarity 0.97 -o near.tsv",
    "Make a distance matrix for a tree": "all genes.fa -m global -o genes.phy",
    "Find proteins in a genome": "search proteins.fa assembly.fa --translate -m local -o hits.gff",
}
GENES = {f"gene{k}": fresh(Random(k), 400) for k in range(5)}


def noisy_reads(prefix: str) -> list[tuple[str, str]]:
    """Each is named after its gene, or after nothing. Every tenth is a stranger, and every other one is reversed."""
    random = Random(prefix)
    reads = []
    for k in range(50):
        gene = "*" if k % 10 == 9 else random.choice(list(GENES))
        text = relative(random, GENES.get(gene) or fresh(random, 400), 0.003)
        reads.append((f"{prefix}{k}_{gene}", reverse_complement(text) if k % 2 else text))
    return reads


def source(name: str) -> str:
    return name.partition("_")[2]


def run(pairwave: Tool, job: str, output: str) -> list[list[str]]:
    pairwave.run(COMMANDS[job])
    return [line.split() for line in pairwave.shell(output).stdout.decode().splitlines()]


def related(reads: list[tuple[str, str]]) -> set[tuple[str, str]]:
    return {(a, b) for (a, _), (b, _) in combinations(reads, 2) if source(a) == source(b) != "*"}


@pytest.fixture(autouse=True)
def genes(pairwave: Tool) -> None:
    pairwave.write("genes.fa", fasta(GENES.items()))


def test_best_genes(pairwave: Tool) -> None:
    pairwave.write("reads.fq.gz", fastq((name, text[100:250]) for name, text in noisy_reads("r")))
    rows = run(pairwave, "Best hits of reads", "samtools view hits.bam")
    assert [row[2] for row in rows] == [source(name) for name, _ in noisy_reads("r")]


def test_homologues(pairwave: Tool) -> None:
    random = Random(1)
    proteins = [(f"p{k}", fresh(random, 200, PROTEIN) + "Q" * 40) for k in range(10)]
    pairwave.write("proteome.fa", fasta(proteins[:9]))
    pairwave.write("enzymes.fa", fasta((name, relative(random, text, 0.3, PROTEIN)) for name, text in proteins))
    assert [row[:2] for row in run(pairwave, "Protein search", "cat hits.m8")] == [[f"p{k}"] * 2 for k in range(9)]


def test_receptors(pairwave: Tool) -> None:
    pairwave.write("receptors.tsv", RECEPTORS)
    rows = pairwave.run(COMMANDS["Receptor clusters"]).splitlines()[1:]
    assert [row.split()[2:] for row in rows] == [["1", "92"], ["1", "92"], ["2", "5"]]


def test_near_duplicates(pairwave: Tool) -> None:
    pairwave.write("amplicons.fa", fasta(noisy_reads("a")))
    rows = run(pairwave, "List near-duplicates", "tail -n +2 near.tsv")
    assert {(row[0], row[1]) for row in rows} == related(noisy_reads("a"))


def test_distances(pairwave: Tool) -> None:
    pairwave.write("genes.fa", fasta(noisy_reads("g")))
    rows = run(pairwave, "Make a distance matrix for a tree", "tail -n +2 genes.phy")
    close = {(a[0], rows[k][0]) for at, a in enumerate(rows) for k in range(at + 1, len(rows)) if float(a[k + 1]) < 0.3}
    assert close == related(noisy_reads("g"))


def test_sites(pairwave: Tool) -> None:
    pairwave.write("guides.fa", fasta((name, text[50:73]) for name, text in GENES.items()))
    pairwave.write("genome.fa", fasta(noisy_reads("c")))
    rows = run(pairwave, "Guide and primer sites", "cat sites.bed")
    assert [(row[0], row[3]) for row in rows] == [(n, source(n)) for n, _ in noisy_reads("c") if source(n) != "*"]


def test_copies_of_genes(pairwave: Tool) -> None:
    pairwave.write("assembly.fa", fasta([("c", "".join(text for _, text in noisy_reads("c")))]))
    rows = run(pairwave, "Genes in assemblies", "grep -o 'Name=[^;]*' genes.gff")
    assert rows == [[f"Name={source(name)}"] for name, _ in noisy_reads("c") if source(name) != "*"]


def test_proteins_in_a_genome(pairwave: Tool) -> None:
    proteins = [(f"p{k}", fresh(Random(k), 100, PROTEIN)) for k in range(4)]
    genes = [gene_of(relative(Random(1), text, 0.3, PROTEIN)) for _, text in proteins]
    pairwave.write("proteins.fa", fasta(proteins))
    pairwave.write("assembly.fa", fasta([("c", genes[2] + GENES["gene0"] + reverse_complement(genes[0]))]))
    assert run(pairwave, "Find proteins in a genome", "grep -o 'Name=[^;]*' hits.gff") == [["Name=p2"], ["Name=p0"]]


def test_families(pairwave: Tool) -> None:
    random = Random(1)
    founders = [fresh(random, 200, PROTEIN) for _ in range(3)]
    members = [(f"p{k}_{k % 3}", relative(random, founders[k % 3], 0.15, PROTEIN)) for k in range(12)]
    pairwave.write("proteins.fa", fasta(members))
    rows = run(pairwave, "Protein families", "tail -n +2 families.tsv")
    assert [(source(row[1]), row[3]) for row in rows] == [(source(name), "4") for name, _ in members]


def test_otus(pairwave: Tool) -> None:
    for sample in ("gut", "soil"):
        pairwave.write(f"{sample}.fq.gz", fastq(noisy_reads(sample)))
    pairwave.shell(f"pairwave {COMMANDS['Amplicon OTUs']}")
    rows = [line.split() for line in pairwave.read("otus.tsv").decode().splitlines()[1:]]
    assert sorted(source(row[0]) for row in rows) == ["*"] * 10 + list(GENES)
    for name, *counts in rows:
        if source(name) != "*":
            assert counts == [str(sum(source(n) == source(name) for n, _ in noisy_reads(s))) for s in ("gut", "soil")]


def test_outbreak(pairwave: Tool) -> None:
    write_example(pairwave.folder)
    assert pairwave.run(COMMANDS["Outbreak SNPs"]).splitlines()[1].split() == ["ward_1", "0", "1", "4", "NA"]


def test_plasmids(pairwave: Tool) -> None:
    write_example(pairwave.folder)
    rows = pairwave.run(COMMANDS["Plasmid clones"]).splitlines()[1:3]
    assert [row.split() for row in rows] == [["clean", "*"], ["snp", "A2C"]]
