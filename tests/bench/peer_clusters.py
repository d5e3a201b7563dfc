"""Compares the clusters that CD-HIT, vsearch or swarm wrote with pairwave's."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from errors import JobError
from inputs import parse_fasta
from job_types import PeerCommand
from program import Program, read_columns

Partition = set[frozenset[bytes]]


def partition_of(members: Iterable[tuple[bytes, bytes]]) -> Partition:
    """From each record's name and its cluster's number."""
    clusters = defaultdict(list)
    for name, cluster in members:
        clusters[cluster].append(name)
    return set(map(frozenset, clusters.values()))


def require_partition(peer: PeerCommand, output: Path, rows: Path, job_name: str) -> str:
    lines = [line.split() for line in output.read_bytes().splitlines()]
    if peer.writes == "uc":
        theirs = partition_of((fields[8], fields[1]) for fields in lines if fields[0] in (b"S", b"H"))
    else:
        theirs = set(map(frozenset, lines))
    ours = partition_of(zip(*read_columns(rows, "query", "cluster"), strict=True))
    if ours != theirs:
        name = min(min(cluster) for cluster in ours ^ theirs).decode()
        raise JobError(
            f"of {peer.program}'s {len(theirs)} clusters and pairwave's {len(ours)}, only {len(ours & theirs)} are "
            f"equal; that of {name} is not"
        )
    return f"In `{job_name}`, {peer.program} and pairwave make the same {len(ours):,} clusters."


def representatives_that_pass(peer: PeerCommand, output: Path, program: Program, job_name: str) -> str:
    """A heuristic can leave two representatives that its own threshold would have joined."""
    first, *later = peer.threshold
    passed, listed = program.folder / "passed.tsv", program.folder / "listed.tsv"
    common = [*peer.scoring.split(), "--columns", "query,target", "--no-header", "--device", "cpu"]
    count = program.run(["all", str(output), *first.split(), *common], passed).stats["rows"]
    for threshold in later:
        passed.replace(listed)
        run = program.run(["pairs", "--list", str(listed), str(output), *threshold.split(), *common], passed)
        count = run.stats["rows"]
    return (
        f"In `{job_name}`, {peer.program} makes {len(parse_fasta(output.read_bytes())):,} clusters, and {count:,} "
        f"pairs of its representatives pass its own threshold (`{peer.scoring}` with "
        f"`{'`, then with `'.join(peer.threshold)}`)."
    )
