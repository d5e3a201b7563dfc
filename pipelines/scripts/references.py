"""Plots the reads of each reference for MultiQC."""

from collections import Counter

from hits import AMBIGUOUS, NO_HIT
from names import printable

MOST_REFERENCES_DRAWN = 9  # MultiQC has ten colours.


def commonest_first(samples: dict[str, Counter[str]]) -> list[str]:
    total = sum(samples.values(), Counter[str]())
    return sorted(total.keys() - {AMBIGUOUS, NO_HIT}, key=lambda reference: (-total[reference], reference))


def multiqc_section(samples: dict[str, Counter[str]], description: str, no_hit_label: str) -> dict[str, object]:
    drawn = {printable(reference): reference for reference in commonest_first(samples)[:MOST_REFERENCES_DRAWN]}
    bars = {}
    for sample, counts in samples.items():
        bar = {label: counts[reference] for label, reference in drawn.items()}
        bar |= {"ambiguous": counts[AMBIGUOUS], no_hit_label: counts[NO_HIT]}
        bars[printable(sample)] = {**bar, "other references": counts.total() - sum(bar.values())}
    return {
        "id": "best_hits",
        "section_name": "Best hits",
        "description": description,
        "plot_type": "bargraph",
        "pconfig": {"id": "best_hits_plot", "title": "Reads per reference", "ylab": "Reads"},
        "categories": {
            **{label: {"name": label} for label in drawn},
            "other references": {"color": "#666666"},
            "ambiguous": {"color": "#aaaaaa"},
            no_hit_label: {"color": "#dddddd"},
        },
        "data": bars,
    }
