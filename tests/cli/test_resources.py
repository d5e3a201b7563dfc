"""Budgets that hold for odd input, a scarce address space, and files that change under a run."""

import gzip
import json
import os
import resource
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from random import Random

import pytest
from sequences import family, fasta, fresh
from tool import INPUT_ERROR, PATIENCE, Tool

BUDGET = "--memory 16M"
# The budget, the program itself and its buffers, with room to spare.
MEBIBYTES_ALLOWED = 64


@dataclass(frozen=True)
class Measured:
    status: int
    output: bytes
    message: str
    peak_mebibytes: int


def measured(pairwave: Tool, arguments: str, source: str = "true", sink: str = "cat") -> Measured:
    """Runs `source | pairwave arguments | sink`."""
    timed = f"/usr/bin/time -q -f '%x %M' -o time.txt {pairwave.program} {arguments} -q -t 2"
    result = pairwave.shell(f"set +o pipefail; {source} | {timed} | {sink}")
    status, kibibytes = map(int, pairwave.read("time.txt").split())
    return Measured(status, result.stdout, result.stderr.decode(), kibibytes >> 10)


@pytest.mark.heavy
@pytest.mark.parametrize(("source", "name"), [("true", "s.fa"), ("cat s.fa", "-")], ids=["file", "pipe"])
def test_long_streamed_records_keep_to_the_budget(pairwave: Tool, source: str, name: str) -> None:
    pairwave.write("s.fa", fasta([("s", fresh(Random(1), 10**6))]) * 120)
    run = measured(pairwave, f"pairs {name} -m edit --no-header --columns distance --device cpu {BUDGET}", source)
    assert (run.status, run.output) == (0, b"0\n" * 60), run.message
    assert run.peak_mebibytes < MEBIBYTES_ALLOWED


@pytest.mark.heavy
@pytest.mark.parametrize(("options", "queries"), [("-f tsv", 30), ("-f paf", 30), ("--shard 1/2", 60)])
def test_rows_with_long_names_keep_to_the_budget(pairwave: Tool, options: str, queries: int) -> None:
    name_bytes, targets = 500_000, 40
    pairwave.write("q.fa", fasta(family(queries, 40, prefix="q")))
    pairwave.write("t.fa", fasta((name.ljust(name_bytes, "x"), letters) for name, letters in family(targets, 40)))
    run = measured(pairwave, f"cross q.fa t.fa -m edit {options} --device cpu {BUDGET}", sink="wc -c")
    assert run.status == 0, run.message
    assert int(run.output) > 30 * targets * name_bytes
    # The names are held, and each batch in flight has at least one query's rows: 19 MiB every time.
    assert run.peak_mebibytes < MEBIBYTES_ALLOWED + 6 * 19


@pytest.mark.heavy
def test_merge_holds_one_header_however_many_parts_bring_it(pairwave: Tool) -> None:
    pairwave.write("q.fa", fasta(family(30, 8, prefix="q")))
    pairwave.write("t.fa", fasta((f"target{k}", "ACGTACGT") for k in range(200_000)))

    def merged(parts: int) -> Measured:
        for k in range(1, parts + 1):
            pairwave.run(f"cross q.fa t.fa -m edit --top 1 -f bam --device cpu --shard {k}/{parts} -o of{parts}.{k}")
        run = measured(pairwave, f"merge of{parts}.*", sink="samtools view -")
        assert (run.status, run.output.count(b"\n")) == (0, 30), run.message
        return run

    few, many = merged(2), merged(30)
    assert many.output == few.output
    assert many.peak_mebibytes < few.peak_mebibytes + 48


def compare_padded_record(pairwave: Tool, padding: str) -> Measured:
    """The first record has 300 million bytes of padding between its letters."""

    def frame(text: str) -> bytes:
        return subprocess.check_output(["zstd", "-c"], input=text.encode())

    million = frame(padding * (10**6 // len(padding)))
    pairwave.write("s.zst", frame(">padded\nACGT ") + million * 300 + frame(" ACGT\n>plain\nACGTACGT\n"))
    return measured(pairwave, f"pairs s.zst --no-header --columns query_length,score --device cpu {BUDGET}")


@pytest.mark.heavy
@pytest.mark.parametrize("padding", [" ", "-", "1234 "], ids=["spaces", "gaps", "numbers"])
def test_what_is_dropped_from_a_record_is_not_held(pairwave: Tool, padding: str) -> None:
    run = compare_padded_record(pairwave, padding)
    assert (run.status, run.output) == (0, b"8\t8\n"), run.message
    assert run.peak_mebibytes < MEBIBYTES_ALLOWED


@pytest.mark.heavy
def test_foreign_characters_are_refused_without_being_held(pairwave: Tool) -> None:
    run = compare_padded_record(pairwave, "%")
    assert run.status == INPUT_ERROR
    assert "'padded'" in run.message and "'%'" in run.message
    assert run.peak_mebibytes < MEBIBYTES_ALLOWED


def address_space(mebibytes: int) -> Callable[[], None]:
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20, mebibytes << 20))


