"""Every site is found once, whichever way it is sought and however the work is cut."""

import itertools
import json
from random import Random

import pytest
from sequences import DNA, PROTEIN, Records, edited, fasta, fresh, reverse_complement
from tool import INPUT_ERROR, USAGE_ERROR, Tool

SITE = "target_start,target_end,strand,distance,cigar"


def planted(random: Random, patterns: Records, count: int, limit: int, gap: int, letters: str = DNA) -> str:
    """Copies at the limit and just beyond it, from the first letter to the last."""
    pieces = []
    for _ in range(count):
        copy = edited(random, random.choice(patterns)[1], random.choice([0, limit, limit, limit + 1]), letters)
        pieces.append(reverse_complement(copy) if letters == DNA and random.random() < 0.5 else copy)
        pieces.append(fresh(random, random.randint(0, gap), letters))
    return "".join(pieces[:-1])


def patterns_of(random: Random, count: int, length: int, letters: str = DNA) -> Records:
    return [(f"p{k}", fresh(random, length, letters)) for k in range(count)]


def valleys(pattern: str, text: str, limit: int) -> list[tuple[range, int]]:
    """Each valley's ends and its distance, by the plain dynamic programme."""
    column = list(range(len(pattern) + 1))
    distances = [len(pattern)]
    for letter in text:
        before, column = column, [0]
        for i, own in enumerate(pattern):
            column.append(min(before[i] + (own != letter), before[i + 1] + 1, column[i] + 1))
        distances.append(column[-1])
    runs = [(value, list(ends)) for value, ends in itertools.groupby(range(len(distances)), distances.__getitem__)]
    heights = [limit + 1, *(value for value, _ in runs), limit + 1]
    return [
        (range(ends[0], ends[-1] + 1), value)
        for k, (value, ends) in enumerate(runs)
        if value <= limit and heights[k] > value < heights[k + 2]
    ]


@pytest.mark.parametrize(("length", "limit", "letters"), [(7, 2, "AC"), (20, 3, DNA), (70, 9, DNA)])
def test_each_valley_has_its_gapless_sites_or_else_one(pairwave: Tool, length: int, limit: int, letters: str) -> None:
    random = Random(length)
    pattern = fresh(random, length, letters)
    text = planted(random, [("p", pattern)], 30, limit, 12, letters)
    pairwave.write("t.fa", fasta([("t", text)]))
    command = f"search --pattern {pattern} t.fa --max-distance {limit} --strand forward"
    sites = [tuple(map(int, row.split())) for row in pairwave.rows(command, "target_end,distance")]
    counted = 0
    for ends, distance in valleys(pattern, text, limit):
        own = sorted(end for end, found in sites if end in ends and found == distance)
        gapless = [j for j in ends if j >= length and sum(map(str.__ne__, pattern, text[j - length : j])) == distance]
        assert own == gapless if gapless else len(own) == 1
        counted += len(own)
    assert counted == len(sites) > 8


def test_hamming_sites_are_all_windows_within_the_limit(pairwave: Tool) -> None:
    pattern, text = "ACCAACA", fresh(Random(1), 400, "ACT")
    pairwave.write("t.fa", fasta([("t", text)]))
    wanted = [
        f"{start} {strand} {distance}"
        for start in range(len(text) - 6)
        for strand, needle in (("+", pattern), ("-", reverse_complement(pattern)))
        if (distance := sum(map(str.__ne__, needle, text[start : start + 7]))) <= 3
    ]
    command = f"search --pattern {pattern} t.fa -m hamming --max-distance 3"
    assert pairwave.rows(command, "target_start,strand,distance") == wanted


