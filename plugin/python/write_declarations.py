"""Writes the types of the keywords and the columns during the build, from the engine's own lists of them."""

import sys
from collections.abc import Iterator
from pathlib import Path

import _pairwave
from _messages import with_keywords

FUNCTIONS = ["align", "pairs", "cross", "all", "search", "cluster", "matrix", "Sequences"]
FOR_SEQUENCES = ["alphabet", "lines", "sequence-column", "name-column"]
# By the name that the command's help has for the value. Any other is a string, or a choice between bars.
TYPES = {
    "": "bool",
    "N": "float",
    "K": "int",
    "E": "float",
    "RATIO": "float",
    "N[,N]": "float | tuple[float, float]",
    "FILE": "str | PathLike[str]",
    "SIZE": "int | str",
    "A:B": "slice | str",
    "COLUMN": "Column",
    "A,B,...": "Sequence[Column] | str",
}
MORE_TYPES = {"alphabet": 'Literal["text"]', "free-ends": "Sequence[str]", "device": "str", "matrix": "NDArray[Any]"}
MORE_HELP = {"alphabet": ", or any hashable values; text is any string, and its letter case counts"}


def type_of(name: str, value: str) -> str:
    own = f"Literal{value.split('|')}" if "|" in value else TYPES.get(value, "str")
    return " | ".join([own, *([MORE_TYPES[name]] if name in MORE_TYPES else []), "None"])


def lines() -> Iterator[str]:
    yield '"""The keywords and the columns. The build writes this file."""\n'
    yield "from collections.abc import Sequence\nfrom os import PathLike\nfrom typing import Any, Literal, TypedDict\n"
    yield "from numpy.typing import NDArray\n"
    yield f"Column = Literal{[name for name, _ in _pairwave.columns()]}\n"
    yield "class Columns:\n    __slots__ = ()"
    yield from (f"    {name}: {kind}" for name, kind in _pairwave.columns() if not name.startswith("cluster"))

    helps: dict[str, str] = {}
    taken_by: dict[str, list[str]] = {function: [] for function in FUNCTIONS}
    fields = {}
    for name, value, text, functions in _pairwave.keywords():
        keyword = name.replace("-", "_")
        choices = f"{value.replace('|', ', ')}. " if "|" in value else ""
        helps[keyword] = choices + with_keywords(text) + MORE_HELP.get(name, "")
        fields[keyword] = f"    {keyword}: {type_of(name, value)}\n    {helps[keyword]!r}"
        for function in [*functions, *(["Sequences"] if name in FOR_SEQUENCES else [])]:
            taken_by[function].append(keyword)
    for function, keywords in taken_by.items():
        yield f"\nclass {function.title()}Keywords(TypedDict, total=False):"
        yield from (fields[keyword] for keyword in keywords)
    yield f"\nHELP = {helps}\nTAKEN_BY = {taken_by}"


Path(sys.argv[1]).write_text("\n".join(lines()) + "\n", encoding="utf-8")
