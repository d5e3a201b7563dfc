"""Each recipe's commands run, and print what the page shows."""

import re

import pytest
from example import write_example
from tool import ROOT, Tool

SECTIONS = (ROOT / "docs/recipes.md").read_text().split("\n## ")[1:]


@pytest.mark.parametrize("section", SECTIONS, ids=[section.splitlines()[0] for section in SECTIONS])
def test_recipe(pairwave: Tool, section: str) -> None:
    write_example(pairwave.folder)
    steps = re.findall(r"```sh\n(.*?)```\n\n```text\n(.*?)```", section, re.DOTALL)
    assert len(steps) == section.count("```sh") > 0
    for commands, shown in steps:
        printed = pairwave.shell(commands).stdout.decode()
        assert [line.split() for line in printed.splitlines()] == [line.split() for line in shown.splitlines()]