@pytest.mark.parametrize(
    ("count", "length", "limit", "flags", "letters"),
    [
        (1, 23, 3, "", DNA),
        (200, 28, 3, "", DNA),
        (200, 28, 3, "--exact-end 3", DNA),
        (200, 24, 3, "-m hamming", DNA),
        (300, 12, 0, "", DNA),
        (100, 16, 1, "--ambiguous iupac", DNA),
        (40, 150, 12, "--region 100:-100", DNA),
        (200, 12, 2, "", PROTEIN),
    ],
)
def test_the_index_loses_no_site(pairwave: Tool, count: int, length: int, limit: int, flags: str, letters: str) -> None:
    random = Random(count + length)
    patterns = patterns_of(random, count, length, letters)
    text = planted(random, patterns, 600, limit, 400, letters)
    pairwave.write("t.fa", fasta([("t", "".join("N" if k % 997 == 0 else c for k, c in enumerate(text)))]))
    pairwave.write("p.fa", fasta((name, s[:5] + "N" + s[6:] if name.endswith("7") else s) for name, s in patterns))
    command = f"search p.fa t.fa --max-distance {limit} {flags} --device cpu"
    wanted = pairwave.run(f"{command} --exhaustive --stats all.json")
    assert wanted.count("\n") > 100
    assert pairwave.run(f"{command} --stats stats.json --verify 20") == wanted
    assert "seed-index" in json.loads(pairwave.read("stats.json"))["kernels"]
    assert "seed-index" not in json.loads(pairwave.read("all.json"))["kernels"]


@pytest.mark.parametrize("flags", ["", "-m hamming -f paf", "--top 700", "--top 1 --keep-ties --keep-unmatched"])
def test_batches_threads_and_shards_cut_through_no_site(pairwave: Tool, flags: str) -> None:
    random = Random(2)
    patterns = [*patterns_of(random, 3, 18), ("repeat", "CA" * 9)]
    # Shards share a target in parts of 2^18 letters, so sites and a repeat lie around that place.
    middle = planted(random, patterns, 400, 2, 3)[:6000] + "CA" * 300 + planted(random, patterns, 400, 2, 3)
    long = fresh(random, 2**18 - 6300) + middle + fresh(random, 2**18) + patterns[0][1]
    pairwave.write("p.fa", fasta(patterns))
    pairwave.write("t.fa", fasta([("none", fresh(random, 300_000)), ("long", long), ("short", middle[:200])]))
    command = f"search p.fa t.fa --max-distance 2 {flags}"
    wanted = pairwave.run(f"{command} -t 1")
    assert wanted.count("\n") > 300
    assert pairwave.run(f"{command} -t 3 --memory 1M") == wanted
    for shard in (1, 2, 3):
        pairwave.run(f"{command} --shard {shard}/3 -o {shard}.part")
    assert pairwave.run("merge 3.part 1.part 2.part") == wanted


def test_parts_with_another_region_are_foreign(pairwave: Tool) -> None:
    pairwave.write("t.fa", ">t\nACGTACGTAA\n")
    for shard, region in ((1, ":8"), (2, ":9")):
        pairwave.run(f"search --pattern ACGT t.fa --region {region} --shard {shard}/2 -o {shard}.part")
    assert "--region" in pairwave.refusal("merge 1.part 2.part", INPUT_ERROR)


def test_an_exact_end_lies_at_the_start_of_a_site_on_the_minus_strand(pairwave: Tool) -> None:
    good, bad = "GATTCCAGGCTAGG", "GATTACAGGCTAGC"
    pairwave.write("t.fa", fasta([("t", f"{good}TT{bad}TT{reverse_complement(good)}TT{reverse_complement(bad)}")]))
    command = "search --pattern GATTACAGGCTNGG t.fa --max-distance 1"
    assert len(pairwave.rows(command, SITE)) == 4
    assert pairwave.rows(f"{command} --exact-end 3", SITE) == ["0 14 + 1 4=1X9=", "32 46 - 1 9=1X4="]


@pytest.mark.parametrize(
    ("region", "starts"), [(":", "0 6 12"), (":9", "0"), (":10", "0 6"), ("-4:", "12"), ("1:-1", "6"), ("9:-9", "")]
)
def test_a_region_is_a_python_slice(pairwave: Tool, region: str, starts: str) -> None:
    pairwave.write("t.fa", ">t\nAACGTTAACGTTAACG\n")
    rows = pairwave.rows(f"search --pattern AACG t.fa --strand forward --region {region}", "target_start")
    assert rows == starts.split()


def test_the_top_is_each_targets_and_keeps_the_order_of_rows(pairwave: Tool) -> None:
    pairwave.write("t.fa", ">a\nGGACAACCTTGGACATCCTTGGACTACC\n>b\nTTTTTTTTT\n")
    command = "search --pattern GGACATCC t.fa -m hamming --max-distance 2 --strand forward"
    columns = "query,target,target_length,target_start,distance"
    assert pairwave.rows(f"{command} --top 2", columns) == ["GGACATCC a 28 0 1", "GGACATCC a 28 10 0"]
    assert pairwave.rows(f"{command} --top 1 --keep-unmatched", columns) == ["GGACATCC a 28 10 0", "* b 9 * *"]


