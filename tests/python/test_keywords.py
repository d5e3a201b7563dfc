import inspect
import re
import subprocess
import sys

import numpy as np
import pairwave as pw
import pandas as pd
import pytest

FUNCTIONS = [pw.align, pw.pairs, pw.cross, pw.all, pw.search, pw.cluster, pw.matrix]
TWO = ["ACGTAC", "ACGTTC"]


def test_every_option_of_the_command_is_a_keyword(command):
    flags = set(re.findall(r"^  (?:-\w \[ )?--([a-z-]+)", command.run("--help"), re.MULTILINE))
    keywords = {name.replace("_", "-") for function in FUNCTIONS for name in inspect.signature(function).parameters}
    assert len(flags) > 40
    assert flags - keywords <= {
        "literal",
        "pattern",
        "output",
        "format",
        "no-header",
        "shard",
        "multiqc",
        "quiet",
        "help",
        "version",
    }


def test_signatures_and_docstrings_list_what_each_function_takes():
    def takes(keyword):
        return {function.__name__ for function in FUNCTIONS if keyword in inspect.signature(function).parameters}

    assert takes("top") == {"cross", "all", "search"}
    assert takes("value") == {"matrix"}
    assert takes("exact_end") == {"search"}
    assert "max_distance: the most mismatch" in pw.cross.__doc__
    assert not [function for function in FUNCTIONS if re.search(r"--\w| -m ", function.__doc__)]


def test_a_type_checker_knows_keywords_and_columns(tmp_path):
    lines = [
        "import pairwave as pw",
        "print(pw.cross(['A'], ['C'], mode='edit', top=1, columns=['score'])['score'].sum())",
        "for table in pw.all(['A'], stream=True): print(table.columns)",
        "pw.cross(['A'], ['C'], mode='fuzzy')",
        "pw.matrix(['A'], top=1)",
        "row = pw.align('A', 'C')",
        "print(row and row.cigar.upper())",
        "print(row and row.cigars)",
    ]
    (tmp_path / "script.py").write_text("\n".join(lines))
    words = [sys.executable, "-m", "mypy", "--strict", "script.py"]
    report = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert re.findall(r"^script.py:(\d+): error", report, re.MULTILINE) == ["4", "5", "8"], report


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pw.all(TWO, max_distanse=1), "all has no keyword 'max_distanse'; did you mean max_distance?"),
        (lambda: pw.all(TWO, output="rows.tsv"), "no keyword 'output'"),
        (lambda: pw.all(TWO, gap_open=3), "gap_open needs mode='global' or mode='local'; mode='lcs' has fixed costs"),
        (
            lambda: pw.all(TWO, min_identity=97),
            "min_identity takes a fraction from 0 to 1, not '97'; did you mean 0.97?",
        ),
        (lambda: pw.all(TWO, mode="--top"), "or hamming, not '--top'"),
        (lambda: pw.all(TWO, top=True), "top takes a value, not True"),
        (lambda: pw.all(TWO, align="no"), "align takes True or False, not 'no'"),
        (lambda: pw.all(TWO, keep_ties=True, stream=True), "keep_ties needs top"),
        (lambda: pw.all(TWO, columns=["score", "score"]), "columns has 'score' twice"),
        (lambda: pw.all(TWO, value="score"), "value is not for all, only for matrix"),
        (lambda: pw.all(TWO, alphabet="text", mode="local"), "alphabet text works with mode='lcs'"),
        (lambda: pw.cluster(TWO), "such as min_similarity=0.97, min_identity=0.9 or max_distance=1"),
        (lambda: pw.matrix(TWO, max_distance=1), "max_distance is not for matrix, only for align, pairs, cross"),
        (lambda: pw.matrix(TWO, TWO, condensed=True), "condensed is for one set"),
        (lambda: pw.align(*TWO, top=1), "top is not for align"),
        (lambda: pw.align(*TWO, mode="edit", match=1), "match needs mode='global'"),
        (lambda: pw.align("EFL", "EFI", strand="both"), "strand is for DNA, and the input is protein"),
        (lambda: pw.Sequences(TWO, mode="edit"), "mode is not for Sequences"),
    ],
)
def test_errors_name_keywords(call, message):
    with pytest.raises(pw.UsageError, match=re.escape(message)) as caught:
        call()
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize(("matches", "length"), [(5, 6), (2, 3), (1, 300), (97, 100)])
def test_a_bound_from_a_division_includes_that_ratio(matches, length):
    def passes(count):
        pair = "A" * length, "A" * count + "C" * (length - count)
        return pw.align(*pair, mode="edit", min_similarity=matches / length) is not None

    assert passes(matches) and not passes(matches - 1)


@pytest.mark.parametrize("form", [np.array, pd.Index])
def test_an_array_serves_as_a_list(form):
    table = pw.all(TWO, mode="global", columns=form(["score", "cigar"]), gap_open=form([4, 24]), gap_extend=(2, 1))
    assert (table.columns, table["score"][0], table["cigar"][0]) == (["score", "cigar"], 7, "4=1X1=")


def test_a_missing_gpu_is_a_device_error():
    with pytest.raises(pw.DeviceError) as caught:
        pw.all(TWO, device="gpu:1000")
    assert "--device" not in str(caught.value)


@pytest.mark.parametrize("call", [lambda: pw.all(["AC-GT", "ACGT"]), lambda: pw.align("AC-GT", "ACGT")])
def test_warnings_blame_the_callers_line(call):
    with pytest.warns(UserWarning, match="gap characters") as caught:
        call()
    assert caught[0].filename == __file__


def test_warnings_name_keywords():
    with pytest.warns(UserWarning, match="so mask='lowercase' leaves nothing"):
        pw.align("acgt", "acgt", mode="local", mask="lowercase")


def test_an_error_lists_its_keywords():
    with pytest.raises(pw.UsageError) as caught:
        pw.all(TWO, keep_ties=True)
    assert caught.value.keywords == ("keep_ties", "top")
