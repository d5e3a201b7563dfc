"""example.py FOLDER: writes the files that the demo and docs/recipes.md compare."""

import sys
from pathlib import Path
from random import Random

from sequences import PROTEIN, fasta, fastq, fresh, gene_of, relative, reverse_complement, rotated, substituted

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


GUIDE = "GAGTCCGAGCAGAAGAAGAA"
REVERSE_PRIMER_SITE = "ATTAGATACCCTGGTAGTCC"
BARCODES = {"gut": "ACGAGTGCGT", "soil": "ACGCTCGACA", "sea": "ACGAGTGAGA"}
RECEPTORS = """sequence_id\tv_call\tj_call\tjunction_aa\tduplicate_count
cell1\tTRBV19\tTRBJ2-7\tCASSIRSSYEQYF\t2
cell2\tTRBV19\tTRBJ2-7\tCASSIRSAYEQYF\t90
cell3\tTRBV7-9\tTRBJ2-7\tCASSIRSAYEQYF\t5
cell4\tTRBV19\tTRBJ2-7\tCASS_GF\t1
"""
# The cell, the gene, the UMI and the number of its reads.
MOLECULES = [
    ("AAAC", "CD4", "ACGTACGTAC", 9),
    ("AAAC", "CD4", "ACGTACGTAA", 1),
    ("AAAC", "CD4", "TCGTACGTAC", 7),
    ("AAAC", "LYZ", "ACGTACGTAC", 2),
    ("GGTC", "CD4", "ACGTACGTAC", 3),
]


def on_both_strands(reads: list[str]) -> list[str]:
    return [reverse_complement(read) if k % 2 else read for k, read in enumerate(reads)]


def site_files() -> dict[str, str]:
    random = Random(2)
    # The target itself; two mismatches on the minus strand; a base more; no PAM.
    sites = [
        GUIDE + "GGG",
        reverse_complement("GAGTTAGAGCAGAAGAAGAAAGG"),
        GUIDE[:7] + "T" + GUIDE[7:] + "TGG",
        GUIDE + "TCA",
    ]
    starts = [BARCODES["gut"], "ACGCTCGTCA", "ACGAGTGAGT", "TTTTGGGGCC", BARCODES["sea"]]
    return {
        "guides.fa": fasta([("EMX1", GUIDE + "NGG")]),
        "genome.fa": fasta([("chr1", "".join(fresh(random, 20_000) + site for site in sites))]),
        "barcodes.tsv": "sample\tbarcode\n" + "".join(f"{name}\t{code}\n" for name, code in BARCODES.items()),
        "pool.fq": fastq((f"read{k + 1}", start + fresh(random, 90)) for k, start in enumerate(starts)),
    }


def cluster_files() -> dict[str, str]:
    random = Random(3)
    root = fresh(random, 250)
    species = [relative(random, root, 0.1) for _ in range(4)]
    files = {"receptors.tsv": RECEPTORS}
    for sample, shares in {"gut": [6, 3, 1, 0], "soil": [1, 0, 4, 5]}.items():
        reads = [relative(random, source, 0.002) for source in random.choices(species, shares, k=500)]
        files[f"{sample}.fq"] = fastq((f"{sample}{k + 1}", read) for k, read in enumerate(on_both_strands(reads)))
    founders = [fresh(random, random.randint(100, 300), PROTEIN) for _ in range(60)]
    members = [relative(random, random.choice(founders), random.choice([0.02, 0.25]), PROTEIN) for _ in range(300)]
    return files | {"families.fa": fasta((f"protein{k + 1}", text) for k, text in enumerate(members))}


def field_files() -> dict[str, str]:
    random = Random(9)
    tags = [f"UR:Z:{umi}\tCB:Z:{cell}\tGN:Z:{gene}" for cell, gene, umi, reads in MOLECULES for _ in range(reads)]
    tags.append("UR:Z:ACGTACGTAC\tCB:Z:AAAC")
    reads = [f"read{k + 1}\t4\t*\t0\t0\t*\t*\t0\t0\t{fresh(random, 50)}\t*\t{tag}\n" for k, tag in enumerate(tags)]
    species = [fresh(random, 250) for _ in range(2)]
    pooled = [
        (f"{sample}_{k + 1}", relative(random, source, 0.002))
        for sample, shares in {"gut": [9, 1], "soil": [1, 4]}.items()
        for k, source in enumerate(random.choices(species, shares, k=50))
    ]
    return {"cells.sam": "@HD\tVN:1.6\n" + "".join(reads), "pooled.fa": fasta(pooled)}


