"""A filter never changes the output. The data has many pairs right at each filter's limit, and just beyond it."""

import json
from random import Random

import pytest
from sequences import DNA, PROTEIN, Records, edited, fasta, fresh, reverse_complement
from tool import Tool

# What is put in, and how many letters it replaces.
ONE_EDIT = [("A", 1), ("", 1), ("C", 0)]


def families(count: int, length: int, limit: int, letters: str = DNA, size: int = 8) -> Records:
    """Each family has its ancestor twice, and members from one edit to just over the limit away."""
    random = Random(length + limit)
    texts = ["", letters[0], letters[0] * length, letters[:2] * length]
    while len(texts) < count:
        root = fresh(random, random.randint(length - 3, length), letters)
        edits = [0, 0, 1, limit, limit, limit + 1, *(random.randint(1, limit) for _ in range(size - 6))]
        texts += [edited(random, root, k, letters) for k in edits]
    random.shuffle(texts)
    return [(f"s{k}", text) for k, text in enumerate(texts)]


def with_codes(records: Records, share: float) -> Records:
    random = Random(1)
    return [(name, "".join(random.choice("NR") if random.random() < share else c for c in s)) for name, s in records]


def reads_of(genes: Records, count: int, length: int, limit: int) -> Records:
    random = Random(count)
    reads = [("stranger", fresh(random, length)), ("empty", "")]
    while len(reads) < count:
        gene = random.choice(genes)[1].replace("N", "A").replace("R", "G")
        start = random.randrange(max(1, len(gene) - length))
        read = edited(random, gene[start : start + length], random.choice([0, 1, limit, limit, limit + 1]), DNA)
        reads.append((f"r{len(reads)}", reverse_complement(read) if len(reads) % 3 == 0 else read))
    return reads + [(f"twin_{name}", read) for name, read in reads[:20]]


def share_scored(pairwave: Tool, command: str) -> float:
    """Checks that the output is the exhaustive one."""

    def lines(flags: str) -> list[str]:
        return [line for line in pairwave.run(f"{command} {flags}").splitlines() if not line.startswith("@PG")]

    wanted = lines("--exhaustive --stats all.json")
    assert len(wanted) > 20
    assert lines("--stats stats.json") == wanted
    everything, stats = (json.loads(pairwave.read(name)) for name in ("all.json", "stats.json"))
    assert everything["candidates"] == everything["pairs"] == stats["pairs"]
    return float(stats["candidates"] / stats["pairs"])


@pytest.mark.parametrize(
    ("length", "limit", "flags"),
    [
        (14, 1, "-m edit --max-distance 1"),
        (14, 2, "-m edit --max-distance 2"),
        (11, 3, "-m edit --max-distance 3"),
        (14, 2, "-m hamming --max-distance 2"),
        (14, 2, "-m lcs --max-distance 2"),
        (20, 2, "-m edit --min-similarity 0.9 --align"),
        (14, 2, "-m edit --max-distance 2 --top 2 --keep-ties"),
        (14, 1, "-m edit --top 1"),
        (64, 1, "-m edit --max-distance 1"),
        (50, 5, "-m edit --max-distance 5"),
    ],
)
def test_short_neighbours(pairwave: Tool, length: int, limit: int, flags: str) -> None:
    pairwave.write("s.fa", fasta(families(16000 if limit == 3 else 7000, length, limit, PROTEIN)))
    assert share_scored(pairwave, f"all s.fa {flags}") < (0.7 if flags.endswith("--top 1") else 0.15)


@pytest.mark.parametrize("length", [67, 73, 82])
@pytest.mark.parametrize("flags", ["-m edit", "-m lcs", "-m hamming", "-m edit --top 1 --strand both"])
def test_long_neighbours_within_one_edit_at_any_place(pairwave: Tool, length: int, flags: str) -> None:
    random = Random(length)
    texts = []
    for size in range(length - 2, length + 1):
        root = fresh(random, size)
        texts += [root[:at] + new + root[at + gone :] for at in range(size + 1) for new, gone in ONE_EDIT] + [root]
    pairwave.write("s.fa", fasta([(f"v{k}", text) for k, text in enumerate(texts)] + families(3000, length, 1)))
    assert share_scored(pairwave, f"all s.fa --max-distance 1 {flags}") < 0.02


