"""Reads and writes sequence names, which pairwave passes on as bytes in any encoding."""

import re
from pathlib import Path
from typing import Literal, TextIO


def open_text(path: Path, mode: Literal["r", "w"] = "r") -> TextIO:
    return path.open(mode, encoding="utf-8", errors="surrogateescape", newline="\n")


def write_text(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="surrogateescape")


def write_table(path: Path, rows: list[list[str]]) -> None:
    write_text(path, "".join("\t".join(row) + "\n" for row in rows))


def unquoted(field: str) -> str:
    """In TSV, pairwave quotes only a field that starts with a quote."""
    return field[1:-1].replace('""', '"') if field.startswith('"') else field


def printable(name: str) -> str:
    """Spells out bytes that are not UTF-8, as in caf\\xe9, because MultiQC crashes on them."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def phylip_name(name: str) -> str:
    """As in pairwave's own PHYLIP. Tree builders copy names into Newick without quotes."""
    return re.sub(r"[][(),:;']", "_", name)
