"""Every benchmark, as a table.

The slices of the `peers` group give a job's slowest peer a few seconds of work. In `peers` and `gpu`, a job with a
threshold is `--exhaustive`, so that it measures the kernels; the filters have groups of their own.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from circles import Isolates
from genes import PlantedGenes
from genomes import SAMPLES, BarcodedReads, Guides, SampleBarcodes, Strains
from grouped import ReceptorTable, Umis
from inputs import DataSet, Peptides, Reads, Recipe, Words
from job_types import Group, Job, Output, PeerCommand, Target
from neighbours import Barcodes, Generated, Receptors, Repeats, V4Reads, Whitelist
from proteins import GenomeReads, ProteinFamilies, ResistanceProteins
from read_pairs import ReadPairs

Inputs = tuple[Recipe, ...]

BAND = "a band skips cells"
THRESHOLD = "the threshold rules out cells and pairs"
TOP = "the running tenth best can rule out pairs"


def whole(name: str) -> Inputs:
    return (DataSet(name),)


def grid(name: str, queries: int, targets: int) -> Inputs:
    return DataSet(name, queries, "between"), DataSet(name, targets)


def paired(name: str, count: int | None = None, copies: int = 1) -> Inputs:
    return DataSet(f"{name}.query", count, copies=copies), DataSet(f"{name}.target", count, copies=copies)


def proteins(queries: int | None = None, targets: int | None = None) -> Inputs:
    return DataSet("protein_queries", queries), DataSet("proteins", targets)


def reads(count: int) -> Inputs:
    return Reads("query", count), Reads("target", count)


def at_least(**bounds: float) -> tuple[Target, ...]:
    return tuple(Target(figure, "at least", bound) for figure, bound in bounds.items())


def at_most(**bounds: float) -> tuple[Target, ...]:
    return tuple(Target(figure, "at most", bound) for figure, bound in bounds.items())


def symscan(options: str, inputs: tuple[Generated, ...], speedup: float | None = None) -> tuple[PeerCommand]:
    files = " ".join(f"{{{place}}}" for place in range(len(inputs)))
    lines = tuple(replace(recipe, lines=True) for recipe in inputs)
    return (PeerCommand("symscan", f"{options} -n 1 {files}", speedup, lines, writes="every row"),)


def sassy(command: str, speedup: float) -> tuple[PeerCommand]:
    return (PeerCommand("sassy", f"{command} -k 3 -j 1 -f {{0}} {{1}}", speedup, writes="sassy sites"),)


def blast(writes: Output, blastn: float | None = None, megablast: float | None = None) -> tuple[PeerCommand, ...]:
    """The genome is the query and the genes are the database, as in abricate."""
    arguments = "-dust no -evalue 1e-20 -culling_limit 1 -max_target_seqs 10000 -outfmt 6 -query={1} -db={0}"
    return tuple(
        PeerCommand(
            "blastn",
            f"-task {task} {arguments}",
            speedup,
            version_option="-version",
            writes=writes,
            preparation="makeblastdb -dbtype nucl -in {0}",
            label=task,
        )
        for task, speedup in (("blastn", blastn), ("megablast", megablast))
    )


def diamond(arguments: str, writes: Output, speedup: float | None = None) -> tuple[PeerCommand]:
    """The job's last input is the database."""
    database = "{1}" if "{1}" in arguments else "{0}"
    preparation = f"diamond makedb --in {database} -d {database}.dmnd"
    arguments += " -p 1 -o {output}"
    return (
        PeerCommand("diamond", arguments, speedup, version_option="version", writes=writes, preparation=preparation),
    )


def tblastn(evalue: str, writes: Output, speedup: float) -> tuple[PeerCommand]:
    arguments = f"-evalue {evalue} -outfmt 6 -query={{0}} -db={{1}}"
    preparation = "makeblastdb -dbtype nucl -in {1}"
    return (
        PeerCommand("tblastn", arguments, speedup, version_option="-version", writes=writes, preparation=preparation),
    )


def cd_hit(identity: float, speedup: float) -> tuple[PeerCommand]:
    arguments = f"-i {{0}} -o {{output}} -c {identity} -aS 0.8 -aL 0.8 -M 0 -T 1"
    return (PeerCommand("cd-hit", arguments, speedup, version_option="-h", writes="families"),)


