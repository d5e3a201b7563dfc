"""Stated limits, and memory that does not grow with the job."""

import gzip
import resource

import pytest
from sequences import family, fasta
from tool import INPUT_ERROR, Tool


def allow_500_mebibytes() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (500 << 20, 500 << 20))


@pytest.mark.parametrize("start", [">", "@", "# "])
def test_an_endless_header_is_refused(pairwave: Tool, start: str) -> None:
    result = pairwave.shell(f"pairwave all <(printf '{start}'; yes | tr -d '\\n') || echo $?")
    assert result.stdout == b"1\n"
    assert b"limit of 1 MiB" in result.stderr


@pytest.mark.heavy
def test_a_window_that_does_not_fit_in_memory_is_not_called_damage(pairwave: Tool) -> None:
    pairwave.shell("printf '>a\\nAC\\n' | zstd --long=30 >s.zst")
    assert "too little memory" in pairwave.refusal("all s.zst -t 1", INPUT_ERROR, preexec_fn=allow_500_mebibytes)


@pytest.mark.heavy
def test_a_sequence_over_the_limit_is_refused_without_being_loaded(pairwave: Tool) -> None:
    pairwave.write("huge.gz", gzip.compress(b">giant\n") + gzip.compress(b"A" * 10**6) * 1001)
    message = pairwave.refusal("all huge.gz -t 1", INPUT_ERROR, preexec_fn=allow_500_mebibytes)
    assert "'giant' is over the limit" in message


@pytest.mark.parametrize("command", ["pairs s.fa", "all s.fa", "cross s.fa s.fa"])
def test_a_score_that_could_overflow_is_refused(pairwave: Tool, command: str) -> None:
    pairwave.write("s.fa", fasta((name, "A" * 2_200_000) for name in "ab"))
    assert "overflow 32 bits" in pairwave.refusal(f"{command} -m local --match 1000", INPUT_ERROR)


@pytest.mark.heavy
def test_streamed_pairs_take_no_more_memory_when_there_are_more(pairwave: Tool) -> None:
    block = fasta(family(1000, 150))
    pairwave.write("small.fa", block * 100)
    pairwave.write("large.fa", block * 800)
    assert pairwave.peak_mebibytes("pairs large.fa --memory 8M") < pairwave.peak_mebibytes("pairs small.fa") + 16


@pytest.mark.heavy
def test_a_shard_keeps_none_of_the_other_shards_pairs(pairwave: Tool) -> None:
    pairwave.write("large.fa", fasta(family(1000, 150)) * 800)
    assert pairwave.peak_mebibytes("pairs large.fa large.fa --shard 7/200") < 60


@pytest.mark.heavy
def test_best_hits_take_no_memory_for_the_other_pairs(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta(family(6000, 20)))
    assert pairwave.peak_mebibytes("all s.fa -m lcs --top 1 --memory 32M") < 100


@pytest.mark.heavy
def test_a_traceback_keeps_to_the_budget(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta(family(1, 30000) + family(1, 30001)))
    assert pairwave.peak_mebibytes("pairs s.fa -m edit -a --memory 16M") < 60