def test_each_format_names_the_pattern_of_each_site(pairwave: Tool) -> None:
    pairwave.write("p.csv", "id,bases\nfirst,GATTACA\nsecond,CCGGAT\n")
    pairwave.write("t.fa", ">a\nATCCGGTTGATTCA\n>b\nTTTT\n")
    command = "search p.csv t.fa --sequence-column bases --name-column id --max-distance 1 --top 2"
    pairwave.run(f"{command} -o sites.bed")
    assert pairwave.read("sites.bed") == b"a\t0\t6\tsecond\t0\t-\na\t2\t8\tsecond\t1\t+\n"
    command = "search --pattern GATTACA --pattern 'ATC CGG' t.fa --strand forward --exact-end 2 --max-distance 1"
    assert pairwave.run(f"{command} -f paf --keep-unmatched").replace("\t", " ").splitlines() == [
        "ATC_CGG 6 0 6 + a 14 0 6 6 6 255 NM:i:0 AS:i:0 cg:Z:6= tp:A:P",
        "GATTACA 7 0 7 + a 14 8 14 6 7 255 NM:i:1 AS:i:-1 cg:Z:4=1I2= tp:A:P",
        "* 0 0 0 * b 4 0 0 0 0 0",
    ]
    assert pairwave.run(f"{command} -f fasta").split()[4:] == [">GATTACA", "GATTACA", ">a", "GATT-CA"]
    assert "target  9 GATT-CA 14" in pairwave.run(f"{command} -f pretty")


def test_files_without_records_give_no_sites(pairwave: Tool) -> None:
    pairwave.write("empty.fa", "")
    pairwave.write("t.fa", ">t\nACGT\n")
    assert pairwave.rows("search t.fa empty.fa", "query") == []
    assert pairwave.rows("search empty.fa t.fa --keep-unmatched", "query,target") == ["* t"]


def test_swapped_files_get_a_warning(pairwave: Tool) -> None:
    pairwave.write("genome.fa", fasta([("g", fresh(Random(1), 500))]))
    pairwave.write("p.fa", ">p\nACGTNNNNACGT\n")
    assert pairwave.warnings("search p.fa genome.fa") == []
    assert "may be swapped" in pairwave.warnings("search genome.fa p.fa")[0]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("search --pattern ACG t.fa --max-distance 3", INPUT_ERROR, "'ACG' has 3 letters"),
        ("search --pattern ACG t.fa --exact-end 4", INPUT_ERROR, "exact end"),
        ("search --pattern AC7G t.fa", INPUT_ERROR, "--pattern"),
        ("search GATTACA t.fa", INPUT_ERROR, "use --pattern"),
        ("search t.fa", USAGE_ERROR, "--pattern takes the place of the first"),
        ("search --pattern ACG t.fa t.fa", USAGE_ERROR, "is given twice"),
        ("search t.fa t.fa -m lcs", USAGE_ERROR, "lcs is not for search"),
        ("search t.fa t.fa --free-ends none", USAGE_ERROR, "--region"),
        ("search t.fa t.fa --region 30", USAGE_ERROR, "a slice"),
        ("search t.fa t.fa --alphabet tokens", USAGE_ERROR, "tokens"),
        ("search t.fa t.fa -o sites.bam", USAGE_ERROR, "does not write bam"),
        ("cross t.fa t.fa --region :30", USAGE_ERROR, "--region is for search"),
    ],
)
def test_refusals(pairwave: Tool, arguments: str, status: int, cause: str) -> None:
    pairwave.write("t.fa", ">t\nACGTACGT\n")
    assert cause in pairwave.refusal(arguments, status)


@pytest.mark.heavy
def test_memory_follows_neither_the_sites_nor_the_records(pairwave: Tool) -> None:
    pairwave.write("repeat.fa", fasta([("t", "A" * 3_000_000)]))
    for flags in ("", "--top 1 --keep-ties"):
        assert pairwave.peak_mebibytes(f"search --pattern AAAAAAAAAA repeat.fa --max-distance 1 {flags}") < 80
    pairwave.write("genome.fa", fasta([("t", fresh(Random(1), 3_000_000))]) * 60)
    assert pairwave.peak_mebibytes("search --pattern GATTACAGATTACAGATTACA genome.fa") < 80
