"""The command's defaults hold in Python too."""

import math
from random import Random

import numpy as np
import pairwave as pw
import pyarrow as pa
import pytest

GENOME = "".join(Random(1).choices("ACGT", k=600))
REVERSED = GENOME[::-1].translate(str.maketrans("ACGT", "TGCA"))
SAMPLES = {"one": GENOME, "reversed": REVERSED, "failed": "N" * 600}


def test_best_hits_need_a_mode():
    with pytest.raises(pw.UsageError, match="top needs a mode: mode='local'"):
        pw.cross([GENOME], [GENOME], top=1)


def test_held_targets_are_examined_with_the_queries_of_each_call():
    targets = pw.Sequences([GENOME])
    for query, strands in [(GENOME, False), (REVERSED, True), (GENOME, False)]:
        table = pw.cross([query], targets, mode="edit")
        assert (table["distance"].tolist(), "strand" in table) == ([0], strands)


def test_one_pair_has_the_floor_and_the_mask():
    assert pw.align("MKVHAW", "MRVHAW", mode="global").score == 34
    assert pw.align(GENOME[:300], GENOME[300:], mode="local", min_identity=0.5) is None
    assert pw.align("CA" * 50, "CA" * 50, mode="local", max_evalue=1e-9) is None
    assert pw.align("CA" * 50, "CA" * 50, mode="local", max_evalue=1e-9, mask="none").score == 200


def test_a_pair_that_is_not_comparable_has_no_values():
    with pytest.warns(UserWarning, match="not comparable.*'failed'"):
        table = pw.all(SAMPLES, preset="genomes", columns=["target", "snps", "cigar"])
    wanted = {"target": ["reversed", "failed", "failed"], "snps": [0, None, None], "cigar": ["600=", None, None]}
    assert {column: table[column].tolist() for column in table.columns} == wanted == pa.table(table).to_pydict()
    assert table.to_sparse("snps")[[0], :].nnz == 1

    with pytest.warns(UserWarning, match="not comparable"):
        assert np.isnan(pw.matrix(SAMPLES, preset="genomes")).tolist() == [[0, 0, 1], [0, 0, 1], [1, 1, 1]]
    assert pw.matrix([GENOME, REVERSED], preset="genomes").dtype == np.int32
    with pytest.warns(UserWarning, match="not comparable"):
        assert math.isnan(pw.align(GENOME, "N" * 600, preset="genomes").snps)
