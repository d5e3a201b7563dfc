"""Compares what a peer's process wrote with pairwave's rows."""

from pathlib import Path

from errors import JobError
from inputs import Workspace
from job_types import Job
from measure import rows_of
from program import Program, read_columns


def require_rows(peer: str, output: Path, rows: int) -> None:
    with output.open("rb") as file:
        lines = sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
    if lines != rows:
        raise JobError(f"{peer} finds {lines} pairs, but pairwave gave {rows}")


def distance_of_each_query(program: Program, arguments: list[str]) -> dict[bytes, int]:
    queries, distances = read_columns(rows_of(program, arguments), "query", "distance")
    return dict(zip(queries, map(int, distances), strict=True))


def best_hits_missed(
    peer: str, output: Path, job: Job, arguments: list[str], program: Program, workspace: Workspace
) -> str:
    """Scores the pairs that the peer chose, and says how often they are not the best. A better one is an error."""
    best = distance_of_each_query(program, arguments)
    hits = (line.split(b"\t")[:2] for line in output.read_bytes().splitlines())
    listed = workspace.folder / "hits.tsv"
    listed.write_bytes(b"".join(b"%s\t%s\n" % (query, target) for query, target in hits if query in best))
    files = [str(workspace.path(recipe)) for recipe in job.inputs]
    scoring = ["-m", job.mode, "--free-ends", job.option("--free-ends") or "none", "--device", "cpu"]
    chosen = distance_of_each_query(program, ["pairs", "--list", str(listed), *files, *scoring])

    if better := [query for query, distance in chosen.items() if distance < best[query]]:
        raise JobError(
            f"{peer} has a closer target than pairwave for {len(better)} queries, first {better[0].decode()}"
        )
    worse = sum(distance > best[query] for query, distance in chosen.items())
    return (
        f"Of the {len(best):,} queries with a hit in `{job.name}`, {peer} gives {len(best) - len(chosen):,} none, "
        f"and {worse:,} a target at a larger edit distance than the best."
    )
