import gzip
import io
import re
import warnings
from pathlib import Path

import numpy as np
import pairwave as pw
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from Bio import SeqIO
from Bio.Seq import Seq
from sequences import family, fasta

THREE = ["ACGTAC", "acgtaa", "TTGT\nAC"]
FORMS = {
    "tuple": tuple,
    "generator": lambda texts: (text for text in texts),
    "bytes": lambda texts: [text.encode() for text in texts],
    "mixed": lambda texts: [texts[0], bytearray(texts[1].encode()), Seq(texts[2])],
    "numpy": np.array,
    "numpy bytes": lambda texts: np.array(texts, "S"),
    "numpy strings": lambda texts: np.array(texts, np.dtypes.StringDType()),
    "pandas": lambda texts: pd.Series(texts, index=[7, 8, 9]),
    "polars": pl.Series,
    "arrow": pa.array,
    "chunked arrow": lambda texts: pa.chunked_array([texts[:1], texts[1:]], pa.large_string()),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_kind_of_collection(form):
    table = pw.all(FORMS[form](THREE), mode="edit")
    assert (table.columns[0], table["distance"].tolist()) == ("query_index", [1, 2, 3])


def test_biopython_records_keep_their_names_and_headers():
    text = ">a first one\nACGT\n>b\nACGA\n"
    table = pw.all(SeqIO.parse(io.StringIO(text), "fasta"), columns=["query", "query_header", "target", "score"])
    assert [table[column][0] for column in table.columns] == ["a", "a first one", "b", 3]
    assert pw.all(SeqIO.to_dict(SeqIO.parse(io.StringIO(text), "fasta")))["target"].tolist() == ["b"]
    assert pw.align(*SeqIO.parse(io.StringIO(text), "fasta")).score == 3


@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\n"])
def test_a_string_of_many_lines_is_read_in_linear_time(line_end):
    table = pw.pairs([("ACGT" + line_end) * 2_000_000], ["ACGT"], columns=["query_length", "score"])
    assert (table["query_length"][0], table["score"][0]) == (8_000_000, 4)


def test_names_stay_as_they_are():
    table = pw.cross({"two words\t<b>": "ACGT", 17: "ACGT", "é": "AC"}, ["ACGT"])
    assert table["query"].tolist() == ["two words\t<b>", "17", "é"]


def test_a_held_table_keeps_its_row_numbers(tmp_path):
    path = tmp_path / "loops.csv.gz"
    path.write_bytes(gzip.compress(b"id,loop\na,CASSF\nb,\nc,CASSY\n"))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        held = pw.Sequences(path, sequence_column="loop", name_column="id")
    path.unlink()
    table = pw.all(held, mode="edit")
    assert (len(held), table["target"][0], table["target_index"][0]) == (2, "c", 2)
    assert table.to_sparse("distance").shape == (3, 3)


def test_a_held_file_without_records_gets_a_warning(tmp_path):
    (tmp_path / "empty.fa").touch()
    with pytest.warns(UserWarning, match="holds no records"):
        assert len(pw.all(pw.Sequences(tmp_path / "empty.fa"))) == 0


def test_tokens_are_equal_as_in_python():
    def common(a, b):
        return pw.align(a, b, alphabet="tokens").score

    assert common([1, 2.0, (3, "x"), None], [True, 2, (3, "x"), None]) == 4
    assert common(["1", "a b", b"c"], [1, "a", "b", "c"]) == 0
    assert common(np.array([5, 2**63], np.uint64), [5, 2**63 + 1]) == 1
    assert common("the quick fox", ["the", "fox"]) == 2
    signed_and_not = [np.array([2**62 + 1], np.int64), np.array([2**62], np.uint64)]
    assert pw.all(signed_and_not, alphabet="tokens")["score"].tolist() == [0]
    assert pw.matrix(np.array([[1, 2, 3], [1, 3, 4]]), alphabet="tokens", value="score").tolist() == [[3, 2], [2, 3]]


def test_text_is_spelled_without_blanks_between_its_characters():
    alignment = pw.align("Straße 1", "strasse 1", alphabet="text", mode="edit")
    assert (alignment.distance, alignment.query_length) == (3, 8)
    assert alignment.query_aligned.replace("-", "") == "Straße 1"
    query, marks, target = str(alignment).splitlines()[1:4]
    assert query.rindex(" 1 ") == target.rindex(" 1 ") == len(marks) - 2


@pytest.mark.parametrize(
    ("alphabet", "targets"), [("text", ["abc", "xbz", "ü"]), ("tokens", [[1, 2, "3"], [9, 2, 8], [7]])]
)
def test_held_tokens_serve_queries_with_new_ones(alphabet, targets):
    held = pw.Sequences(targets, alphabet=alphabet)
    for queries in ["qbr", "c"], ["zzz", "ü!"], targets:
        queries = [[3, *query] for query in queries] if alphabet == "tokens" else queries
        expected = pw.matrix(queries, targets, alphabet=alphabet)
        assert (pw.matrix(queries, held) == expected).all()
        assert (pw.matrix(held, pw.Sequences(queries, alphabet=alphabet)) == expected.T).all()
    assert (pw.matrix(held, held) == pw.matrix(targets, alphabet=alphabet)).all()


@pytest.mark.parametrize("length", [16, 300])
def test_held_targets_are_encoded_and_indexed_once(length):
    random = np.random.default_rng(length)
    targets = ["".join(random.choice(list("ACGT"), length)) for _ in range(2000)]
    held = pw.Sequences(targets)
    for first in (0, 50, 100):
        queries = ["N" + target[1:] for target in targets[first : first + 50]]
        table = pw.cross(queries, held, mode="edit", max_distance=2, ambiguous="literal")
        assert table["target_index"].tolist() == list(range(first, first + 50))
        assert "encodings made: 1, indexes built: 1" in repr(held)


def test_held_targets_follow_each_calls_options():
    targets = ["ACGTNCGTACGTacgt", "ACGTACG-TACGTACGT"]
    held = pw.Sequences(targets)
    jobs = [dict(mode="edit", max_distance=1, ambiguous=rule) for rule in ("literal", "iupac", "never")]
    jobs += [dict(mode="local", mask="lowercase"), dict(mode="hamming", max_distance=9), dict(alphabet="text")]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for keywords in jobs * 2:
            assert repr(pw.cross(["ACGTACGTACGTACGA"], held, **keywords)) == repr(
                pw.cross(["ACGTACGTACGTACGA"], targets, **keywords)
            )


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ("genes.fa", pw.UsageError, "one string"),
        (b"ACGT", pw.UsageError, "one string"),
        (Seq("ACGT"), pw.UsageError, "one string"),
        (np.array("ACGT"), pw.UsageError, "must be a collection"),
        (None, pw.UsageError, "must be a collection"),
        (pd.DataFrame({"ACGT": ["A"]}), pw.UsageError, "whole table"),
        (io.StringIO(">a\nACGT\n"), pw.UsageError, "open file"),
        ([Path("a.fa")], pw.UsageError, "item 0 is a path"),
        (["ACGT", float("nan")], pw.InputError, "item 1 is nan"),
        (["ACGT", None], pw.InputError, "item 1 is None"),
        ([[1, 2]], pw.InputError, "alphabet='tokens'"),
        (["ACGT", "AC!T"], pw.InputError, "sequences: record '1' has '!' at position 3"),
        (Path("no such file"), pw.InputError, "no such file: cannot open"),
    ],
)
def test_bad_input_is_named(given, error, message):
    with pytest.raises(error, match=re.escape(message)):
        pw.all(given)


def test_a_cut_file_ends_a_stream_with_an_error(tmp_path):
    path = tmp_path / "cut.fa.gz"
    path.write_bytes(gzip.compress(fasta(family(30_000, 100)).encode())[:-500])
    with pytest.raises(pw.InputError, match=r"cut\.fa\.gz"):
        list(pw.cross(path, ["ACGT"], stream=True))
