"""Commands, options and devices."""

import json
import os
import re

import pytest
from sequences import family, fasta
from tool import DEVICE_ERROR, INPUT_ERROR, USAGE_ERROR, Tool

NO_GPU = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("align s.fa", "pairs, cross, all"),
        ("all s.fa s.fa", "cross"),
        ("cross s.fa", "two files"),
        ("cross - -", "only once"),
        ("pairs --literal ACGT", "two sequences"),
        ("all s.fa --list s.fa", "for pairs"),
        ("all s.fa --thread 2", "--threads"),
        ("all s.fa --min_score 2", "--min-score"),
        ("all s.fa --min-identiy 0.9", "did you mean --min-identity?"),
        ("all s.fa --stand both", "did you mean --strand?"),
        ("all s.fa --coverage 0.9", "--min-query-coverage or --min-target-coverage"),
        ("all s.fa --id 0.9", "did you mean --min-identity?"),
        ("all s.fa --zebra", "--help"),
        ("all s.fa -top 1", "did you mean --top?"),
        ("all s.fa -gapopen 1", "did you mean --gap-open?"),
        ("all s.fa -format paf", "did you mean --format?"),
        ("all s.fa -max_target_seqs 1", "did you mean --top?"),
        ("cross -query s.fa -subject s.fa", "cross QUERIES TARGETS"),
        ("cross s.fa s.fa out.tsv", "got 's.fa' 's.fa' 'out.tsv'"),
        ("all s.fa --identity 0.97", "--min-identity"),
        ("all s.fa --max-distance 0.03", "--min-similarity"),
        ("all s.fa -m semiglobal", "--free-ends"),
        ("all s.fa --preset water -f blast6", "--min-score"),
        ("all s.fa -t 0", "from 1"),
        ("all s.fa -m edit -m lcs", "twice"),
        ("all s.fa -m jaro", "lcs, edit, global"),
        ("all s.fa --output --quiet", "--output"),
        ("all s.fa --gap-open 3", "-m global"),
        ("all s.fa -m global --matrix EDNAFULL --match 1", "either"),
        ("all s.fa -m global --match 0.3", "0.5"),
        ("all s.fa -m global --match 1001", "1000"),
        ("all s.fa -m global --matrix BLOSUM62", "--alphabet protein"),
        ("all s.fa -m local --alphabet tokens", "-m lcs"),
        ("all s.fa --alphabet protein --strand both", "DNA"),
        ("all s.fa --ambiguous query", "cross"),
        ("all s.fa -m edit --free-ends target", "cross"),
        ("pairs s.fa -m edit --free-ends both", "-m global"),
        ("all s.fa --min-identity 97", "0.97"),
        ("all s.fa --min-identity 97%", "0.97"),
        ("all s.fa -m global --min-similarity 0.9", "--min-identity"),
        ("all s.fa -m local --match 7 --max-evalue 1", "statistics are known"),
        ("all s.fa --keep-ties", "--top"),
        ("all s.fa --keep-unmatched", "--top"),
        ("pairs s.fa --top 1", "cross"),
        ("all s.fa --columns query,scor", "score"),
        ("all s.fa -m edit --columns lcs", "-m lcs"),
        ("all s.fa -f paf --columns query", "tsv"),
        ("all s.fa -f matrix --top 1", "-f tsv"),
        ("all s.fa -f matrix -m local --value evalue", "one-sided"),
        ("all s.fa -m edit -f phylip --value score", "distance"),
        ("cross s.fa s.fa -m edit -f phylip", "matrix"),
        ("all s.fa -m edit -f sam --alphabet protein", "paf"),
        ("all s.fa -o out.tsv.xz", ".gz"),
        ("all s.fa --memory 12", "512M"),
        ("all s.fa --shard 0/2", "from 1"),
        ("all s.fa --device gpu:x", "gpu:0,2"),
        ("all s.fa --device cpu --kernel block", "GPU"),
        ("merge part -m edit", "each shard"),
    ],
)
def test_a_usage_error_says_what_would_work(pairwave: Tool, arguments: str, advice: str) -> None:
    pairwave.write("s.fa", fasta(family(4, 20)))
    assert advice in pairwave.refusal(arguments, USAGE_ERROR)


