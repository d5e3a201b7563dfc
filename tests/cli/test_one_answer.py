"""The same bytes for any number of threads, any memory budget and any number of shards."""

import gzip
import json
import re

import pytest
from sequences import family, fasta, fastq
from tool import INPUT_ERROR, ROOT, USAGE_ERROR, Tool

JOBS = [
    "all t.fa",
    "all t.fa -m edit -a --max-distance 6",
    "all t.fa -m global --top 2 --keep-ties -f pretty",
    "all t.fa -m edit -f matrix",
    "all t.fa -m global -f phylip",
    "all t.fa --alphabet tokens -f fasta",
    "cross q.fq t.fa -m local -f blast6 --max-evalue 1e-6",
    "cross q.fq t.fa -m local --strand both --top 3 --top-by identity -f bam",
    "cross q.fq t.fa -f matrix --value score",
    "cross q.fq t.fa -m edit --min-identity 0.95 --keep-unmatched -f paf",
    "pairs q.fq t.fa -m edit --min-similarity 0.9 -f sam",
    "pairs t.fa -m global -f fasta",
    "pairs --list list q.fq t.fa -m global -f sam",
]


@pytest.fixture(autouse=True)
def inputs(pairwave: Tool) -> None:
    pairwave.write("q.fq", fastq(family(100, 40, prefix="q")))
    pairwave.write("t.fa", fasta([*family(99, 40, prefix="t"), ("empty", "")]))
    pairwave.write("list", "".join(f"q{k % 100} t{k * 7 % 99}\n" for k in range(3000)))


def output(pairwave: Tool, arguments: str) -> str:
    text = pairwave.run(arguments)
    if text.startswith("\x1f"):
        pairwave.write("out.bam", text.encode(errors="surrogateescape"))
        text = pairwave.shell("samtools view -h out.bam").stdout.decode()
    return re.sub(r"@PG\t.*\n", "", text)


def shard(pairwave: Tool, job: str, count: int) -> str:
    for index in range(1, count + 1):
        pairwave.run(f"{job} --shard {index}/{count} -t {index} -o part{index}")
    return " ".join(f"part{index}" for index in range(count, 0, -1))


@pytest.mark.parametrize("job", JOBS)
def test_threads_memory_and_shards_change_nothing(pairwave: Tool, job: str) -> None:
    expected = output(pairwave, f"{job} -t 1")
    assert expected.count("\n") > 99
    assert output(pairwave, f"{job} -t 5 --memory 1M") == expected
    assert output(pairwave, f"{job} -t 2 --verify 20") == expected
    assert output(pairwave, f"merge {shard(pairwave, job, 3)}") == expected


@pytest.mark.parametrize("files", ["large.fq", "large.fq large.fq"])
def test_shards_of_files_with_many_chunks(pairwave: Tool, files: str) -> None:
    pairwave.write("large.fq", fastq(family(6000, 60)))
    job = f"pairs {files} -m edit -f bam --memory 1M"
    assert output(pairwave, f"merge {shard(pairwave, job, 3)}") == output(pairwave, job)


def test_more_shards_than_pairs(pairwave: Tool) -> None:
    job = "pairs --literal ACGT AGT -a"
    assert pairwave.run(f"merge {shard(pairwave, job, 3)}") == pairwave.run(job)


def test_merge_sums_the_figures_and_compresses(pairwave: Tool) -> None:
    expected = pairwave.run("all t.fa --stats whole.json")
    pairwave.run(f"merge {shard(pairwave, 'all t.fa', 2)} -o out.tsv.gz --stats merged.json")
    assert gzip.decompress(pairwave.read("out.tsv.gz")).decode() == expected
    whole, merged = (json.loads(pairwave.read(name)) for name in ("whole.json", "merged.json"))
    assert [merged[key] for key in ("pairs", "rows", "cells")] == [whole[key] for key in ("pairs", "rows", "cells")]


