"""Protein families: `--preset proteins`, its filters, and `--split`."""

from random import Random

import pytest
from sequences import PROTEIN, fasta, fresh, relative
from tool import USAGE_ERROR, Tool

FAMILIES = "cluster p.fa --preset proteins"
SPELLED_OUT = "-m local --max-evalue 1e-3 --min-query-coverage 0.8 --min-target-coverage 0.8"
ENZYME = fresh(Random(1), 100, PROTEIN)


def write_families(pairwave: Tool) -> None:
    """Relatives at every distance, some of which are cut short, or have a foreign end."""
    random = Random(2)
    founders = [fresh(random, random.randint(40, 200), PROTEIN) for _ in range(5)]
    members = []
    for _ in range(80):
        text = relative(random, random.choice(founders), random.choice([0, 0.02, 0.06, 0.15, 0.3, 0.5, 0.7]), PROTEIN)
        cut = int(len(text) * random.choice([0, 0, 0.1, 0.19, 0.21]))
        end = fresh(random, random.choice([0, cut]), PROTEIN)
        members.append(random.choice([end + text[cut:], text[: len(text) - cut] + end]))
    pairwave.write("p.fa", fasta((f"p{k}", text) for k, text in enumerate(members)))


def write_clusters(pairwave: Tool, *sizes: int) -> None:
    """Each cluster has copies of one protein. Its number is its place here, since the lengths fall."""
    proteins = [fresh(Random(k), 200 - k, PROTEIN) for k in range(len(sizes))]
    pairwave.write("p.fa", fasta((f"p{k}_{n}", proteins[k]) for k, size in enumerate(sizes) for n in range(size)))


def sets(pairwave: Tool, shares: str) -> list[int]:
    """The set of each cluster."""
    return [
        int(row.split()[1]) for row in dict.fromkeys(pairwave.rows(f"{FAMILIES} --split {shares}", "cluster,split"))
    ]


@pytest.mark.parametrize(("command", "order"), [("all", ""), ("cluster", "--order length")])
def test_the_preset_is_its_options(pairwave: Tool, command: str, order: str) -> None:
    write_families(pairwave)
    job = f"{command} p.fa --min-identity 0.5"
    assert pairwave.run(f"{job} --preset proteins") == pairwave.run(f"{job} {SPELLED_OUT} {order}")


def test_both_proteins_must_be_covered(pairwave: Tool) -> None:
    pairwave.write("p.fa", fasta([("79", ENZYME[:79]), ("80", ENZYME[20:]), ("whole", ENZYME)]))
    assert pairwave.rows(FAMILIES, "query,target") == ["79 79", "80 whole", "whole whole"]
    assert pairwave.rows(f"{FAMILIES} --min-target-coverage 0", "target") == ["whole"] * 3
    assert pairwave.rows("all p.fa --preset proteins", "query,target") == ["80 whole"]


@pytest.mark.parametrize("identity", [0.9, 0.7, 0.5, 0.3])
@pytest.mark.parametrize(
    "job",
    [
        "all p.fa --preset proteins",
        FAMILIES,
        f"{FAMILIES} --method single",
        f"{FAMILIES} --min-target-coverage 0",
        "cross p.fa p.fa -m local --min-target-coverage 0.8",
    ],
)
def test_filters_lose_nothing(pairwave: Tool, job: str, identity: float) -> None:
    write_families(pairwave)
    job += f" --min-identity {identity}"
    rows = pairwave.rows(job, "query,target")
    assert sum(len(set(row.split())) == 2 for row in rows) >= 10
    assert rows == pairwave.rows(f"{job} --exhaustive", "query,target")


@pytest.mark.parametrize(
    ("sizes", "shares", "expected"),
    [
        ((1, 6, 1, 2), "0.8,0.1,0.1", [2, 1, 3, 1]),
        ((2, 2, 2, 2), "0.5,0.5", [1, 2, 1, 2]),
        ((1, 2, 3, 4), "0.3,0.7", [2, 2, 1, 2]),
    ],
)
def test_the_largest_cluster_goes_to_the_set_that_lacks_most(
    pairwave: Tool, sizes: tuple[int, ...], shares: str, expected: list[int]
) -> None:
    write_clusters(pairwave, *sizes)
    assert sets(pairwave, shares) == expected
    assert pairwave.warnings(f"{FAMILIES} --split {shares}") == []


def test_shares_count_records_and_not_abundances(pairwave: Tool) -> None:
    write_clusters(pairwave, 1, 2, 1)
    pairwave.write("p.fa", pairwave.read("p.fa").replace(b"p0_0", b"p0_0;size=50"))
    assert sets(pairwave, "0.5,0.5") == [2, 1, 2]


def test_a_set_over_a_tenth_from_its_share_gets_a_warning(pairwave: Tool) -> None:
    write_clusters(pairwave, 12, 8)
    assert pairwave.warnings(f"{FAMILIES} --split 0.5,0.5") == []
    write_clusters(pairwave, 13, 7)
    first, second = pairwave.warnings(f"{FAMILIES} --split 0.5,0.5")
    assert "set 1 of --split has 13 of the 20 records" in first and "set 2 of --split has 7 " in second


def test_no_similar_pair_crosses_a_split(pairwave: Tool) -> None:
    write_families(pairwave)
    header, *lines = pairwave.run(f"{FAMILIES} --min-identity 0.7 --split 0.6,0.2,0.2").splitlines()
    assert header.split() == ["query", "target", "cluster", "cluster_size", "split"]
    set_of = {line.split()[0]: line.split()[-1] for line in lines}
    assert set(set_of.values()) == {"1", "2", "3"}
    pairs = [row.split() for row in pairwave.rows("all p.fa --preset proteins --min-identity 0.7", "query,target")]
    assert pairs and all(set_of[query] == set_of[target] for query, target in pairs)


def test_a_fragment_stays_with_its_protein(pairwave: Tool) -> None:
    pairwave.write("p.fa", fasta([("part", ENZYME[30:70]), ("whole", ENZYME), ("other", ENZYME[::-1])]))
    job = "cluster p.fa -m local --max-evalue 1e-3 --min-identity 0.5 --min-query-coverage 0.8 --order length"
    assert pairwave.rows(f"{job} --split 0.6,0.4", "target,split") == ["whole 1", "whole 1", "other 2"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("cross p.fa p.fa --preset proteins", "for all and cluster"),
        ("cluster dna.fa --preset proteins", "the input is DNA"),
        ("all p.fa --preset proteins --split 0.8,0.2", "--split"),
        (f"{FAMILIES} --split 0.8,0.2 --method greedy", "--method single"),
        (f"{FAMILIES} --split 0.8,0.2 -f uc", "adds a column"),
        (f"{FAMILIES} --split 80,20", "did you mean 0.8"),
        (f"{FAMILIES} --columns split", "needs --split"),
        *((f"{FAMILIES} --split {shares}", "add up to 1") for shares in ("0.8", "1", "0.8,0.1", "1,0", "0.8,0.8")),
    ],
)
def test_refusals(pairwave: Tool, arguments: str, words: str) -> None:
    write_clusters(pairwave, 1, 1)
    pairwave.write("dna.fa", fasta([("d", fresh(Random(1), 100))]))
    assert words in pairwave.refusal(arguments, USAGE_ERROR)
