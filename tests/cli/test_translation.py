"""`--translate` compares proteins with the six frames of DNA."""

import json
from itertools import product
from random import Random

import pytest
from Bio.Data import CodonTable, IUPACData
from sequences import PROTEIN, fasta, fastq, fresh, gene_of, relative, reverse_complement
from tool import INPUT_ERROR, USAGE_ERROR, Tool

FRAMES = (1, 2, 3, -1, -2, -3)
ENZYME = fresh(Random(1), 80, PROTEIN)
GENE = gene_of(ENZYME)
# A21W, two residues fewer after the 40th, and two more after the 60th.
MUTANT = "N" * 10 + gene_of(ENZYME[:20] + "W" + ENZYME[21:40] + ENZYME[42:60] + "GG" + ENZYME[60:]) + "N" * 20
TABLES = CodonTable.unambiguous_dna_by_id
FIXED_STOPS = [n for n, table in TABLES.items() if not set(table.stop_codons) & set(table.forward_table)]
HITS = "search p.fa d.fa --translate -m local"
PLACE = "frame,target_start,target_end"


def in_frame(frame: int) -> str:
    """250 bases that hold the gene."""
    text = ("N" * (abs(frame) - 1) + GENE).ljust(250, "N")
    return text if frame > 0 else reverse_complement(text)


def span(frame: int) -> str:
    start = frame - 1 if frame > 0 else 11 + frame
    return f"{start} {start + 240}"


def write(pairwave: Tool, *contigs: str, protein: str = ENZYME) -> None:
    pairwave.write("p.fa", fasta([("p", protein)]))
    pairwave.write("d.fa", fasta((f"d{k}", text) for k, text in enumerate(contigs)))


def write_relatives(pairwave: Tool) -> None:
    random = Random(2)
    proteins = [fresh(random, random.randint(60, 150), PROTEIN) for _ in range(8)]
    contigs = []
    for _ in range(6):
        genes = [gene_of(relative(random, text, random.choice([0, 0.03, 0.4]), PROTEIN)) for text in proteins]
        turned = (random.choice([gene, reverse_complement(gene)]) for gene in random.sample(genes, 5))
        contigs.append("".join(fresh(random, random.randint(50, 300)) + gene for gene in turned))
    write(pairwave, *contigs)
    pairwave.write("p.fa", fasta((f"p{k}", text) for k, text in enumerate(proteins)))


@pytest.mark.parametrize("command", ["pairs", "cross"])
@pytest.mark.parametrize(
    ("files", "dna", "other"), [("p.fa d.fa", "target", "query"), ("d.fa p.fa", "query", "target")]
)
def test_six_frames_on_either_side(pairwave: Tool, command: str, files: str, dna: str, other: str) -> None:
    write(pairwave, *map(in_frame, FRAMES))
    if command == "pairs":
        pairwave.write("p.fa", fasta((f"p{k}", ENZYME) for k in range(6)))
    columns = f"frame,{dna}_start,{dna}_end,{dna}_length,{dna}_coverage,{other}_end,{other}_length,matches,cigar"
    assert pairwave.rows(f"{command} {files} --translate", columns) == [
        f"{frame} {span(frame)} 250 0.960000 80 80 80 80=" for frame in FRAMES
    ]


def test_frame_replaces_strand_among_the_default_columns(pairwave: Tool) -> None:
    write(pairwave, GENE)
    assert pairwave.run("cross p.fa d.fa --translate").split()[4:6] == ["frame", "score"]
    assert pairwave.run(HITS).split()[:4] == ["query", "target", "frame", "target_start"]


@pytest.mark.parametrize("files", ["p.fa d.fa", "d.fa p.fa"])
def test_the_first_frame_wins_a_tie(pairwave: Tool, files: str) -> None:
    # Each part has 252 bases, so it keeps its frame.
    parts = [("N" * (abs(frame) - 1) + GENE).ljust(252, "N") for frame in FRAMES]
    parts[3:] = map(reverse_complement, parts[3:])
    write(pairwave, *("".join(reversed(parts[first:])) for first in range(6)))
    assert pairwave.rows(f"cross {files} --translate", "frame") == list(map(str, FRAMES))


