"""Waits for the engine's calls, and passes on their errors, warnings and progress."""

import sys
import time
import warnings
from collections.abc import Callable, Generator
from typing import Any, TypeAlias

from _pairwave import Call

Progress: TypeAlias = bool | Callable[[int, float | None], object]


def warn(message: str) -> None:
    """Blames the first line outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


class ProgressLine:
    """One line on standard error. A call that ends within a second shows none."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 1
        self._shown = False

    def __call__(self, pairs: int, share: float | None) -> None:
        if time.monotonic() >= self._due:
            self._due, self._shown = time.monotonic() + 0.25, True
            done = "" if share is None else f"{share:4.0%}, "
            print(f"\rpairwave: {done}{pairs:,} pairs", end="", file=sys.stderr, flush=True)

    def close(self, pairs: int, share: float | None) -> None:
        if self._shown:
            self._due = 0
            self(pairs, share)
            print(file=sys.stderr)


def products_of(call: Call, progress: Progress = False) -> Generator[Any, None, None]:
    """What the call makes. Each wait is short, so Python gets to raise KeyboardInterrupt in between."""
    show = ProgressLine() if progress is True else progress
    try:
        while True:
            ended = call.wait()
            for message in call.take_warnings():
                warn(message)
            if show:
                show(*call.progress())
            product = call.take()
            if product is not None:
                yield product
            elif ended:
                break
        if isinstance(show, ProgressLine):
            show.close(call.progress()[0], 1.0)
    finally:
        call.close()
