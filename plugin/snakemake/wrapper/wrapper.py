"""Snakemake wrapper for pairwave. meta.yaml describes its input, output and params."""

__author__ = "The pairwave authors"
__license__ = "MIT"

import re
import shlex
from typing import Any

from snakemake.shell import shell  # type: ignore[import-not-found, import-untyped, unused-ignore]

# Snakemake defines the name before it runs this file.
job: Any = globals()["snakemake"]

COMMANDS = ("pairs", "cross", "all", "search", "cluster", "merge")
SIDE_OUTPUTS = ("stats", "multiqc")
CLUSTER_OUTPUTS = ("representatives", "counts")
# pairwave writes these beside the file that --multiqc names.
MULTIQC_COMPANIONS = (".general_stats_mqc.json", ".overlay_mqc.json")
# A gpu among Slurm's generic resources, or one of sbatch's options for GPUs, with any count but 0.
SLURM_GPU_REQUEST = r"(--gres[= ](\S*,)?gpu\b|--gpus\b|(?<![\w-])-G)(?![^\s,]*[:= ]0\b)"


def output_options(command: str) -> list[str]:
    names = SIDE_OUTPUTS + (CLUSTER_OUTPUTS if command == "cluster" else ())
    side_files = {name: job.output.get(name) for name in names if job.output.get(name)}
    results = [path for path in job.output if path not in side_files.values() and not path.endswith(MULTIQC_COMPANIONS)]
    if len(results) != 1:
        raise ValueError(f"pairwave takes one output beside those named {', '.join(names)}, not {len(results)}")
    return ["-o", results[0], *(f"--{name}={path}" for name, path in side_files.items())]


def asks_for_gpu(resources: Any) -> bool:
    if any(resources.get(name) for name in ("gpu", "gpus", "nvidia_gpu", "gpu_model")):
        return True
    slurm = f"--gres={resources.get('gres', '')} {resources.get('slurm_extra', '')}"
    return bool(re.search(SLURM_GPU_REQUEST, slurm))


def resource_options() -> list[str]:
    options = ["--threads", str(job.threads), "--device", "gpu" if asks_for_gpu(job.resources) else "cpu"]
    megabytes = job.resources.get("mem_mb")
    if isinstance(megabytes, int):
        # --memory does not count the sequences that are held, so they get the other half.
        options += ["--memory", f"{megabytes // 2}M"]
    return options


def command_line() -> list[str]:
    command = job.params.get("command")
    if command not in COMMANDS:
        raise ValueError(f"params.command must be one of {', '.join(COMMANDS)}, not {command!r}")
    words = ["pairwave", command, *shlex.split(job.params.get("extra", "")), *output_options(command)]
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
