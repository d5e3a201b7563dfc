"""Reads a sample sheet in any of the forms that pairwave takes for its own tables."""

import csv
import json
import re
from collections.abc import Collection, Sequence

SEPARATORS = "\t,;"
SAMPLE_NAME = r"[A-Za-z0-9][A-Za-z0-9._-]*"
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class SheetError(Exception):
    pass


def headings(fields: list[str]) -> list[str]:
    return [field.strip().removeprefix("#").strip().lower() for field in fields]


def split(line: str, separator: str) -> list[str]:
    """Splits a line on its own, so that a quote in a title or a comment cannot swallow the next."""
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def is_comment(line: str, separator: str, header: list[str]) -> bool:
    """No sample's name starts with #, but another column's value may."""
    return line.lstrip('" ').startswith("#") and (header[0] == "sample" or len(split(line, separator)) < len(header))


def find_header(lines: list[str], columns: Sequence[str]) -> tuple[int, str, list[str]]:
    """Returns the index, the separator and the headings of the first line that names the most of the columns."""
    readings = [
        (index, separator, headings(split(line, separator)))
        for index, line in enumerate(lines)
        for separator in SEPARATORS
    ]
    # A comment may repeat the columns' names, so a plain line comes first among equals.
    readings.sort(key=lambda reading: lines[reading[0]].startswith("#"))
    index, separator, header = max(readings, key=lambda reading: len(set(columns) & set(reading[2])))
    missing = [column for column in columns if column not in header]
    if len(missing) == len(columns):
        raise SheetError(f"no line is a header with {', '.join(columns)}, separated by tabs, commas or semicolons")
    if missing:
        raise SheetError(f"line {index + 1}: the header has no column '{missing[0]}', only {', '.join(header)}")
    if repeated := [column for column in columns if header.count(column) > 1]:
        raise SheetError(f"line {index + 1}: the header has the column '{repeated[0]}' twice")
    return index, separator, header


def cells_of(fields: list[str], header: list[str], columns: Sequence[str]) -> list[str]:
    if any(fields[len(header) :]):
        raise SheetError(f"the row has more fields than the header's {len(header)}; quote a field with a separator")
    row = dict(zip(header, fields, strict=False))
    for column in columns:
        if not row.get(column):
            hint = "; separate the fields as in the header" if len(fields) == 1 else ""
            raise SheetError(f"there is nothing in the column '{column}'{hint}")
    if not re.fullmatch(SAMPLE_NAME, row["sample"]):
        raise SheetError(f"name the sample {row['sample']!r} with letters, digits and, after the first, . _ - only")
    return [row[column] for column in columns]


def refuse_mates(samples: Collection[str]) -> None:
    """pairwave cluster refuses these too, but it would blame the files, which carry the samples' names as links."""
    for sample in samples:
        for mark in re.finditer(r"R1(?!\d)", sample):
            if (mate := f"{sample[: mark.start()]}R2{sample[mark.end() :]}") in samples:
                raise SheetError(
                    f"'{sample}' and '{mate}' look like the R1 and R2 reads of one sample;"
                    " merge the mates first, or rename the samples in the sheet if they are two"
                )


def read_samples(sheet: bytes, file_columns: Sequence[str]) -> dict[str, list[str]]:
    """Maps each sample to its paths in these columns, as they are written."""
    if sheet.startswith(WORKBOOK_STARTS):
        raise SheetError("this is a workbook; save it as CSV or text")
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|$)", sheet.decode(json.detect_encoding(sheet), "surrogateescape"))
    columns = ["sample", *file_columns]
    start, separator, header = find_header(lines, columns)
    body = ("\n" if is_comment(line, separator, header) else line for line in lines[start + 1 :])
    rows = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    samples: dict[str, list[str]] = {}
    number = start + 2
    try:
        for row in rows:
            fields = [field.strip() for field in row]
            if any(fields) and headings(fields) != header:
                sample, *paths = cells_of(fields, header, columns)
                if sample in samples:
                    raise SheetError(f"the sample '{sample}' appears twice")
                samples[sample] = paths
            number = start + 2 + rows.line_num
    except csv.Error:
        raise SheetError(f"line {number}: a quote is not closed at the end of its field") from None
    except SheetError as error:
        raise SheetError(f"line {number}: {error}") from None
    if not samples:
        raise SheetError("there is no sample below the header line")
    return samples
