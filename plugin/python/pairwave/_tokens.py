"""Sequences of any hashable values. The engine compares words, so each distinct value gets a word of its own."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from _pairwave import Collection
from numpy.typing import NDArray

from ._errors import InputError


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


class Vocabulary:
    """The words of one call. A value's word is its str(), with a prime if an unequal value has that already."""

    def __init__(self) -> None:
        self._words: dict[Hashable, bytes] = {}
        self._uses: dict[bytes, int] = {}

    def word_for(self, value: Hashable) -> bytes:
        word = self._words.get(value)
        if word is None:
            word = plain = value if isinstance(value, bytes) else encoded(str(value))
            while word in self._uses:
                self._uses[plain] += 1
                word = b"%b'%d" % (plain, self._uses[plain])
            self._words[value], self._uses[word] = word, 1
        return word


class Tokens:
    """The distinct values of some sequences, and for each token the place of its value among them."""

    def __init__(self, role: str, sequences: Sequence[Any], names: tuple[bytes, ...]) -> None:
        for index, sequence in enumerate(sequences):
            refuse_masked(f"{role}: item {index}", sequence)
        arrays = [sequence for sequence in sequences if _is_integer_array(sequence)]
        # NumPy would turn a mix of signed and unsigned integers into floats.
        if len(arrays) == len(sequences) and len({array.dtype.kind for array in arrays}) == 1:
            values, numbers = np.unique(np.concatenate(arrays), return_inverse=True)
            self._values: list[Hashable] = values.tolist()
            lengths = [len(array) for array in arrays]
        else:
            self._values, numbers, lengths = _number(role, sequences)
        self._numbers = numbers.astype(np.uint32).tobytes()
        self._ends = np.array(list(accumulate(lengths)), np.uint64).tobytes()
        self._names = names

    def words(self, vocabulary: Vocabulary) -> tuple[bytes, ...]:
        return tuple(map(vocabulary.word_for, self._values))

    def collection(self, words: tuple[bytes, ...]) -> Collection:
        return Collection.of_tokens(words, self._numbers, self._ends, self._names)


def has_nulls(values: Any) -> bool:
    """Whether it is a column of Polars or Arrow that has missing values."""
    count = getattr(values, "null_count", 0)
    return bool(count() if callable(count) else count)


def refuse_masked(what: str, values: Any) -> None:
    """What lies under a mask is no value. pandas, Polars and Arrow keep their masks in other ways than NumPy."""
    if np.ma.is_masked(values) or has_nulls(values) or getattr(values, "hasnans", False):
        raise InputError(f"{what} has masked or missing values; drop or fill them first")


def _is_integer_array(sequence: object) -> bool:
    return isinstance(sequence, np.ndarray) and sequence.ndim == 1 and sequence.dtype.kind in "iu"


def _number(role: str, sequences: Iterable[Any]) -> tuple[list[Hashable], NDArray[np.intp], list[int]]:
    places: dict[Hashable, int] = {}
    numbers: list[int] = []
    lengths: list[int] = []
    for index, sequence in enumerate(sequences):
        before = len(numbers)
        try:
            numbers += [places.setdefault(value, len(places)) for value in _values_in(sequence)]
        except TypeError as error:
            raise InputError(f"{role}: item {index} is not a sequence of hashable values: {error}") from None
        lengths.append(len(numbers) - before)
    return list(places), np.array(numbers, np.intp), lengths


def _values_in(sequence: Any) -> Any:
    """A string holds words between blanks, as in the command's files."""
    if isinstance(sequence, str | bytes):
        words = (encoded(sequence) if isinstance(sequence, str) else sequence).split()
        return [word.decode("utf-8", "surrogateescape") for word in words]
    return as_list(sequence)


def as_list(values: Any) -> Any:
    """The arrays of NumPy, pandas, Polars and Arrow give plain Python values, and fastest, through these methods."""
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(values, method):
            return getattr(values, method)()
    return values
