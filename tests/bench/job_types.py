"""What a row of the table in jobs.py can say."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from inputs import Recipe

Output = Literal[
    "every row",
    "best hits",
    "sassy sites",
    "seqkit sites",
    "swarms",
    "uc",
    "representatives",
    "loci",
    "planted genes",
    "planted edits",
    "homologues",
    "translated hits",
    "translated loci",
    "best proteins",
    "families",
    "family table",
]


@dataclass(frozen=True)
class Target:
    """A bound on one of the figures that results.py names."""

    figure: str
    relation: Literal["at least", "at most"]
    bound: float

    def met_by(self, value: float) -> bool:
        return value >= self.bound if self.relation == "at least" else value <= self.bound


@dataclass(frozen=True)
class PeerCommand:
    """A peer that is a program. It runs in the temporary folder, and its standard output is thrown away."""

    program: str
    # {0}, {1} and so on stand for the input files, and {output} for the file of a peer that must write one.
    # {scratch} is a folder that does not exist when a run starts.
    arguments: str
    # The speed-up to reach, or None for a peer that is only shown.
    speedup: float | None = None
    # Takes the place of the job's inputs, for a peer that reads another format.
    inputs: tuple[Recipe, ...] = ()
    version_option: str = "--version"
    # What its output holds, if the first run is to keep that for comparing.
    # "every row": as many lines as pairwave has rows.
    # "best hits": lines that start with a query's and a target's name, which may fall short of pairwave's by distance.
    # "sassy sites", "seqkit sites": that program's table.
    # "swarms", "uc": the same clusters as pairwave's, as a line of names each or in USEARCH's format.
    # "representatives": FASTA, in which pairwave looks for pairs that pass `threshold`.
    # "loci", "planted genes": BLAST's table, to be held against pairwave's loci or against what was planted.
    # "planted edits": PAF with `cs` tags. pairwave's VCF must hold what was planted.
    # "homologues", "translated hits", "translated loci", "best proteins": BLAST's table, with the job's queries.
    # "families", "family table": representatives as FASTA or as a table's first column, in which pairwave looks for
    # pairs that pass the job's thresholds.
    writes: Output | None = None
    # What the peer appends to {output} to name that file.
    output_suffix: str = ""
    # The peer's own scores and threshold, as pairwave's options. Each threshold sees the pairs that passed the last.
    scoring: str = ""
    threshold: tuple[str, ...] = ()
    # A command that runs once beforehand and is not timed, such as one that builds a database.
    preparation: str = ""
    # Tells two peers apart that are one program.
    label: str = ""

    @property
    def name(self) -> str:
        return self.label or self.program

    @property
    def options(self) -> str:
        """The arguments without the files, and without the one-letter options that name them."""
        return re.sub(r"( -[a-z])? \S*\{\S*", "", f" {self.arguments}").strip()


@dataclass(frozen=True)
class Job:
    """`pairwave COMMAND INPUTS OPTIONS`, with the rows going to /dev/null."""

    name: str
    command: Literal["pairs", "cross", "all", "search", "cluster"]
    inputs: tuple[Recipe, ...]
    options: str = ""
    targets: tuple[Target, ...] = ()
    # The libraries to run beside it, each with the speed-up to reach, or None for a peer that is only shown.
    peers: Mapping[str, float | None] = field(default_factory=dict)
    # The programs to run beside it.
    beside: tuple[PeerCommand, ...] = ()
    # An earlier job of the group, against which the ratios are taken.
    baseline: str | None = None
    # Takes the place of the group's core count.
    cores: int | None = None
    # Runs the job as so many shards, one after the other.
    shards: int = 1
    # Runs the job once for each CPU, all at the same time and on one thread each: the most that the machine gives.
    on_each_cpu: bool = False
    # The edit distance that a job of one pair must find.
    distance: int | None = None
    # The number of rows that it must write.
    rows: int | None = None
    # The number of clusters that it must make.
    clusters: int | None = None
    # Why the cells per second are an effective rate: some cells are counted but never computed.
    skips_cells: str = ""
    # Runs the job from Python instead, with lists in and arrays out. `align` is called for each pair.
    # The last two are `cross` against `Sequences`, in the call that first uses them and in a later one.
    python: Literal["matrix", "pairs", "cross", "align", "first cross", "second cross"] | None = None
    # Whether those lists hold `str`, or else the `bytes` that a peer written in C takes.
    as_str: bool = True

    def option(self, name: str) -> str | None:
        words = self.options.split()
        return words[words.index(name) + 1] if name in words else None

    @property
    def speedups(self) -> Mapping[str, float | None]:
        """Every peer, with the speed-up to reach."""
        return {**self.peers, **{peer.name: peer.speedup for peer in self.beside}}

    @property
    def mode(self) -> str:
        return self.option("-m") or "lcs"

    @property
    def description(self) -> str:
        return " ".join([self.python or self.command, *map(str, self.inputs), *self.options.split()])


@dataclass(frozen=True)
class Group:
    name: str
    device: Literal["cpu", "gpu"]
    # How many cores the process is pinned to; None for all that it may use.
    cores: int | None
    # The figures that the console and the table show.
    figures: tuple[str, ...]
    jobs: tuple[Job, ...]
    # The seconds after which a run of a program is stopped.
    timeout: float = 300
