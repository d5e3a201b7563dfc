"""The rows that a call gives."""

from __future__ import annotations

import html
import os
from collections.abc import Iterator
from typing import Any, NamedTuple

import _pairwave
import numpy as np
from numpy.typing import NDArray

from ._declared import Column
from ._errors import UsageError
from ._rerun import Rerun

_ROWS_AT_EACH_END = 5
_WIDEST_CELL = 40


class Origin(NamedTuple):
    """What a table knows of its call."""

    is_triangle: bool = False  # Each pair of one set stands only once.
    least_shape: tuple[int, int] = (0, 0)  # The inputs' last rows may have had no sequence.
    labels: Any = None  # The pandas index of the queries, if each has a row.
    rerun: Rerun | None = None


class Table:
    """Rows of results, held column by column.

    `table["score"]` is a read-only NumPy array. It is a masked array if some rows have no value there: those of
    unmatched records, or of pairs that are not comparable.
    `table.to_pandas()`, `polars.DataFrame(table)` and `pyarrow.table(table)` make data frames. Iterating gives each row
    as a dictionary, so `pandas.DataFrame(table)` works too, but more slowly and without the input's labels.
    """

    def __init__(self, data: _pairwave.Table, origin: Origin) -> None:
        self._data = data
        self._origin = origin
        self._places = {name: place for place, name in enumerate(data.names)}
        self._arrays: dict[str, NDArray[Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._data, self._origin._replace(rerun=None))

    def __len__(self) -> int:
        return self._data.rows

    @property
    def columns(self) -> list[str]:
        """The names of the columns, in order."""
        return self._data.names[: self._data.shown]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        columns = self.columns
        for row in zip(*(self[column].tolist() for column in columns), strict=True):
            yield dict(zip(columns, row, strict=True))

    def __contains__(self, column: object) -> bool:
        return column in self.columns

    def __getitem__(self, column: Column | str) -> NDArray[Any]:
        """One column. `query_index` and `target_index` are there even if they are not among `columns`."""
        if not isinstance(column, str) or column not in self._places:
            raise KeyError(f"the table has no column {column!r}, only {', '.join(self.columns)}; ask with columns=")
        if column not in self._arrays:
            self._arrays[column] = self._read(self._places[column], 0, len(self))
        return self._arrays[column]

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """All columns by their names."""
        return {column: self[column] for column in self.columns}

    def to_pandas(self) -> Any:
        """A data frame. That of `cluster` or `pairs` has a pandas input's labels, so columns can be assigned back."""
        import pandas

        labels = self._origin.labels
        return pandas.DataFrame(self.to_dict(), index=None if labels is None else labels[self["query_index"]])

    def write(self, path: str | os.PathLike[str], *, format: str | None = None) -> None:
        """Writes the file that the command would, in the format of its extension. The job is run again for that."""
        if self._origin.rerun is None:
            raise UsageError("a table from a stream or a pickle has lost its inputs; write it through to_pandas()")
        self._origin.rerun.write(path, format)

    def to_sparse(self, column: Column | str, *, symmetric: bool | None = None) -> Any:
        """A SciPy CSR array of queries by targets, with a stored entry for each pair, even where its value is zero.

        The pairs of `all` without `top` fill both triangles, unless `symmetric` is False.
        """
        from scipy.sparse import csr_array

        values, queries, targets = self[column], self["query_index"], self["target_index"]
        if values.dtype == object:
            raise UsageError(f"the column {column!r} holds text, and a sparse array holds numbers")
        if symmetric and not self._origin.is_triangle:
            raise UsageError("symmetric is for the rows of all without top, which has each pair once")
        mirrors = self._origin.is_triangle and (symmetric is None or symmetric)
        if mirrors and _pairwave.is_one_sided(column):
            raise UsageError(f"the column {column!r} is one-sided and cannot be mirrored; give symmetric=False")
        height, width = (
            max(known, least, int(np.ma.getdata(indices).max(initial=-1)) + 1)
            for known, least, indices in zip(
                self._data.shape, self._origin.least_shape, (queries, targets), strict=True
            )
        )
        paired = ~(np.ma.getmaskarray(values) | np.ma.getmaskarray(queries) | np.ma.getmaskarray(targets))
        values, queries, targets = (np.ma.getdata(array)[paired] for array in (values, queries, targets))
        if mirrors:
            values, queries, targets = np.tile(values, 2), np.append(targets, queries), np.append(queries, targets)
        # SciPy's own conversions would add up the sites that a pattern has in one target.
        order = np.argsort(queries, kind="stable")
        starts = np.concatenate([[0], np.bincount(queries, minlength=height).cumsum()])
        return csr_array((values[order], targets[order], starts), shape=(height, width))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._data.arrow_stream()

    def __repr__(self) -> str:
        rows = self._preview()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)) for row in rows]
        return "\n".join([*lines, f"[{self._size()}]"])

    def _repr_html_(self) -> str:
        header, *rows = self._preview()

        def line(tag: str, cells: list[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(line("td", row) for row in rows)
        return f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table><p>{self._size()}</p>"

    def _size(self) -> str:
        return f"{len(self):,} row{'' if len(self) == 1 else 's'}"

    def _read(self, place: int, first: int, last: int) -> NDArray[Any]:
        numbers: Any = self._data.numbers(place)
        array: NDArray[Any]
        if numbers is None:
            array = np.array(self._data.texts(place, first, last), object)
        else:
            # The engine's integers arrive as long long, which NumPy tells apart from its own int64.
            array = numbers[first:last].view(numbers.dtype.name)
        array.flags.writeable = False
        missing = [row - first for row in self._data.missing(place) if first <= row < last]
        if not missing:
            return array
        mask = np.zeros(len(array), bool)
        mask[missing] = True
        return np.ma.MaskedArray(array, mask)

    def _preview(self) -> list[list[str]]:
        """The header, and the first and the last rows."""

        def rows(first: int, last: int) -> list[list[str]]:
            columns = (self._read(place, first, last).tolist() for place in range(self._data.shown))
            return [list(map(_cell, row)) for row in zip(*columns, strict=True)]

        if len(self) <= 2 * _ROWS_AT_EACH_END:
            return [self.columns, *rows(0, len(self))]
        gap = ["..."] * self._data.shown
        return [self.columns, *rows(0, _ROWS_AT_EACH_END), gap, *rows(len(self) - _ROWS_AT_EACH_END, len(self))]


def _cell(value: object) -> str:
    text = "*" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
    text = text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 3] + "..."
    return text if text.isprintable() else repr(text)[1:-1]