def test_parts_may_differ_in_paths_compression_and_spelled_out_defaults(pairwave: Tool) -> None:
    pairwave.write("copy", gzip.compress(pairwave.read("t.fa").replace(b"\n", b"\r\n")))
    pairwave.run("all t.fa -m global --min-identity 0.9 --shard 1/2 -o one")
    pairwave.run("all copy -m global --min-identity .90 --gap-open -5 --memory 2M --shard 2/2 -o two.gz")
    assert pairwave.run("merge one two.gz") == pairwave.run("all t.fa -m global --min-identity 0.9")


@pytest.mark.parametrize(
    "other",
    [
        "q.fq t.fa -m edit",
        "q.fq t.fa -m lcs --top 1",
        "q.fq t.fa --columns score",
        "q.fq t.fa -m lcs -f paf",
        "q.fq changed.fa",
        "changed.fq t.fa",
    ],
)
def test_a_foreign_part(pairwave: Tool, other: str) -> None:
    pairwave.write("changed.fa", pairwave.read("t.fa") + b"A\n")
    pairwave.write("changed.fq", pairwave.read("q.fq").replace(b"@q98", b"@x98"))
    pairwave.run("cross q.fq t.fa --shard 1/2 -o one")
    pairwave.run(f"cross {other} --shard 2/2 -o two")
    assert "different jobs" in pairwave.refusal("merge one two -o out", INPUT_ERROR)


def test_missing_repeated_and_mistaken_parts(pairwave: Tool) -> None:
    shard(pairwave, "pairs t.fa", 3)
    assert "part 2/3 is missing" in pairwave.refusal("merge part1 part3", INPUT_ERROR)
    assert "both part 3/3" in pairwave.refusal("merge part1 part2 part3 part3", INPUT_ERROR)
    assert "not a part file" in pairwave.refusal("merge t.fa", INPUT_ERROR)
    assert "pairwave merge" in pairwave.refusal("all part1", INPUT_ERROR)
    assert "-f" in pairwave.refusal("merge part1 part2 part3 -o out.bam", USAGE_ERROR)


def test_merge_warns_of_a_name_that_promises_another_format(pairwave: Tool) -> None:
    part = shard(pairwave, "all t.fa -f matrix", 1)
    assert pairwave.warnings(f"merge {part} -o out.tsv") == []
    [warning] = pairwave.warnings(f"merge {part} -o out.phy")
    assert "the parts hold matrix" in warning


def test_merge_refuses_a_table_under_the_name_of_a_bed_file(pairwave: Tool) -> None:
    part = shard(pairwave, "search --pattern ACGT t.fa", 1)
    assert "the parts hold tsv" in pairwave.refusal(f"merge {part} -o sites.bed", USAGE_ERROR)
    part = shard(pairwave, "search --pattern ACGT t.fa -f bed", 1)
    assert pairwave.warnings(f"merge {part} -o sites.bed") == []


def test_a_part_that_is_cut_or_changed(pairwave: Tool) -> None:
    part = pairwave.read(shard(pairwave, "pairs --literal A C", 1))
    for at in [*range(0, len(part), 13), len(part) - 1]:
        for bad in (part[:at], part[:at] + bytes([part[at] ^ 1]) + part[at + 1 :], part + part[: at + 1]):
            assert "bad: " in pairwave.refusal(f"merge {pairwave.write('bad', bad)} -o out", INPUT_ERROR), at


@pytest.mark.parametrize("name", ["tsv", "matrix", "phylip", "sam", "release_0_2"])
def test_parts_of_version_1_still_merge(pairwave: Tool, name: str) -> None:
    """Never write these files again: users hold parts like them."""
    folder = ROOT / "tests/cli/parts_v1"
    for index in (1, 2):
        pairwave.write(f"part{index}", (folder / f"{name}.{index}.part").read_bytes())
    assert pairwave.run("merge part2 part1") == (folder / f"{name}.merged").read_text()


def test_parts_of_two_releases_do_not_mix(pairwave: Tool) -> None:
    pairwave.write("old", (ROOT / "tests/cli/parts_v1/release_0_2.1.part").read_bytes())
    pairwave.run("cross t.fa t.fa --shard 2/2 -o new")
    assert "different releases" in pairwave.refusal("merge old new", INPUT_ERROR)