def test_a_piece_that_most_targets_share_counts_for_each_of_them(pairwave: Tool) -> None:
    conserved = fresh(Random(1), 60)
    pairwave.write("s.fa", fasta((name, conserved + text) for name, text in families(3001, 90, 4)))
    assert share_scored(pairwave, "all s.fa -m edit --max-distance 4") < 0.05


@pytest.mark.parametrize("rule", ["literal", "iupac", "query", "never"])
def test_barcodes_with_ambiguity_codes(pairwave: Tool, rule: str) -> None:
    barcodes = with_codes(families(6000, 16, 1), 0.0005)
    pairwave.write("t.fa", fasta(barcodes))
    pairwave.write("q.fa", fasta(with_codes(reads_of(barcodes, 3000, 16, 1), 0.002)))
    assert share_scored(pairwave, f"cross q.fa t.fa -m edit --max-distance 1 --strand both --ambiguous {rule}") < 0.2


@pytest.mark.parametrize(
    "flags",
    [
        "-m edit --free-ends target --max-distance 4",
        "-m edit --free-ends target --max-distance 4 --ambiguous iupac",
        "-m hamming --free-ends target --max-distance 4",
        "-m edit --free-ends target --top 1 -f sam",
        "-m edit --free-ends target --top 3 --top-by similarity --keep-ties",
        "-m edit --free-ends target --top 2 --min-identity 0.96",
        "-m global --free-ends target --max-distance 4",
        "-m global --free-ends target --min-score 180",
        "-m global --free-ends target --min-identity 0.96 --top 1 --align",
        "-m global --free-ends target --top 2 --gap-open 1 --gap-extend 2",
        "-m local --top 1 --min-length 90",
        "-m local --min-identity 0.96 --min-query-coverage 0.9 --top 2 --top-by identity",
    ],
)
def test_reads_in_genes(pairwave: Tool, flags: str) -> None:
    genes = with_codes(families(90, 200, 4), 0.01)
    pairwave.write("t.fa", fasta(genes))
    pairwave.write("q.fa", fasta(reads_of(genes, 1000, 100, 4)))
    assert share_scored(pairwave, f"cross q.fa t.fa --strand both {flags}") < (0.8 if "length" in flags else 0.6)


def test_a_top_among_more_near_ties_than_the_first_look_up_lists(pairwave: Tool) -> None:
    genes = families(1500, 150, 3, size=150)
    pairwave.write("t.fa", fasta(genes))
    pairwave.write("q.fa", fasta(reads_of(genes, 450, 100, 2)))
    for flags in ("--top 1", "--top 1 --keep-ties", "--top 12"):
        assert share_scored(pairwave, f"cross q.fa t.fa -m edit --free-ends target --strand both {flags}") < 0.5


@pytest.mark.parametrize(
    "flags",
    [
        "-m global --min-identity 0.96",
        "-m global --max-distance 4",
        "-m global --free-ends both --identity full --min-identity 0.96",
        "-m global --free-ends both --identity shorter --min-identity 0.96",
        "-m local --min-identity 0.96 --min-query-coverage 0.97",
        "-m local --min-identity 0.99 --min-target-coverage 0.8",
    ],
)
def test_a_bit_parallel_bound_comes_before_an_affine_mode(pairwave: Tool, flags: str) -> None:
    records = families(160, 100, 4)
    ragged = [(f"ragged_{name}", sequence[:80] + fresh(Random(name), 20)) for name, sequence in records[:40]]
    pairwave.write("s.fa", fasta(records + ragged))
    assert share_scored(pairwave, f"all s.fa {flags}") < 0.1


def test_each_letter_outside_a_coverage_may_be_an_edit(pairwave: Tool) -> None:
    genes = [(f"g{k}", fresh(Random(k), 120, "ACG")) for k in range(40)]
    pairwave.write("t.fa", fasta(genes))
    pairwave.write("q.fa", fasta((name, gene[10:90] + "T" * 20) for name, gene in genes))
    assert share_scored(pairwave, "cross q.fa t.fa -m local --min-identity 1 --min-query-coverage 0.8") < 0.1


