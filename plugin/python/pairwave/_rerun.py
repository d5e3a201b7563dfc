"""A finished call, which can be made again for a file."""

import os
from collections.abc import Iterable

from _pairwave import Task

from ._calls import products_of
from ._errors import InputError


class Rerun:
    """The command's formats need more than a table's columns, such as qualities or whole sequences."""

    def __init__(self, task: Task, inputs: Iterable[object]) -> None:
        self._task = task
        self._files = {os.fspath(given): _state_of(given) for given in inputs if isinstance(given, os.PathLike)}

    def write(self, path: str | os.PathLike[str], format: str | None) -> None:
        for file, state in self._files.items():
            if state is None or _state_of(file) != state:
                raise InputError(f"{file}: writing needs this input again, but it has changed, or is no plain file")
        list(products_of(self._task.start_file(os.fsencode(path), format)))


def _state_of(path: str | os.PathLike[str]) -> tuple[int, int, int] | None:
    if not os.path.isfile(path):
        return None
    status = os.stat(path)
    return status.st_ino, status.st_size, status.st_mtime_ns
