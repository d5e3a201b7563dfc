"""Clusters are those of taking one sequence at a time, and a run's files agree with each other."""

import gzip
import json
from collections import defaultdict
from random import Random

import pytest
from sequences import DNA, Records, fasta, fresh, relative, reverse_complement
from tool import INPUT_ERROR, USAGE_ERROR, Tool

A, B = "GATTACAGGCTAGGCTTAAC", "CCCCCGGGGGTTTTTAAAAA"


def lineages(count: int, length: int) -> Records:
    """Distinct sequences, most of which descend from an earlier one, so that clusters touch."""
    random = Random(count)
    texts = {fresh(random, length): None}
    while len(texts) < count:
        parent = fresh(random, length) if random.random() < 0.05 else random.choice(list(texts))
        texts[relative(random, parent, 0.04)] = None
    return [(f"s{k}", text) for k, text in enumerate(random.sample(list(texts), count))]


def one_at_a_time(pairwave: Tool, count: int, flags: str, method: str, rank: str = "score") -> list[str]:
    """Each record's representative in the order of the input, from the table of all pairs that pass."""
    earlier = defaultdict(list)
    for row in pairwave.rows(f"cross s.fa s.fa {flags} --exhaustive", f"query_index,target_index,{rank}"):
        query, target = map(int, row.split()[:2])
        if target < query:
            earlier[query].append((-float(row.split()[2]), target))
    chosen: list[int] = []
    for query in range(count):
        if method == "greedy":
            chosen.append(min((link for link in earlier[query] if chosen[link[1]] == link[1]), default=(0, query))[1])
        else:
            joined = {chosen[target] for _, target in earlier[query]} | {query}
            chosen = [min(joined) if first in joined else first for first in [*chosen, query]]
    return [str(first) for first in chosen]


@pytest.mark.parametrize("method", ["greedy", "single"])
@pytest.mark.parametrize(
    "flags",
    [
        "-m edit --max-distance 1",
        "-m edit --min-similarity 0.93 --strand both",
        "-m hamming --max-distance 3",
        "-m lcs --min-similarity 0.96",
        "-m global --min-identity 0.94",
        "-m local --min-identity 0.97 --min-query-coverage 0.9",
        "-m local --max-evalue 1e-24",
    ],
)
def test_batches_give_the_result_of_one_at_a_time(pairwave: Tool, flags: str, method: str) -> None:
    records = lineages(400 if "local" in flags else 1100, 70)
    pairwave.write("s.fa", fasta((name, reverse_complement(s) if name.endswith("3") else s) for name, s in records))
    wanted = one_at_a_time(pairwave, len(records), flags, method)
    assert 10 < len(set(wanted)) < 0.97 * len(records)
    assert pairwave.rows(f"cluster s.fa {flags} --method {method} --order input", "target_index") == wanted


@pytest.mark.parametrize("rank", ["similarity", "identity"])
def test_the_best_representative_is_chosen_by_the_rank(pairwave: Tool, rank: str) -> None:
    pairwave.write("s.fa", fasta(lineages(900, 60)))
    wanted = one_at_a_time(pairwave, 900, "-m edit --max-distance 5", "greedy", rank)
    command = f"cluster s.fa --max-distance 5 --order input --top-by {rank} --verify 200 -t 3 --memory 2M"
    assert pairwave.rows(command, "target_index") == wanted


def test_a_late_crowd_of_alike_sequences(pairwave: Tool) -> None:
    """Their pairs are too many to hold, so the batch is settled in steps."""
    random = Random(1)
    root = fresh(random, 60)
    texts = [fresh(random, 60) for _ in range(1750)] + [relative(random, root, 0.06) for _ in range(1000)]
    pairwave.write("s.fa", fasta((f"s{k}", text) for k, text in enumerate(dict.fromkeys(texts))))
    wanted = one_at_a_time(pairwave, len(set(texts)), "-m edit --max-distance 7", "greedy")
    assert pairwave.rows("cluster s.fa --max-distance 7 --order input", "target_index") == wanted


