"""The chart: speed relative to the fastest peer on one core, and the GPU kernels' cell rate."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from matplotlib import rc_context  # type: ignore[import-not-found, unused-ignore]
from matplotlib.figure import Figure  # type: ignore[import-not-found, unused-ignore]

from jobs import GPU, LONG, PEERS
from results import Results, rounded

BLUE, ORANGE, GREEN, INK, FAINT = "#2b6cb0", "#dd6b20", "#2f855a", "#1f2328", "#d8dee4"
INCHES_PER_BAR = 0.22
BARS_FOR_TITLE_AND_AXIS = 4

STYLE: dict[Any, Any] = {
    "font.size": 9,
    "text.color": INK,
    # Fixed ids, so that the same results give the same file.
    "svg.hashsalt": "pairwave",
}


@dataclass(frozen=True)
class Bar:
    name: str
    value: float
    label: str
    colour: str


@dataclass(frozen=True)
class Panel:
    title: str
    axis: str
    bars: list[Bar]
    # Ratios grow from 1 on a logarithmic axis, so that half as fast is as long as twice as fast.
    ratios: bool


def peers_panel(results: Results) -> Panel:
    bars, machines = [], set()
    for job in (*PEERS.jobs, *LONG.jobs):
        if (result := results.get(job.name)) and not result.error:
            speedup = result.speedup_over(result.fastest_peer)
            label = f"{rounded(speedup)}× {result.fastest_peer.name}"
            bars.append(Bar(job.name, speedup, label, BLUE if speedup >= 1 else ORANGE))
            machines.add(result.machine)
    axis = "pairwave's speed over that of the fastest other exact tool (left of 1×, that tool is faster)"
    return Panel(f"One CPU core: {' and '.join(sorted(machines))}", axis, bars, ratios=True)


def gpu_panel(results: Results) -> Panel:
    bars, machines = [], set()
    # Effective rates stay in the table: they can be orders of magnitude higher, and say little about the kernels.
    for job in GPU.jobs:
        if (result := results.get(job.name)) and "tcups" in result.figures and not job.skips_cells:
            bars.append(Bar(job.name, result.figures["tcups"], rounded(result.figures["tcups"]), GREEN))
            machines.add(result.gpu or "")
    axis = "10¹² cells a second in the kernels (TCUPS)"
    return Panel(f"One GPU: {' and '.join(sorted(machines))}", axis, bars, ratios=False)


def draw_panel(axes: Any, panel: Panel) -> None:
    origin = 1 if panel.ratios else 0
    values = [bar.value for bar in panel.bars]
    for place, bar in enumerate(panel.bars):
        axes.barh(place, bar.value - origin, left=origin, height=0.7, color=bar.colour)
        axes.annotate(bar.label, (max(bar.value, origin), place), (4, 0), textcoords="offset points", va="center")
    if panel.ratios:
        axes.set_xscale("log")
        ticks = [step * 10.0**power for power in range(-3, 4) for step in (1, 2, 5)]
        axes.set_xticks(ticks, [f"{tick:g}×" for tick in ticks])
        axes.minorticks_off()
        low, high = min(1, *values) / 1.2, max(2, *values)
        axes.set_xlim(low, high * (high / low) ** 0.28)
    else:
        axes.set_xlim(0, max(values) * 1.1)
    axes.axvline(origin, color=INK, linewidth=0.8)
    axes.set_yticks(range(len(values)), [bar.name for bar in panel.bars])
    axes.set_ylim(len(values) - 0.4, -0.6)
    axes.set_title(panel.title, loc="left", fontweight="bold", fontsize=10)
    axes.set_xlabel(panel.axis)
    axes.tick_params(length=0)
    axes.grid(axis="x", color=FAINT, linewidth=0.5)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)


def draw_chart(peers: Results, gpu: Results, path: Path) -> bool:
    """Returns whether there was anything to draw."""
    panels = [panel for panel in (peers_panel(peers), gpu_panel(gpu)) if panel.bars]
    if not panels:
        return False
    heights = [len(panel.bars) for panel in panels]
    inches = INCHES_PER_BAR * (sum(heights) + BARS_FOR_TITLE_AND_AXIS * len(panels))
    with rc_context(STYLE):
        # Its own white ground keeps the chart readable on a dark page.
        figure = Figure(figsize=(8.5, inches), facecolor="white")
        figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.1)
        grid = figure.subplots(len(panels), squeeze=False, height_ratios=heights)
        for axes, panel in zip(grid[:, 0], panels, strict=True):
            draw_panel(axes, panel)
        figure.savefig(path, metadata={"Date": None})
    return True
