import gc
import pickle

import numpy as np
import pairwave as pw
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

EXPECTED = {
    "query": ["é", "é", "<b>"],
    "target": ["a", "b", None],
    "distance": [0, 1, None],
    "identity": [1, 0.75, None],
}


@pytest.fixture
def table():
    queries, targets = {"é": "ACGT", "<b>": "TTTTTTTT"}, {"a": "ACGT", "b": "ACGA", "c": "GGGGGGGGGGGG"}
    return pw.cross(queries, targets, mode="edit", max_distance=1, keep_unmatched=True, columns=list(EXPECTED))


def test_numpy_masks_what_an_unmatched_query_lacks(table):
    assert {name: column.tolist() for name, column in table.to_dict().items()} == EXPECTED
    assert table["distance"].dtype == np.int64
    assert table["query_index"].tolist() == [0, 0, 1]
    with pytest.raises(ValueError, match="read-only"):
        table["query_index"][0] = 1
    with pytest.raises(KeyError, match="no column 'score', only query, target"):
        table["score"]


def test_pyarrow_and_polars_take_a_table(table):
    arrow = pa.table(table)
    arrow.validate(full=True)
    assert arrow.to_pydict() == pl.DataFrame(table).to_dict(as_series=False) == EXPECTED


@pytest.mark.parametrize(
    "convert",
    [lambda table: pd.DataFrame(table.to_dict()), lambda table: pd.DataFrame.from_arrow(table)],
    ids=["dict", "arrow"],
)
def test_pandas_takes_a_table(table, convert):
    frame = convert(table)
    assert frame["query"].tolist() == EXPECTED["query"]
    assert frame["target"].isna().tolist() == [False, False, True]
    assert frame["distance"].isna().tolist() == [False, False, True]


def test_a_table_without_rows_keeps_its_types():
    table = pw.all(["AAAA", "CCCC"], mode="edit", max_distance=0, align=True)
    assert pl.DataFrame(table).schema["cigar"] == pl.String
    assert pa.table(table).schema.field("similarity").type == pa.float64()
    assert (len(table["cigar"]), table.to_sparse("distance").shape) == (0, (2, 2))
    assert repr(table).endswith("[0 rows]")


def test_a_name_that_is_not_utf8_is_kept(tmp_path):
    (tmp_path / "old.fa").write_bytes(b">caf\xe9\nACGT\n>b\nACGA\n")
    table = pw.all(tmp_path / "old.fa")
    assert table["query"][0].encode(errors="surrogateescape") == pa.table(table)["query"][0].as_py() == b"caf\xe9"
    assert repr(table).isascii()


def test_a_sparse_array_stores_every_pair(table):
    sparse = table.to_sparse("distance")
    assert (sparse.format, sparse.shape, sparse.data.tolist(), sparse.indices.tolist()) == (
        "csr",
        (2, 3),
        [0, 1],
        [0, 1],
    )
    sites = pw.search(["CCCCC", "GATTC"], ["GATTCAAGATTC", "CCCCC"], strand="forward").to_sparse("target_start")
    assert (sites.indptr.tolist(), sites.indices.tolist(), sites.data.tolist()) == ([0, 1, 3], [1, 0, 0], [0, 0, 7])


def test_results_outlive_their_inputs():
    held = pw.Sequences({f"t{k}": "ACGT" * k for k in range(1, 200)})
    table = pw.cross(["ACGT" * 3], held, mode="edit", align=True)
    kept = table["distance"], pa.table(table).column("cigar"), pw.matrix(held), pw.align("AC" * 9, "AG" * 9)
    del held, table
    gc.collect()
    pw.all(["T" * 500] * 200)
    assert (kept[0][:3].tolist(), kept[1][2].as_py(), kept[2][0, 0], kept[3].lcs) == ([8, 4, 0], "12=", 1, "A" * 9)


def test_results_can_be_pickled(table):
    assert pa.table(pickle.loads(pickle.dumps(table))).to_pydict() == EXPECTED
    alignment = pw.align("GATTACA", "GCATGCT", mode="global")
    copy = pickle.loads(pickle.dumps(alignment))
    assert (str(copy), repr(copy), dir(copy)) == (str(alignment), repr(alignment), dir(alignment))
    with pytest.raises(AttributeError, match="needs mode='lcs'"):
        alignment.lcs  # noqa: B018


def test_a_table_prints_its_ends(table):
    assert repr(table).splitlines() == [
        "query  target  distance  identity",
        "    é       a         0         1",
        "    é       b         1      0.75",
        "  <b>       *         *         *",
        "[3 rows]",
    ]
    assert "<td>&lt;b&gt;</td>" in table._repr_html_()
    lines = repr(pw.all(["ACGT"] * 100)).splitlines()
    assert (len(lines), lines[-2].split()[:2], lines[-1]) == (13, ["98", "99"], "[4,950 rows]")
