"""Turns keywords into the options that the engine parses."""

import difflib
import inspect
import math
import os
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

import _pairwave
import numpy as np

from ._declared import HELP, TAKEN_BY
from ._errors import UsageError
from ._tokens import as_list

_KINDS = {keyword: kind for keyword, kind, *_ in _pairwave.keywords()}
_OWN_HELP = {
    "stream": "give the rows in many tables, as they are found",
    "progress": "True shows a line on standard error; a function gets the pairs compared and the share done, or None",
}
Function = TypeVar("Function", bound=Callable[..., Any])


def spelled(function: str, keywords: Mapping[str, object]) -> dict[str, bytes]:
    """The values as a command line spells them. None, and False for a switch, stand for the default."""
    options = {}
    for keyword, value in keywords.items():
        if keyword not in HELP:
            close = difflib.get_close_matches(keyword, TAKEN_BY[function], n=1)
            advice = f"did you mean {close[0]}?" if close else f"help(pairwave.{function}) lists them"
            raise UsageError(f"{function} has no keyword {keyword!r}; {advice}")
        if value is None:
            continue
        if keyword not in TAKEN_BY[function] and value is not False:
            others = ", ".join(other for other, taken in TAKEN_BY.items() if keyword in taken)
            raise _refusal(keyword, f"is not for {function}, only for {others}")
        if getattr(value, "ndim", 0) == 1 and keyword != "matrix":
            value = as_list(value)
        is_truth = isinstance(value, bool | np.bool_)
        if is_truth != (_KINDS[keyword] == "none"):
            raise _refusal(keyword, f"takes {'a value' if is_truth else 'True or False'}, not {value!r}")
        if _KINDS[keyword] == "ratio" and isinstance(value, float | np.floating | Fraction) and 0 < value < 1:
            value = _lowest_ratio_like(value)
        if keyword == "matrix" and hasattr(value, "alphabet"):
            value = _text_of_matrix(value)
        if keyword == "alphabet":
            value = str(value).lower()
        if value or not is_truth:
            options[keyword] = _spell(value)
    return options


def _lowest_ratio_like(value: Any) -> object:
    """Bounds are exact, and the float 30/31 is a little above that ratio. It must still let the ratio pass."""
    if isinstance(value, float) and value == round(value, 6):
        return value
    lowest = Fraction(*value.as_integer_ratio())
    if not isinstance(value, Fraction):
        lowest = (lowest + Fraction(*np.nextafter(value, type(value)(0)).as_integer_ratio())) / 2
    return f"0.{math.floor(lowest * 10**15):015}"


def _text_of_matrix(matrix: Any) -> str:
    """One of Biopython's, as a file would hold it."""
    if np.ndim(matrix) != 2:
        raise UsageError("matrix needs a score for each pair of letters")
    rows = (
        f"{letter} {' '.join(map(repr, row))}"
        for letter, row in zip(matrix.alphabet, np.asarray(matrix).tolist(), strict=True)
    )
    return "\n".join([" ".join(matrix.alphabet), *rows])


def _spell(value: object) -> bytes:
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsencode(value)
    if isinstance(value, slice) and value.step is None:
        return b":".join(b"" if end is None else _spell(end) for end in (value.start, value.stop))
    if isinstance(value, list | tuple):
        return b",".join(map(_spell, value))
    return os.fsencode(str(value))


def _refusal(keyword: str, complaint: str) -> UsageError:
    error = UsageError(f"{keyword} {complaint}")
    error.keywords = (keyword,)
    return error


def documented(function: Function) -> Function:
    """Adds the function's keywords to its signature and its docstring, for help() and for notebooks."""
    keywords = TAKEN_BY[function.__name__]
    signature = inspect.signature(function)
    parameters = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
    parameters += [inspect.Parameter(keyword, inspect.Parameter.KEYWORD_ONLY, default=None) for keyword in keywords]
    setattr(function, "__signature__", signature.replace(parameters=parameters))  # noqa: B010
    helps = {**_OWN_HELP, **HELP}
    lines = [f"    {p.name}: {helps[p.name]}" for p in parameters if p.name in helps]
    function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Keywords:", *lines])
    return function
