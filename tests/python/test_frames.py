"""Data frames as inputs and as results, and tables written as files."""

import pickle

import pairwave as pw
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

CELLS = {
    "id": ["c1", "c2", "c3", "c4"],
    "V": ["V1", "V1", "V2", "V1"],
    "cdr3": ["CASSIRSSYEQYF", "CASSIRSAYEQYF", "CASSIRSAYEQYF", "CAWSVRGYTF"],
    "duplicate_count": [2, 90, 5, 1],
}
GAPPED = {**CELLS, "cdr3": ["CASSIRSSYEQYF", None, "CASSIRSAYEQYF", None]}
NEAR = {"sequence_column": "cdr3", "mode": "edit", "max_distance": 1}
each_library = pytest.mark.parametrize("frame_of", [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch])


@each_library
@pytest.mark.parametrize("held", [False, True])
def test_a_frame_has_fields(frame_of, held):
    frame = frame_of(CELLS)
    given = pw.Sequences(frame, sequence_column="cdr3", name_column="id") if held else frame
    table = pw.cluster(given, **NEAR, name_column="id", group_by=["v"], columns=["target", "query.V", "cluster_size"])
    expected = {"target": ["c2", "c2", "c3", "c4"], "query.V": CELLS["V"], "cluster_size": [92, 92, 5, 1]}
    assert pd.DataFrame(table).to_dict("list") == table.to_pandas().to_dict("list") == expected
    assert pl.DataFrame(table).to_dict(as_series=False) == pa.table(table).to_pydict() == expected


@each_library
def test_every_column_comes_back(frame_of):
    table = pw.cluster(frame_of(CELLS), **NEAR, columns=["query.*", "cluster"])
    assert table.columns == [*CELLS, "cluster"]
    assert table["cdr3"].tolist() == CELLS["cdr3"]


@each_library
@pytest.mark.parametrize("column_only", [False, True])
def test_missing_sequences_keep_their_indices(frame_of, column_only):
    frame = frame_of(GAPPED)
    with pytest.warns(Warning, match="2 rows have no sequence") as warnings:
        table = pw.all(frame["cdr3"], mode="edit") if column_only else pw.all(frame, **NEAR)
    assert len(warnings) == 1
    assert (table["query_index"].tolist(), table["target_index"].tolist()) == ([0], [2])
    assert table.to_sparse("distance").shape == (4, 4)


@each_library
def test_counts_with_a_gap(frame_of):
    """pandas holds them as floats."""
    frame = frame_of({**CELLS, "duplicate_count": [2, 90, None, 1]})
    assert pw.cluster(frame, **NEAR)["cluster_size"].tolist() == [93, 93, 93, 1]


def test_a_whole_float_is_in_the_group_of_its_integer():
    queries, targets = (pd.DataFrame({"cdr3": ["CASSF", "CASSF"], "g": groups}) for groups in ([1, None], [2, 1]))
    assert pw.cross(queries, targets, **NEAR, group_by="g")["target_index"].tolist() == [1]


@pytest.mark.filterwarnings("ignore:.*no sequence")
@pytest.mark.parametrize("labels", [[0, 1, 2, 3], [3, 2, 1, 0], list("wxyz")])
@pytest.mark.parametrize("drops", [False, True])
def test_a_column_can_be_assigned_back(labels, drops):
    frame = pd.DataFrame(GAPPED, index=labels)
    table = pw.cluster(frame.dropna() if drops else frame, **NEAR, group_by="V")
    frame["size"] = table.to_pandas()["cluster_size"]
    assert frame["size"].fillna(0).tolist() == [2, 0, 5, 0]


def test_pairs_carry_the_labels_of_the_queries():
    frame = pd.DataFrame({"a": ["ACGT", "ACGT"], "b": ["ACGA", "ACGT"]}, index=[7, 3])
    assert pw.pairs(frame["a"], frame["b"], mode="edit").to_pandas()["distance"].to_dict() == {7: 1, 3: 0}


def test_an_empty_table_keeps_its_columns():
    table = pw.cluster(pd.DataFrame(CELLS).iloc[:0], **NEAR, columns=["cluster"])
    assert table.to_pandas().to_dict("list") == {"cluster": []}


@pytest.mark.filterwarnings("ignore:.*no sequence")
@pytest.mark.parametrize("condensed", [False, True])
def test_a_matrix_refuses_missing_sequences(condensed):
    column = pd.Series(GAPPED["cdr3"])
    with pytest.raises(pw.InputError, match="drop such rows"):
        pw.matrix(column, condensed=condensed)
    assert pw.matrix(column.dropna(), condensed=condensed).size == (1 if condensed else 4)


def test_nan_is_missing_and_titles_are_trimmed():
    frame = pl.DataFrame({" cdr3": ["CASSF", "CASSF"], "size ": [5.0, float("nan")]})
    assert pw.cluster(frame, **NEAR)["cluster_size"].tolist() == [6, 6]


def test_a_lazy_frame_is_refused():
    with pytest.raises(pw.UsageError, match="collect it first"):
        pw.cluster(pl.LazyFrame(CELLS), **NEAR)


def test_skip_invalid():
    frame = pd.DataFrame({"cdr3": ["CASSLGF", "CASS_GF", "CASSLAF"]}, index=list("abc"))
    with pytest.raises(pw.InputError, match="skip_invalid"):
        pw.cluster(frame, **NEAR)
    with pytest.warns(Warning, match="1 record"):
        assert pw.cluster(frame, **NEAR, skip_invalid=True).to_pandas()["cluster"].to_dict() == {"a": 1, "c": 1}


@each_library
@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"sequence_column": "junction"}, "no column 'junction'; it has 'id', 'V'"),
        ({"sequence_column": "duplicate_count"}, "row 0 holds 2"),
        ({"group_by": "J"}, "'J'; they have 'id' 'V'"),
    ],
)
def test_refusals(frame_of, keywords, message):
    with pytest.raises(pw.InputError, match=message):
        pw.cluster(frame_of(CELLS), **NEAR | keywords)


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.uc"])
def test_write_gives_the_commands_file(command, name):
    frame = pd.DataFrame(CELLS)
    frame.to_csv(command.folder / "cells.csv", index=False)
    command.run(f"cluster cells.csv --sequence-column cdr3 --name-column id --max-distance 1 --group-by V -o {name}")
    for k, given in enumerate([frame, command.folder / "cells.csv"]):
        pw.cluster(given, **NEAR, name_column="id", group_by="V").write(command.folder / f"{k}{name}")
        assert command.read(f"{k}{name}") == command.read(name)


def test_write_needs_its_inputs(command):
    path = command.folder / command.write("s.fa", ">a\nACGTACGT\n>b\nACGTACGA\n")
    table = pw.all(path, mode="edit")
    table.write(command.folder / "out", format="paf")
    assert command.read("out").decode() == command.run("all s.fa -m edit -f paf")
    with pytest.raises(pw.UsageError, match="lost its inputs"):
        pickle.loads(pickle.dumps(table)).write(command.folder / "out.tsv")
    path.write_text(">a\nACGT\n")
    with pytest.raises(pw.InputError, match="has changed"):
        table.write(command.folder / "out.tsv")
