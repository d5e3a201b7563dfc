"""The reader of sample sheets, which both engines call."""

import runpy

import pytest
from project import SCRIPTS

READER = runpy.run_path(str(SCRIPTS / "sample_sheet.py"))


@pytest.mark.parametrize(
    "sheet",
    [
        b"sample\treads\ngut\ta, b.fq\nsoil\tc.fq",
        b'SAMPLE,Reads\r\ngut,"a, b.fq"\r\n,\r\n\r\nsoil,c.fq,,\r\n',
        b'\xef\xbb\xbf"Sample";"Reads"\r"gut";"a, b.fq"\r"soil";"c.fq"\r',
        b'7,"plate\nsample\n\nnote, reads , sample\n"two\nlines", "a, b.fq", gut\n# note\n#2 caf\xe9, c.fq , soil\n',
        b'# sample, reads\nsample;reads\n# 5; "odd\ngut;a, b.fq\n#old;x.fq\nSample;Reads\nsoil;c.fq\n',
        b"#sample\treads\ngut\ta, b.fq\nsoil\tc.fq\n",
        "sample\treads\r\ngut\ta, b.fq\r\nsoil\tc.fq\r\n".encode("utf-16"),
    ],
    ids=["tabs", "commas", "semicolons", "titles", "comments", "hash", "utf16"],
)
def test_forms_of_one_sheet(sheet: bytes) -> None:
    assert READER["read_samples"](sheet, ["reads"]) == {"gut": ["a, b.fq"], "soil": ["c.fq"]}


@pytest.mark.parametrize(
    ("sheet", "complaint"),
    [
        (b"", "no line is a header"),
        (b"gut\tgut.fq\n", "no line is a header with sample, reads"),
        (b"sample  reads\ngut  gut.fq\n", "separated by tabs, commas or semicolons"),
        (b"PK\x03\x04", "this is a workbook"),
        (b"Title\nsample,fastq_1\ngut,gut.fq\n", "line 2: the header has no column 'reads', only sample, fastq_1"),
        (b"sample,reads,Reads\ngut,1.fq,2.fq\n", "the column 'reads' twice"),
        (b"sample,reads\n\n", "no sample below the header"),
        (b"sample,reads\ngut,1.fq,2.fq\n", "line 2: the row has more fields"),
        (b"sample\treads\n\ngut gut.fq\n", "line 3: there is nothing in the column 'reads'; separate the fields"),
        (b'sample,reads\ngut,"gut.fq\nsoil,soil.fq\n', "line 2: a quote is not closed"),
        (b"sample,reads\na,1.fq\na,2.fq\n", "line 3: the sample 'a' appears twice"),
        (b"sample,reads\n../a b,1.fq\n", "name the sample '../a b' with letters"),
    ],
)
def test_error_names_the_cause(sheet: bytes, complaint: str) -> None:
    with pytest.raises(READER["SheetError"], match=complaint):
        READER["read_samples"](sheet, ["reads"])