def test_single_linkage_skips_pairs_that_are_joined(pairwave: Tool) -> None:
    random = Random(1)
    roots = [fresh(random, 100) for _ in range(12)]
    pairwave.write("s.fa", fasta((f"s{k}", relative(random, roots[k % 12], 0.02)) for k in range(3000)))
    flags = "-m global --min-identity 0.95 -t 1"
    passing = len(pairwave.rows(f"all s.fa {flags} --stats all.json", "score"))
    pairwave.run(f"cluster s.fa {flags} --method single --memory 16M --stats stats.json")
    assert json.loads(pairwave.read("stats.json"))["candidates"] < passing / 3


@pytest.mark.parametrize("order", ["abundance", "length"])
def test_the_order_of_the_input_changes_nothing(pairwave: Tool, order: str) -> None:
    records = [(f"{name};size={1 + len(name) % 2}", text) for name, text in lineages(700, 40)]
    rows = []
    for seed in (1, 2):
        pairwave.write("s.fa", fasta(Random(seed).sample(records, len(records))))
        rows.append(sorted(pairwave.run(f"cluster s.fa --max-distance 2 --order {order}").splitlines()))
    assert rows[0] == rows[1]


def test_equal_sizes_and_lengths_are_taken_alphabetically(pairwave: Tool) -> None:
    texts = [start + end for start in ("", "ACGT" * 4, "ACGT" * 9) for end in ("T", "N", "A", "R", "G")]
    pairwave.write("s.fa", fasta((text, text) for text in texts) + ">common;size=2\nCC\n")
    for order, wanted in [
        ("abundance", ["CC", *sorted(texts, key=lambda s: (-len(s), s))]),
        ("length", sorted([*texts, "CC"], key=lambda s: (-len(s), s))),
    ]:
        pairwave.run(f"cluster s.fa --max-distance 0 --order {order} --representatives r.fa")
        assert pairwave.read("r.fa").decode().split()[1::2] == wanted
    pairwave.write("w.fa", ">1\nx zeta\n>2\nx alpha\n>3\nx zeta\n>4\nx beta\n>5\nx alpha\n")
    assert pairwave.rows("cluster w.fa --alphabet tokens --max-distance 0", "cluster") == list("21231")


@pytest.mark.parametrize(
    ("flags", "clusters"),
    [
        ("", "1234"),
        ("--strand both", "1123"),
        ("--ambiguous iupac", "1213"),
        ("-m global --free-ends both --strand forward", "1231"),
    ],
)
def test_distinct_sequences_may_be_at_distance_zero(pairwave: Tool, flags: str, clusters: str) -> None:
    pairwave.write("s.fa", fasta((s, s) for s in [A, reverse_complement(A), A[:9] + "N" + A[10:], A[2:]]))
    command = f"cluster s.fa --max-distance 0 --min-length 15 --order input {flags}"
    assert pairwave.rows(command, "cluster") == list(clusters)


def write_samples(pairwave: Tool) -> str:
    pairwave.write("gut.1.fa.gz", gzip.compress(fasta([("a;size=3;x=1", A[:-1]), ("b;size=5;", A), ("c", B)]).encode()))
    pairwave.write("soil.fa", fasta([("d", A.lower()), ("e;sample=sea;size=2 note", B), ("f", "C" + A[1:])]))
    return "cluster gut.1.fa.gz soil.fa --max-distance 1"


