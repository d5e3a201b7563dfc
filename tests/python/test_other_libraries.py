"""What SciPy, NumPy, Arrow, Biopython and scikit-bio give and take means what it should."""

import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pairwave as pw
import pandas as pd
import pyarrow as pa
import pytest
import skbio
from Bio.Align import substitution_matrices
from Bio.Seq import Seq

LOOPS = ["CASSLGF", "CASSLGF", "CASSLAF", "CAWSVRG"]


def test_a_condensed_matrix_holds_distances():
    assert pw.matrix(LOOPS[:3], mode="edit", condensed=True) == pytest.approx([0, 1 / 7, 1 / 7])
    assert pw.matrix(LOOPS[:3], mode="edit", condensed=True, value="similarity") == pytest.approx([1, 6 / 7, 6 / 7])
    genome = "GATTACAGGCTAGGCTTAACCGTAGCTAGGATCCATGCAA" * 2
    assert pw.matrix([genome, genome[:40] + "C" + genome[41:]], preset="genomes", condensed=True).tolist() == [1]


def test_all_pairs_fill_both_triangles():
    table = pickle.loads(pickle.dumps(pw.all(LOOPS, mode="edit", max_distance=1)))
    both = table.to_sparse("distance").tocoo()
    assert list(zip(both.row, both.col, both.data, strict=True)) == [
        (0, 1, 0),
        (0, 2, 1),
        (1, 0, 0),
        (1, 2, 1),
        (2, 0, 1),
        (2, 1, 1),
    ]
    assert table.to_sparse("distance", symmetric=False).nnz == 3
    assert pw.all(LOOPS, mode="edit", top=1).to_sparse("distance").nnz == 4
    with pytest.raises(pw.UsageError, match="one-sided"):
        table.to_sparse("query_length")


@pytest.mark.parametrize("kind", [float, np.float32, Fraction])
def test_a_ratio_passes_its_own_float(kind):
    for length in range(2, 80):
        pair = ["A" * length, "C" + "A" * (length - 1)]
        own, higher = (kind(Fraction(n - 1, n)) for n in (length, length + 1))
        assert pw.align(*pair, mode="edit", min_similarity=own) is not None
        assert pw.align(*pair, mode="edit", min_similarity=higher) is None


@pytest.mark.parametrize(
    "given",
    [
        [np.ma.masked_equal([1, 2, 3], 2), np.array([1, 2])],
        np.ma.masked_equal([[1, 2], [1, 3]], 2),
        [pd.Series([1, None], dtype="Int64"), [1]],
        [pa.array([1, None]), [1]],
    ],
)
def test_masked_tokens_are_refused(given):
    with pytest.raises(pw.InputError, match="masked or missing"):
        pw.all(given, alphabet="tokens")


def test_halves_of_a_character_are_not_strings():
    table = pw.pairs({b"a\xc3": "A", b"\xa9b": "C"}, ["A", "C"])
    assert pa.table(table)["query"].to_pylist() == [b"a\xc3", b"\xa9b"]


def test_a_path_is_not_cut_at_a_nul(tmp_path):
    (tmp_path / "s.fa").write_text(">a\nACGT\n")
    with pytest.raises(pw.InputError, match="NUL"):
        pw.all(Path(f"{tmp_path}/s.fa\0.gz"))
    with pytest.raises(pw.InputError, match="NUL"):
        pw.all(["A"], stats=f"{tmp_path}/stats\0.json")
    assert [path.name for path in tmp_path.iterdir()] == ["s.fa"]


def test_a_sequence_of_scikit_bio_is_its_letters():
    table = pw.all([skbio.DNA("ACGT", {"id": "a"}), skbio.RNA("ACGA", {"id": "b"})], mode="edit")
    assert (table["query"][0], table["target"][0], table["distance"][0]) == ("a", "b", 1)
    assert pw.align(skbio.Protein("MKVHAW"), "MRVHAW", mode="global").score == 34


def test_a_sequence_of_unknown_letters_is_refused():
    with pytest.raises(pw.InputError, match="no letters"):
        pw.all([Seq(None, 5)])


def test_a_matrix_of_biopython_scores_like_ours():
    pair = ["MKVHAWELIKQPE", "MRVHAWDLVKQPE"]
    theirs = pw.align(*pair, mode="local", matrix=substitution_matrices.load("PAM70"), gap_open=10)
    ours = pw.align(*pair, mode="local", matrix="PAM70", gap_open=10)
    assert (theirs.score, theirs.evalue) == (ours.score, ours.evalue)


@pytest.mark.parametrize("call", ["pw.align(long[:3000], long[:3000])", "pw.align(long, long[::-1], mode='local')"])
def test_python_exits_while_a_daemon_thread_is_in_a_call(call):
    script = f"""
import sys, threading, time, pairwave as pw
long = "GATTACAGGC" * 100_000
class Slow:
    def __del__(self, sleep=time.sleep): sleep(0.2)
def work():
    while True: {call}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)
sys.modules["slow"] = Slow()
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60, check=False)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_notebook_shows_differences_in_colour_and_text_as_text():
    page = pw.align("a<b", "a&b", mode="edit", alphabet="text")._repr_html_()
    assert page.count("<span") == 2
    assert "&lt;</span>" in page
    assert "&amp;</span>" in page