def mebibytes_to_load(pairwave: Tool) -> int:
    """Below this the loader fails, or a library's initialiser, and pairwave has no say."""
    too_few, enough = 4, 512
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if pairwave.call("--version", preexec_fn=address_space(middle)).returncode == 0:
            enough = middle
        else:
            too_few = middle
    return enough


def take_rows(pairwave: Tool, name: str) -> bytes:
    """Unpacks an output, which must be whole, and removes it."""
    if name.endswith(".bam"):
        rows = pairwave.shell(f"samtools quickcheck {name}; samtools view {name}").stdout
    else:
        rows = gzip.decompress(pairwave.read(name)) if name.endswith(".gz") else pairwave.read(name)
    (pairwave.folder / name).unlink()
    return rows


def small_job(pairwave: Tool, name: str) -> tuple[str, bytes]:
    """Its arguments, and the rows that it writes without a limit."""
    pairwave.write("s.fa", fasta(family(200, 60)))
    job = f"all s.fa -m edit --device cpu -q -o {name}"
    pairwave.run(job)
    return job, take_rows(pairwave, name)


@pytest.mark.heavy
@pytest.mark.parametrize("name", ["out.tsv", "out.tsv.gz", "out.bam"])
def test_a_scarce_address_space_gives_the_result_or_an_error(pairwave: Tool, name: str) -> None:
    job, expected = small_job(pairwave, name)
    least = mebibytes_to_load(pairwave)
    # Small steps where the first threads and buffers only just fit, then larger ones.
    limits = [least + extra for extra in [*range(1, 24), *range(24, 80, 4), *range(80, 280, 25)]]
    for threads, limit in product([2, 32], limits):
        result = pairwave.call(f"{job} -t {threads}", preexec_fn=address_space(limit))
        context = f"{threads} threads in {limit} MiB: {result.stderr!r}"
        assert result.returncode in (0, INPUT_ERROR), context
        if result.returncode == 0:
            right = take_rows(pairwave, name) == expected
            assert right, context
        else:
            assert b"pairwave: error: " in result.stderr, context
        assert pairwave.files() == {"s.fa"}, context


@pytest.mark.heavy
@pytest.mark.parametrize("name", ["out.tsv", "out.tsv.gz", "out.bam"])
def test_many_threads_fit_a_modest_address_space(pairwave: Tool, name: str) -> None:
    job, expected = small_job(pairwave, name)
    result = pairwave.call(f"{job} -t 32", preexec_fn=address_space(300))
    assert result.returncode == 0, result.stderr
    assert take_rows(pairwave, name) == expected


@pytest.mark.parametrize("name", ["shrinks.fa", "shrinks.fa.gz"])
def test_an_input_that_shrinks_during_the_run_is_an_error(pairwave: Tool, name: str) -> None:
    block = fasta(family(1000, 100)).encode() * 10
    if name.endswith(".gz"):
        block = gzip.compress(block, 0)
    pairwave.write(name, block * 40)
    arguments = f"pairs {name} --memory 1M --device cpu -t 2 -q"
    with pairwave.start(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout is not None
        # The header alone may come before the input is open. After a row, the full pipe holds the run far from the cut.
        assert process.stdout.readline() and process.stdout.readline()
        os.truncate(pairwave.folder / name, len(block) * 30)
        _, message = process.communicate(timeout=PATIENCE)
    assert process.returncode == INPUT_ERROR, message
    assert message.startswith(b"pairwave: error: ") and name.encode() in message


def test_a_result_that_cannot_take_its_name_leaves_the_older_report(pairwave: Tool) -> None:
    pairwave.write("stats.json", "older")
    with pairwave.start("pairs - -o out --stats stats.json", stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while not any(name.startswith(".out") for name in pairwave.files()):
            assert process.poll() is None
            time.sleep(0.005)
        (pairwave.folder / "out").mkdir()
        _, message = process.communicate(b">a\nAC\n>b\nAG\n", PATIENCE)
    assert process.returncode == INPUT_ERROR
    assert b"out: cannot write" in message
    assert pairwave.files() == {"out", "stats.json"}
    assert pairwave.read("stats.json") == b"older"


@pytest.mark.heavy
@pytest.mark.parametrize(("options", "rows"), [("-a", 2), ("--min-query-coverage 0.9", 1)], ids=["written", "rejected"])
def test_verify_does_not_count_a_pair_that_it_cannot_trace(pairwave: Tool, options: str, rows: int) -> None:
    # Just over 2^29 cells. Half of the query aligns, which the score alone does not tell.
    shared, query_only, target_only = (fresh(Random(seed), 11_600) for seed in range(3))
    large = [("query", shared + query_only), ("target", shared + target_only)]
    pairwave.write("s.fa", fasta([("a", "GATTACA"), ("b", "GATTACA"), *large]))
    pairwave.run(f"pairs s.fa -m local {options} --device cpu --verify 10 --stats stats.json")
    stats = json.loads(pairwave.read("stats.json"))
    assert (stats["rows"], stats["verified"]) == (rows, 1)
