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
        assert re.fullmatch(rb"(\r\x1b\[K[\d,]+ pairs  [\d,]+/s)+\r\x1b\[Kpairwave: [^\r]*\r\n", text)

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
