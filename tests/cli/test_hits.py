"""`search` finds every local hit, and chooses, counts and writes hits and sites as the manual says."""

import re
import shutil
from random import Random

import pytest
from sequences import DNA, PROTEIN, edited, fasta, fresh, reverse_complement, substituted
from tool import INPUT_ERROR, USAGE_ERROR, Tool

GENE, OTHER, GUIDE = fresh(Random(1), 300), fresh(Random(2), 200), fresh(Random(3), 20)
LOCAL, GENES = "search p.fa t.fa -m local", "search p.fa t.fa --preset genes"
PLACE = "query,strand,target_start,target_end"


def spaced(*parts: str) -> str:
    """Each part follows 100 N, which equal nothing, so that no hit grows by chance."""
    return "".join("N" * 100 + part for part in parts) + "N" * 100


def given(pairwave: Tool, patterns: dict[str, str], *parts: str) -> None:
    pairwave.write("p.fa", fasta(patterns.items()))
    pairwave.write("t.fa", fasta([("t", spaced(*parts))]))


def table(text: str | bytes) -> list[str]:
    return (text if isinstance(text, str) else text.decode()).replace("\t", " ").splitlines()


def test_every_copy_on_both_strands(pairwave: Tool) -> None:
    given(pairwave, {"gene": GENE}, GENE, reverse_complement(substituted(GENE, 150)), GENE.lower())
    assert table(pairwave.run(LOCAL)) == [
        "query target strand target_start target_end identity query_coverage score",
        "gene t + 100 400 1.000000 1.000000 600",
        "gene t - 500 800 0.996667 1.000000 595",
        "gene t + 900 1200 1.000000 1.000000 600",
    ]
    assert pairwave.rows(f"{LOCAL} --strand forward", "target_start") == ["100", "900"]
    assert pairwave.rows(f"{LOCAL} --region 450:1000", "target_start,target_end") == ["500 800", "900 1000"]


def test_copies_that_touch_each_other_and_the_ends(pairwave: Tool) -> None:
    pairwave.write("p.fa", fasta([("gene", GENE)]))
    pairwave.write("t.fa", fasta([("t", GENE[200:] + GENE * 2 + GENE[:80])]))
    assert pairwave.rows(LOCAL, "query_start,query_end,target_start,target_end") == [
        "200 300 0 100",
        "0 300 100 400",
        "0 300 400 700",
        "0 80 700 780",
    ]


@pytest.mark.parametrize(
    ("inserted", "rows"),
    [(49, ["100 200=49D100= 497"]), (50, ["100 200= 400", "350 100= 200"]), (900, ["100 200= 400", "1200 100= 200"])],
)
def test_an_insertion_of_50_splits_a_gene(pairwave: Tool, inserted: int, rows: list[str]) -> None:
    given(pairwave, {"gene": GENE}, GENE[:200] + "N" * inserted + GENE[200:])
    assert pairwave.rows(LOCAL, "target_start,cigar,score") == rows


def test_a_gene_inside_the_insertion_is_found_too(pairwave: Tool) -> None:
    given(pairwave, {"gene": GENE}, GENE[:150] + "N" * 5 + GENE[20:90] + "N" * 5 + GENE[150:])
    assert pairwave.rows(LOCAL, "query_start,query_end,target_start") == ["0 150 100", "20 90 255", "150 300 330"]


def test_protein_hits(pairwave: Tool) -> None:
    domain = "MKWVTFISLLHCYDSAYSRGVFRRDAHQSEVNHPFKDLGE"
    pairwave.write("p.fa", fasta([("domain", domain)]))
    pairwave.write("t.fa", fasta([("t", "P" * 10 + domain + "P" * 10 + domain[:13] + "I" + domain[14:] + "P" * 10)]))
    assert pairwave.rows(LOCAL, f"{PLACE},cigar,differences,query_differences") == [
        "domain + 10 50 40= * *",
        "domain + 60 100 13=1X26= I74D D14I",
    ]


