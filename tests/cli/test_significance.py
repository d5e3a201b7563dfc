"""E-values, masks and the thresholds that keep chance hits out."""

from random import Random

import pytest
from Bio import SearchIO
from sequences import PROTEIN, fasta, fresh, relative, reverse_complement
from tool import USAGE_ERROR, Tool


def write_homologues(pairwave: Tool, letters: str) -> None:
    """The query is related to the middle of the last of fifty targets."""
    random = Random(3)
    targets = [(f"t{k}", fresh(random, 300, letters)) for k in range(50)]
    core = targets[-1][1][100:160]
    pairwave.write("q.fa", fasta([("q", core[:30] + relative(random, core[30:], 0.1, letters))]))
    pairwave.write("t.fa", fasta(targets))


# The scores and E-values are those of BLAST+ 2.12: blastp -comp_based_stats 0, and blastn -task blastn -dust no.
@pytest.mark.parametrize(
    ("letters", "options", "score", "evalue"),
    [
        ("ACGT", "", 105, 1.59e-23),
        ("ACGT", "--match 1 --mismatch 2 --gap-open 2 --gap-extend 2", 51, 1.53e-24),
        (PROTEIN, "", 337, 7.74e-44),
        (PROTEIN, "--matrix BLOSUM80-BLAST --gap-open 10", 357, 1.46e-49),
        (PROTEIN, "--matrix PAM30 --gap-open 9", 449, 1.06e-59),
    ],
)
def test_evalues_agree_with_blast(pairwave: Tool, letters: str, options: str, score: int, evalue: float) -> None:
    write_homologues(pairwave, letters)
    [row] = pairwave.rows(f"cross q.fa t.fa -m local {options} --max-evalue 1e-5", "target,score,evalue")
    assert row.split()[:2] == ["t49", str(score)]
    assert 0.8 < float(row.split()[2]) / evalue < 1.25


@pytest.mark.parametrize("letters", ["ACGT", PROTEIN])
def test_max_evalue_keeps_just_the_rows_below_it(pairwave: Tool, letters: str) -> None:
    write_homologues(pairwave, letters)
    every = pairwave.rows("cross q.fa t.fa -m local", "target,evalue")
    kept = pairwave.rows("cross q.fa t.fa -m local --max-evalue 5", "target,evalue")
    assert kept == [row for row in every if float(row.split()[1]) <= 5]
    assert 1 < len(kept) < 25


def test_biopython_reads_blast6(pairwave: Tool) -> None:
    target = fresh(Random(1), 200)
    pairwave.write("q.fa", fasta([("plus", target[20:80]), ("minus", reverse_complement(target[100:150]))]))
    pairwave.write("t.fa", fasta([("t", target)]))
    pairwave.run("cross q.fa t.fa --preset blast --max-evalue 1e-5 -o hits.m8")
    hits = [query[0][0] for query in SearchIO.parse(pairwave.folder / "hits.m8", "blast-tab")]  # type: ignore[no-untyped-call]
    assert [(h.query_id, h.hit_id, h.hit_range, h.hit_strand, h.ident_pct, h.bitscore) for h in hits] == [
        ("plus", "t", (20, 80), 1, 100, 109.5),
        ("minus", "t", (100, 150), -1, 100, 91.5),
    ]
    assert all(0 < hit.evalue < 1e-20 for hit in hits)


def test_a_mask_decides_what_is_a_hit_and_changes_no_column(pairwave: Tool) -> None:
    job = "pairs --literal ACGTacgtacGA ACGTacgtacGA -m local --mask lowercase"
    assert pairwave.rows(f"{job} --min-score 8", "score,cigar,query_sequence") == ["24 12= ACGTACGTACGA"]
    assert pairwave.rows(f"{job} --min-score 9", "score") == []
    assert pairwave.rows(f"{job} --min-score 9 --ambiguous iupac", "score") == []
    job = "pairs --literal WEkkkL WEkkkL -m local --mask lowercase"
    assert [pairwave.rows(f"{job} --min-score {least}", "score") for least in (17, 18)] == [["35"], []]
    [warning] = pairwave.warnings("pairs --literal acgt ACGT -m local --mask lowercase")
    assert "leaves nothing" in warning


@pytest.mark.parametrize("job", ["cross s.fa s.fa --top 9", "cluster s.fa --method single", "all s.fa --verify 9"])
def test_lower_case_belongs_to_its_own_record(pairwave: Tool, job: str) -> None:
    gene = fresh(Random(2), 80)
    records = [("low", gene.lower() + "A"), ("up", gene), ("minus", reverse_complement(gene))]
    pairwave.write("s.fa", fasta(records))
    rows = {*pairwave.rows(f"{job} -m local --mask lowercase --min-score 100", "query,target")}
    assert rows & {"up minus", "minus up"}
    assert not rows & {"low up", "up low", "low minus", "minus low"}


@pytest.mark.parametrize(("letters", "repeat"), [("ACGT", "CA"), ("ACGT", "N"), (PROTEIN, "Q"), (PROTEIN, "GPP")])
def test_preset_blast_finds_the_homologue_and_not_the_repeat(pairwave: Tool, letters: str, repeat: str) -> None:
    random = Random(5)
    gene, stranger, run = fresh(random, 120, letters), fresh(random, 120, letters), (repeat * 60)[:60]
    pairwave.write("q.fa", fasta([("q", gene + run)]))
    pairwave.write("t.fa", fasta([("stranger", stranger + run), ("homologue", relative(random, gene, 0.1, letters))]))
    job = "cross q.fa t.fa --max-evalue 1e-5"
    drop = ("--ambiguous literal" if letters == PROTEIN else "", "")
    unmasked = pairwave.rows(f"{job} --preset blast --mask none --ambiguous literal".replace(*drop), "target,identity")
    assert [row.split()[0] for row in unmasked] == ["stranger", "homologue"]
    for options in ("-m local", "--preset blast", "--preset blast --top 1 --verify 2", "-m local --ambiguous literal"):
        assert pairwave.rows(f"{job} {options}".replace(*drop), "target,identity") == unmasked[1:]


def test_a_repetitive_protein_is_kept_for_its_homologue(pairwave: Tool) -> None:
    """Masking leaves little of it, but its unit does not match itself backwards."""
    protein = "MKWLDEFYHC" * 12
    pairwave.write("s.fa", fasta([("a", protein), ("b", protein[3:] + "W"), ("c", "Q" * 60), ("d", "Q" * 70)]))
    assert pairwave.rows("all s.fa -m local --max-evalue 1e-9", "query,target") == ["a b"]


def test_a_mask_needs_local_mode(pairwave: Tool) -> None:
    assert "local" in pairwave.refusal("pairs --literal ACGT ACGT -m global --mask lowercase", USAGE_ERROR)


def test_min_length_drops_a_short_overlap(pairwave: Tool) -> None:
    pairwave.write("q.fa", ">q\nCCCCCGATTACA\n")
    pairwave.write("t.fa", ">chance\nATTTTTTT\n>real\nGATTACAGGGGG\n")
    job = "cross q.fa t.fa -m global --free-ends both --strand forward --min-identity 0.97"
    assert pairwave.rows(f"{job} --min-length 1", "target,alignment_length") == ["chance 1", "real 7"]
    assert pairwave.rows(f"{job} --min-length 7", "target") == ["real"]
    assert pairwave.rows(f"{job} --min-length 8", "target") == []
