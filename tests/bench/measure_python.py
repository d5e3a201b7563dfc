"""Measures the Python package beside other libraries, in this process, from lists of sequences to arrays."""

import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from statistics import median
from typing import Any

import edlib  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np  # type: ignore[import-not-found, unused-ignore]

from inputs import Workspace, parse_fasta
from job_types import Job
from measure_peers import fastest_exact
from peers import ROUTINES, Outcome, Routine, Workload, timed
from program import Program
from results import Result


def keywords_of(job: Job) -> dict[str, Any]:
    options = [option.split() for option in f" {job.options}".replace(" -m ", " --mode ").split(" --")[1:]]
    return {name.replace("-", "_"): value[0] if value else True for name, *value in options}


def run_pairwave(pw: Any, work: Workload) -> Outcome:
    queries, targets, keywords = work.queries, work.targets, keywords_of(work.job)
    if work.job.python == "align":
        # edlib spells its CIGAR in every call, so this asks for it too.
        pairs = work.pairs()
        alignments = (pw.align(query, target, **keywords) for query, target in pairs)
        return timed(lambda: np.array([row.distance for row in alignments if row.cigar]))
    keywords |= {"threads": 1, "device": "cpu"}
    if work.job.python == "matrix":
        sides = [queries] if work.job.command == "all" else [queries, targets]
        return timed(lambda: pw.matrix(*sides, **keywords).ravel())
    if work.job.python in ("pairs", "cross"):
        function, column = getattr(pw, work.job.command), "distance" if work.job.mode == "edit" else "score"
        return timed(lambda: function(queries, targets, **keywords)[column])
    held = pw.Sequences(targets)
    cross: Callable[[], Any] = lambda: pw.cross(queries, held, **keywords)["target_index"]  # noqa: E731
    if work.job.python == "second cross":
        cross()
    return timed(cross)


def run_edlib(work: Workload) -> Outcome:
    pairs = work.pairs()
    return timed(lambda: np.array([edlib.align(query, target, task="path")["editDistance"] for query, target in pairs]))


def measure_from_python(job: Job, program: Program, workspace: Workspace, result: Result) -> None:
    # The build puts the package beside the program.
    sys.path.append(str(program.path.parent / "python"))
    pw = import_module("pairwave")
    warnings.filterwarnings("ignore", ".* run of 20 N")  # The peers also take N for a letter.
    as_read: Callable[[bytes], bytes] = bytes if job.option("--alphabet") == "text" else bytes.upper
    sides: list[Any] = [
        [as_read(letters) for _, letters in parse_fasta(workspace.path(recipe).read_bytes())] for recipe in job.inputs
    ]
    if job.as_str:
        sides = [[letters.decode() for letters in side] for side in sides]
    work = Workload(job, sides[0], sides[-1])
    first = run_pairwave(pw, work)
    routines: dict[str, dict[str, Routine]] = {
        name: {"align, with its path": run_edlib} if job.python == "align" else ROUTINES[name](work)
        for name in job.peers
    }
    peers = [fastest_exact(name, routines[name], work, first.values) for name in job.peers]
    seconds = [first.seconds]
    for _ in range(result.repetitions - 1):
        for peer in peers:
            peer.each_seconds.append(routines[peer.name][peer.routine](work).seconds)
        seconds.append(run_pairwave(pw, work).seconds)
    for peer in peers:
        peer.seconds = median(peer.each_seconds)
    result.figures.update(seconds=median(seconds), pairs=0, rows=len(first.values))
    result.each_seconds, result.device, result.peers = [round(each, 4) for each in seconds], "cpu", peers