def test_the_better_strand_decides_even_if_only_the_other_passes(pairwave: Tool) -> None:
    random = Random(5)
    reads = [(f"r{k}", fresh(random, 100)) for k in range(60)]
    # One long gap costs less than six mismatches, but it is more edits.
    both = [(name, s[:50] + "A" * 9 + s[50:] + edited(random, reverse_complement(s), 6, DNA)) for name, s in reads]
    pairwave.write("q.fa", fasta(reads))
    pairwave.write("t.fa", fasta(both + reads))
    command = "cross q.fa t.fa -m global --free-ends target --strand both --max-distance 6"
    assert share_scored(pairwave, command) < 0.1


def test_an_index_that_exceeds_the_budget_is_built_in_parts(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta(families(15000, 14, 1, PROTEIN)))
    for flags in ("", "--top 1"):
        assert share_scored(pairwave, f"all s.fa -m edit --max-distance 1 --memory 2M {flags}") < 0.5


def test_a_long_target_is_no_candidate_for_a_short_query(pairwave: Tool) -> None:
    barcodes = families(6000, 16, 1)
    pairwave.write("q.fa", fasta(barcodes))
    pairwave.write("t.fa", fasta(barcodes + [(f"long{k}", fresh(Random(k), 70)) for k in range(60)]))
    assert share_scored(pairwave, "cross q.fa t.fa -m edit --max-distance 1") < 0.003


def test_shards_and_a_pipe_give_the_same_rows(pairwave: Tool) -> None:
    text = fasta(families(6000, 14, 1, PROTEIN))
    pairwave.write("s.fa", text)
    flags = "-m edit --max-distance 1 --verify 300"
    wanted = pairwave.run(f"cross s.fa s.fa {flags} --exhaustive")
    assert pairwave.run(f"cross - s.fa {flags}", text.encode()) == wanted
    for shard in (1, 2):
        pairwave.run(f"cross s.fa s.fa {flags} --shard {shard}/2 -o {shard}.part")
    assert pairwave.run("merge 1.part 2.part --stats stats.json") == wanted
    assert 6000 < json.loads(pairwave.read("stats.json"))["candidates"] < 100_000


def test_equal_queries_are_compared_once(pairwave: Tool) -> None:
    pairwave.write("q.fa", fasta((f"q{k}", ["GATTACA", "GCATGCT"][k % 2]) for k in range(50)))
    assert share_scored(pairwave, "cross q.fa q.fa -m global --align") == 2 / 50
    assert share_scored(pairwave, "all q.fa -m edit") < 0.1


@pytest.mark.parametrize("mode", ["edit --free-ends target", "global --free-ends target", "local", "local -f sam"])
def test_a_top_needs_no_threshold_to_be_filtered(pairwave: Tool, mode: str) -> None:
    genes = families(120, 600, 12)
    pairwave.write("t.fa", fasta(genes))
    pairwave.write("q.fa", fasta(reads_of(genes, 400, 150, 4)))
    assert share_scored(pairwave, f"cross q.fa t.fa --top 1 -m {mode}") < 0.15


@pytest.mark.parametrize("flags", ["-m edit --top 1", "-m local --top 2", "-m global --top 1 -f paf"])
def test_a_top_among_copies_and_near_copies(pairwave: Tool, flags: str) -> None:
    random = Random(1)
    read = fresh(random, 100)
    pairwave.write("s.fa", fasta((f"r{k}", edited(random, read, random.randrange(4), DNA)) for k in range(1200)))
    assert share_scored(pairwave, f"all s.fa {flags}") < 0.15


def test_the_first_queries_do_not_decide_the_index(pairwave: Tool) -> None:
    barcodes = families(6000, 16, 1)
    pairwave.write("t.fa", fasta(barcodes))
    pairwave.write("q.fa", fasta([(f"long{k}", fresh(Random(k), 3000)) for k in range(300)] + barcodes))
    assert share_scored(pairwave, "cross q.fa t.fa -m edit --max-distance 1 --memory 16M") < 0.01