def hit_files() -> dict[str, str]:
    random = Random(5)

    def contig(*parts: str) -> str:
        return "".join(fresh(random, 2000) + part for part in parts) + fresh(random, 2000)

    tem, sul, tet, adk, gyr = (fresh(random, length) for length in (861, 840, 1200, 536, 460))
    genes = {"blaTEM-1": tem, "blaTEM-2": substituted(tem, 109, 317), "sul1": sul, "tetA": tet}
    alleles = {"adk_1": adk, "adk_2": substituted(adk, 31, 202), "gyrB_1": gyr, "gyrB_2": substituted(gyr, 77, 350)}
    first = [
        ("chr", contig(alleles["adk_2"], alleles["gyrB_1"])),
        ("plasmid", contig(tem, substituted(sul, 90, 400, 655), reverse_complement(tem))),
    ]
    second = [
        ("chr", contig(alleles["adk_1"], reverse_complement(substituted(alleles["gyrB_2"], 248)))),
        ("plasmid", contig(genes["blaTEM-2"], tet[:900] + fresh(random, 800) + tet[900:])),
    ]

    sh3, sh2, kinase = (fresh(random, length, PROTEIN) for length in (60, 95, 250))

    def protein(*domains: str) -> str:
        return "".join(fresh(random, 30, PROTEIN) + relative(random, text, 0.15, PROTEIN) for text in domains)

    cas9, cas12a = ([fresh(random, length) for _ in range(2)] for length in (20, 23))
    sites = [guide + "AGG" for guide in (*cas9, substituted(cas9[1], 3), substituted(cas9[1], 1, 8, 12))]
    sites += ["TTTC" + guide for guide in (*cas12a, substituted(cas12a[0], 19, 22))]
    # These two lack their PAM.
    sites += [cas9[0] + "ACG", "TCTC" + cas12a[1]]
    return {
        "resistance.fa": fasta(genes.items()),
        "alleles.fa": fasta(alleles.items()),
        "isolate_1.fa": fasta(first),
        "isolate_2.fa": fasta(second),
        "src.fa": fasta([("src", protein(sh3, sh2, kinase))]),
        "crk.fa": fasta([("crk", protein(sh2, sh3, sh3))]),
        "cas9.fa": fasta((f"g{k + 1}", guide + "NGG") for k, guide in enumerate(cas9)),
        "cas12a.fa": fasta((f"cr{k + 1}", "TTTV" + guide) for k, guide in enumerate(cas12a)),
        "host.fa": fasta([("chr", contig(*on_both_strands(sites)))]),
    }


def protein_files() -> dict[str, str]:
    random = Random(6)
    founders = [fresh(random, random.randint(150, 300), PROTEIN) for _ in range(60)]
    members = [relative(random, random.choice(founders), random.choice([0.1, 0.5]), PROTEIN) for _ in range(240)]
    fragments = [member[40:110] for member in members[:60]]

    gyr, par = (fresh(random, length, PROTEIN) for length in (875, 752))
    gyr, par = gyr[:82] + "S" + gyr[83:86] + "D" + gyr[87:], par[:79] + "S" + par[80:]
    genes = [gene_of(gyr[:82] + "I" + gyr[83:86] + "N" + gyr[87:]), gene_of(par)]
    chromosome = "".join(fresh(random, 2000) + gene for gene in on_both_strands(genes)) + fresh(random, 2000)
    starts = [2300, 7500, 300, 3301]
    return {
        "dataset.fa": fasta((f"protein{k + 1}", text) for k, text in enumerate(members + fragments)),
        "targets.faa": fasta([("GyrA", gyr), ("ParC", par)]),
        "assembly.fa": fasta([("chr", chromosome)]),
        "shotgun.fq": fastq((f"read{k + 1}", chromosome[at : at + 150]) for k, at in enumerate(starts)),
    }


def genome_files() -> dict[str, str]:
    reference = fresh(Random(4), 30_000)

    def with_snps(*places: int) -> str:
        return substituted(reference, *places)

    first, second, third = with_snps(241, 3037), with_snps(241, 3037, 14408), with_snps(241, 8782, 23403, 28144)
    samples = [
        ("ward_1", first[54:-67]),
        ("ward_2", second[30:19_000] + "N" * 280 + second[19_280:]),
        ("visitor", reverse_complement(third[:21_000] + third[21_400:])),
        ("failed", "N" * 29_000),
    ]
    return {"outbreak.fa": fasta(samples), "reference.fa": fasta([("reference", reference)])}


def plasmid_files() -> dict[str, str]:
    design = fresh(Random(7), 3000)
    clones = [
        ("clean", rotated(design, 1700)),
        ("snp", reverse_complement(rotated(substituted(design, 2), 800))),
        ("flipped", rotated(design[:1000] + reverse_complement(design[1000:1400]) + design[1400:], 2200)),
        ("failed", fresh(Random(8), 2500)),
    ]
    return {
        "plasmid.fa": fasta([("plasmid", design)]),
        "clones.fa": fasta(clones),
        "markers.fa": fasta([("bla", rotated(design, 2600)[:861])]),
    }


def write_example(folder: Path) -> None:
    random = Random(1)
    root = fresh(random, 1480)
    genera = {genus: relative(random, root, 0.12) for genus in ("alpha", "beta", "gamma")}
    references = []
    for name, site in PRIMER_SITES.items():
        gene = relative(random, genera[name.removesuffix("_2")], 0.03)
        references.append((name, gene[:500] + site + gene[500:]))
    # The same genes with the site of the reverse primer too.
    genes = [(name, gene[:772] + REVERSE_PRIMER_SITE + gene[772:]) for name, gene in references]

    reads = []
    for number in range(1, 2001):
        start = random.randrange(1200)
        source = fresh(random, 1500) if number % 10 == 3 else random.choice(references)[1]
        read = relative(random, source[start : start + 250], 0.02)
        reads.append((f"read{number}", reverse_complement(read) if number % 2 == 0 else read))

    species = [relative(random, root[500:880], 0.1) for _ in range(400)]
    variants = on_both_strands([relative(random, random.choice(species), 0.01) for _ in range(2000)])
    amplicons = [(f"asv{k + 1}", text) for k, text in enumerate(variants)]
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
        "primers.fa": fasta([("515F", "GTGYCAGCMGCCGCGGTAA"), ("806R", "GGACTACNVGGGTWTCTAAT")]),
        "genes.fa": fasta(genes[2:]),
        "peptides.fa": fasta(peptides),
        "proteome.fa": fasta(proteome),
        "enzymes.fa": fasta(enzymes),
        "gene_orders.fa": fasta(GENE_ORDERS),
        **site_files(),
        **cluster_files(),
        **field_files(),
        **genome_files(),
        **plasmid_files(),
        **hit_files(),
        **protein_files(),
    }.items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    write_example(Path(sys.argv[1]))
