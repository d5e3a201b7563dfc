"""Snakemake wrapper for pairwave. meta.yaml describes its input, output and params."""

__author__ = "The pairwave authors"
__license__ = "MIT"

import shlex
from typing import Any

from snakemake.shell import shell  # type: ignore[import-not-found, import-untyped, unused-ignore]

# Snakemake defines the name before it runs this file.
job: Any = globals()["snakemake"]

SIDE_OUTPUTS = ("stats", "multiqc")


def output_options() -> list[str]:
    side_files = {name: job.output.get(name) for name in SIDE_OUTPUTS if job.output.get(name)}
    results = [path for path in job.output if path not in side_files.values()]
    if len(results) != 1:
        raise ValueError(f"pairwave takes one output beside those named stats and multiqc, not {len(results)}")
    return ["-o", results[0], *(f"--{name}={path}" for name, path in side_files.items())]


def resource_options() -> list[str]:
    options = ["--threads", str(job.threads), "--device", "gpu" if job.resources.get("gpu") else "cpu"]
    megabytes = job.resources.get("mem_mb")
    if isinstance(megabytes, int):
        # --memory does not count the sequences that are held, so they get the other half.
        options += ["--memory", f"{megabytes // 2}M"]
    return options


def command_line() -> list[str]:
    command = job.params.get("command")
    if command not in ("pairs", "cross", "all", "merge"):
        raise ValueError(f"params.command must be pairs, cross, all or merge, not {command!r}")
    words = ["pairwave", command, *shlex.split(job.params.get("extra", "")), *output_options()]
    if command != "merge":
        words += resource_options()
    sequences = list(job.input)
    for name in ("list", "matrix"):
        if path := job.input.get(name):
            sequences.remove(path)
            words.append(f"--{name}={path}")
    return [*words, "--", *sequences]


# log_fmt_shell would leave the log's name unquoted.
log = f"2> {shlex.quote(job.log[0])}" if job.log else ""
shell("{command} {redirection}", command=shlex.join(command_line()), redirection=log)
