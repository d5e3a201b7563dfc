"""What reaches a terminal."""

import contextlib
import os
import pty
import re
import select
import shlex
import subprocess
from collections.abc import Iterator

import pytest
from tool import INPUT_ERROR, PATIENCE, USAGE_ERROR, Tool

ESCAPES = "\x1b[2J\x1b]0;title\x07\u009b"
CHUNK = b">a\nACGT\n" * 2000


@pytest.fixture
def terminal() -> Iterator[tuple[int, int]]:
    """The side that shows, and the side that a program writes to."""
    screen, line = pty.openpty()
    yield screen, line
    os.close(screen)
    os.close(line)


def shown(screen: int, wait: float = 0) -> bytes:
    text = b""
    while select.select([screen], [], [], wait)[0]:
        text += os.read(screen, 65536)
    return text


def feed(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin is not None
    process.stdin.write(CHUNK)
    process.stdin.flush()


def test_only_a_run_that_is_on_a_terminal_and_not_quiet_shows_progress(
    pairwave: Tool, terminal: tuple[int, int]
) -> None:
    screen, line = terminal
    with contextlib.ExitStack() as stack:
        # The others start first and get the same input, so they have had the same chance to show a bar.
        redirected, quiet, watched = (
            stack.enter_context(pairwave.start(f"pairs - -o /dev/null {flag}", stdin=subprocess.PIPE, stderr=stream))
            for flag, stream in (("", subprocess.PIPE), ("--quiet", line), ("", line))
        )
        text = b""
        for _ in range(2000):
            for process in (redirected, quiet, watched):
                feed(process)
            text += shown(screen, 0.01)
            if text:
                break
        watched.communicate(timeout=PATIENCE)
        text += shown(screen, 0.1)
        assert re.fullmatch(rb"(\r\x1b\[K[\d,]+ pairs  [\d,]+/s  \d:\d\d:\d\d)+\r\x1b\[Kpairwave: [^\r]*\r\n", text)

        for _ in range(30):
            feed(quiet)
        quiet.communicate(timeout=PATIENCE)
        assert shown(screen, 0.1) == b""
        assert re.fullmatch(rb"pairwave: [^\r\n]*\n", redirected.communicate(timeout=PATIENCE)[1])


@pytest.mark.parametrize("options", ["-m edit -f bam", "--shard 1/2"])
def test_binary_output_is_kept_off_a_terminal(pairwave: Tool, terminal: tuple[int, int], options: str) -> None:
    assert "-o FILE" in pairwave.refusal(f"pairs --literal A C {options}", USAGE_ERROR, stdout=terminal[1])


@pytest.mark.parametrize(
    ("arguments", "content"),
    [
        ("pairs {}", f">{ESCAPES}\nAC-%\n>b\nA\n"),
        ("pairs {}", f">a-{ESCAPES}\nA-C\n>b\nA{ESCAPES}\n"),
        ("pairs {}", f"{ESCAPES}\n"),
        ("pairs {}", f"@a\nA\n+{ESCAPES}\nI\n"),
        ("pairs {} -m edit -f sam", f">@{ESCAPES}\nA\n>{ESCAPES}\nA\n"),
        ("pairs s.fa --list {}", f"{ESCAPES} x\na {ESCAPES}\n"),
        ("pairs s.fa -m local --matrix {}", f"{ESCAPES}\n"),
        ("merge {}", ESCAPES),
    ],
)
def test_messages_pass_on_no_control_character(pairwave: Tool, arguments: str, content: str) -> None:
    pairwave.write("s.fa", ">a\nA\n>b\nC\n")
    result = pairwave.call(arguments.format(shlex.quote(pairwave.write(f"file{ESCAPES}", content))))
    assert result.returncode == INPUT_ERROR
    assert r"file\x1b[2J" in result.stderr.decode()
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", result.stderr.decode())


def test_a_drawing_has_colour_and_similar_residues_only_on_a_terminal(
    pairwave: Tool, terminal: tuple[int, int]
) -> None:
    screen, line = terminal
    job = "pairs --literal MKVHAWWCE MRVHPWWCE -m local -f pretty -q"

    def on_terminal(no_colour: str) -> str:
        assert pairwave.call(job, stdout=line, env={**os.environ, "NO_COLOR": no_colour}).returncode == 0
        return shown(screen, 0.1).decode()

    plain, coloured, in_file = on_terminal("1"), on_terminal(""), pairwave.run(job)
    assert "|+||.||||" in plain
    assert "evalue=" in plain
    assert coloured != plain
    assert re.sub("\x1b[^m]*m", "", coloured) == plain
    assert "|.||.||||" in in_file
    assert "evalue=" not in in_file


def test_the_bare_command_fits_one_screen(pairwave: Tool) -> None:
    lines = pairwave.call("").stderr.decode().splitlines()
    assert 8 < len(lines) <= 24
    assert max(map(len, lines)) <= 80


def test_a_commands_help_has_only_its_own_examples(pairwave: Tool) -> None:
    assert set(re.findall(r"(?m)^ *pairwave (\w+)", pairwave.run("cluster --help"))) == {"cluster"}


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [("clsuter a.fa", "did you mean cluster?"), ("pairs --literal A A -m local --columns pident", "is identity here")],
)
def test_a_near_miss_gets_the_right_name(pairwave: Tool, arguments: str, advice: str) -> None:
    assert advice in pairwave.refusal(arguments, USAGE_ERROR)


def test_the_summary_says_what_was_found(pairwave: Tool) -> None:
    pairwave.write("q.fa", ">tie\nAAAACCCCAA\n>minus\nTCTCTCCTTC\n>none\nGTGTGTGTGT\n")
    pairwave.write("t.fa", ">a\nAAAACCCCAA\n>b\nAAAACCCCAA\n>c\nGAAGGAGAGA\n")
    summary = pairwave.call("cross q.fa t.fa -m edit --max-distance 1 --strand both --top 1").stderr.decode()
    assert "2 of 3 queries with a hit, 1 without, 1 tied, 1 on the minus strand" in summary
