"""A job's result on the console, with its targets."""

from job_types import Group, Job, Target
from results import HEADINGS, Results, figures_of, rounded


def verdict(target: Target, value: float) -> str:
    return f"[{target.relation} {target.bound:g}: {'met' if target.met_by(value) else 'MISSED'}]"


def describe(group: Group, job: Job, results: Results) -> str:
    result = results[job.name]
    if result.error:
        return f"{job.name}: FAILED: {result.error}"
    figures = figures_of(job, results)
    targets = {target.figure: target for target in job.targets}
    parts = []
    for name in group.figures:
        if name in figures:
            part = f"{HEADINGS[name]} {rounded(figures[name])}"
            if job.skips_cells and name in ("gcups", "tcups"):
                part += " (effective)"
            parts.append(f"{part} {verdict(targets[name], figures[name])}" if name in targets else part)
        elif name in targets:
            reason = f": needs '{job.baseline}' from this machine" if job.baseline else ""
            parts.append(f"{HEADINGS[name]} unknown{reason}")
    if job.option("--device") == "auto":
        parts.append(f"device {result.device}")
    lines = [f"{job.name}: {'; '.join(parts)}"]
    for peer in result.peers:
        speedup, bound = result.speedup_over(peer), job.speedups[peer.name]
        line = f"    {rounded(speedup)}× {peer.name} ({peer.routine}; {rounded(peer.seconds)} s)"
        lines.append(line if bound is None else f"{line} {verdict(Target('speedup', 'at least', bound), speedup)}")
        lines += [f"        passed over as inexact: {routine}" for routine in peer.inexact_routines]
        if peer.misses:
            lines.append(f"        {peer.misses}")
    return "\n".join(lines)
