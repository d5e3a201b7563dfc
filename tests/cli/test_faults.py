"""Whole or absent: full disks, closed pipes and signals."""

import os
import resource
import signal
import stat
import subprocess
import time
from pathlib import Path

import pytest
from sequences import family, fasta
from tool import INPUT_ERROR, PATIENCE, USAGE_ERROR, Tool

FIRST_PROCESS = ["unshare", "--map-root-user", "--pid", "--fork"]


@pytest.fixture(autouse=True)
def inputs(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta(family(300, 40)))
    pairwave.write("out", "older")


def start_and_stall(pairwave: Tool, prefix: list[str]) -> "subprocess.Popen[bytes]":
    """A run that has opened its outputs, and waits for input that does not come."""
    command = prefix + pairwave.words("pairs - -o out --stats stats.json")
    process = subprocess.Popen(command, cwd=pairwave.folder, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    while len(pairwave.files()) < 4:
        assert process.poll() is None
        time.sleep(0.005)
    return process


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM])
def test_a_signal_leaves_only_the_older_result(pairwave: Tool, number: signal.Signals) -> None:
    with start_and_stall(pairwave, ["env", "--default-signal"]) as process:
        process.send_signal(number)
        assert process.wait(PATIENCE) == -number
    assert pairwave.files() == {"s.fa", "out"}
    assert pairwave.read("out") == b"older"


def test_sigkill_leaves_nothing_new_under_an_output_name(pairwave: Tool) -> None:
    with start_and_stall(pairwave, []) as process:
        process.kill()
    assert {name for name in pairwave.files() if not name.startswith(".")} == {"s.fa", "out"}
    assert pairwave.read("out") == b"older"


def test_nohup_is_honoured(pairwave: Tool) -> None:
    with start_and_stall(pairwave, ["nohup"]) as process:
        process.send_signal(signal.SIGHUP)
        process.communicate(b">a\nAC\n>b\nAG\n", PATIENCE)
    assert process.returncode == 0
    assert pairwave.read("out").startswith(b"query")


def test_sigterm_ends_the_first_process_of_a_container(pairwave: Tool) -> None:
    if subprocess.run([*FIRST_PROCESS, "true"], check=False).returncode != 0:
        pytest.skip("this machine gives no PID namespace")
    with start_and_stall(pairwave, FIRST_PROCESS) as process:
        child = subprocess.check_output(["ps", "-o", "pid=", "--ppid", str(process.pid)])
        os.kill(int(child), signal.SIGTERM)
        assert process.wait(PATIENCE) == 128 + signal.SIGTERM
    assert pairwave.files() == {"s.fa", "out"}


@pytest.mark.parametrize("options", ["", "-f bam -m edit -t 2", "--shard 1/2"])
def test_a_closed_pipe_ends_the_run_without_a_word(pairwave: Tool, options: str) -> None:
    reader, writer = os.pipe()
    os.close(reader)
    result = pairwave.call(f"all s.fa --stats stats.json {options}", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (-signal.SIGPIPE, b"")
    assert pairwave.files() == {"s.fa", "out"}


def test_head_stops_an_endless_input(pairwave: Tool) -> None:
    script = "set +o pipefail; yes $'>a\\nACGT' | pairwave pairs - | head -n 2; echo ${PIPESTATUS[1]}"
    assert pairwave.shell(script).stdout.endswith(b"a\ta\t4\t4\t4\t1.000000\n141\n")


@pytest.mark.parametrize(
    "job", ["all s.fa", "pairs --literal A C", "pairs s.fa -m lcs -f bam -t 1", "all s.fa -m lcs -f bam -t 3"]
)
def test_a_full_device(pairwave: Tool, job: str) -> None:
    with Path("/dev/full").open("wb") as full:
        assert "No space left" in pairwave.refusal(job, INPUT_ERROR, stdout=full)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("job", ["all -o out", "all -o new.gz", "pairs -m lcs -o new.bam", "all -o out --shard 1/2"])
def test_a_disk_that_fills_up(pairwave: Tool, job: str, threads: int) -> None:
    def allow_one_kilobyte() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    arguments = f"{job} s.fa -t {threads} --stats stats.json"
    assert "cannot write: File too large" in pairwave.refusal(arguments, INPUT_ERROR, preexec_fn=allow_one_kilobyte)
    assert pairwave.read("out") == b"older"


def test_a_report_that_cannot_be_written_fails_the_run(pairwave: Tool) -> None:
    assert "No space left" in pairwave.refusal("all s.fa -o out --stats /dev/full", INPUT_ERROR)
    assert "no/folder" in pairwave.refusal("all s.fa -o out --stats no/folder", INPUT_ERROR)
    assert pairwave.read("out") == b"older"


def test_a_missing_tmpdir_is_named_and_an_empty_one_is_unset(pairwave: Tool) -> None:
    piped = b">long\n" + b"ACGT" * 1_500_000 + b"\n>short\nACGT\n"
    error = pairwave.refusal("pairs -", INPUT_ERROR, stdin=piped, env={**os.environ, "TMPDIR": "no/folder"})
    assert "a temporary file in no/folder: cannot create" in error
    result = pairwave.call("pairs - --no-header --columns score", piped, env={**os.environ, "TMPDIR": ""})
    assert result.stdout == b"4\n"


def test_a_failed_run_sends_bam_without_its_end_block(pairwave: Tool) -> None:
    pairwave.write("q.fa", pairwave.read("s.fa") + b">bad\nAC%\n")
    result = pairwave.call("cross q.fa s.fa -m lcs -f bam --memory 1M")
    assert result.returncode == INPUT_ERROR
    assert "truncated" in pairwave.refusal("pairs -", INPUT_ERROR, stdin=result.stdout)


@pytest.mark.parametrize("outputs", ["-o s.fa", "-o ./link", "--stats s.fa", "-o new --stats ./new"])
def test_an_output_may_not_be_an_input_or_another_output(pairwave: Tool, outputs: str) -> None:
    (pairwave.folder / "link").symlink_to("s.fa")
    before = pairwave.read("s.fa")
    pairwave.refusal(f"all s.fa {outputs}", USAGE_ERROR)
    assert pairwave.read("s.fa") == before


def test_links_permissions_and_fifos_survive(pairwave: Tool) -> None:
    (pairwave.folder / "out").chmod(0o640)
    pairwave.shell("""
        ln -s out link
        pairwave pairs s.fa -o link
        mkfifo fifo
        pairwave pairs s.fa -o fifo &
        cmp fifo out
        wait $!""")
    assert (pairwave.folder / "link").is_symlink() and (pairwave.folder / "fifo").is_fifo()
    assert stat.S_IMODE((pairwave.folder / "out").stat().st_mode) == 0o640


@pytest.mark.parametrize(("closing", "status"), [(">&-", 1), ("-o new 2>&-", 0)])
def test_a_closed_standard_stream_is_not_taken_for_an_output(pairwave: Tool, closing: str, status: int) -> None:
    pairwave.write("new", "query")
    result = pairwave.shell(f"pairwave pairs --literal AC-GT ACGT --stats stats.json {closing} && echo 0 || echo $?")
    assert int(result.stdout) == status
    assert pairwave.read("new").startswith(b"query")
