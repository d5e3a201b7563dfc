"""Writes the types of the keywords and the columns during the build, from the engine's own lists of them."""

import sys
from collections.abc import Iterator
from pathlib import Path

import _pairwave

FUNCTIONS = ["align", "pairs", "cross", "all", "search", "cluster", "matrix", "Sequences"]
# By the kind of value, unless that is a choice.
TYPES = {
    "none": "bool",
    "whole": "int",
    "number": "float",
    "ratio": "float",
    "ratios": "Sequence[float]",
    "costs": "float | tuple[float, float]",
    "text": "str",
    "texts": "Sequence[str] | str",
    "path": "str | PathLike[str]",
    "size": "int | str",
    "region": "slice | str",
    "column": "Column",
    "columns": "Sequence[Column] | str",
}
MORE_TYPES = {"alphabet": 'Literal["text"]', "free_ends": "Sequence[str]", "device": "str", "matrix": "NDArray[Any]"}
MORE_HELP = {"alphabet": ", or any hashable values; text is any string, and its letter case counts"}


def type_of(keyword: str, kind: str, choices: list[str]) -> str:
    own = f"Literal{choices}" if choices else TYPES[kind]
    return " | ".join([own, *([MORE_TYPES[keyword]] if keyword in MORE_TYPES else []), "None"])


def lines() -> Iterator[str]:
    yield '"""The keywords and the columns. The build writes this file."""\n'
    yield "from collections.abc import Sequence\nfrom os import PathLike\nfrom typing import Any, Literal, TypedDict\n"
    yield "from numpy.typing import NDArray\n"
    yield f"Column = Literal{[name for name, *_ in _pairwave.columns()]}\n"
    yield "class Columns:\n    __slots__ = ()"
    yield from (f"    {name}: {kind}" for name, kind, of_any_pair in _pairwave.columns() if of_any_pair)

    helps: dict[str, str] = {}
    taken_by: dict[str, list[str]] = {function: [] for function in FUNCTIONS}
    fields = {}
    for keyword, kind, choices, text, functions in _pairwave.keywords():
        helps[keyword] = (f"{', '.join(choices)}. " if choices else "") + text + MORE_HELP.get(keyword, "")
        fields[keyword] = f"    {keyword}: {type_of(keyword, kind, choices)}\n    {helps[keyword]!r}"
        for function in functions:
            taken_by[function].append(keyword)
    for function, keywords in taken_by.items():
        yield f"\nclass {function.title()}Keywords(TypedDict, total=False):"
        yield from (fields[keyword] for keyword in keywords)
    yield f"\nHELP = {helps}\nTAKEN_BY = {taken_by}"


Path(sys.argv[1]).write_text("\n".join(lines()) + "\n", encoding="utf-8")
