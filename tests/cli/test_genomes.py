"""Two gap costs, single free ends, and whole genomes."""

import gzip
import json
from itertools import product
from random import Random

import pytest
from sequences import fasta, fresh, relative, reverse_complement
from tool import INPUT_ERROR, ROOT, USAGE_ERROR, Tool

EXTENT = "score,strand,query_start,query_end,target_start,target_end,cigar"
VIRUSES = ROOT.parent / "shared/data/sars_cov_2.fa.gz"


@pytest.mark.parametrize(("length", "cost"), [(1, 6), (19, 42), (20, 44), (21, 45), (300, 324)])
def test_a_gap_pays_the_lower_of_two_costs(pairwave: Tool, length: int, cost: int) -> None:
    left, right = fresh(Random(1), 400, "AC"), fresh(Random(2), 400, "AC")
    command = f"pairs --literal {left + right} {left + 'G' * length + right} --gap-open 4,24 --gap-extend 2,1"
    for mode in ("global", "local"):
        assert pairwave.rows(f"{command} -m {mode} --verify 1", "score,cigar") == [f"{1600 - cost} 400={length}D400="]


def test_the_preset_for_genomes_keeps_a_mismatch_at_an_end(pairwave: Tool) -> None:
    assert pairwave.rows("pairs --literal TGATTNCAGGC CCGATTACAGGCAA --preset genomes", EXTENT) == [
        "6 + 0 11 1 12 1X10="
    ]


def test_a_long_deletion_in_a_long_read_is_one_gap(pairwave: Tool) -> None:
    random = Random(1)
    reference = fresh(random, 20_000)
    read = relative(random, reference[:7000], 0.003) + relative(random, reference[12_000:], 0.003)
    pairwave.write("s.fa", fasta([("read", read), ("reference", reference)]))
    assert "=5000D" in pairwave.rows("pairs s.fa --preset genomes", "cigar")[0]


@pytest.mark.parametrize("mode", ["edit", "hamming", "global --match 0 --mismatch 1"])
def test_one_free_end_anchors_the_other(pairwave: Tool, mode: str) -> None:
    command = f"pairs --literal GATTACA GATCACATTGATTACATTGAGTACA -m {mode} --verify 1 --free-ends"
    assert pairwave.rows(f"{command} target", EXTENT) == ["0 + 0 7 9 16 7="]
    assert pairwave.rows(f"{command} target-end", EXTENT) == ["-1 + 0 7 0 7 3=1X3="]
    assert pairwave.rows(f"{command} target-start", EXTENT) == ["-1 + 0 7 18 25 2=1X4="]


def test_the_querys_ends_are_those_of_the_query_as_given(pairwave: Tool) -> None:
    gene = fresh(Random(1), 40)
    pairwave.write("q.fa", fasta([("plus", "TTTTTTTT" + gene), ("minus", "TTTTTTTT" + reverse_complement(gene))]))
    pairwave.write("t.fa", fasta([("gene", gene)] * 5))
    rows = pairwave.rows("cross q.fa t.fa -m edit --strand both --free-ends query-start --verify 10", EXTENT)
    assert rows == ["0 + 8 48 0 40 40="] * 5 + ["0 - 8 48 0 40 40="] * 5


def test_a_matrix_of_genomes_holds_the_planted_snps(pairwave: Tool) -> None:
    reference = fresh(Random(1), 9000)

    def with_snps(*places: int) -> str:
        return "".join("ACGTA"["ACGT".index(c) + 1] if at in places else c for at, c in enumerate(reference))

    one, two = with_snps(300, 5000, 8000), with_snps(300, 700, 701, 702, 4100)
    genomes = [("r", reference), ("a", one[55:4000] + "N" * 300 + one[4300:]), ("b", two[:6000] + two[6500:-70])]
    pairwave.write("s.fa", fasta(genomes))
    assert pairwave.warnings("all s.fa --preset genomes -o s.phy") == []
    assert pairwave.read("s.phy").decode().splitlines() == ["3", "r 0 3 5", "a 3 0 5", "b 5 5 0"]


@pytest.mark.heavy
@pytest.mark.skipif(not VIRUSES.exists(), reason=f"there is no {VIRUSES}")
def test_a_matrix_holds_the_snps_planted_in_sars_cov_2(pairwave: Tool) -> None:
    header, *lines = gzip.decompress(VIRUSES.read_bytes()).decode().split(">")[1].splitlines()
    assert "MN908947" in header
    reference, random = "".join(lines).upper(), Random(1)
    # Each sample keeps the reference's positions, with "-" for what it does not cover.
    samples = [list(reference) for _ in range(6)]
    for sample in samples:
        for at in random.sample(range(400, len(reference) - 400, 50), 16):
            sample[at] = random.choice("ACGT".replace(reference[at], ""))
        for at in random.sample(range(1000, len(reference) - 1000), 3):
            sample[at : at + 250] = "N" * 250
        head, tail = random.randrange(1, 300), random.randrange(1, 300)
        sample[:head], sample[-tail:] = "-" * head, "-" * tail
    pairwave.write("s.fa", fasta((f"s{k}", "".join(sample).strip("-")) for k, sample in enumerate(samples)))
    planted = [
        sum(a != b and {a, b} < set("ACGT") for a, b in zip(*pair, strict=True)) for pair in product(samples, samples)
    ]
    rows = pairwave.run("all s.fa --preset genomes -f matrix --no-header").splitlines()
    assert [int(count) for row in rows for count in row.split()[1:]] == planted


