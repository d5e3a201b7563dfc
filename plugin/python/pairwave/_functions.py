"""A function for each command, and one for matrices."""

from __future__ import annotations

import weakref
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, overload

from numpy.typing import NDArray

from ._calls import Progress, products_of
from ._declared import AllKeywords, ClusterKeywords, CrossKeywords, MatrixKeywords, PairsKeywords, SearchKeywords
from ._errors import InputError, UsageError
from ._keywords import documented, spelled
from ._rerun import Rerun
from ._sequences import Given, index_of, rows_in, task_of
from ._table import Origin, Table

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _tables(
    command: str, inputs: Mapping[str, Given], stream: bool, progress: Progress, keywords: Mapping[str, object]
) -> Table | Iterator[Table]:
    task = task_of(command, inputs, spelled(command, keywords))
    call = task.start_table(bool(stream))
    is_triangle = command == "all" and keywords.get("top") is None
    given = list(inputs.values())
    has_row_for_each = command == "pairs" or (command == "cluster" and len(given) == 1)
    origin = Origin(
        is_triangle,
        (rows_in(given[0]), rows_in(given[-1])),
        index_of(given[0]) if has_row_for_each else None,
        None if stream else Rerun(task, given),
    )
    tables = (Table(data, origin) for data in products_of(call, progress))
    if stream:
        # This also runs at exit, so that a stream's threads have ended before the process takes its libraries apart.
        weakref.finalize(tables, call.close)
        return tables
    [table] = tables
    return table


def _samples(role: str, *samples: Given) -> dict[str, Given]:
    """A single one goes by its role, and several by their numbers."""
    return {role if len(samples) == 1 else f"sample_{number}": sample for number, sample in enumerate(samples, 1)}


def _one_or_two(queries: Given, targets: Given | None) -> dict[str, Given]:
    return {"sequences": queries} if targets is None else {"queries": queries, "targets": targets}


@overload
def pairs(
    queries: Given,
    targets: Given | None = None,
    *,
    stream: Literal[False] = False,
    progress: Progress = False,
    **keywords: Unpack[PairsKeywords],
) -> Table: ...
@overload
def pairs(
    queries: Given,
    targets: Given | None = None,
    *,
    stream: Literal[True],
    progress: Progress = False,
    **keywords: Unpack[PairsKeywords],
) -> Iterator[Table]: ...
@documented
def pairs(
    queries: Given,
    targets: Given | None = None,
    *,
    stream: bool = False,
    progress: Progress = False,
    **keywords: Unpack[PairsKeywords],
) -> Table | Iterator[Table]:
    """Compares query i with target i. Without targets, it compares the first sequence with the second, and so on."""
    return _tables("pairs", _one_or_two(queries, targets), stream, progress, keywords)


@overload
def cross(
    queries: Given,
    targets: Given,
    *,
    stream: Literal[False] = False,
    progress: Progress = False,
    **keywords: Unpack[CrossKeywords],
) -> Table: ...
@overload
def cross(
    queries: Given,
    targets: Given,
    *,
    stream: Literal[True],
    progress: Progress = False,
    **keywords: Unpack[CrossKeywords],
) -> Iterator[Table]: ...
@documented
def cross(
    queries: Given,
    targets: Given,
    *,
    stream: bool = False,
    progress: Progress = False,
    **keywords: Unpack[CrossKeywords],
) -> Table | Iterator[Table]:
    """Compares each query with each target. Thresholds and `top` choose the pairs that get a row."""
    return _tables("cross", {"queries": queries, "targets": targets}, stream, progress, keywords)


@overload
def all(
    sequences: Given, *, stream: Literal[False] = False, progress: Progress = False, **keywords: Unpack[AllKeywords]
) -> Table: ...
@overload
def all(
    sequences: Given, *, stream: Literal[True], progress: Progress = False, **keywords: Unpack[AllKeywords]
) -> Iterator[Table]: ...
@documented
def all(
    sequences: Given, *, stream: bool = False, progress: Progress = False, **keywords: Unpack[AllKeywords]
) -> Table | Iterator[Table]:
    """Compares each sequence with each later one or, with `top`, with each other one."""
    return _tables("all", {"sequences": sequences}, stream, progress, keywords)


@overload
def search(
    patterns: Given,
    targets: Given,
    *more_samples: Given,
    stream: Literal[False] = False,
    progress: Progress = False,
    **keywords: Unpack[SearchKeywords],
) -> Table: ...
@overload
def search(
    patterns: Given,
    targets: Given,
    *more_samples: Given,
    stream: Literal[True],
    progress: Progress = False,
    **keywords: Unpack[SearchKeywords],
) -> Iterator[Table]: ...
@documented
def search(
    patterns: Given,
    targets: Given,
    *more_samples: Given,
    stream: bool = False,
    progress: Progress = False,
    **keywords: Unpack[SearchKeywords],
) -> Table | Iterator[Table]:
    """Finds every site of each pattern in the targets, within `max_distance`, or with mode="local" every hit."""
    inputs = {"patterns": patterns, **_samples("targets", targets, *more_samples)}
    return _tables("search", inputs, stream, progress, keywords)


@overload
def cluster(
    sequences: Given,
    *more_samples: Given,
    stream: Literal[False] = False,
    progress: Progress = False,
    **keywords: Unpack[ClusterKeywords],
) -> Table: ...
@overload
def cluster(
    sequences: Given,
    *more_samples: Given,
    stream: Literal[True],
    progress: Progress = False,
    **keywords: Unpack[ClusterKeywords],
) -> Iterator[Table]: ...
@documented
def cluster(
    sequences: Given,
    *more_samples: Given,
    stream: bool = False,
    progress: Progress = False,
    **keywords: Unpack[ClusterKeywords],
) -> Table | Iterator[Table]:
    """Gives each sequence a row with its cluster, whose representative is the target. It needs a threshold."""
    return _tables("cluster", _samples("sequences", sequences, *more_samples), stream, progress, keywords)


@documented
def matrix(
    queries: Given,
    targets: Given | None = None,
    *,
    condensed: bool = False,
    progress: Progress = False,
    **keywords: Unpack[MatrixKeywords],
) -> NDArray[Any]:
    """Gives the `value` of every pair, with a row for each query and a column for each target.

    Without targets, the matrix is square. `condensed=True` then keeps only the cells above the diagonal, in the order
    that SciPy's `linkage` takes. Unless `value` is given, they are distances: 1 - similarity, or 1 - identity.
    Whole numbers are int32, and others float64. So is a matrix with a NaN, for a pair that is not comparable.
    """
    if condensed and targets is not None:
        raise UsageError("condensed is for one set of sequences; leave out the targets")
    task = task_of("all" if targets is None else "cross", _one_or_two(queries, targets), spelled("matrix", keywords))
    call = task.start_matrix(bool(condensed))
    arrays: list[NDArray[Any]] = list(products_of(call, progress))
    height, width = rows_in(queries), rows_in(queries if targets is None else targets)
    least_shape = (height * (height - 1) // 2,) if condensed else (height, width)
    if any(size < least for size, least in zip(arrays[0].shape, least_shape, strict=True)):
        raise InputError("a matrix has no place for a skipped row, so the later ones would shift; drop such rows first")
    return arrays[0]
