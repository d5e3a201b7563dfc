"""Rewrites the tables of docs/performance.md and docs/kernels.md, and the chart, from the stored results."""

import argparse
import re
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from jobs import GROUPS
from results import STORED, Results, load
from tables import table_of

DOCS = Path(__file__).resolve().parents[2] / "docs"
PAGES = ("performance.md", "kernels.md")
# `bench:a+b` puts the jobs of two groups, whose names must differ, in one table with the columns of the first.
TABLE = re.compile(r"<!-- bench:(\S+) -->.*?<!-- /bench:\1 -->", re.DOTALL)


def filled(marker: str, measured: dict[str, Results]) -> str:
    names = marker.split("+")
    group = replace(GROUPS[names[0]], jobs=tuple(job for name in names for job in GROUPS[name].jobs))
    results = {job: result for name in names for job, result in measured.get(name, {}).items()}
    return "\n\n".join(
        filter(None, [f"<!-- bench:{marker} -->", table_of(group, results), f"<!-- /bench:{marker} -->"])
    )


def rewrite(path: Path, measured: dict[str, Results]) -> set[str]:
    """Returns the groups that the page has a place for. A table without any result stays as it is."""
    page = path.read_text(encoding="utf-8")
    page = TABLE.sub(lambda old: filled(old[1], measured) if measured.keys() & old[1].split("+") else old[0], page)
    path.write_text(page, encoding="utf-8")
    print(f"report: wrote {path}")
    return {name for marker in TABLE.findall(page) for name in marker.split("+")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--results", type=Path, default=STORED, metavar="FOLDER", help="default: tests/bench/results")
    parser.add_argument("--docs", type=Path, default=DOCS, metavar="FOLDER", help="default: docs")
    options = parser.parse_args()
    measured = {name: results for name in GROUPS if (results := load(options.results / f"{name}.json"))}
    if not measured:
        print(f"report: no results in {options.results}")
        return

    placed = {name for page in PAGES if (path := options.docs / page).exists() for name in rewrite(path, measured)}
    for name in sorted(measured.keys() - placed):
        print(f"report: no page in {options.docs} has '<!-- bench:{name} -->', so that table is left out")
    if not find_spec("matplotlib"):
        print("report: the chart is not redrawn, as it needs matplotlib")
        return
    from chart import draw_chart

    chart_path = options.docs / "performance.svg"
    if draw_chart(measured.get("peers", {}) | measured.get("long", {}), measured.get("gpu", {}), chart_path):
        print(f"report: wrote {chart_path}")


if __name__ == "__main__":
    main()