def long_pairs(
    name: str, command: Literal["pairs", "cross"], inputs: Inputs, options: str, peers: Mapping[str, float | None]
) -> Job:
    """Reading such files takes longer than comparing them, so pairwave is timed as its peers are: as a library."""
    return Job(name, command, inputs, options, peers=peers, python=command, as_str=False)


MILLION = 1_000_000
GZIPPED_READS = (ReadPairs("query", MILLION, "fq.gz"), ReadPairs("target", MILLION, "fq.gz"))
PLAIN_READS = (ReadPairs("query", 10 * MILLION, "fa"), ReadPairs("target", 10 * MILLION, "fa"))
READS_IN_LISTS = (ReadPairs("query", MILLION, "fa"), ReadPairs("target", MILLION, "fa"))
FEW_BARCODES = (Barcodes(10_000), Whitelist(MILLION))
DISTANCES = "-m edit --value distance"
OF_WORDS = f"{DISTANCES} --alphabet text"
FIRST_16S = (DataSet("16s", 1000, "first"),)
FEWER_RECEPTORS, RECEPTORS = (Receptors(100_000),), (Receptors(MILLION),)
BARCODES = (Barcodes(MILLION), Whitelist(MILLION))
V4_READS, MORE_V4_READS = (V4Reads(20_000), DataSet("16s")), (V4Reads(200_000), DataSet("16s"))
SOME_AMPLICONS, REPEATS = (DataSet("amplicons", 4000),), (Repeats(5000),)
IN_GENES = "-m edit --free-ends target --top 1"
BEST_BY_EDIT = f"{IN_GENES} --min-similarity 0.97 --strand forward"
BEST_BY_GLOBAL = "-m global --free-ends target --min-identity 0.97 --top 1 --strand forward"
VSEARCH = "--usearch_global {0} --db={1} --id 0.97 --threads 1 --blast6out -"
LAX_VSEARCH = VSEARCH.replace("0.97", "0.8")
GUIDES, MANY_GUIDES, GENOMES, LARGE_GENOMES = Guides(96), Guides(10_000), Strains(38), Strains(38, copies=30)
RESFINDER, KLEBSIELLA = DataSet("resfinder"), DataSet("klebsiella")
GENES_FROM_80 = "--preset genes --min-identity 0.8 --min-query-coverage 0.8"
SEQKIT = PeerCommand("seqkit", "locate -m 4 -j 1 -f {0} {1}", version_option="version", writes="seqkit sites")
# These two count a gap's first column in its opening. CD-HIT tries both strands.
CD_HIT = PeerCommand(
    "cd-hit-est",
    "-i {0} -o {output} -c 0.97 -T 1",
    speedup=5,
    version_option="-h",
    writes="representatives",
    scoring="-m global --free-ends both --match 2 --mismatch 2 --gap-open 5 --gap-extend 1 --strand both",
    threshold=("--identity shorter --min-identity 0.97",),
)
# vsearch leaves end gaps out of its identity. They cost it a little, so it never aligns just a few bases at the ends.
# The first threshold stands in for that cost, and spares most tracebacks.
VSEARCH_OTUS = PeerCommand(
    "vsearch",
    "--cluster_size {0} --id 0.97 --threads 1 --centroids={output}",
    speedup=4,
    writes="representatives",
    scoring="-m global --free-ends both --match 2 --mismatch 4 --gap-open 18 --gap-extend 2 --strand forward",
    threshold=("--identity shorter --min-identity 0.9", "--min-identity 0.97"),
)
MMSEQS = PeerCommand(
    "mmseqs",
    "easy-cluster {0} {output} {scratch} --min-seq-id 0.3 -c 0.8 --threads 1",
    speedup=1 / 2,
    version_option="version",
    writes="families",
    output_suffix="_rep_seq.fasta",
)
UNIPROT, FAMILIES = DataSet("proteins"), "--preset proteins --min-identity"
VSEARCH_DISTINCT = PeerCommand("vsearch", "--derep_fulllength {0} --uc={output}", writes="uc")
SWARM = PeerCommand("swarm", "-d 1 -n -z -t 1 {0}", speedup=1, writes="swarms")
OTUS, SWARMS = "--min-similarity 0.97", "--method single --max-distance 1"
GIGABYTE_IN_MIB = 10**9 // 2**20
SHORT_EDIT = {"RapidFuzz": 8, "edlib": 8}
SHORT_GLOBAL = {"parasail": 4, "pyopal": None}
SHORT_ALIGN = {"edlib": 2, "RapidFuzz": None}
# WFA2's time grows with the square of the distance, so it only contends on similar pairs.
NOISY_EDIT = {"edlib": 1, "RapidFuzz": None}
LONG_EDIT = {"edlib": 1, "RapidFuzz": None, "WFA2": 1}
TWO_GAP_COSTS = "-m global --gap-open 4,24 --gap-extend 2,1 --align"
# Peak memory moves by a few percent between runs of one command, so "no more" allows for that.
NO_MORE = 1.05