@pytest.mark.parametrize(
    "flags", ["-m edit", "-m edit --free-ends target --ambiguous iupac", "--preset genomes", "-m lcs --alphabet tokens"]
)
@pytest.mark.heavy
def test_long_and_nearly_equal_pairs_need_no_matrix(pairwave: Tool, flags: str) -> None:
    random = Random(1)
    root = fresh(random, 6000)
    texts = [relative(random, root, 0.001) for _ in range(8)]
    pairwave.write("s.fa", fasta((f"s{k}", " ".join(text)) for k, text in enumerate(texts)))
    pairwave.run(f"cross s.fa s.fa {flags} --align --device cpu --verify 1 --stats stats.json")
    assert json.loads(pairwave.read("stats.json"))["kernels"] == ["furthest-points"]


@pytest.mark.parametrize("command", ["cross s.fa s.fa", "all s.fa"])
@pytest.mark.parametrize("flags", ["-m edit", "--preset genomes"])
def test_genomes_aligned_in_one_pass_give_the_rows_of_two_passes(pairwave: Tool, command: str, flags: str) -> None:
    random = Random(1)
    root = fresh(random, 2500)
    genomes = [relative(random, root, 0.002) for _ in range(12)]
    # These two lie between the pairs that are sampled, so they are in the same list as the close ones.
    genomes[1], genomes[10] = "GATTACA", fresh(random, 2100)
    pairwave.write("s.fa", fasta((f"s{k}", genome) for k, genome in enumerate(genomes)))
    command += f" {flags} --align --device cpu"
    # Any threshold makes the scores a pass of their own, and drops the pairs that are not comparable.
    rows = [row for row in pairwave.run(command).splitlines() if "\tNA" not in row]
    assert rows == pairwave.run(f"{command} --min-score=-1000000").splitlines()


def test_a_very_wide_matrix_is_traced_in_stretches(pairwave: Tool) -> None:
    target = fresh(Random(1), 150_000)
    pairwave.write("s.fa", fasta([("q", target[70_000:70_015] + target[120_000:120_015]), ("t", target)]))
    for flags in ("-m global", "-m edit", "-m global --gap-open 4,24 --gap-extend 2,1 --free-ends query-end"):
        assert pairwave.run(f"pairs s.fa {flags} -a --memory 1M") == pairwave.run(f"pairs s.fa {flags} -a")


def test_parts_with_other_ends_or_gap_costs_are_foreign(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">a\nACGT\n>b\nACGGT\n")

    def parts(first: str, second: str) -> str:
        for shard, flags in ((1, first), (2, second)):
            pairwave.run(f"cross s.fa s.fa -m global --strand both {flags} --shard {shard}/2 -o {shard}.part")
        return "merge 1.part 2.part"

    pairwave.run(parts("--free-ends target", "--free-ends target-end,target-start"))
    assert "--free-ends" in pairwave.refusal(parts("--free-ends target", "--free-ends target-end"), INPUT_ERROR)
    assert "--gap-open" in pairwave.refusal(parts("--preset genomes", "--preset genomes --gap-open 6,30"), INPUT_ERROR)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-m global --gap-open 4,24", "--gap-extend have two values"),
        ("-m global --gap-open 24,4 --gap-extend 2,1", "opens dearer"),
        ("-m global --gap-open 4,24 --gap-extend 2,2", "extends cheaper"),
        ("-m global --gap-open 4,24,30 --gap-extend 2,1", "or two with a comma"),
        ("-m local --gap-open 5,24 --gap-extend 2,1 --max-evalue 1", "a single gap cost"),
        ("-m edit --free-ends query-start,target-end", "only one sequence"),
        ("-m global --free-ends target-end", "use cross"),
        ("-m global --free-ends none,query", "either none"),
        ("--preset genomes --alphabet protein", "is for DNA"),
    ],
)
def test_refusals(pairwave: Tool, flags: str, cause: str) -> None:
    pairwave.write("s.fa", ">a\nACGT\n>b\nACGGT\n")
    assert cause in pairwave.refusal(f"all s.fa {flags}", USAGE_ERROR)