@pytest.mark.parametrize("number", FIXED_STOPS)
def test_genetic_codes_and_ambiguous_codons(pairwave: Tool, number: int) -> None:
    def amino_acid(codon: str) -> str:
        readings = product(*(IUPACData.ambiguous_dna_values[base] for base in codon))
        letters = {TABLES[number].forward_table.get("".join(reading), "*") for reading in readings}
        return letters.pop() if len(letters) == 1 else "X"

    codons = list(map("".join, product("ACGTRYSWKMBDHVN", repeat=3)))
    # The flanks read the same in every code, and make the alignment span each stretch of codons.
    flank = "WHYCPD" * 8
    stretches = [codons[at : at + 15] for at in range(0, len(codons), 15)]
    expected = [flank + "".join(map(amino_acid, stretch)) + flank for stretch in stretches]
    genes = [gene_of(flank) + "".join(stretch) + gene_of(flank) for stretch in stretches]
    complements = str.maketrans("ACGTRYKMBDHV", "TGCAYRMKVHDB")
    write(pairwave, *genes, *(gene[::-1].translate(complements) for gene in genes))
    pairwave.write("p.fa", fasta((f"p{k}", text) for k, text in enumerate(expected * 2)))
    assert pairwave.rows(f"pairs p.fa d.fa --translate --genetic-code {number}", "target_aligned") == expected * 2


def test_the_default_code_is_the_standard_one(pairwave: Tool) -> None:
    write(pairwave, GENE + "TGAAGAATA" + GENE, protein=ENZYME + "WRI" + ENZYME)
    assert pairwave.rows("pairs p.fa d.fa --translate", "query_differences") == ["W81*"]
    assert pairwave.rows("pairs p.fa d.fa --translate --genetic-code 2", "query_differences") == ["R82*,I83M"]


@pytest.mark.parametrize("job", ["cross p.fa d.fa", "cross d.fa p.fa", "search p.fa d.fa"])
def test_the_forward_strand_has_three_frames(pairwave: Tool, job: str) -> None:
    write(pairwave, *map(in_frame, FRAMES))
    options = "--translate -m local --min-score 100 --strand forward"
    assert pairwave.rows(f"{job} {options}", "frame") == ["1", "2", "3"]


@pytest.mark.parametrize("mode", ["local", "edit", "hamming"])
def test_search_in_each_mode_and_in_a_region(pairwave: Tool, mode: str) -> None:
    write(pairwave, *map(in_frame, FRAMES))
    job = f"search p.fa d.fa --translate -m {mode}"
    assert pairwave.rows(job, f"{PLACE},cigar") == [f"{frame} {span(frame)} 80=" for frame in FRAMES]
    # Frames and positions are those of the whole record.
    whole = " --min-query-coverage 1" if mode == "local" else ""
    assert pairwave.rows(f"{job}{whole} --region 1:249", PLACE) == [f"{f} {span(f)}" for f in (2, 3, -2, -3)]
    assert pairwave.rows(f"{job}{whole} --region 2:-2", PLACE) == [f"{f} {span(f)}" for f in (3, -3)]


def test_distances_count_amino_acids(pairwave: Tool) -> None:
    write(pairwave, MUTANT, reverse_complement(MUTANT))
    job = "search p.fa d.fa --translate --max-distance"
    assert pairwave.rows(f"{job} 5", f"{PLACE},distance,cigar") == [
        "2 10 250 5 20=1X19=2I18=2D20=",
        "-2 20 260 5 20=1X19=2I18=2D20=",
    ]
    assert pairwave.rows(f"{job} 4", PLACE) == []