# fmt: off
PEERS = Group("peers", "cpu", cores=1, figures=("seconds", "gcups"), jobs=(
    Job("lcs amplicons", "cross", grid("amplicons", 300, 5000), peers={"RapidFuzz": 10}, skips_cells=BAND),
    Job("lcs 16s", "cross", grid("16s", 40, 2500), peers={"RapidFuzz": 10}, skips_cells=BAND),
    Job("edit amplicons", "cross", grid("amplicons", 100, 5000), "-m edit", peers=SHORT_EDIT, skips_cells=BAND),
    Job("edit 16s", "cross", grid("16s", 40, 2500), "-m edit", peers=SHORT_EDIT, skips_cells=BAND),
    Job("edit amplicons within 3", "all", (DataSet("amplicons", 10_000),), "-m edit --max-distance 3 --exhaustive",
        peers={"RapidFuzz": 3}, skips_cells=THRESHOLD),
    Job("global amplicons", "cross", grid("amplicons", 100, 500), "-m global", peers=SHORT_GLOBAL, skips_cells=BAND),
    Job("global 16s", "cross", grid("16s", 20, 250), "-m global", peers=SHORT_GLOBAL, skips_cells=BAND),
    Job("local proteins", "cross", proteins(16), "-m local", peers={"parasail": 3, "pyopal": 1.2}),
    Job("edit align amplicons", "cross", grid("amplicons", 100, 500), "-m edit --align", peers=SHORT_ALIGN,
        skips_cells=BAND),
    Job("edit align 16s", "cross", grid("16s", 50, 200), "-m edit --align", peers=SHORT_ALIGN,
        skips_cells=BAND),
    Job("global align amplicons", "cross", grid("amplicons", 80, 400), "-m global --align", peers={"parasail": 2},
        skips_cells=BAND),
    Job("global align 16s", "cross", grid("16s", 20, 125), "-m global --align", peers={"parasail": 2},
        skips_cells=BAND),
))

LONG = Group("long", "cpu", cores=1, figures=("seconds",), jobs=(
    long_pairs("edit ont", "pairs", paired("ont", copies=10), "-m edit", NOISY_EDIT),
    long_pairs("edit hifi", "pairs", paired("hifi", copies=80), "-m edit", LONG_EDIT),
    long_pairs("edit sars_cov_2", "cross", grid("sars_cov_2", 20, 40), "-m edit", LONG_EDIT),
    long_pairs("edit saureus", "pairs", paired("saureus"), "-m edit", LONG_EDIT),
    long_pairs("edit align ont", "pairs", paired("ont", copies=3), "-m edit --align", NOISY_EDIT),
    long_pairs("edit align hifi", "pairs", paired("hifi", copies=10), "-m edit --align", LONG_EDIT),
    long_pairs("edit align sars_cov_2", "cross", grid("sars_cov_2", 8, 20), "-m edit --align", LONG_EDIT),
    long_pairs("edit align saureus", "pairs", paired("saureus"), "-m edit --align", LONG_EDIT | {"edlib": 9}),
    long_pairs("global align ont", "pairs", paired("ont", 32), "-m global --align", {"WFA2": 1}),
    long_pairs("global align hifi", "pairs", paired("hifi", copies=40), "-m global --align", {"WFA2": 1}),
    long_pairs("global align sars_cov_2", "cross", grid("sars_cov_2", 8, 20), "-m global --align", {"WFA2": 1}),
    long_pairs("two gap costs ont", "pairs", paired("ont", 16), TWO_GAP_COSTS, {"WFA2": 1, "ksw2": 1}),
    long_pairs("two gap costs hifi", "pairs", paired("hifi", copies=10), TWO_GAP_COSTS, {"WFA2": 1, "ksw2": 1}),
))

