"""The peers: for each, the routines that could be its fastest exact one for a job.

A routine times its comparing alone. Its input is already in memory, in upper case and in the form that it takes.
"""

import ctypes
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib import metadata
from itertools import chain, product
from pathlib import Path
from typing import Any

import edlib  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np  # type: ignore[import-not-found, unused-ignore]
import parasail  # type: ignore[import-not-found, import-untyped, unused-ignore]
import pyopal  # type: ignore[import-not-found, unused-ignore]
from rapidfuzz import distance, process  # type: ignore[import-not-found, unused-ignore]
from scoring_matrices import ScoringMatrix  # type: ignore[attr-defined, import-not-found, unused-ignore]

from job_types import Job

# pairwave's default scoring. `global` jobs are DNA and `local` jobs are protein, with BLOSUM62.
MATCH, MISMATCH = 2, 3
GAP_COSTS = {"global": (5, 2), "local": (11, 1)}


@dataclass(frozen=True)
class Workload:
    job: Job
    queries: list[bytes]
    targets: list[bytes]

    @property
    def crossed(self) -> bool:
        return self.job.command != "pairs"

    @property
    def aligns(self) -> bool:
        return "--align" in self.job.options.split()

    @property
    def pair_count(self) -> int:
        return len(self.queries) * (len(self.targets) if self.crossed else 1)

    def pairs(self) -> list[tuple[bytes, ...]]:
        sides = self.queries, self.targets
        return list(product(*sides) if self.crossed else zip(*sides, strict=True))

    @property
    def longest(self) -> int:
        return max(map(len, self.queries + self.targets))

    @property
    def letters(self) -> str:
        return bytes(sorted(set(b"".join(self.queries + self.targets)))).decode()

    @property
    def gap_costs(self) -> list[tuple[int, int]]:
        """One or two pairs of an opening and an extension."""
        opens, extends = self.job.option("--gap-open"), self.job.option("--gap-extend")
        if not (opens and extends):
            return [GAP_COSTS[self.job.mode]]
        return list(zip(map(int, opens.split(",")), map(int, extends.split(",")), strict=True))

    @property
    def first_gap_and_extension(self) -> tuple[int, int]:
        """parasail and Opal charge open + (k - 1) * extend for a gap of k."""
        ((gap_open, extend),) = self.gap_costs
        return gap_open + extend, extend


@dataclass(frozen=True)
class Outcome:
    seconds: float
    # A flat array, query by query: distances for `edit`, else scores.
    values: Any


Routine = Callable[[Workload], Outcome]


def timed(function: Callable[[], Any]) -> Outcome:
    start = time.perf_counter()
    values = function()
    return Outcome(time.perf_counter() - start, values)


class NativePairs(ctypes.Structure):
    _fields_ = (
        ("queries", ctypes.POINTER(ctypes.c_char_p)),
        ("query_lengths", ctypes.POINTER(ctypes.c_int)),
        ("query_count", ctypes.c_int),
        ("targets", ctypes.POINTER(ctypes.c_char_p)),
        ("target_lengths", ctypes.POINTER(ctypes.c_int)),
        ("target_count", ctypes.c_int),
        ("crossed", ctypes.c_bool),
    )


@cache
def native_library() -> ctypes.CDLL:
    """native_peers.cpp, which run.sh builds, bound to the libraries inside the wheels."""
    ctypes.CDLL(edlib.__file__, ctypes.RTLD_GLOBAL)
    ctypes.CDLL(str(Path(parasail.__file__).with_name("libparasail.so")), ctypes.RTLD_GLOBAL)
    library = ctypes.CDLL(str(Path(sys.prefix) / "native_peers.so"))
    library.keep_freed_memory()
    return library


def run_native(function: str, settings: Sequence[object], work: Workload) -> Outcome:
    def side(sequences: list[bytes]) -> tuple[object, object, int]:
        count = len(sequences)
        return (ctypes.c_char_p * count)(*sequences), (ctypes.c_int * count)(*map(len, sequences)), count

    pairs = NativePairs(*side(work.queries), *side(work.targets), work.crossed)
    values = (ctypes.c_int32 * work.pair_count)()
    call = partial(native_library()[function], ctypes.byref(pairs), values, work.aligns, *settings)
    return Outcome(timed(call).seconds, np.array(values))


def first_bands(work: Workload, *divisors: int) -> list[int]:
    """Those fractions of the length that are worth a try: on whole genomes, a wide band takes long to lose."""
    return [divisor for divisor in divisors if work.longest < 20_000 or divisor >= 64]


