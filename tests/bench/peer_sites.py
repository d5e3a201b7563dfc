"""Compares the sites that Sassy or SeqKit wrote with pairwave's."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from errors import JobError
from program import read_columns


class Site(NamedTuple):
    pattern: bytes
    target: bytes
    strand: bytes
    start: int
    end: int
    distance: int

    def __str__(self) -> str:
        place = f"{self.target.decode()}:{self.start}-{self.end} ({self.strand.decode()})"
        return f"{self.pattern.decode()} in {place} at distance {self.distance}"


def read_sites(rows: Path, *columns: str) -> list[Site]:
    fields = zip(*read_columns(rows, *columns), strict=True)
    return [
        Site(pattern, target, strand, int(start), int(end), int(distance))
        for pattern, target, strand, start, end, distance in fields
    ]


def own_sites(rows: Path) -> list[Site]:
    return read_sites(rows, "query", "target", "strand", "target_start", "target_end", "distance")


def same_place(one: Site, other: Site) -> bool:
    """Whether gaps can explain how the two differ: each moves an end of a site by one base."""
    return max(abs(one.start - other.start), abs(one.end - other.end)) <= 2 * max(one.distance, other.distance)


def require_sassy_sites(output: Path, rows: Path, job_name: str) -> str:
    """Each of Sassy's sites needs one of pairwave's at the same place. The bounds may differ.

    Of a run of equally good ends, Sassy takes the last and pairwave those with the fewest gaps. For the minus strand,
    `--v2` reverses the pattern and not the target, so it picks among starts where pairwave picks among ends. Two starts
    can share an end, and pairwave then has only the closer alignment.
    """
    ours = own_sites(rows)
    theirs = read_sites(output, "pat_id", "text_id", "strand", "start", "end", "cost")
    by_strand = defaultdict(list)
    for site in ours:
        by_strand[site.pattern, site.target, site.strand].append(site)

    equal, moved, closer, missing = 0, 0, 0, []
    for site in theirs:
        near = [own for own in by_strand[site.pattern, site.target, site.strand] if same_place(own, site)]
        if site in near:
            equal += 1
        elif any(own.distance == site.distance for own in near):
            moved += 1
        elif site.strand == b"-" and any(own.distance < site.distance for own in near):
            closer += 1
        else:
            missing.append(site)
    if missing:
        raise JobError(f"pairwave lacks {len(missing)} of Sassy's {len(theirs)} sites, first {missing[0]}")
    sentence = (
        f"Of Sassy's {len(theirs):,} sites in `{job_name}`, pairwave has {equal:,}, and {moved:,} with other bounds."
    )
    return sentence + (f" For {closer:,} on the minus strand, its site is closer." if closer else "")


def require_seqkit_sites(output: Path, rows: Path, job_name: str) -> str:
    """Without gaps there is no choice of sites, so the two lists must be equal."""
    columns = read_columns(output, "patternName", "seqID", "strand", "start", "end", "pattern", "matched")
    theirs = Counter(
        # SeqKit counts from 1, and gives the matched letters along the pattern.
        Site(name, target, strand, int(start) - 1, int(end), sum(a != b for a, b in zip(pattern, found, strict=True)))
        for name, target, strand, start, end, pattern, found in zip(*columns, strict=True)
    )
    ours = Counter(own_sites(rows))
    for owner, alone in (("SeqKit", theirs - ours), ("pairwave", ours - theirs)):
        if alone:
            raise JobError(f"only {owner} has {alone.total()} of its sites, first {next(iter(alone))}")
    return f"In `{job_name}`, SeqKit and pairwave give the same {ours.total():,} sites."