WHOLE = Group("whole", "cpu", cores=1, figures=("seconds", "peak_mib"), jobs=(
    # igzip compares nothing: it is the floor for any program that has to unpack these files.
    Job("gzipped read pairs", "pairs", GZIPPED_READS, "-m edit", rows=MILLION,
        beside=(PeerCommand("igzip", "-dc {0} {1}", speedup=1 / 1.6),)),
))

FILTERS = Group("filters", "cpu", cores=1, figures=("rows", "seconds", "peak_mib", "time_over_row_above"), jobs=(
    Job("a tenth of the receptors", "all", FEWER_RECEPTORS, "-m edit --max-distance 1",
        beside=symscan("-d 1", FEWER_RECEPTORS)),
    Job("receptors within 1", "all", RECEPTORS, "-m edit --max-distance 1", baseline="a tenth of the receptors",
        beside=symscan("-d 1", RECEPTORS, speedup=1.5)),
    Job("receptors within 2", "all", RECEPTORS, "-m edit --max-distance 2", at_most(peak_mib=GIGABYTE_IN_MIB),
        beside=symscan("-d 2", RECEPTORS, speedup=2)),
    Job("edit barcodes", "cross", BARCODES, "-m edit --max-distance 1", beside=symscan("-d 1", BARCODES, speedup=1.5)),
    Job("hamming barcodes", "cross", BARCODES, "-m hamming --max-distance 1",
        beside=symscan("-d 1 --hamming", BARCODES)),
    Job("edit best gene", "cross", V4_READS, BEST_BY_EDIT,
        beside=(PeerCommand("vsearch", VSEARCH, speedup=20, writes="best hits"),)),
    Job("global best gene", "cross", V4_READS, BEST_BY_GLOBAL, beside=(PeerCommand("vsearch", VSEARCH, speedup=5),)),
    Job("best gene from 0.8", "cross", V4_READS, f"{IN_GENES} --min-similarity 0.8",
        beside=(PeerCommand("vsearch", LAX_VSEARCH, speedup=15, writes="best hits"),)),
    Job("local best gene", "cross", V4_READS, "-m local --top 1",
        beside=(PeerCommand("vsearch", LAX_VSEARCH, speedup=4),)),
    # Most pairs pass in these, so a filter can only cost time.
    Job("loose amplicons, exhaustive", "all", SOME_AMPLICONS, "-m edit --min-similarity 0.5 --exhaustive"),
    Job("loose amplicons", "all", SOME_AMPLICONS, "-m edit --min-similarity 0.5", at_most(time_over_row_above=1.2),
        baseline="loose amplicons, exhaustive"),
    Job("repeats, exhaustive", "all", REPEATS, "-m edit --max-distance 2 --exhaustive", rows=5000 * 4999 // 2),
    Job("repeats", "all", REPEATS, "-m edit --max-distance 2", at_most(time_over_row_above=1.2),
        baseline="repeats, exhaustive", rows=5000 * 4999 // 2),
))

# Sassy's `--v2` gives each pattern a vector lane. It is the faster mode for many patterns, and the slower for one.
SEARCH = Group("search", "cpu", cores=1, figures=("rows", "seconds", "peak_mib"), jobs=(
    Job("96 guides in 100 million bases", "search", (GUIDES, GENOMES), "--max-distance 3",
        beside=sassy("search --v2", speedup=2)),
    Job("one guide in 100 million bases", "search", (Guides(1), GENOMES), "--max-distance 3",
        beside=sassy("search -a dna", speedup=1)),
    # Sassy would need several minutes for all the strains.
    Job("10,000 guides in 5 million bases", "search", (MANY_GUIDES, Strains(2)), "--max-distance 3",
        beside=sassy("search --v2", speedup=1)),
    Job("96 barcodes in a million reads", "search", (SampleBarcodes(SAMPLES), BarcodedReads(MILLION)),
        "--max-distance 3", beside=sassy("search --v2", speedup=1)),
    Job("hamming guides in 5 million bases", "search", (GUIDES, Strains(2)), "-m hamming --max-distance 4",
        beside=(SEQKIT,)),
))

GENES = Group("genes", "cpu", cores=1, figures=("rows", "seconds", "peak_mib"), jobs=(
    Job("resistance genes", "search", (RESFINDER, KLEBSIELLA), "--preset genes", rows=18,
        beside=blast("loci", blastn=5, megablast=1)),
    Job("resistance genes from 80%", "search", (RESFINDER, KLEBSIELLA), GENES_FROM_80,
        beside=blast("loci", blastn=1 / 5)),
    Job("planted genes", "search", (RESFINDER, PlantedGenes(30)), GENES_FROM_80, beside=blast("planted genes")),
))

CIRCLES = Group("circles", "cpu", cores=1, figures=("seconds", "peak_mib"), jobs=(
    Job("rotated isolates", "cross", (Isolates(8), Isolates(1)), "--preset genomes -f vcf",
        beside=(PeerCommand("minimap2", "-cx asm5 --cs -t 1 {1} {0}", speedup=2, writes="planted edits"),)),
    Job("SNPs of rotated isolates", "all", (Isolates(8),), "--preset genomes -f matrix"),
))

PROTEINS = Group("proteins", "cpu", cores=1, timeout=900, figures=("rows", "clusters", "seconds", "peak_mib"), jobs=(
    Job("homologues", "cross", (DataSet("protein_queries"), UNIPROT), "--preset blast --max-evalue 1e-5 -f blast6",
        beside=diamond("blastp -q {0} -d {1}.dmnd --ultra-sensitive -e 1e-5 -k 0", "homologues", speedup=1.4)),
    Job("proteins in a genome", "search", (DataSet("protein_queries", 100, "first"), KLEBSIELLA),
        "--translate -m local --max-evalue 1e-5", beside=tblastn("1e-5", "translated hits", speedup=1 / 2.5)),
    Job("resistance proteins", "search", (ResistanceProteins(), KLEBSIELLA), "--translate --preset genes",
        beside=tblastn("1e-20", "translated loci", speedup=20)),
    Job("best protein of reads", "cross", (GenomeReads(2000), UNIPROT), "--translate --max-evalue 1e-3 --top 1",
        beside=diamond("blastx -q {0} -d {1}.dmnd -e 1e-3 -k 1", "best proteins")),
    Job("families at 90%", "cluster", (UNIPROT,), f"{FAMILIES} 0.9", beside=cd_hit(0.9, speedup=1)),
    Job("ten times the proteins at 90%", "cluster", (ProteinFamilies(10),), f"{FAMILIES} 0.9",
        beside=cd_hit(0.9, speedup=2)),
    Job("families at 70%", "cluster", (UNIPROT,), f"{FAMILIES} 0.7", beside=cd_hit(0.7, speedup=1 / 4)),
    Job("families at 50%", "cluster", (UNIPROT,), f"{FAMILIES} 0.5",
        beside=diamond("cluster -d {0}.dmnd --approx-id 50 --member-cover 80", "family table", speedup=1 / 1.5)),
    Job("families at 30%", "cluster", (UNIPROT,), f"{FAMILIES} 0.3", beside=(MMSEQS,)),
))

CLUSTER = Group("cluster", "cpu", cores=1, figures=(
    "clusters", "seconds", "peak_mib", "time_over_row_above", "memory_ratio",
), jobs=(
    Job("edit OTUs", "cluster", whole("amplicons"), OTUS, beside=(CD_HIT,)),
    Job("global OTUs", "cluster", whole("amplicons"), "-m global --min-identity 0.97", beside=(VSEARCH_OTUS,)),
    Job("swarms", "cluster", whole("amplicons"), SWARMS, beside=(SWARM,)),
    # The amplicons are all distinct already, so they would prove nothing here.
    Job("distinct reads", "cluster", (V4Reads(200_000),), "--max-distance 0", beside=(VSEARCH_DISTINCT,)),
    Job("OTUs of 20,000 reads", "cluster", (V4Reads(20_000),), OTUS),
    Job("OTUs of 200,000 reads", "cluster", (V4Reads(200_000),), OTUS, baseline="OTUs of 20,000 reads"),
))

CLONOTYPES = "--sequence-column cdr3 -m hamming --max-distance 1 --method single"
MOLECULES = "--sequence-column umi -m hamming --max-distance 1 --method directional --group-by cell,gene"
GROUPED = Group("groups", "cpu", cores=1, figures=(
    "clusters", "seconds", "peak_mib", "time_over_row_above", "memory_ratio",
), jobs=(
    Job("receptors without groups", "cluster", (ReceptorTable(1_000_000),), CLONOTYPES),
    Job("receptors in 700 groups", "cluster", (ReceptorTable(1_000_000),), f"{CLONOTYPES} --group-by v,j",
        baseline="receptors without groups", targets=at_most(time_over_row_above=1)),
    Job("UMIs in 20,000 groups", "cluster", (Umis(100_000),), MOLECULES),
    Job("UMIs in 200,000 groups", "cluster", (Umis(1_000_000),), MOLECULES, baseline="UMIs in 20,000 groups",
        targets=at_most(seconds=3, memory_ratio=10)),
))

PYTHON = Group("python", "cpu", cores=1, figures=("seconds", "time_over_row_above"), jobs=(
    Job("lcs amplicons", "cross", grid("amplicons", 300, 5000), "--value score", python="matrix",
        peers={"RapidFuzz": 5}),
    Job("edit amplicons", "cross", grid("amplicons", 200, 5000), DISTANCES, python="matrix", peers={"RapidFuzz": 5}),
    Job("one set of words", "all", (Words(10_000),), OF_WORDS, python="matrix", peers={"RapidFuzz": 1}),
    Job("two sets of words", "cross", (Words(10_000), Words(10_000, seed=2)), OF_WORDS, python="matrix",
        peers={"RapidFuzz": 1}),
    Job("a million read pairs", "pairs", READS_IN_LISTS, "-m edit", python="pairs", peers={"RapidFuzz": 3}),
    Job("100,000 calls", "pairs", reads(100_000), "-m edit", python="align", peers={"edlib": 0.5}),
    Job("new targets", "cross", FEW_BARCODES, "-m edit --max-distance 1", python="first cross"),
    Job("held targets", "cross", FEW_BARCODES, "-m edit --max-distance 1", python="second cross",
        baseline="new targets"),
))

SCALE = Group("scale", "cpu", cores=2, figures=(
    "seconds", "million_pairs_per_second", "peak_mib", "memory_ratio", "time_per_pair_ratio", "slowest_over_mean",
), jobs=(
    Job("4 million read pairs", "pairs", reads(4_000_000),
        targets=at_least(million_pairs_per_second=2) + at_most(peak_mib=1024)),
    Job("40 million read pairs", "pairs", reads(40_000_000), baseline="4 million read pairs",
        targets=at_least(million_pairs_per_second=2)
        + at_most(peak_mib=1024, memory_ratio=NO_MORE, time_per_pair_ratio=1.1)),
    Job("saureus alignment", "pairs", paired("saureus"), "-m edit --align", at_most(peak_mib=1024), distance=12828),
    Job("hpylori alignment on one core", "pairs", paired("hpylori"), "-m edit --align", cores=1, distance=279997),
    Job("8 shards of 16s", "all", whole("16s"), shards=8, targets=at_most(slowest_over_mean=1.2)),
    Job("top 10 of 4 million pairs", "all", (DataSet("amplicons", 2000),), "-m lcs --top 10"),
    Job("top 10 of 64 million pairs", "all", (DataSet("amplicons", 8000),), "-m lcs --top 10",
        at_most(memory_ratio=NO_MORE), baseline="top 10 of 4 million pairs"),
    Job("top 10 of 400 million pairs", "all", whole("amplicons"), "-m lcs --top 10",
        baseline="top 10 of 64 million pairs"),
))

GPU = Group("gpu", "gpu", cores=None, timeout=60, figures=("seconds", "kernel_seconds", "tcups", "time_ratio"), jobs=(
    Job("lcs 16s", "all", whole("16s"), "", at_least(tcups=80) + at_most(seconds=2)),
    Job("lcs 16s, block kernel", "all", whole("16s"), "--kernel block"),
    Job("lcs amplicons from 97%", "all", whole("amplicons"), "--min-similarity 0.97 --exhaustive",
        at_least(tcups=60) + at_most(seconds=1.5), skips_cells=THRESHOLD),
    Job("edit 16s", "all", whole("16s"), "-m edit", at_least(tcups=25) + at_most(seconds=3)),
    Job("global 16s", "all", whole("16s"), "-m global", at_least(tcups=6) + at_most(seconds=4.2), skips_cells=BAND),
    Job("local 16s", "all", whole("16s"), "-m local --strand forward"),
    Job("local proteins", "cross", proteins(), "-m local", at_least(tcups=3)),
    Job("local proteins, top 10", "cross", proteins(), "-m local --top 10 --min-score 0 --exhaustive",
        at_least(tcups=5.7) + at_most(seconds=0.85), skips_cells=TOP),
    Job("edit align 16s", "all", FIRST_16S, "-m edit --align", at_most(seconds=1.5)),
    Job("global align 16s", "all", FIRST_16S, "-m global --align", at_most(seconds=2.5)),
    Job("edit hpylori", "pairs", paired("hpylori"), "-m edit", at_most(seconds=1.5), distance=279997, skips_cells=BAND),
    Job("edit 16s, identity from 97%", "all", whole("16s"), "-m edit --min-identity 0.97 --exhaustive",
        at_most(time_ratio=3), baseline="edit 16s", skips_cells=THRESHOLD),
    Job("global 16s, identity from 97%", "all", whole("16s"), "-m global --min-identity 0.97 --exhaustive",
        at_most(time_ratio=3), baseline="global 16s", skips_cells=THRESHOLD),
    Job("local 16s, coverage from 90%", "all", whole("16s"),
        "-m local --strand forward --min-query-coverage 0.9 --exhaustive",
        at_most(time_ratio=3, seconds=14), baseline="local 16s", skips_cells=THRESHOLD),
    Job("edit peptides within 2", "all", (Peptides(1_000_000),), "-m edit --max-distance 2 --exhaustive",
        at_most(seconds=30), skips_cells=THRESHOLD),
))

GPU_WHOLE = Group("gpu-whole", "gpu", cores=None, timeout=60, figures=("seconds", "kernel_seconds"), jobs=(
    Job("lcs reads", "pairs", PLAIN_READS, "", at_most(seconds=1.2), rows=10 * MILLION),
    Job("edit align reads", "pairs", PLAIN_READS, "-m edit --align", at_most(seconds=1.5), rows=10 * MILLION),
    Job("global align reads", "pairs", PLAIN_READS, "-m global --align", at_most(seconds=2), rows=10 * MILLION),
    Job("edit gzipped reads", "pairs", GZIPPED_READS, "-m edit", at_most(seconds=1.4), rows=MILLION),
    Job("local gzipped reads to BAM", "pairs", GZIPPED_READS, "-m local -f bam", at_most(seconds=2.8), rows=MILLION),
))

GPU_ALIGN = Group("gpu-align", "gpu", cores=None, timeout=60, figures=("seconds", "kernel_seconds"), jobs=(
    Job("16s identities", "all", whole("16s"), "-m global -f phylip", at_most(seconds=9)),
    Job("protein identities", "all", (DataSet("proteins", 5000, "first"),), "--preset needle -f matrix",
        at_most(seconds=2.5)),
    Job("closest proteins", "cross", proteins(), "-m local --min-query-coverage 0.5 --top 5 --top-by identity",
        at_most(seconds=2.5)),
    Job("genome identities", "all", whole("sars_cov_2"), "-m global -f phylip", at_most(seconds=2)),
    Job("genome SNPs", "all", whole("sars_cov_2"), "--preset genomes --linear -f matrix --device auto",
        at_most(seconds=3)),
    Job("genome SNPs, circles allowed", "all", whole("sars_cov_2"), "--preset genomes -f matrix --device auto"),
    Job("long reads in a genome", "cross", (DataSet("ont.query"), DataSet("hpylori.target")), "-m local --strand both",
        at_most(seconds=2)),
    Job("hpylori alignment", "pairs", paired("hpylori"), "-m edit --align", at_most(seconds=2.5)),
))

# The numbers of rows are SymScan's.
GPU_FILTERS = Group("gpu-filters", "gpu", cores=None, timeout=60, figures=(
    "rows", "seconds", "kernel_seconds",
), jobs=(
    Job("receptors within 1", "all", RECEPTORS, "-m edit --max-distance 1 --device auto", at_most(seconds=0.8),
        rows=1_191_658),
    Job("receptors within 2", "all", RECEPTORS, "-m edit --max-distance 2 --device auto", at_most(seconds=3.5),
        rows=27_401_411),
    Job("edit barcodes", "cross", BARCODES, "-m edit --max-distance 1 --device auto", at_most(seconds=0.8),
        rows=995_048),
    Job("edit best gene", "cross", MORE_V4_READS, f"{BEST_BY_EDIT} --device auto", at_most(seconds=1.5)),
    Job("global best gene", "cross", MORE_V4_READS, f"{BEST_BY_GLOBAL} --device auto", at_most(seconds=3)),
    Job("amplicon overlaps from 97%", "all", whole("amplicons"),
        "-m global --free-ends both --strand forward --identity shorter --min-identity 0.97 --device auto",
        at_most(seconds=2.5)),
    Job("global 16s from 97%", "all", whole("16s"), "-m global --min-identity 0.97 --device auto",
        at_most(seconds=1.2)),
    Job("hamming barcodes, exhaustive", "cross", (Barcodes(200_000), Whitelist(MILLION)),
        "-m hamming --max-distance 1 --exhaustive", rows=193_492),
))

GPU_SEARCH = Group("gpu-search", "gpu", cores=None, timeout=60, figures=("rows", "seconds", "kernel_seconds"), jobs=(
    Job("96 guides in 3 billion bases", "search", (GUIDES, LARGE_GENOMES), "--max-distance 3 --device auto",
        at_most(seconds=2)),
    Job("hamming guides in 3 billion bases", "search", (GUIDES, LARGE_GENOMES),
        "-m hamming --max-distance 4 --device auto", at_most(seconds=2)),
    Job("10,000 guides in 100 million bases", "search", (MANY_GUIDES, GENOMES), "--max-distance 3 --device auto",
        at_most(seconds=3)),
))

GPU_CLUSTER = Group("gpu-cluster", "gpu", cores=None, timeout=60, figures=(
    "clusters", "seconds", "kernel_seconds",
), jobs=(
    Job("edit OTUs", "cluster", whole("amplicons"), f"{OTUS} --device auto", at_most(seconds=0.7)),
    Job("OTUs of 200,000 reads", "cluster", (V4Reads(200_000),), f"{OTUS} --device auto", at_most(seconds=3)),
    Job("receptor families", "cluster", RECEPTORS, f"{SWARMS} --device auto", at_most(seconds=1.2)),
))

GPU_PROTEINS = Group("gpu-proteins", "gpu", cores=None, timeout=90, figures=(
    "rows", "seconds", "kernel_seconds",
), jobs=(
    Job("resistance genes from 80%", "search", (RESFINDER, KLEBSIELLA), f"{GENES_FROM_80} --device auto",
        at_most(seconds=1.5)),
    Job("genes by E-value", "search", (RESFINDER, KLEBSIELLA),
        "-m local --max-evalue 1e-20 --best-per-locus --device auto", at_most(seconds=7)),
    Job("all homologues", "all", (UNIPROT,), "--preset blast --max-evalue 1e-5 -f blast6 --device auto",
        at_most(seconds=5)),
    Job("proteins in a genome", "search", (DataSet("protein_queries"), KLEBSIELLA),
        "--translate -m local --max-evalue 1e-5 --device auto", at_most(seconds=1.2)),
    Job("families at 50%", "cluster", (UNIPROT,), f"{FAMILIES} 0.5 --device auto", at_most(seconds=2)),
))

CORES = Group("cores", "cpu", cores=None, figures=("threads", "seconds", "gcups", "speedup"), jobs=(
    Job("one core", "all", whole("16s"), cores=1, skips_cells=BAND),
    Job("all cores", "all", whole("16s"), baseline="one core", targets=at_least(speedup=12), skips_cells=BAND),
    Job("a separate run on each", "all", whole("16s"), baseline="one core", on_each_cpu=True, skips_cells=BAND),
))
# fmt: on

ON_CPU = (PEERS, LONG, WHOLE, FILTERS, SEARCH, GENES, CIRCLES, PROTEINS, CLUSTER, GROUPED, PYTHON, SCALE)
ON_GPU = (GPU, GPU_WHOLE, GPU_ALIGN, GPU_FILTERS, GPU_SEARCH, GPU_CLUSTER, GPU_PROTEINS)
GROUPS = {group.name: group for group in (*ON_CPU, *ON_GPU, CORES)}
