"""Exact comparison of many sequence pairs, on a GPU or on CPU vector units.

>>> import pairwave as pw
>>> pw.align("GATTACA", "GCATGCT", mode="edit").distance
4

`pairs`, `cross`, `all`, `search` and `cluster` give a `Table` with the rows of the commands of those names, and take
the commands' options as keywords. `matrix` gives an array, and `align` one row.
"""

from _pairwave import version as _version

from ._alignment import Alignment, align
from ._errors import DeviceError, InputError, UsageError
from ._functions import all as all
from ._functions import cluster, cross, matrix, pairs, search
from ._sequences import Sequences
from ._table import Table

__version__: str = _version

# `all` is left out, so that `from pairwave import *` does not hide Python's own.
__all__ = [
    "Alignment",
    "DeviceError",
    "InputError",
    "Sequences",
    "Table",
    "UsageError",
    "align",
    "cluster",
    "cross",
    "matrix",
    "pairs",
    "search",
]
