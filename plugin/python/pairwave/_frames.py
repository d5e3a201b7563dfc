"""Data frames of pandas, Polars and Arrow, as inputs."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from _pairwave import Collection

from ._calls import warn
from ._errors import InputError, UsageError
from ._tokens import encoded, has_nulls

_USUAL_FIELDS = {"size", "duplicate_count", "sample"}


def is_frame(given: object) -> bool:
    return hasattr(given, "collect_schema") or hasattr(given, "columns")


def lacks_values(given: Any) -> bool:
    """Whether it is a frame's column that has missing values."""
    if hasattr(given, "isna"):
        return given.ndim == 1 and bool(given.isna().any())
    return has_nulls(given)


def fields_named_in(options: Mapping[str, bytes]) -> set[str] | None:
    """In lower case, or None for all."""
    words = b",".join(options.get(keyword, b"") for keyword in ("columns", "group_by", "size_field", "sample_field"))
    names = {word.strip() for word in words.decode(errors="replace").lower().split(",")}
    names |= {name.partition(".")[2] for name in names}
    return None if "*" in names else names | _USUAL_FIELDS


def collect_frame(role: str, frame: Any, options: Mapping[str, bytes], wanted: set[str] | None) -> Collection:
    """Only the wanted fields are turned into text."""
    if not hasattr(frame, "__len__"):
        raise UsageError(f"{role} is a lazy frame; collect it first")
    titles = [str(title).strip() for title in getattr(frame, "column_names", frame.columns)]

    def column(place: int) -> list[Any]:
        if hasattr(frame, "iloc"):
            return _values(frame.iloc[:, place])
        return _values(frame.column(place) if hasattr(frame, "column_names") else frame.to_series(place))

    def named(keyword: str) -> list[Any]:
        name = options[keyword].decode(errors="replace")
        places = [place for place, title in enumerate(titles) if title.lower() == name.lower()]
        if len(places) != 1:
            count = "more than one" if places else "no"
            raise InputError(f"{role}: the table has {count} column {name!r}; it has {', '.join(map(repr, titles))}")
        return column(places[0])

    if "sequence_column" not in options:
        raise UsageError(f"{role} is a whole table; name its column of sequences with sequence_column=")
    fields = [column(place) if wanted is None or title.lower() in wanted else [] for place, title in enumerate(titles)]
    return _collect(
        role, named("sequence_column"), named("name_column") if "name_column" in options else [], titles, fields
    )


def collect_column(role: str, column: Any) -> Collection:
    return _collect(role, _values(column), [], [], [])


def _collect(
    role: str, sequences: list[Any], names: list[Any], titles: list[str], fields: list[list[Any]]
) -> Collection:
    for place, sequence in enumerate(sequences):
        if not isinstance(sequence, str | bytes | None):
            raise InputError(f"{role}: row {place} holds {sequence!r}, not a sequence")
    places = [place for place, sequence in enumerate(sequences) if sequence]
    if skipped := len(sequences) - len(places):
        first = next(place for place, sequence in enumerate(sequences) if not sequence)
        rows = "1 row has no sequence, and is" if skipped == 1 else f"{skipped} rows have no sequence, and are"
        warn(f"{role}: {rows} skipped; the first is row {first}")

    def texts(values: list[Any]) -> tuple[bytes, ...]:
        return tuple(_text(values[place]) for place in places) if values else ()

    return Collection.of_rows(
        texts(sequences),
        texts(names),
        np.array(places, np.uint64).tobytes(),
        tuple(map(encoded, titles)),
        tuple(map(texts, fields)),
    )


def _values(column: Any) -> list[Any]:
    """With None for each that is missing."""
    if hasattr(column, "isna"):
        return [None if lacks else value for value, lacks in zip(column.tolist(), column.isna().tolist(), strict=True)]
    values = column.to_pylist() if hasattr(column, "to_pylist") else column.to_list()
    return [None if isinstance(value, float) and math.isnan(value) else value for value in values]


def _text(value: object) -> bytes:
    # pandas turns a column of integers into floats as soon as one is missing.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return b"" if value is None else value if isinstance(value, bytes) else encoded(str(value))
