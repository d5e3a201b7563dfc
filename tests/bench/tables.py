"""A group's stored results as a Markdown table."""

from collections.abc import Iterable

from job_types import Group, Job
from results import HEADINGS, Result, Results, figures_of, rounded

Row = list[str]

# Ratios between two rows. The console holds them against their targets; a table shows the rows themselves.
RATIOS = {"time_ratio", "time_over_row_above", "time_per_pair_ratio", "memory_ratio"}


def distinct(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))


def markdown(headings: Row, text_columns: set[int], rows: list[Row]) -> str:
    rule = ["---" if column in text_columns else "---:" for column in range(len(headings))]
    padded = [row + [""] * (len(headings) - len(row)) for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, rule, *padded])


def cell(job: Job, name: str, figures: dict[str, float]) -> str:
    if name not in figures:
        return ""
    return rounded(figures[name]) + (" †" if job.skips_cells and name in ("gcups", "tcups") else "")


def peer_cells(job: Job, result: Result) -> Row:
    """A library's routine is the fastest of those tried. A program has one command line, which jobs.py shows."""
    fastest = result.fastest_peer
    others = [f"{rounded(result.speedup_over(peer))}× {peer.name}" for peer in result.peers if peer is not fastest]
    speedup = f"**{rounded(result.speedup_over(fastest))}×**"
    return [fastest.name if job.beside else f"{fastest.name} ({fastest.routine})", ", ".join([speedup, *others])]


def row_of(names: list[str], job: Job, results: Results) -> Row:
    result = results[job.name]
    row = [job.name, f"`{result.command}`"]
    if result.error:
        return [*row, "failed"]
    figures = figures_of(job, results)
    row += [cell(job, name, figures) for name in names]
    return row + peer_cells(job, result) if result.peers else row


def conditions(group: Group, jobs: list[Job], results: Results) -> str:
    """Where and how the figures were measured; job by job if they come from several machines."""
    entries = [results[job.name] for job in jobs]
    machines = distinct(entry.machine for entry in entries)
    if len(machines) > 1:
        machines = [
            f"{name} ({'; '.join(j.name for j in jobs if results[j.name].machine == name)})" for name in machines
        ]
    counts = sorted({entry.repetitions for entry in entries})
    sentences = [
        f"pairwave {' and '.join(distinct(entry.version for entry in entries))} on {' and '.join(machines)}.",
        "One run of each job." if counts == [1] else f"The median of {' or '.join(map(str, counts))} runs.",
    ]
    if group.cores:
        sentences.append("Pinned to one core." if group.cores == 1 else f"Pinned to {group.cores} cores.")
    if group.device == "gpu" and (on_cpu := [job.name for job in jobs if results[job.name].device == "cpu"]):
        sentences.append(f"`--device auto` chose the CPUs for: {'; '.join(on_cpu)}.")
    if peers := distinct(f"{peer.name} {peer.version}" for entry in entries for peer in entry.peers):
        sentences.append(f"Other tools: {', '.join(peers)}.")
    return " ".join(sentences)


def table_of(group: Group, results: Results) -> str:
    jobs = [job for job in group.jobs if job.name in results]
    if not jobs:
        return ""
    measured = {name for job in jobs for name in figures_of(job, results)} - RATIOS
    names = [name for name in group.figures if name in measured - {"slowest_over_mean"} or name == "seconds"]
    headings = ["job", "command", *(HEADINGS[name] for name in names)]
    text_columns = {0, 1}
    if any(results[job.name].peers for job in jobs):
        text_columns |= {len(headings), len(headings) + 1}
        headings += ["fastest other tool", "speed-up"]
    paragraphs = [
        markdown(headings, text_columns, [row_of(names, job, results) for job in jobs]),
        conditions(group, jobs, results),
    ]
    paragraphs += [peer.misses for job in jobs for peer in results[job.name].peers if peer.misses]
    paragraphs += [
        f"In `{job.name}`, the slowest takes {rounded(ratio)} times the mean."
        for job in jobs
        if (ratio := results[job.name].figures.get("slowest_over_mean"))
    ]
    if reasons := distinct(job.skips_cells for job in jobs if job.skips_cells):
        paragraphs.append(f"† An effective rate, which counts cells that were never computed: {'; or '.join(reasons)}.")
    return "\n\n".join(paragraphs)
