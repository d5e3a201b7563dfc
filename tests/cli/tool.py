"""Runs pairwave as a user does."""

import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
INPUT_ERROR, USAGE_ERROR, DEVICE_ERROR = 1, 2, 3
# Only a run that hangs gets this far.
PATIENCE = 90


@dataclass
class Tool:
    program: Path
    folder: Path

    def write(self, name: str, content: str | bytes) -> str:
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self) -> set[str]:
        return {path.name for path in self.folder.iterdir()}

    def words(self, arguments: str) -> list[str]:
        return [str(self.program), *shlex.split(arguments)]

    def start(self, arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(self.words(arguments), cwd=self.folder, **options)

    def call(self, arguments: str, stdin: bytes = b"", **options: Any) -> "subprocess.CompletedProcess[bytes]":
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run(
            self.words(arguments), cwd=self.folder, input=stdin, timeout=PATIENCE, check=False, **options
        )

    def run(self, arguments: str, stdin: bytes = b"") -> str:
        """The standard output of a run that must succeed."""
        result = self.call(arguments, stdin)
        assert result.returncode == 0, result.stderr
        return result.stdout.decode(errors="surrogateescape")

    def rows(self, arguments: str, columns: str) -> list[str]:
        """The rows, with spaces for tabs."""
        return self.run(f"{arguments} --no-header --columns {columns}").replace("\t", " ").splitlines()

    def warnings(self, arguments: str) -> list[str]:
        result = self.call(f"{arguments} --quiet")
        assert result.returncode == 0, result.stderr
        return result.stderr.decode().splitlines()

    def refusal(self, arguments: str, status: int, **options: Any) -> str:
        """The one error message of a run that must fail, and leave no file."""
        before = self.files()
        result = self.call(arguments, **options)
        lines = result.stderr.decode().splitlines()
        errors = [line for line in lines if not line.startswith("pairwave: warning: ")]
        assert (result.returncode, len(errors)) == (status, 1), result.stderr
        assert errors[0].startswith("pairwave: error: ")
        assert self.files() == before
        return errors[0]

    def shell(self, script: str) -> "subprocess.CompletedProcess[bytes]":
        """Runs a bash script that must succeed, in which `pairwave` is the program."""
        prelude = f'pairwave() {{ {shlex.quote(str(self.program))} "$@"; }}\n'
        command = ["bash", "-euo", "pipefail", "-c", prelude + script]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, timeout=PATIENCE, check=False)
        assert result.returncode == 0, result.stderr
        return result

    def peak_mebibytes(self, arguments: str) -> int:
        result = self.shell(f"/usr/bin/time -f %M {self.program} {arguments} -q --device cpu -t 2 -o /dev/null")
        return int(result.stderr) >> 10
