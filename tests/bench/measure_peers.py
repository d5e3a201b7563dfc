"""Measures pairwave beside its peers: equal results first, then the times, taken in turns."""

from dataclasses import replace
from statistics import median
from typing import Any

import numpy as np  # type: ignore[import-not-found, unused-ignore]

from errors import JobError
from inputs import Record, Workspace, parse_fasta
from job_types import Group, Job
from measure import arguments_of, record
from peers import ROUTINES, Routine, Workload, version_of
from program import Program, read_columns
from results import PeerResult, Result

HEATS = 3
SAMPLE_STEP = 5  # a heat takes one pair in the square of this
OUT_OF_THE_RACE = 1.6  # a routine this much slower than the leader runs no further heat
TOO_CLOSE_TO_CALL = 1.1


def pairwave_values(job: Job, queries: list[Record], columns: list[list[bytes]]) -> Any:
    """pairwave's rows in the layout of a peer's values."""
    query_names, target_names, values = columns
    if job.command != "all":
        return np.array([int(value) for value in values])
    # Like RapidFuzz's matrix: mirrored, and with the cutoff plus one for every pair beyond the cutoff.
    place = {name: i for i, (name, _) in enumerate(queries)}
    matrix = np.full((len(queries), len(queries)), int(job.option("--max-distance") or 0) + 1, np.int8)
    np.fill_diagonal(matrix, 0)
    for query, target, value in zip(query_names, target_names, values, strict=True):
        matrix[place[query], place[target]] = matrix[place[target], place[query]] = int(value)
    return matrix.ravel()


def sample_of(work: Workload, heat: int) -> Workload:
    """A grid is thinned on both sides, since some routines fill their vectors with queries and others with targets."""
    step = min(SAMPLE_STEP if work.crossed else SAMPLE_STEP**2, len(work.queries), len(work.targets))
    picked = slice(heat * step // HEATS, None, step)
    return replace(work, queries=work.queries[picked], targets=work.targets[picked])


def race(routines: dict[str, Routine], work: Workload) -> dict[str, float]:
    """Each routine's time on samples of the pairs, as a multiple of the leader's."""
    if len(routines) == 1 or len(work.queries) == 1:
        return dict.fromkeys(routines, 1.0)
    seconds = dict.fromkeys(routines, 0.0)
    behind: dict[str, float] = {}
    for heat in range(HEATS):
        sample = sample_of(work, heat)
        for name in seconds:
            seconds[name] += routines[name](sample).seconds
        behind |= {name: total / min(seconds.values()) for name, total in seconds.items()}
        seconds = {name: total for name, total in seconds.items() if behind[name] < OUT_OF_THE_RACE}
        if len(seconds) == 1:
            break
    return behind


def difference(expected: Any, found: Any) -> str | None:
    if len(expected) != len(found):
        return f"{len(found)} results for pairwave's {len(expected)}"
    wrong = np.flatnonzero(expected != found)
    if len(wrong) == 0:
        return None
    return f"{len(wrong)} pairs differ, first number {wrong[0] + 1}: {found[wrong[0]]}, pairwave {expected[wrong[0]]}"


def fastest_exact(peer: str, routines: dict[str, Routine], work: Workload, expected: Any) -> PeerResult:
    """Runs the race's leaders on all pairs. One that disagrees with pairwave is excused only by one that agrees."""
    behind = race(routines, work)
    exact: dict[str, float] = {}
    inexact: list[str] = []
    for name in sorted(behind, key=behind.__getitem__):
        if exact and behind[name] > TOO_CLOSE_TO_CALL * min(behind[known] for known in exact):
            break
        outcome = routines[name](work)
        if problem := difference(expected, outcome.values):
            inexact.append(f"{name}: {problem}")
        else:
            exact[name] = outcome.seconds
    if not exact:
        raise JobError(f"the results differ from {peer}'s ({'; '.join(inexact)})")
    best = min(exact, key=exact.__getitem__)
    return PeerResult(peer, version_of(peer), best, exact[best], [exact[best]], inexact)


def measure_with_peers(group: Group, job: Job, program: Program, workspace: Workspace, result: Result) -> None:
    arguments = arguments_of(group, job, workspace)
    records = [parse_fasta(workspace.path(recipe).read_bytes()) for recipe in job.inputs]
    sides = [[letters.upper() for _, letters in side] for side in records]
    work = Workload(job, sides[0], sides[-1])

    rows = workspace.folder / "rows.tsv"
    program.run(arguments, rows)
    columns = read_columns(rows, "query", "target", "distance" if job.mode == "edit" else "score")
    rows.unlink()
    expected = pairwave_values(job, records[0], columns)

    routines = {name: ROUTINES[name](work) for name in job.peers}
    # The run that proves a peer's results is also its first repetition.
    peers = [fastest_exact(name, routines[name], work, expected) for name in job.peers]
    runs = [program.run(arguments)]
    for _ in range(result.repetitions - 1):
        for peer in peers:
            peer.each_seconds.append(routines[peer.name][peer.routine](work).seconds)
        runs.append(program.run(arguments))
    for peer in peers:
        peer.seconds = median(peer.each_seconds)
    record(result, [runs])
    result.peers = peers