def rapidfuzz_routines(whole: Workload) -> dict[str, Routine]:
    levenshtein = distance.Levenshtein

    def cdist(work: Workload, scorer: Any = levenshtein.distance, **settings: Any) -> Outcome:
        # Given one list twice, as for `all`, cdist computes only half of the matrix.
        return timed(lambda: process.cdist(work.queries, work.targets, scorer=scorer, workers=1, **settings).ravel())

    def cpdist(work: Workload, **settings: Any) -> Outcome:
        queries, targets = zip(*work.pairs(), strict=True)
        return timed(lambda: process.cpdist(queries, targets, scorer=levenshtein.distance, workers=1, **settings))

    def editops(work: Workload, score_hint: int | None) -> Outcome:
        # It has no batch form, but a call costs little beside the shortest alignment here.
        pairs, align = work.pairs(), levenshtein.editops
        return timed(lambda: np.array([len(align(query, target, score_hint=score_hint)) for query, target in pairs]))

    if whole.job.mode == "lcs":
        return {"cdist, LCSseq": partial(cdist, scorer=distance.LCSseq.similarity)}
    if cutoff := whole.job.option("--max-distance"):
        return {f"cdist, score_cutoff={cutoff}": partial(cdist, score_cutoff=int(cutoff), dtype=np.int8)}
    runs: list[Callable[..., Outcome]] = [editops] if whole.aligns else [cpdist]
    if whole.crossed and not whole.aligns:
        runs.append(cdist)
    parts = first_bands(whole, 64, 4, 3, 1)
    hints = [31, *(None if part == 1 else max(31, whole.longest // part) for part in parts)]
    return {
        run.__name__ + (f", score_hint={hint}" if hint else ""): partial(run, score_hint=hint)
        for run in runs
        for hint in hints
    }


def edlib_routines(whole: Workload) -> dict[str, Routine]:
    divisors = {"default k": 0} | {f"k from length/{part}": part for part in first_bands(whole, 64, 8, 4, 3, 2, 1)}
    return {name: partial(run_native, "run_edlib", [divisor]) for name, divisor in divisors.items()}


def parasail_routines(whole: Workload) -> dict[str, Routine]:
    local = whole.job.mode == "local"
    matrix = parasail.blosum62 if local else parasail.matrix_create(whole.letters, MATCH, -MISMATCH)

    def run(family: str, width: int, work: Workload) -> Outcome:
        return run_native("run_parasail", [family.encode(), width, matrix.pointer, *work.first_gap_and_extension], work)

    prefix = ("sw" if local else "nw") + ("_trace" if whole.aligns else "")
    families = [f"{prefix}_{method}" for method in ("striped_profile", "scan_profile", "striped", "scan", "diag")]
    # No global score of these lengths fits 8 bits.
    widths = (8, 16) if local else (16,)
    return {f"{family}_{width}": partial(run, family, width) for family in families for width in widths}


def pyopal_routines(whole: Workload) -> dict[str, Routine]:
    local = whole.job.mode == "local"
    if local:
        matrix = ScoringMatrix.from_name("BLOSUM62")
    else:
        letters = whole.letters
        matrix = ScoringMatrix([[MATCH if a == b else -MISMATCH for a in letters] for b in letters], letters)
    first_gap, extend = whole.first_gap_and_extension
    aligner = pyopal.Aligner(matrix, gap_open=first_gap, gap_extend=extend)

    def run(work: Workload, by_length: bool, **settings: Any) -> Outcome:
        order = list(range(len(work.targets)))
        if by_length:
            order.sort(key=lambda target: -len(work.targets[target]))
        database = pyopal.Database([work.targets[target] for target in order], aligner.alphabet)
        outcome = timed(lambda: [aligner.align(query, database, mode="score", **settings) for query in work.queries])
        scores = np.array([[hit.score for hit in hits] for hits in outcome.values])
        return Outcome(outcome.seconds, scores[:, np.argsort(order)].ravel())

    algorithm = "sw" if local else "nw"
    return {
        f"{algorithm}, {overflow}{', sorted targets' if by_length else ''}": partial(
            run, by_length=by_length, algorithm=algorithm, overflow=overflow
        )
        for overflow in ("buckets", "simple")
        for by_length in (True, False)
    }


def wfa2_routines(whole: Workload) -> dict[str, Routine]:
    def run_affine(memory: int, work: Workload) -> Outcome:
        # WFA2 minimises penalties. Granting each letter half of a match's reward up front, and charging it back in
        # mismatches and gaps, gives the same optimum.
        gaps = [cost for gap_open, extend in work.gap_costs for cost in (gap_open, extend + MATCH // 2)]
        function = "run_wfa2_affine" if len(work.gap_costs) == 1 else "run_wfa2_two_gap_costs"
        outcome = run_native(function, [memory, MISMATCH + MATCH, *gaps], work)
        m, n = (np.array([len(sequence) for sequence in side]) for side in (work.queries, work.targets))
        letters = np.add.outer(m, n).ravel() if work.crossed else m + n
        return Outcome(outcome.seconds, letters * (MATCH // 2) - outcome.values)

    models = {"high memory": 0, "BiWFA": 3} | ({"medium memory": 1} if whole.aligns else {})
    if whole.job.mode == "edit":
        return {name: partial(run_native, "run_wfa2_edit", [model]) for name, model in models.items()}
    return {name: partial(run_affine, model) for name, model in models.items()}


def ksw2_routines(whole: Workload) -> dict[str, Routine]:
    # ksw2 takes its last letter for a wildcard, so it gets one that no sequence holds.
    letters = whole.letters + "*"
    numbers = bytes.maketrans(letters.encode(), bytes(range(len(letters))))
    matrix = (ctypes.c_int8 * len(letters) ** 2)(*(MATCH if a == b else -MISMATCH for a in letters for b in letters))

    def run(slack: int, work: Workload) -> Outcome:
        queries, targets = ([sequence.translate(numbers) for sequence in side] for side in (work.queries, work.targets))
        settings = [slack, len(letters), matrix, *chain(*work.gap_costs)]
        return run_native("run_ksw2", settings, replace(work, queries=queries, targets=targets))

    return {f"proven band, after one of {slack}": partial(run, slack) for slack in (16, 64, 256)}


ROUTINES = {
    "RapidFuzz": rapidfuzz_routines,
    "edlib": edlib_routines,
    "ksw2": ksw2_routines,
    "parasail": parasail_routines,
    "pyopal": pyopal_routines,
    "WFA2": wfa2_routines,
}


def version_of(peer: str) -> str:
    if package := {"WFA2": "libwfa2-dev", "ksw2": "libminimap2-dev"}.get(peer):
        version = subprocess.check_output(["dpkg-query", "-W", "-f", "${source:Upstream-Version}", package], text=True)
        return version.removesuffix("+dfsg")
    if peer == "parasail":
        return ".".join(map(str, parasail.version()))
    return metadata.version(peer)
