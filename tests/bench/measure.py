"""Measures pairwave on one job."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import mean, median
from tempfile import mkdtemp

from errors import JobError
from inputs import Workspace
from job_types import Group, Job
from program import NOWHERE, Program, Run, read_columns
from results import Result


def arguments_of(group: Group, job: Job, workspace: Workspace) -> list[str]:
    files = [str(workspace.path(recipe)) for recipe in job.inputs]
    cores = job.cores or group.cores
    threads = ["--threads", str(cores)] if cores else []
    device = [] if job.option("--device") else ["--device", group.device]
    return [job.command, *files, *job.options.split(), *device, *threads]


def rows_of(program: Program, arguments: list[str]) -> Path:
    """A run of its own, so that the timed ones write to no disk."""
    rows = program.folder / "rows.tsv"
    program.run(arguments, rows)
    return rows


def count_clusters(group: Group, job: Job, program: Program, workspace: Workspace) -> int:
    (numbers,) = read_columns(rows_of(program, arguments_of(group, job, workspace)), "cluster")
    return len(set(numbers))


def record(result: Result, shards: list[list[Run]]) -> None:
    """Fills in the figures from the repetitions of each shard. Times are medians; the memory is the highest seen."""
    shard_seconds = [median(run.seconds for run in runs) for runs in shards]
    seconds = sum(shard_seconds)
    kernel_seconds = sum(median(run.stats["kernel_seconds"] for run in runs) for runs in shards)
    counts = {name: sum(runs[0].stats[name] for runs in shards) for name in ("pairs", "rows", "cells")}
    every_run = [run for runs in shards for run in runs]

    figures = result.figures
    figures.update(counts, seconds=seconds, kernel_seconds=kernel_seconds)
    figures["threads"] = every_run[0].stats["threads"]
    figures["gcups"] = counts["cells"] / seconds / 1e9
    if counts["pairs"] > 1:
        figures["million_pairs_per_second"] = counts["pairs"] / seconds / 1e6
    if result.gpu and kernel_seconds > 0:
        figures["tcups"] = counts["cells"] / kernel_seconds / 1e12
    if peaks := [run.peak_mib for run in every_run if run.peak_mib is not None]:
        figures["peak_mib"] = max(peaks)
    if len(shards) > 1:
        figures["slowest_over_mean"] = max(shard_seconds) / mean(shard_seconds)
    result.each_seconds = [round(run.seconds, 4) for run in every_run]
    result.device = every_run[0].stats["device"]
    result.kernels = sorted({kernel for run in every_run for kernel in run.stats["kernels"]})


def run_on_each_cpu(program: Program, arguments: list[str]) -> Run:
    """The copies count as one run, with the sum of their work and the time of the slowest."""
    copies = [replace(program, folder=Path(mkdtemp(dir=program.folder))) for _ in os.sched_getaffinity(0)]
    with ThreadPoolExecutor(len(copies)) as pool:
        runs = list(pool.map(lambda copy: copy.run([*arguments, "--threads", "1"]), copies))
    sums = {name: sum(run.stats[name] for run in runs) for name in ("pairs", "rows", "cells", "threads")}
    return Run(max(run.seconds for run in runs), runs[0].stats | sums, None)


def measure_alone(group: Group, job: Job, program: Program, workspace: Workspace, result: Result) -> None:
    arguments = arguments_of(group, job, workspace)
    if job.on_each_cpu:
        record(result, [[run_on_each_cpu(program, arguments) for _ in range(result.repetitions)]])
        return
    rows = NOWHERE if job.distance is None else workspace.folder / "rows.tsv"
    shards: list[list[Run]] = [[] for _ in range(job.shards)]
    for _ in range(result.repetitions):
        for number, runs in enumerate(shards, 1):
            shard = ["--shard", f"{number}/{job.shards}"] if job.shards > 1 else []
            runs.append(program.run(arguments + shard, rows, watch_memory="peak_mib" in group.figures))
        if job.distance is not None:
            found = [int(distance) for distance in read_columns(rows, "distance")[0]]
            if found != [job.distance]:
                raise JobError(f"the distance is {job.distance}, but pairwave gave {found}")
    record(result, shards)