@pytest.mark.parametrize(
    ("threshold", "starts"),
    [
        ("", [100, 500, 900, 1150]),
        ("--min-score 570", [100, 500, 1150]),
        ("--min-score 571", [100, 1150]),
        ("--max-evalue 1e-100", [100, 500, 1150]),
        ("--min-identity 0.98", [100, 500, 900, 1150]),
        ("--min-identity 0.981", [100, 900, 1150]),
        ("--min-query-coverage 0.5", [100, 500, 900, 1150]),
        ("--min-query-coverage 0.501", [100, 500, 1150]),
        ("--min-target-coverage 0.194", [1150]),
        ("--min-length 300", [100, 500, 1150]),
        ("--min-length 301", [1150]),
        ("--max-distance 3", [100, 900, 1150]),
        ("--max-distance 2", [100, 900]),
        ("--max-snps 6", [100, 500, 900, 1150]),
        ("--max-snps 5", [100, 900, 1150]),
        ("--top 2", [100, 1150]),
    ],
)
def test_thresholds(pairwave: Tool, threshold: str, starts: list[int]) -> None:
    six_snps, longer = substituted(GENE, *range(40, 280, 40)), GENE[:150] + "NNN" + GENE[150:]
    given(pairwave, {"gene": GENE}, GENE, six_snps, GENE[:150], longer)
    assert list(map(int, pairwave.rows(f"{LOCAL} {threshold}", "target_start"))) == starts


def test_the_default_floor_spares_a_whole_pattern(pairwave: Tool) -> None:
    given(pairwave, {"gene": GENE, "short": "GATTACA"}, GENE[50:59], "GATTACA")
    assert pairwave.rows(LOCAL, PLACE) == ["short + 209 216"]
    assert pairwave.rows(f"{LOCAL} --max-evalue 1e-3", PLACE) == []
    assert pairwave.rows(f"{LOCAL} --min-score 18", PLACE) == ["gene + 100 109"]


def test_a_repeat_alone_is_no_hit(pairwave: Tool) -> None:
    given(pairwave, {"gene": OTHER + "CA" * 40}, "CA" * 40)
    assert pairwave.rows(LOCAL, PLACE) == []
    assert pairwave.rows(f"{LOCAL} --mask none", PLACE) == ["gene + 100 180"]


@pytest.mark.parametrize("mode", ["local", "edit --max-distance 2", "hamming --max-distance 2"])
def test_best_per_locus(pairwave: Tool, mode: str) -> None:
    first, second = substituted(OTHER, 60), substituted(OTHER, 120)
    given(pairwave, {"a": first, "b": second}, reverse_complement(second), OTHER)
    job = f"search p.fa t.fa -m {mode}"
    assert pairwave.rows(job, PLACE) == ["a - 100 300", "b - 100 300", "a + 400 600", "b + 400 600"]
    assert pairwave.rows(f"{job} --best-per-locus", PLACE) == ["b - 100 300", "a + 400 600"]
    assert pairwave.rows(f"{job} --best-per-locus --keep-ties", PLACE) == ["b - 100 300", "a + 400 600", "b + 400 600"]


def test_a_perfect_allele_beats_a_longer_one(pairwave: Tool) -> None:
    given(pairwave, {"long": substituted(GENE, 100), "perfect": GENE[:250]}, GENE)
    assert pairwave.rows(LOCAL, "query,score") == ["perfect 500", "long 595"]
    assert pairwave.rows(f"{LOCAL} --best-per-locus", "query") == ["perfect"]


@pytest.mark.parametrize(("shared", "kept"), [(50, ["a", "b"]), (51, ["a"])])
def test_a_locus_is_over_half_of_a_row_on_either_strand(pairwave: Tool, shared: int, kept: list[str]) -> None:
    given(pairwave, {"a": GENE[:200], "b": reverse_complement(GENE[200 - shared :][:100])}, GENE)
    assert pairwave.rows(f"{LOCAL} --best-per-locus", "query") == kept


def test_the_preset_for_genes(pairwave: Tool) -> None:
    at_90, below_90 = (substituted(GENE, *range(10, 10 + 9 * count, 9)) for count in (30, 31))
    given(pairwave, {"gene": GENE, "twin": GENE}, at_90, below_90, GENE[:180], GENE[:179])
    assert pairwave.rows(GENES, "query,identity,query_coverage") == ["gene 0.900000 1.000000", "gene 1.000000 0.600000"]
    assert pairwave.rows(f"{GENES} --min-identity 0.8", "target_start") == ["100", "500", "900"]