def test_differences_in_dna_have_the_lowest_base_of_their_codon(pairwave: Tool) -> None:
    write(pairwave, MUTANT, reverse_complement(MUTANT))
    in_dna = ["W71A,ins130:YV,del185-190", "W198A,ins140:YV,del81-86"]
    in_protein = ["A21W,del41-42,ins60:GG"] * 2
    assert pairwave.rows("cross p.fa d.fa --translate", "differences") == in_dna
    assert pairwave.rows("cross d.fa p.fa --translate", "query_differences") == in_dna
    assert pairwave.rows("cross d.fa p.fa --translate", "differences") == in_protein
    assert pairwave.rows(HITS, "query_differences") == in_protein


@pytest.mark.parametrize(
    ("job", "side"), [("cross p.fa d.fa", "target"), ("cross d.fa p.fa", "query"), (HITS, "target")]
)
def test_coverage_counts_bases(pairwave: Tool, job: str, side: str) -> None:
    write(pairwave, *(text for extra in (59, 60, 61) for text in (GENE + "N" * extra, "N" * extra + GENE)))
    rows = pairwave.rows(f"{job} --translate --min-{side}-coverage 0.8", f"{side}_coverage")
    assert rows == ["0.802676"] * 2 + ["0.800000"] * 2


@pytest.mark.parametrize("job", ["pairs p.fa {}", "cross p.fa {}", "cross {} p.fa", "search p.fa {}"])
def test_for_evalues_dna_counts_a_third(pairwave: Tool, job: str) -> None:
    product = fresh(Random(3), 200, PROTEIN) + relative(Random(4), ENZYME, 0.3, PROTEIN)
    write(pairwave, gene_of(product))
    pairwave.write("product.fa", fasta([("d0", product)]))
    columns = "score,evalue,bit_score"
    (expected,) = pairwave.rows(job.format("product.fa") + " -m local", columns)
    assert pairwave.rows(job.format("d.fa") + " -m local --translate", columns) == [expected]


@pytest.mark.parametrize("job", ["cross p.fa d.fa", "cross d.fa p.fa", "search p.fa d.fa"])
def test_masks_apply_to_frames(pairwave: Tool, job: str) -> None:
    job += " --translate -m local --max-evalue 1e-5"
    repeat = gene_of("Q" * 40)
    write(pairwave, "N" + repeat, reverse_complement(repeat), "NN" + GENE, protein=ENZYME + "Q" * 40)
    assert pairwave.rows(f"{job} --mask none", "frame") == ["2", "-1", "3"]
    assert pairwave.rows(job, "frame") == ["3"]

    minus = reverse_complement(GENE)
    write(pairwave, GENE.lower() + "N" * 240, "N" * 240 + minus.lower(), "n" * 241 + GENE, minus + "n" * 242)
    assert pairwave.rows(job, "frame") == ["1", "-1", "2", "-3"]
    assert pairwave.rows(f"{job} --mask lowercase", "frame") == ["2", "-3"]


def test_formats_on_a_minus_frame(pairwave: Tool) -> None:
    """The ten fields of `blast6` are those of tblastn and blastx 2.12."""
    write(pairwave, reverse_complement(MUTANT))
    for job in ("cross p.fa d.fa --translate", HITS):
        assert " ".join(pairwave.run(f"{job} -f blast6").split()[:10]) == "p d0 93.902 82 1 2 1 80 260 21"
    blastx = "cross d.fa p.fa --translate -f"
    assert " ".join(pairwave.run(f"{blastx} blast6").split()[:10]) == "d0 p 93.902 82 1 2 260 21 1 80"
    assert pairwave.run(f"{HITS} -f bed") == "d0\t20\t260\tp\t5\t-\n"
    feature = pairwave.run(f"{HITS} -f gff3").splitlines()[1].split("\t")
    assert feature[3:7] == ["21", "260", "389", "-"] and "Target=p 1 80;" in feature[8]

    def ends(text: str, label: str) -> list[list[str]]:
        return [line.split()[1::2] for line in text.splitlines() if line.startswith(label)]

    for job, dna, protein in ((f"{HITS} -f", "target", "query"), (blastx, "query", "target")):
        text = pairwave.run(f"{job} pretty")
        assert " frame=-2 " in text
        assert ends(text, dna) == [["260", "87"], ["86", "21"]]
        assert ends(text, protein) == [["1", "60"], ["61", "80"]]


