"""Reads and writes sequence names, which pairwave passes on as bytes in any encoding."""

from pathlib import Path
from typing import TextIO


def open_text(path: Path) -> TextIO:
    return path.open(encoding="utf-8", errors="surrogateescape", newline="\n")


def write_text(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="surrogateescape")


def printable(name: str) -> str:
    """Spells out bytes that are not UTF-8, as in caf\\xe9, because MultiQC crashes on them."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")