@pytest.mark.parametrize("mode", ["edit", "hamming"])
def test_exact_start_and_end(pairwave: Tool, mode: str) -> None:
    site = "TTTC" + GUIDE
    changed = [substituted(site, place) for place in (2, 5, 23)]
    given(pairwave, {"g": "TTTV" + GUIDE}, *changed, *map(reverse_complement, changed))

    def copies(options: str) -> list[int]:
        rows = pairwave.rows(f"search p.fa t.fa -m {mode} --max-distance 1 {options}", "target_start")
        return [int(start) // 124 for start in rows]

    assert copies("") == [0, 1, 2, 3, 4, 5]
    assert copies("--exact-start 4") == [1, 2, 4, 5]
    assert copies("--exact-start 5") == [2, 5]
    assert copies("--exact-start 4 --exact-end 3") == [1, 4]


@pytest.mark.parametrize("mode", ["edit", "hamming"])
def test_a_similarity_gives_each_pattern_its_own_distance(pairwave: Tool, mode: str) -> None:
    long = OTHER[:40]
    copies = [substituted(GUIDE, 5, 10), substituted(GUIDE, 5, 10, 15)]
    copies += [substituted(long, 5, 12, 19, 26), substituted(long, 5, 12, 19, 26, 33)]
    given(pairwave, {"short": GUIDE, "long": long}, *copies)
    job = f"search p.fa t.fa -m {mode} --min-similarity 0.9"
    assert pairwave.rows(job, "query,distance,similarity") == ["short 2 0.900000", "long 4 0.900000"]
    assert pairwave.rows(f"{job} --max-distance 3", "query") == ["short"]


def test_samples_and_counts(pairwave: Tool) -> None:
    given(pairwave, {"gene": GENE, "allele": substituted(GENE, 99), "other": OTHER}, GENE, GENE)
    pairwave.write("u.fasta", fasta([("c1", spaced(OTHER)), ("c2", spaced(GENE))]))
    pairwave.write("empty.fa", "")
    job = "search p.fa t.fa empty.fa u.fasta --counts c.tsv"
    assert [row.split()[:3] for row in table(pairwave.run(f"{job} --preset genes"))] == [
        ["sample", "query", "target"],
        ["t", "gene", "t"],
        ["t", "gene", "t"],
        ["u", "other", "c1"],
        ["u", "gene", "c2"],
    ]
    assert table(pairwave.read("c.tsv")) == ["query t empty u", "gene 2 0 1", "allele 0 0 0", "other 0 0 1"]
    pairwave.run(f"{job} -m local")
    assert table(pairwave.read("c.tsv")) == ["query t empty u", "gene 2 0 1", "allele 2 0 1", "other 0 0 1"]


def test_files_of_one_name_are_named_by_their_folders(pairwave: Tool) -> None:
    given(pairwave, {"gene": GENE}, GENE)
    pairwave.shell("mkdir a b; cp t.fa a; gzip -c t.fa > b/t.fa.gz")
    assert pairwave.rows("search p.fa a/t.fa b/t.fa.gz -m local", "sample") == ["a_t", "b_t"]


def test_overlapping_sites_count_once(pairwave: Tool) -> None:
    given(pairwave, {"palindrome": "ACGTGAATTCACGT"}, "ACGTGAATTCACGT")
    assert pairwave.rows("search p.fa t.fa --counts c.csv", "strand") == ["+", "-"]
    assert table(pairwave.read("c.csv")) == ["query,t", "palindrome,1"]


def test_query_differences_run_along_the_query(pairwave: Tool) -> None:
    gene = GENE[:100] + "ACGTA" + GENE[105:150] + "ACGTA" + GENE[155:200] + "ACGTA" + GENE[205:]
    copy = gene[:102] + "T" + gene[103:151] + gene[153:202] + "AA" + gene[202:]
    given(pairwave, {"gene": gene}, copy, reverse_complement(copy))
    changes = "G103T,del152-153,ins202:AA"
    assert pairwave.rows(LOCAL, "strand,query_differences") == [f"+ {changes}", f"- {changes}"]
    assert pairwave.rows(f"pairs --literal {gene} {copy} -m global", "query_differences") == [changes]


def test_blast6(pairwave: Tool) -> None:
    """The E-values are those of blastn 2.12, with the target as its query."""
    given(pairwave, {"gene": GENE}, substituted(GENE, 150), reverse_complement(GENE[100:]))
    pairwave.run(f"{LOCAL} -o hits.m8")
    assert table(pairwave.read("hits.m8")) == [
        "gene t 99.667 300 1 0 1 300 101 400 5.46e-157 537.8",
        "gene t 100.000 200 0 0 101 300 700 501 2.48e-104 362.0",
    ]


@pytest.fixture
def odd_names(pairwave: Tool) -> None:
    pairwave.write("p.fa", fasta([("aac(6')-Ib;a=1,b&c%", GENE), ("β", OTHER)]))
    pairwave.write("t.fa", fasta([("#c|1;x", spaced(GENE, reverse_complement(OTHER[50:])))]))
    pairwave.write("u;v.fa", fasta([("c2", spaced(OTHER))]))
    pairwave.run("search p.fa t.fa 'u;v.fa' -m local -o hits.gff")


def needs(program: str) -> pytest.MarkDecorator:
    return pytest.mark.skipif(shutil.which(program) is None, reason=f"{program} is not installed")


@pytest.mark.usefixtures("odd_names")
def test_gff3(pairwave: Tool) -> None:
    name = "aac(6')-Ib%3Ba%3D1%2Cb%26c%25"
    assert [re.sub(r"evalue=[\d.]+e-\d+", "evalue=E", line) for line in table(pairwave.read("hits.gff"))] == [
        "##gff-version 3",
        f"%23c|1%3Bx pairwave match 101 400 600 + . Name={name};Target={name} 1 300;"
        "identity=1.000000;query_coverage=1.000000;evalue=E;sample=t",
        "%23c|1%3Bx pairwave match 501 650 300 - . Name=%CE%B2;Target=%CE%B2 51 200;"
        "identity=1.000000;query_coverage=0.750000;evalue=E;sample=t",
        "c2 pairwave match 101 300 400 + . Name=%CE%B2;Target=%CE%B2 1 200;"
        "identity=1.000000;query_coverage=1.000000;evalue=E;sample=u%3Bv",
    ]


@needs("gt")
@pytest.mark.usefixtures("odd_names")
def test_genometools_takes_gff3(pairwave: Tool) -> None:
    pairwave.run("search p.fa t.fa --max-distance 60 -o sites.gff3")
    for name in ("hits.gff", "sites.gff3"):
        assert pairwave.shell(f"gt gff3validator {name}").stdout == b"input is valid GFF3\n"


@needs("bedtools")
@pytest.mark.parametrize("name", ["hits.gff", "hits.bed"])
def test_bedtools_cuts_the_genes_out(pairwave: Tool, name: str) -> None:
    given(pairwave, {"gene": GENE, "other": OTHER}, GENE, reverse_complement(OTHER))
    pairwave.run(f"{GENES} -o {name}")
    assert pairwave.shell(f"bedtools getfasta -s -fi t.fa -bed {name}").stdout.decode().split()[1::2] == [GENE, OTHER]


def plant(pairwave: Tool, identities: tuple[int, ...], letters: str = DNA) -> None:
    """A copy of each of six genes at each identity, with substitutions and gaps, in two samples of three contigs."""
    random = Random(4)
    genes = [fresh(random, random.randint(120, 260), letters) for _ in range(6)]
    pairwave.write("p.fa", fasta((f"g{k}", gene) for k, gene in enumerate(genes)))
    contigs = []
    for k, gene in enumerate(genes):
        copies = [edited(random, gene, len(gene) * (100 - identity) // 100, letters) for identity in identities]
        copies = [reverse_complement(copy) if letters == DNA and random.random() < 0.5 else copy for copy in copies]
        contigs.append((f"c{k}", "".join(fresh(random, 300, letters) + copy for copy in copies)))
    pairwave.write("t.fa", fasta(contigs[:3]))
    pairwave.write("u.fa", fasta(contigs[3:]))


@pytest.mark.parametrize("letters", [DNA, PROTEIN], ids=["dna", "protein"])
@pytest.mark.parametrize("identity", [0.8, 0.85, 0.9, 0.95])
def test_the_filters_lose_nothing(pairwave: Tool, identity: float, letters: str) -> None:
    plant(pairwave, (80, 82, 85, 87, 90, 92, 95, 97), letters)
    job = "search p.fa t.fa u.fa -m local --align"
    passing = f"{job} --min-identity {identity} --min-query-coverage 0.8"
    rows = pairwave.run(passing)
    assert rows == pairwave.run(f"{passing} --exhaustive")
    every = [row.split() for row in pairwave.run(job).splitlines()[1:]]
    expected = [row for row in every if float(row[6]) >= identity and float(row[7]) >= 0.8]
    assert [row.split() for row in rows.splitlines()[1:]] == expected
    assert len(expected) >= 6


@pytest.mark.parametrize("options", ["--preset genes -f gff3", "-m local --top 2 -f blast6", "--min-similarity 0.9"])
def test_shards_merge_to_the_same_bytes(pairwave: Tool, options: str) -> None:
    plant(pairwave, (85, 92, 100))
    job = f"search p.fa t.fa u.fa {options}"
    for shard in (1, 2, 3):
        pairwave.run(f"{job} --shard {shard}/3 --threads {shard} -o part{shard}")
    whole = pairwave.run(job)
    assert pairwave.run("merge part3 part1 part2") == whole
    assert whole.count("\n") >= 12


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (f"{GENES} --counts c.tsv --shard 1/2 -o part", USAGE_ERROR, "not for --shard"),
        (f"{GENES} --exact-start 3", USAGE_ERROR, "-m edit or -m hamming"),
        (f"{GENES} --min-similarity 0.9", USAGE_ERROR, "use --min-identity"),
        (f"{GENES} --keep-unmatched -o hits.gff", USAGE_ERROR, "not for gff3"),
        (f"{LOCAL} --keep-ties", USAGE_ERROR, "--top or --best-per-locus"),
        (f"{LOCAL} --match 7 --mismatch 11", USAGE_ERROR, "needs --min-score"),
        ("cross p.fa t.fa --preset genes", USAGE_ERROR, "is for search"),
        ("cross p.fa t.fa -m local -o hits.gff3", USAGE_ERROR, "does not write gff3"),
        ("search p.fa t.fa t.fa -m local", USAGE_ERROR, "given twice"),
        ("search p.fa t.fa absent.fa -m local -o hits.tsv --counts c.tsv", INPUT_ERROR, "absent.fa"),
        ("search p.fa t.fa --exact-start 200 --exact-end 101", INPUT_ERROR, "'gene' has 300 letters"),
    ],
)
def test_refusals(pairwave: Tool, arguments: str, status: int, words: str) -> None:
    given(pairwave, {"gene": GENE}, GENE)
    assert words in pairwave.refusal(arguments, status)


@pytest.mark.parametrize("options", ["-m local", "--preset genes", "--max-distance 1"])
def test_no_patterns_give_no_rows(pairwave: Tool, options: str) -> None:
    given(pairwave, {}, GENE)
    assert pairwave.rows(f"search p.fa t.fa {options}", "query") == []


@pytest.mark.parametrize("name", ["bed", "blast6", "fasta"])
def test_every_format_names_the_sample(pairwave: Tool, name: str) -> None:
    for sample in ("one", "two"):
        pairwave.write(f"{sample}.fa", ">contig\nTTTTACGTACGGTCAGTTTT\n")
    words = pairwave.run(f"search --pattern ACGTACGGTCAG one.fa two.fa -f {name}").replace("=", " ").split()
    assert [word for word in words if word in ("one", "two")] == ["one", "two"]


def test_a_limit_on_snps_widens_the_search(pairwave: Tool) -> None:
    pairwave.write("t.fa", ">contig\nTTTTACGTACCGTCAGTTTT\n")
    assert pairwave.rows("search --pattern ACGTACGGTCAG t.fa -m hamming --max-snps 2", "distance") == ["1"]


def test_a_genome_as_the_pattern_gets_a_warning(pairwave: Tool) -> None:
    pairwave.write("genome.fa", ">contig\n" + "ACGGTCATTGCA" * 2000 + "\n")
    pairwave.write("genes.fa", ">gene\nTTGACCATGACGATTACG\n")
    assert "may be swapped" in pairwave.warnings("search genome.fa genes.fa --preset genes")[0]
