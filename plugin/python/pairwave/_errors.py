"""The errors that users catch. The extension module raises them too."""


class _Error(Exception):
    keywords: tuple[str, ...] = ()
    """Those that the message names."""


class UsageError(_Error, ValueError):
    """The keywords contradict each other, or the kind of input."""

    __module__ = "pairwave"


class InputError(_Error, ValueError):
    """A sequence or a file cannot be read, understood or written."""

    __module__ = "pairwave"


class DeviceError(_Error, RuntimeError):
    """A GPU is missing, or has failed. The same call may succeed on another device."""

    __module__ = "pairwave"
