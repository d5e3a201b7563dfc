"""The errors that users catch."""

from collections.abc import Iterator
from contextlib import contextmanager

import _pairwave

from ._messages import with_keywords


class UsageError(ValueError):
    """The keywords contradict each other, or the kind of input."""

    __module__ = "pairwave"


class InputError(ValueError):
    """A sequence or a file cannot be read, understood or written."""

    __module__ = "pairwave"


class DeviceError(RuntimeError):
    """A GPU is missing, or has failed. The same call may succeed on another device."""

    __module__ = "pairwave"


_PUBLIC = {_pairwave.UsageError: UsageError, _pairwave.InputError: InputError, _pairwave.DeviceError: DeviceError}
ENGINE_ERRORS = tuple(_PUBLIC)


def reworded(error: Exception) -> Exception:
    """The public form of one of the engine's errors."""
    return _PUBLIC[type(error)](with_keywords(str(error)))


@contextmanager
def rewording() -> Iterator[None]:
    try:
        yield
    except ENGINE_ERRORS as error:
        raise reworded(error) from None
