"""Thresholds and best hits give the rows that filtering the whole table would."""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby

import pytest
from sequences import family, fasta, reverse_complement
from tool import Tool

COLUMNS = "query,target,strand,score,distance,matches,alignment_length,query_length,query_start,query_end"
MODES = ["lcs", "edit", "edit --free-ends target", "global", "global --free-ends both", "local"]
NO_FLOOR = "--min-length 0"


@pytest.fixture(autouse=True)
def inputs(pairwave: Tool) -> None:
    queries = [(name, text[k % 7 :]) for k, (name, text) in enumerate(family(20, 50, prefix="q"))]
    flipped = [(f"-{name}", reverse_complement(text)) for name, text in queries[:4]]
    pairwave.write("q.fa", fasta([*queries, *flipped, ("stranger", "AAAAAAAAAAAA")]))
    pairwave.write("t.fa", fasta(family(70, 50, prefix="t")))


def figure(row: str, column: str) -> int:
    return int(row.split()[COLUMNS.split(",").index(column)])


def score(row: str) -> Fraction:
    return Fraction(figure(row, "score"))


def identity(row: str) -> Fraction:
    return Fraction(figure(row, "matches"), figure(row, "alignment_length") or 1)


def coverage(row: str) -> Fraction:
    return Fraction(figure(row, "query_end") - figure(row, "query_start"), figure(row, "query_length"))


def best(rows: list[str], count: int, rank: Callable[[str], Fraction], ties: bool = False) -> list[str]:
    kept = []
    for _, group in groupby(rows, lambda row: row.split()[0]):
        ranked = sorted(group, key=rank, reverse=True)
        kept += ranked[:count] + [row for row in ranked[count:] if ties and rank(row) == rank(ranked[count - 1])]
    return kept


@pytest.mark.parametrize("mode", MODES)
def test_thresholds(pairwave: Tool, mode: str) -> None:
    job = f"cross q.fa t.fa -m {mode} --strand both"
    rows = pairwave.rows(job, COLUMNS)
    median = sorted(map(score, rows))[len(rows) // 2]
    tests: dict[str, Callable[[str], bool]] = {
        f"--min-score {median}": lambda row: score(row) >= median,
        f"--min-score {float(median) + 0.1}": lambda row: score(row) > median,
        "--max-distance 5": lambda row: figure(row, "distance") <= 5,
        "--min-identity 0.9": lambda row: identity(row) >= Fraction(9, 10),
        "--min-identity .8 --min-query-coverage 1": lambda row: identity(row) >= Fraction(4, 5) and coverage(row) == 1,
    }
    for options, passes in tests.items():
        expected = list(filter(passes, rows))
        assert 0 < len(expected) < len(rows)
        assert pairwave.rows(f"{job} {options} {NO_FLOOR}", COLUMNS) == expected, options


@pytest.mark.parametrize("mode", MODES)
def test_best_hits(pairwave: Tool, mode: str) -> None:
    job = f"cross q.fa t.fa -m {mode} --strand both"
    rows = pairwave.rows(job, COLUMNS)
    close = [row for row in rows if identity(row) >= Fraction(9, 10)]
    for options, expected in {
        "--top 3": best(rows, 3, score),
        "--top 3 --keep-ties": best(rows, 3, score, ties=True),
        "--top 1e15": best(rows, 70, score),
        "--top 2 --top-by identity": best(rows, 2, identity),
        "--top 2 --min-identity 0.9": best(close, 2, score),
    }.items():
        assert pairwave.rows(f"{job} {options} {NO_FLOOR}", COLUMNS) == expected, options


def test_with_top_all_asks_each_record_about_every_other(pairwave: Tool) -> None:
    others = [row for row in pairwave.rows("cross q.fa q.fa", COLUMNS) if row.split()[0] != row.split()[1]]
    assert pairwave.rows("all q.fa -m lcs --top 2", COLUMNS) == best(others, 2, score)


def test_evalues(pairwave: Tool) -> None:
    job = "cross q.fa t.fa -m local"
    rows = pairwave.rows(job, "evalue,query,target")
    expected = [row for row in rows if float(row.split()[0]) <= 1e-12]
    assert 0 < len(expected) < len(rows)
    assert pairwave.rows(f"{job} --max-evalue 1e-12", "evalue,query,target") == expected


def test_bounds_are_exact_not_rounded(pairwave: Tool) -> None:
    job = "pairs --literal AAC AAG -m edit --min-similarity"
    assert pairwave.rows(f"{job} 0.6666666", "similarity") == ["0.666667"]
    assert pairwave.rows(f"{job} 0.6666667", "similarity") == []


@pytest.mark.parametrize("command", ["cross q.fa t.fa", "pairs q.fa u.fa", "all q.fa --top 1"])
def test_unmatched_queries(pairwave: Tool, command: str) -> None:
    pairwave.write("u.fa", fasta(family(25, 50)))
    rows = pairwave.rows(f"{command} --min-similarity 0.8 --keep-unmatched", "query,target,query_length,score")
    assert rows[-1] == "stranger * 12 *"
    assert len({row.split()[0] for row in rows}) == 25