@pytest.mark.parametrize(
    "job",
    [
        "cross p.fa d.fa --max-evalue 1e-5 -a",
        "cross d.fa p.fa --top 2 -f blast6",
        "cross p.fa d.fa --min-identity 0.9 --min-query-coverage 0.8",
        "search p.fa d.fa -m local",
        "search p.fa d.fa --preset genes",
        "search p.fa d.fa --max-distance 3",
        "search p.fa d.fa -m hamming --max-distance 3",
    ],
)
def test_filters_shards_and_verification_agree(pairwave: Tool, job: str) -> None:
    write_relatives(pairwave)
    job += " --translate"
    whole = pairwave.run(job)
    assert whole.count("\n") >= 8
    assert pairwave.run(f"{job} --exhaustive") == whole
    assert pairwave.run(f"{job} --verify 100 --stats stats.json") == whole
    assert json.loads(pairwave.read("stats.json"))["verified"] > 0
    for shard in (1, 2, 3):
        pairwave.run(f"{job} --shard {shard}/3 --threads {shard} -o part{shard}")
    assert pairwave.run("merge part3 part1 part2") == whole


def test_rna_in_lower_case_and_fastq(pairwave: Tool) -> None:
    write(pairwave)
    pairwave.write("r.fq", fastq([("r", reverse_complement(GENE).replace("T", "U").lower())]))
    assert pairwave.rows("cross r.fq p.fa --translate", "frame,cigar") == ["-1 80="]


def test_dna_without_a_whole_codon(pairwave: Tool) -> None:
    write(pairwave, "", "A", "AT", GENE)
    for job in ("cross p.fa d.fa", "cross d.fa p.fa"):
        assert pairwave.rows(f"{job} --translate", "frame,cigar") == ["1 *"] * 3 + ["1 80="]
    for mode in ("local", "edit", "hamming"):
        rows = pairwave.rows(f"search p.fa d.fa --translate -m {mode} --keep-unmatched", "target,frame")
        assert rows == ["d0 *", "d1 *", "d2 *", "d3 1"]


@pytest.mark.parametrize("command", ["cross", "search"])
@pytest.mark.parametrize("files", ["p.fa empty.fa", "empty.fa d.fa", "empty.fa empty.fa"])
def test_an_empty_file_gives_no_rows(pairwave: Tool, command: str, files: str) -> None:
    write(pairwave, GENE)
    pairwave.write("empty.fa", "")
    assert pairwave.rows(f"{command} {files} --translate", "frame") == []


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("search d.fa p.fa --translate", INPUT_ERROR, "proteins as the patterns"),
        ("cross p.fa p.fa --translate", INPUT_ERROR, "one input of protein and one of DNA"),
        ("cross d.fa d.fa --translate", INPUT_ERROR, "one input of protein and one of DNA"),
        ("cross p.fa d.fa -m local", INPUT_ERROR, "--translate"),
        ("cross p.fa d.fa --translate -m global", USAGE_ERROR, "-m local"),
        ("cross p.fa d.fa --translate --alphabet dna", USAGE_ERROR, "--alphabet"),
        ("cross p.fa d.fa --translate --columns snps", USAGE_ERROR, "for DNA"),
        ("cross p.fa p.fa --columns frame", USAGE_ERROR, "needs --translate"),
        ("cross p.fa d.fa --genetic-code 11", USAGE_ERROR, "needs --translate"),
        ("all p.fa --translate", USAGE_ERROR, "not for all"),
        ("cluster d.fa --translate --min-identity 0.9", USAGE_ERROR, "--translate"),
        *((f"cross d.fa p.fa --translate -f {name}", USAGE_ERROR, name) for name in ("sam", "bam", "paf", "msa")),
        *((f"{HITS} --genetic-code {number}", USAGE_ERROR, "fixed stops") for number in (0, 7, 27, 28, 31, 34)),
    ],
)
def test_refusals(pairwave: Tool, arguments: str, status: int, words: str) -> None:
    write(pairwave, GENE)
    assert words in pairwave.refusal(arguments, status)