@pytest.mark.parametrize(
    ("mistake", "advice", "meant"),
    [
        ("cross protein.fa p.fa", "p.fa looks like DNA", "cross protein.fa p.fa --alphabet protein"),
        ("cross s.fa p.fa -m edit --free-ends target", "swapped", "cross s.fa p.fa -m edit --free-ends query"),
        ("cross p.fa s.fa -m edit --free-ends query", "swapped", "cross p.fa s.fa -m edit --free-ends target"),
        ("pairs --literal reads ACGT", "not that file", "pairs --literal READS ACGT"),
        ("all s.fa -m edit -o out.bam -f paf", "gets paf", "all s.fa -o out.tsv -f matrix"),
        ("all s.fa -o out.xlsx -f tsv", "gets tsv", "all s.fa -oout.txt.gz -medit -t1"),
    ],
)
def test_a_likely_mistake_runs_with_a_warning(pairwave: Tool, mistake: str, advice: str, meant: str) -> None:
    pairwave.write("s.fa", fasta(family(4, 60)))
    pairwave.write("p.fa", ">p\nACGTACGTAC\n")
    pairwave.write("protein.fa", ">p\nMKVLEFW\n")
    pairwave.write("reads", "")
    (warning,) = pairwave.warnings(mistake)
    assert advice in warning
    assert pairwave.warnings(meant) == []


def test_a_good_value_gets_no_advice(pairwave: Tool) -> None:
    assert pairwave.refusal("all s.fa --max-distance 3 --max-distance 3", USAGE_ERROR).endswith("is given twice")
    assert pairwave.refusal("merge part --max-distance 3", USAGE_ERROR).endswith("give it to each shard")


def test_sequences_in_the_place_of_files(pairwave: Tool) -> None:
    assert "--literal" in pairwave.refusal("pairs GATTACA GCATGCT", INPUT_ERROR)


def test_help_and_version_need_no_driver(pairwave: Tool) -> None:
    assert re.fullmatch(rb"pairwave \d+\.\d+\.\d+\n", pairwave.call("--version", env=NO_GPU).stdout)
    assert b"--keep-unmatched" in pairwave.call("--help", env=NO_GPU).stdout
    assert "--keep-unmatched" in pairwave.run("cross --help")
    assert "--output" in pairwave.run("merge --help") and "--mode" not in pairwave.run("merge --help")
    assert pairwave.call("").returncode == USAGE_ERROR


@pytest.mark.parametrize("options", ["--device gpu", "--device gpu:0", "--device GPU:0,2", "--kernel block"])
@pytest.mark.parametrize("command", ["pairs --literal A C", "search --pattern ACGT t.fa"])
def test_asking_for_a_gpu_never_falls_back(pairwave: Tool, command: str, options: str) -> None:
    pairwave.write("t.fa", ">t\nACGTACGT\n")
    message = pairwave.refusal(f"{command} -o out.tsv {options}", DEVICE_ERROR, env=NO_GPU)
    assert "--device cpu" in message


def test_doctor_passes_on_a_machine_without_a_gpu(pairwave: Tool) -> None:
    result = pairwave.call("doctor", env=NO_GPU)
    assert result.returncode == 0
    assert re.match(rb"cpu: .*: ok\ngpu: none", result.stdout)


def test_stats_and_the_closing_line(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">a\nACGT\n>b\nACGTT\n>c\nTT\n")
    result = pairwave.call("all s.fa -m edit --max-distance 1 --stats stats.json")
    stats = json.loads(pairwave.read("stats.json"))
    assert [stats[key] for key in ("device", "pairs", "rows", "cells")] == ["cpu", 3, 1, 38]
    assert stats["kernels"] and 0 <= stats["kernel_seconds"] <= stats["seconds"]
    assert re.fullmatch(rb"pairwave: 3 pairs, 1 row in .* \(edit, dna, cpu: .*\)\n", result.stderr)
    assert pairwave.warnings("all s.fa") == []


def test_threads_follow_the_affinity(pairwave: Tool) -> None:
    one_cpu = {min(os.sched_getaffinity(0))}
    pairwave.call("pairs --literal A C --stats stats.json", preexec_fn=lambda: os.sched_setaffinity(0, one_cpu))
    assert json.loads(pairwave.read("stats.json"))["threads"] == 1
