"""One pair at a time."""

from __future__ import annotations

import functools
import html
import os
from typing import TYPE_CHECKING, Any

from _pairwave import Aligner, Row, Task

from ._calls import products_of, warn
from ._declared import AlignKeywords, Columns
from ._errors import UsageError
from ._keywords import documented, spelled
from ._sequences import task_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Alignment(Columns):
    """One aligned pair. Each column that its mode has is an attribute, and str() draws the alignment."""

    __slots__ = ("_row",)

    def __init__(self, row: Row | _SavedRow) -> None:
        self._row = row

    # Type checkers know the columns, and would take any misspelt name if they saw this.
    if not TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any:
            if column not in Columns.__annotations__:
                raise AttributeError(f"an Alignment has no column {column!r}", name=column, obj=self)
            try:
                return self._row.value(column)
            except UsageError as error:
                raise AttributeError(str(error)) from None

    def __dir__(self) -> list[str]:
        return [column for column in Columns.__annotations__ if hasattr(self, column)]

    def __str__(self) -> str:
        return self._row.pretty()

    def _repr_html_(self) -> str:
        """The drawing, with a colour for each column that is no match."""
        lines = str(self).splitlines()
        shown = [html.escape(line) for line in lines]
        for top in (place for place, line in enumerate(lines) if line.startswith("query ")):
            for row in (top, top + 2):
                shown[row] = _coloured(lines[row], lines[top + 1])
        return "<pre>" + "\n".join(shown) + "</pre>"

    def __repr__(self) -> str:
        shown = ("score", "query_start", "query_end", "target_start", "target_end", "cigar")
        return f"Alignment({', '.join(f'{column}={getattr(self, column)!r}' for column in shown)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Alignment, (_SavedRow({column: getattr(self, column) for column in dir(self)}, str(self)),)


def _coloured(line: str, marks: str) -> str:
    def styled(place: int, letter: str) -> str:
        colour = "#f4a6a6" if marks[place : place + 1] == "." else "#a6d4f4" if letter == "-" else ""
        return (
            f'<span style="background:{colour};color:black">{html.escape(letter)}</span>'
            if colour
            else html.escape(letter)
        )

    return "".join(styled(place, letter) for place, letter in enumerate(line))


class _SavedRow:
    """What is left of a row after pickling."""

    def __init__(self, values: dict[str, object], pretty: str) -> None:
        self._values, self._pretty = values, pretty

    def value(self, column: str) -> object:
        if column not in self._values:
            raise AttributeError(f"this alignment's mode has no column {column!r}")
        return self._values[column]

    def pretty(self) -> str:
        return self._pretty


@functools.lru_cache(maxsize=64, typed=True)
def _aligner(**keywords: Any) -> Aligner | None:
    """None if a matrix comes from a file, which may change between calls."""
    options = spelled("align", keywords)
    if os.path.exists(options.get("matrix", b"")):
        return None
    return Aligner(Task("pairs", options, [(b"query", None), (b"target", None)]))


@documented
def align(query: Any, target: Any, **keywords: Unpack[AlignKeywords]) -> Alignment | None:
    """Aligns two sequences. The result is None only if a threshold, such as max_distance, rejects the pair.

    For many pairs, one call of `pairs` is much faster than a loop over this function.
    """
    try:
        aligner = _aligner(**keywords)  # type: ignore[arg-type]
    except TypeError:  # A list cannot be a cache's key.
        aligner = None
    done = aligner and aligner.align(query, target)
    if done:
        row, messages = done
        for message in messages:
            warn(message)
        return Alignment(row) if row else None

    task = task_of("pairs", {"query": {"query": query}, "target": {"target": target}}, spelled("align", keywords))
    call = task.start_row()
    rows = list(products_of(call))
    return Alignment(rows[0]) if rows else None
