"""Rewrites the tables of docs/performance.md and draws docs/performance.svg, from the stored results."""

import argparse
import re
from pathlib import Path

from chart import draw_chart
from jobs import GROUPS
from results import STORED, load
from tables import table_of

DOCS = Path(__file__).resolve().parents[2] / "docs"


def with_table(page: str, group: str, table: str) -> str:
    start, end = f"<!-- bench:{group} -->", f"<!-- /bench:{group} -->"
    page, count = re.subn(f"{start}.*?{end}", lambda _: f"{start}\n\n{table}\n\n{end}", page, flags=re.DOTALL)
    if count == 0:
        print(f"report: the page has no '{start}' and '{end}', so that table is left out")
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--results", type=Path, default=STORED, metavar="FOLDER", help="default: tests/bench/results")
    parser.add_argument("--docs", type=Path, default=DOCS, metavar="FOLDER", help="default: docs")
    options = parser.parse_args()
    measured = {name: results for name in GROUPS if (results := load(options.results / f"{name}.json"))}
    if not measured:
        print(f"report: no results in {options.results}")
        return

    page_path, chart_path = options.docs / "performance.md", options.docs / "performance.svg"
    if page_path.exists():
        page = page_path.read_text(encoding="utf-8")
        for name, results in measured.items():
            page = with_table(page, name, table_of(GROUPS[name], results))
        page_path.write_text(page, encoding="utf-8")
        print(f"report: wrote {page_path}")
    else:
        print(f"report: no {page_path} to hold the tables")
    if draw_chart(measured.get("peers", {}) | measured.get("long", {}), measured.get("gpu", {}), chart_path):
        print(f"report: wrote {chart_path}")


if __name__ == "__main__":
    main()