def test_rows_representatives_and_counts(pairwave: Tool) -> None:
    command = f"{write_samples(pairwave)} --representatives r.fa.gz --counts c.tsv --multiqc c_mqc.json"
    assert pairwave.rows(command, "query_index,query_header,target,cluster,cluster_size,cigar") == [
        "0 a;size=3;x=1 b;size=5; 1 10 19=1D",
        "1 b;size=5; b;size=5; 1 10 20=",
        "2 c c 2 3 20=",
        "0 d b;size=5; 1 10 20=",
        "1 e;sample=sea;size=2 note c 2 3 20=",
        "2 f b;size=5; 1 10 1X19=",
    ]
    assert gzip.decompress(pairwave.read("r.fa.gz")).decode() == fasta([("b;size=10", A), ("c;size=3", B)])
    assert pairwave.read("c.tsv") == b"#OTU ID\tgut.1\tsoil\tsea\nb\t8\t2\t0\nc\t1\t0\t2\n"
    section = json.loads(pairwave.read("c_mqc.json"))
    assert (section["data"], section["figures"]["clusters"]) == ({"c": [[1, 0], [2, 1], [4, 0], [8, 1]]}, 2)


def test_uc_has_the_lines_of_usearch(pairwave: Tool) -> None:
    pairwave.run(f"{write_samples(pairwave)} -o clusters.uc")
    assert pairwave.read("clusters.uc").decode().replace("\t", " ").splitlines() == [
        "S 0 20 * * * * * b;size=5; *",
        "H 0 19 95.0 + 0 0 19MI a;size=3;x=1 b;size=5;",
        "S 1 20 * * * * * c *",
        "H 0 20 100.0 + 0 0 = d b;size=5;",
        "H 1 20 100.0 + 0 0 = e;sample=sea;size=2 c",
        "H 0 20 95.0 + 0 0 20M f b;size=5;",
        "C 0 10 * * * * * b;size=5; *",
        "C 1 3 * * * * * c *",
    ]


def test_a_failed_run_leaves_none_of_its_files(pairwave: Tool) -> None:
    command = f"{write_samples(pairwave)} -o rows.tsv --representatives r.fa"
    assert "/dev/full" in pairwave.refusal(f"{command} --counts /dev/full", INPUT_ERROR)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("cluster s.fa", USAGE_ERROR, "needs a threshold"),
        ("cluster --max-distance 1", USAGE_ERROR, "one or more files"),
        ("cluster s.fa --max-distance 1 --top 1", USAGE_ERROR, "--top is for cross, all and search"),
        ("cluster s.fa --max-distance 1 --keep-unmatched", USAGE_ERROR, "not for cluster"),
        ("cluster s.fa --max-distance 1 --shard 1/2", USAGE_ERROR, "not for cluster"),
        ("cluster s.fa --max-distance 1 --free-ends target", USAGE_ERROR, "none or both"),
        ("cluster s.fa --max-distance 1 -o otus.fa", USAGE_ERROR, "--representatives"),
        ("cluster s.fa --max-distance 1 --representatives s.fa", USAGE_ERROR, "also an input"),
        ("cluster s.fa --max-distance 1 --counts c.tsv -o c.tsv", USAGE_ERROR, "two outputs"),
        ("cluster s.fa huge.fa --max-distance 1", INPUT_ERROR, "huge.fa: record 'h;size=9223372036854775807'"),
        ("all s.fa --columns cluster", USAGE_ERROR, "is for cluster"),
        ("all s.fa -f uc", USAGE_ERROR, "all does not write uc"),
        ("all s.fa --counts c.tsv", USAGE_ERROR, "--counts is for search and cluster"),
    ],
)
def test_refusals(pairwave: Tool, arguments: str, status: int, cause: str) -> None:
    pairwave.write("s.fa", fasta([("s", A)]))
    pairwave.write("huge.fa", fasta([(f"h;size={2**63 - 1}", A)]))
    assert cause in pairwave.refusal(arguments, status)


@pytest.mark.heavy
def test_memory_follows_the_distinct_sequences(pairwave: Tool) -> None:
    random = Random(1)
    root = fresh(random, 500, DNA)
    pairwave.write("s.fa", fasta((f"s{k}", relative(random, root, 0.006)) for k in range(2500)) * 100)
    for method in ("greedy", "single"):
        assert pairwave.peak_mebibytes(f"cluster s.fa --max-distance 20 --method {method} --memory 32M") < 80
