"""Runs pairwave or a peer as a whole process and times it."""

import json
import os
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from errors import JobError

DEVICE_ERROR = 3
NOWHERE = Path(os.devnull)


class ProgramError(JobError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"exit status {status}: {message}")
        self.status = status


@dataclass(frozen=True)
class Run:
    seconds: float
    stats: dict[str, Any]
    peak_mib: float | None


@dataclass(frozen=True)
class Program:
    path: Path
    folder: Path
    timeout: float

    def run(self, arguments: Sequence[str], rows: Path = NOWHERE, watch_memory: bool = False) -> Run:
        stats, memory = self.folder / "stats.json", self.folder / "memory.txt"
        stats.unlink(missing_ok=True)
        command = [str(self.path), *arguments, "--quiet", "--stats", str(stats)]
        if watch_memory:
            # A child's peak starts at its parent's, so a small parent must stand between it and Python.
            gnu_time = shutil.which("time")
            if gnu_time is None:
                raise JobError("measuring memory needs GNU time (the package `time`)")
            command = [gnu_time, "--format=%M", f"--output={memory}", *command]
        seconds = time_process(command, rows, self.folder, self.timeout)
        return Run(seconds, json.loads(stats.read_text()), int(memory.read_text()) / 1024 if watch_memory else None)


def time_process(command: list[str], rows: Path, folder: Path, timeout: float) -> float:
    """The seconds from start to exit of a command that runs in `folder`, and must succeed."""
    with rows.open("wb") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.PIPE, start_new_session=True)

    def stop() -> None:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

    # A timer, because waiting with a timeout polls, which would round the time up.
    timer = threading.Timer(timeout, stop)
    timer.start()
    try:
        _, message = process.communicate()
        seconds = time.perf_counter() - start
    finally:
        timer.cancel()
        stop()
    if process.returncode != 0 and seconds >= timeout:
        raise JobError(f"stopped after {timeout:g} s")
    if process.returncode != 0:
        raise ProgramError(process.returncode, message.decode(errors="replace").strip())
    return seconds


def read_columns(rows: Path, *names: str) -> list[list[bytes]]:
    """The named columns of a TSV file with a header."""
    columns: list[list[bytes]] = [[] for _ in names]
    with rows.open("rb") as file:
        header = file.readline().decode().split()
        places = [header.index(name) for name in names]
        for line in file:
            fields = line.rstrip(b"\n").split(b"\t")
            for column, place in zip(columns, places, strict=True):
                column.append(fields[place])
    return columns
