"""pairs --list, with lists as spreadsheets save them."""

import pytest
from tool import INPUT_ERROR, Tool

SEQUENCES = ">a\nACGT\n>b;size=2\nACG\n>c,d\nAC\n"


@pytest.mark.parametrize(
    "content",
    [
        "a\tb;size=2\nc,d\ta\n",
        "a   b;size=2 0.5 more\r\n\r\n# note\r\n c,d a",
        'a,b;size=2,note\n"c,d",a,\n,,\n',
        '\ufeffsep=;\n"a";"b;size=2"\nc,d;a\n',
        "a\tb;size=2\rc,d\ta\r".encode("utf-16"),
    ],
)
def test_ways_to_write_a_list(pairwave: Tool, content: str | bytes) -> None:
    arguments = f"pairs --list {pairwave.write('list', content)} {pairwave.write('s.fa', SEQUENCES)}"
    assert pairwave.rows(arguments, "query,target,score") == ["a b;size=2 3", "c,d a 2"]
    assert pairwave.warnings(arguments) == []


def test_a_header_is_skipped_with_a_warning(pairwave: Tool) -> None:
    pairwave.write("list", "Read name,Reference\na,a\n")
    arguments = f"pairs --list list {pairwave.write('q.fa', SEQUENCES)} t.fa"
    pairwave.write("t.fa", ">a\nT\n")
    assert pairwave.rows(arguments, "query_length,target_length") == ["4 1"]
    [warning] = pairwave.warnings(arguments)
    assert "line 1 is skipped as a header" in warning


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a a\nx y\n", "line 2: no record in s.fa is named 'x'"),
        ("a typo\n", "line 1: no record in s.fa is named 'typo'"),
        ("a\n", "line 1: two names"),
        ("PK\3\4xl/workbook.xml", "Excel"),
    ],
)
def test_broken_lists(pairwave: Tool, content: str, cause: str) -> None:
    arguments = f"pairs --list {pairwave.write('list', content)} {pairwave.write('s.fa', SEQUENCES)}"
    assert cause in pairwave.refusal(arguments, INPUT_ERROR)


@pytest.mark.parametrize(
    "command", ["pairs --list list", "all -f matrix", "all -m edit -f phylip", "all -m edit -f sam"]
)
def test_a_name_that_must_identify_a_sequence_cannot_repeat(pairwave: Tool, command: str) -> None:
    pairwave.write("list", "a a\n")
    pairwave.write("s.fa", ">a\nAC\n>a\nAG\n")
    assert "'a'" in pairwave.refusal(f"{command} s.fa", INPUT_ERROR)


def test_a_comment_that_is_a_known_name_gets_a_warning(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">#1\nACGT\n>b\nACG\n")
    pairwave.write("list", '#1 b\n"#1" #1\n')
    assert pairwave.rows("pairs --list list s.fa", "query,target") == ["#1 #1"]
    [warning] = pairwave.warnings("pairs --list list s.fa")
    assert "line 1 is skipped as a comment" in warning
