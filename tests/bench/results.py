"""The stored results: one JSON file for each group, with an entry for each job."""

import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path

from job_types import Group, Job

STORED = Path(__file__).resolve().parent / "results"

HEADINGS = {
    "seconds": "seconds",
    "kernel_seconds": "kernel seconds",
    "gcups": "GCUPS",
    "tcups": "kernel TCUPS",
    "million_pairs_per_second": "million pairs/s",
    "peak_mib": "peak MiB",
    "threads": "threads",
    "rows": "rows",
    "clusters": "clusters",
    "slowest_over_mean": "slowest shard / mean",
    "time_ratio": "time / scores alone",
    "time_over_row_above": "time / row above",
    "time_per_pair_ratio": "time per pair / smaller job",
    "memory_ratio": "memory / smaller job",
    "speedup": "speed-up",
}


@dataclass
class PeerResult:
    name: str
    version: str
    routine: str
    seconds: float
    each_seconds: list[float]
    # Routines that seemed faster, but gave other results than pairwave and `routine`.
    inexact_routines: list[str]
    # How its results compare with pairwave's: for a heuristic peer, how far they fall short.
    misses: str = ""


@dataclass
class Result:
    """Each entry names its own machine, because a run of some jobs keeps the entries of the others."""

    command: str
    date: str
    version: str
    cpu: str
    instruction_set: str
    gpu: str | None
    repetitions: int
    error: str | None = None
    figures: dict[str, float] = field(default_factory=dict)
    each_seconds: list[float] = field(default_factory=list)
    device: str = ""
    kernels: list[str] = field(default_factory=list)
    peers: list[PeerResult] = field(default_factory=list)

    @property
    def machine(self) -> str:
        return f"{self.gpu}, host {self.cpu}" if self.gpu else f"{self.cpu}, {self.instruction_set}"

    @property
    def fastest_peer(self) -> PeerResult:
        return min(self.peers, key=lambda peer: peer.seconds)

    def speedup_over(self, peer: PeerResult) -> float:
        return peer.seconds / self.figures["seconds"]


Results = dict[str, Result]


def load(path: Path) -> Results:
    if not path.exists():
        return {}
    return {
        name: Result(**entry | {"peers": [PeerResult(**peer) for peer in entry["peers"]]})
        for name, entry in json.loads(path.read_text()).items()
    }


def save(path: Path, group: Group, results: Results) -> None:
    entries = {job.name: asdict(results[job.name]) for job in group.jobs if job.name in results}
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    draft.write_text(json.dumps(entries, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    draft.replace(path)


def figures_of(job: Job, results: Results) -> dict[str, float]:
    """A job's own figures, and its ratios to the baseline if that was measured on the same kind of machine."""
    result, baseline = results[job.name], results.get(job.baseline or "")
    own = result.figures
    if result.error or baseline is None or baseline.error or baseline.machine != result.machine:
        return own
    base = baseline.figures
    ratios = {
        "time_ratio": own["seconds"] / base["seconds"],
        "time_over_row_above": own["seconds"] / base["seconds"],
    }
    if own["pairs"] and base["gcups"]:
        ratios["speedup"] = own["gcups"] / base["gcups"]
        ratios["time_per_pair_ratio"] = (own["seconds"] / own["pairs"]) / (base["seconds"] / base["pairs"])
    if "peak_mib" in own:
        ratios["memory_ratio"] = own["peak_mib"] / base["peak_mib"]
    return own | ratios


def rounded(value: float) -> str:
    """Three significant digits, without an exponent."""
    if isinstance(value, int) or value == 0:
        return f"{value:,}"
    value = float(f"{value:.3g}")
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"
