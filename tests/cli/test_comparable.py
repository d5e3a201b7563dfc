"""Genomes that do not align, in whole or in part, never look close."""

import json
from random import Random

import pytest
from sequences import fasta, fresh, reverse_complement
from tool import INPUT_ERROR, Tool

ONE = fresh(Random(1), 9000)
OTHER = dict(zip("ACGT", "CATG", strict=True))


def with_snps(text: str, *places: int) -> str:
    return "".join(OTHER[letter] if at in places else letter for at, letter in enumerate(text))


@pytest.fixture(autouse=True)
def samples(pairwave: Tool) -> None:
    two = with_snps(ONE, 1000, 2000, 3000)
    good = [("one", ONE), ("two", two), ("reversed", reverse_complement(with_snps(two, 4000)))]
    bad = [("contaminant", fresh(Random(2), 9000)), ("failed", "N" * 9000), ("scrap", ONE[:300] + "N" * 8700)]
    pairwave.write("s.fa", fasta(good + bad))
    pairwave.write("reference.fa", fasta([("reference", ONE)]))


@pytest.mark.heavy
def test_a_matrix_has_true_counts_or_none(pairwave: Tool) -> None:
    job = "all s.fa --preset genomes -f matrix"
    rows = [line.split()[1:] for line in pairwave.run(job).splitlines()[1:]]
    assert rows[:3] == [[*counts, "NA", "NA", "NA"] for counts in ("034", "301", "410")]
    assert rows[3:] == [["NA"] * 3 + ["0", "NA", "NA"], ["NA"] * 6, ["NA"] * 6]
    [warning] = pairwave.warnings(f"{job} --multiqc a_mqc.json")
    assert "14 pairs are not comparable" in warning
    assert warning.endswith("'failed', 'scrap', 'contaminant'")
    assert "not comparable" in json.loads(pairwave.read("a_mqc.json"))["description"]
    assert "'failed'" in pairwave.refusal("all s.fa --preset genomes -o tree.phy", INPUT_ERROR)


@pytest.mark.heavy
def test_the_scalar_kernel_agrees_on_what_is_comparable(pairwave: Tool) -> None:
    job = "all s.fa --preset genomes -f matrix"
    assert pairwave.run(f"{job} --verify 4") == pairwave.run(job)


@pytest.mark.heavy
def test_rows_against_a_reference(pairwave: Tool) -> None:
    job = "cross s.fa reference.fa --preset genomes"
    assert pairwave.rows(job, "query,query_length,strand,score,snps,compared")[2:] == [
        "reversed 9000 - 8980 4 9000",
        "contaminant 9000 NA NA NA NA",
        "failed 9000 NA NA NA NA",
        "scrap 9000 + 9000 0 300",
    ]
    assert pairwave.warnings(job)[0].endswith("by 'contaminant', 'failed'")
    assert pairwave.rows(f"{job} --max-snps 3", "query") == ["one", "two", "scrap"]
    assert pairwave.rows(f"{job} --top 1", "query") == ["one", "two", "reversed", "scrap"]
    assert [int(line.split()[1]) for line in pairwave.run(f"{job} -f sam").splitlines()[3:]] == [0, 0, 16, 4, 4, 0]
    assert [line.split()[5] for line in pairwave.run(f"{job} -f paf").splitlines()[2:4]] == ["reference", "*"]
    assert pairwave.run(f"{job} -f msa").split()[7] == "N" * 9000
    assert pairwave.run(f"{job} -f pretty").count("(not comparable)") == 2
    assert len(pairwave.run(f"{job} -f blast6").splitlines()) == 4


@pytest.mark.parametrize("method", ["greedy", "single"])
@pytest.mark.heavy
def test_failed_samples_join_no_cluster(pairwave: Tool, method: str) -> None:
    pairwave.write("more.fa", fasta([("failed_too", "N" * 9000)]))
    job = f"cluster s.fa more.fa --preset genomes --max-snps 1 --method {method} --order input"
    assert pairwave.rows(job, "cluster") == list("1223456")


def test_an_inversion_is_one_replacement(pairwave: Tool) -> None:
    changed = with_snps(ONE, 500)
    inverted = changed[:4000] + reverse_complement(changed[4000:4600]) + changed[4600:]
    pairwave.write("q.fa", fasta([("q", inverted)]))
    job = "pairs q.fa reference.fa --preset genomes"
    [row] = pairwave.rows(job, "snps,compared,differences")
    snps, compared, differences = row.split()
    snp, replacement = differences.split(",")
    place, letters = replacement.removeprefix("delins").split(":")
    first, last = map(int, place.split("-"))
    assert (snps, snp, int(compared)) == ("1", f"{ONE[500]}501{changed[500]}", 9000 - (last - first + 1))
    assert changed[: first - 1] + letters + changed[last:] == inverted
    assert pairwave.run(f"{job} -f msa").split()[1] == changed[: first - 1] + "N" * (last - first + 1) + changed[last:]
    assert int(pairwave.rows(f"{job} --min-block-identity 0", "snps")[0]) > 50


def test_snps_side_by_side_stay_snps(pairwave: Tool) -> None:
    pairwave.write("q.fa", fasta([("q", with_snps(ONE, *range(4000, 4200, 5)))]))
    assert pairwave.rows("pairs q.fa reference.fa --preset genomes", "snps,compared") == ["40 9000"]


@pytest.mark.parametrize("mode", ["edit", "lcs", "global", "local", "global --free-ends both --ambiguous iupac"])
def test_long_pairs_get_the_better_of_their_strands(pairwave: Tool, mode: str) -> None:
    """Pieces tell the likely strand, and must not decide against the scores."""
    random = Random(3)
    a, b = fresh(random, 1500), fresh(random, 1500)
    blurred = with_snps(b, *range(0, 1500, 8))
    queries = [
        a + b,
        reverse_complement(a + b),
        a[:200] + "N" * 1300 + reverse_complement(blurred),
        fresh(random, 3000),
    ]
    pairwave.write("q.fa", fasta((f"q{k}", text) for k, text in enumerate(queries)))
    pairwave.write("r.fa", fasta((f"q{k}", reverse_complement(text)) for k, text in enumerate(queries)))
    pairwave.write("t.fa", fasta([("t", a + b)] * 4))
    plus, minus = (map(int, pairwave.rows(f"pairs {name} t.fa -m {mode}", "score")) for name in ("q.fa", "r.fa"))
    wanted = [f"{max(p, m)} {'+-'[m > p]}" for p, m in zip(plus, minus, strict=True)]
    assert pairwave.rows(f"pairs q.fa t.fa -m {mode} --strand both", "score,strand") == wanted
