"""The kinds of collection that the functions take."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from _pairwave import Collection, Task

from ._calls import products_of
from ._declared import SequencesKeywords
from ._errors import InputError, UsageError
from ._frames import collect_column, collect_frame, fields_named_in, is_frame, lacks_values
from ._keywords import spelled
from ._tokens import Tokens, Vocabulary, as_list, encoded, refuse_masked

if TYPE_CHECKING:
    from typing_extensions import Unpack

Given: TypeAlias = "Sequences | os.PathLike[str] | Mapping[Any, Any] | Iterable[Any]"


class Sequences:
    """Sequences that serve many calls, most usefully as the targets.

    The first call that needs them encodes them, indexes them and copies them to a GPU. Later calls use that work, for
    as long as this object lives. A file or a data frame is read at once, with the keywords `lines`, `sequence_column`
    and `name_column`. An `alphabet` becomes the default of the calls.
    """

    def __init__(self, sequences: Given, **keywords: Unpack[SequencesKeywords]) -> None:
        options = spelled("Sequences", keywords)
        self._alphabet: bytes | None = options.get("alphabet")
        self._tokens: Tokens | None = None
        self._words: tuple[bytes, ...] = ()
        self._path: bytes | None = None
        if isinstance(sequences, Sequences):
            raise UsageError("these sequences are held already")
        if isinstance(sequences, os.PathLike):
            self._path = os.fsencode(sequences)
        task = Task("all", options, [(self._path or b"", None)])
        loading = task.start_loading() if self._path else None
        if loading:
            [collection] = products_of(loading)
        elif is_frame(sequences):
            collection = collect_frame("sequences", sequences, options, None)
        elif self._alphabet == b"tokens":
            self._tokens = _tokens("sequences", sequences)
            self._words = self._tokens.words(Vocabulary())
            collection = self._tokens.collection(self._words)
        else:
            collection = _strings("sequences", sequences)
        self._collection: Collection = collection.kept()
        self._index: Any = index_of(sequences)
        self._rows = rows_in(sequences)

    def __len__(self) -> int:
        return len(self._collection)

    def __repr__(self) -> str:
        encodings, indexes = self._collection.count_work()
        return f"<pairwave.Sequences: {len(self):,} sequences, encodings made: {encodings}, indexes built: {indexes}>"

    def __reduce__(self) -> Any:
        raise TypeError("Sequences cannot be pickled; send the sequences themselves, and hold them in each process")

    def _for_call(self, alphabet: bytes | None, vocabulary: Vocabulary) -> Collection:
        if self._tokens is None:
            return self._collection
        if alphabet != b"tokens":
            raise UsageError("these Sequences hold tokens, so the alphabet must be 'tokens'")
        words = self._tokens.words(vocabulary)
        return self._collection if words == self._words else self._tokens.collection(words)


def index_of(given: Any) -> Any:
    """The labels that pandas has for its rows, or None."""
    return given._index if isinstance(given, Sequences) else given.index if hasattr(given, "iloc") else None


def rows_in(given: Any) -> int:
    """Those of a frame or of its column, with or without a sequence. Zero for any other input."""
    return given._rows if isinstance(given, Sequences) else len(given) if is_frame(given) or lacks_values(given) else 0


def task_of(command: str, inputs: Mapping[str, Given], options: dict[str, bytes]) -> Task:
    """`inputs` has each collection under the name that messages give it."""
    for held in inputs.values():
        if isinstance(held, Sequences) and held._alphabet:
            options.setdefault("alphabet", held._alphabet)
    alphabet = options.get("alphabet")
    vocabulary = Vocabulary()
    collections: list[tuple[bytes, Collection | None]] = []
    # The targets choose their words first, so that held ones always get the same.
    for role, given in reversed(list(inputs.items())):
        if isinstance(given, os.PathLike):
            collections.append((os.fsencode(given), None))
        elif isinstance(given, Sequences):
            collections.append((given._path or role.encode(), given._for_call(alphabet, vocabulary)))
        elif is_frame(given):
            collections.append((role.encode(), collect_frame(role, given, options, fields_named_in(options))))
        elif alphabet == b"tokens":
            tokens = _tokens(role, given)
            collections.append((role.encode(), tokens.collection(tokens.words(vocabulary))))
        else:
            collections.append((role.encode(), _strings(role, given)))
    return Task(command, options, collections[::-1])


def _items(role: str, given: Any) -> tuple[tuple[Any, ...], tuple[bytes, ...]]:
    """The sequences, and their names if they have any."""
    if isinstance(given, str | bytes | bytearray) or _is_sequence_object(given):
        raise UsageError(f"{role} is one string; put a sequence in a list, and a file's name in a pathlib.Path")
    if isinstance(given, Mapping):
        return tuple(given.values()), tuple(map(_name, given))
    if hasattr(given, "readline"):
        raise UsageError(f"{role} is an open file; give its name in a pathlib.Path")
    if getattr(given, "ndim", 1) > 1:
        refuse_masked(role, given)
    items = as_list(given)
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise UsageError(f"{role} must be a collection of sequences or a pathlib.Path, not {type(items).__name__}")
    return tuple(items), ()


def _tokens(role: str, given: Any) -> Tokens:
    return Tokens(role, *_items(role, given))


def _strings(role: str, given: Any) -> Collection:
    if lacks_values(given):
        return collect_column(role, given)
    items, names = _items(role, given)
    collection = Collection.of_strings(items, names, ())
    if collection is None:
        headers: tuple[bytes, ...] = ()
        if not names and all(hasattr(item, "id") and hasattr(item, "seq") for item in items):
            names, headers = tuple(_name(item.id) for item in items), tuple(map(_header, items))
        elif not names and all("id" in getattr(item, "metadata", ()) for item in items):
            names = tuple(_name(item.metadata["id"]) for item in items)
        letters = tuple(_letters(role, index, item) for index, item in enumerate(items))
        collection = Collection.of_strings(letters, names, headers)
    assert collection is not None
    return collection


def _is_sequence_object(item: object) -> bool:
    """Whether it is Biopython's Seq or SeqRecord, or one of scikit-bio's sequences."""
    return hasattr(item, "reverse_complement") or hasattr(item, "positional_metadata")


def _letters(role: str, index: int, item: Any) -> bytes:
    item = getattr(item, "seq", item)
    if isinstance(item, str):
        return encoded(item)
    if isinstance(item, bytes | bytearray):
        return bytes(item)
    if _is_sequence_object(item):
        try:
            return encoded(str(item))
        except ValueError as error:
            raise InputError(f"{role}: item {index} has no letters to read: {error}") from None
    if isinstance(item, os.PathLike):
        raise UsageError(f"{role}: item {index} is a path; give a file by itself, not in a list")
    if isinstance(item, Iterable):
        raise InputError(f"{role}: item {index} is not a string; for lists and arrays, give alphabet='tokens'")
    raise InputError(f"{role}: item {index} is {item!r}, not a sequence; drop or fill missing values first")


def _name(name: object) -> bytes:
    return name if isinstance(name, bytes) else str(name).encode("utf-8", "backslashreplace")


def _header(record: Any) -> bytes:
    """Biopython's parsers put the whole header in the description. A record made by hand may have anything there."""
    description = getattr(record, "description", "")
    return _name(description if description.startswith(str(record.id)) else record.id)
