"""Rewrites the engine's messages, which name the command's flags, so that they name keywords."""

import re

import _pairwave

_VALUES = {name: value for name, value, _, _ in _pairwave.keywords()}
# What the command says of its formats and its files.
_PHRASES = {
    "-f matrix and -f phylip, not for tsv": "matrix",
    "is for -f tsv and -f csv, not for matrix": "is for tables, not for matrix",
    "use -f tsv": "use cross or all",
    "write tsv or paf, and choose": "choose",
    "the command cluster": "cluster",
    "with the same file twice": "with the same sequences twice",
    "with the file twice": "with the same sequences twice",
    "the two files may": "the two inputs may",
}
_QUOTED = r"(?<!\w)'.*?'(?!\w)"
_FLAG = r"(?<![\w-])(?:--(?P<name>[a-z][a-z-]*)|-m)(?![\w-])(?P<rest> (?P<word>\d[\d.,]*(?<![.,])|[a-z]+:N|[\w-]+))?"
_PIECE = re.compile("|".join([_QUOTED, *map(re.escape, _PHRASES), _FLAG]))


def with_keywords(message: str) -> str:
    """Turns "--max-distance 1 needs -m edit" into "max_distance=1 needs mode='edit'". Quoted text stays as it is."""
    return _PIECE.sub(_rewrite, message)


def _rewrite(piece: re.Match[str]) -> str:
    if piece[0] in _PHRASES or piece[0].startswith("'"):
        return _PHRASES.get(piece[0], piece[0])
    name, word = piece["name"] or "mode", piece["word"] or ""
    if name not in _VALUES:
        return piece[0]
    keyword = name.replace("-", "_")
    if word[:1].isdigit():
        return f"{keyword}=({word})" if "," in word else f"{keyword}={word}"
    if word and word in [*_VALUES[name].split("|"), "gpu:N", "text"]:
        return f"{keyword}={word!r}"
    if word == _VALUES[name] != "":
        return f"{keyword}=..."
    return keyword + (piece["rest"] or "")
