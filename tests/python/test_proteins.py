"""Proteins are compared with the frames of DNA, and their families are dealt to sets."""

from random import Random

import pairwave as pw
import pytest
from sequences import PROTEIN, fresh, gene_of, reverse_complement

ENZYME = fresh(Random(1), 80, PROTEIN)
PLUS = "N" + gene_of(ENZYME) + "N" * 9
MINUS = reverse_complement(PLUS)


def rows(table, *columns):
    return list(zip(*(table[column].tolist() for column in columns), strict=True))


def test_align_takes_the_dna_on_either_side():
    first, second = pw.align(ENZYME, MINUS, translate=True), pw.align(PLUS, ENZYME, translate=True)
    assert (first.frame, first.target_start, first.target_end, first.cigar) == (-2, 9, 249, "80=")
    assert (second.frame, second.query_start, second.query_end, second.cigar) == (2, 1, 241, "80=")


def test_genetic_code():
    protein, gene = ENZYME + "W" + ENZYME, gene_of(ENZYME) + "TGA" + gene_of(ENZYME)
    assert pw.align(protein, gene, translate=True).query_differences == "W81*"
    assert pw.align(protein, gene, translate=True, genetic_code=4).cigar == "161="
    with pytest.raises(pw.UsageError, match="genetic_code"):
        pw.align(protein, gene, translate=True, genetic_code=7)


def test_cross():
    proteins = pw.Sequences({"other": ENZYME[::-1], "enzyme": ENZYME})
    table = pw.cross([PLUS, MINUS], proteins, translate=True, top=1)
    assert rows(table, "target", "frame", "query_length") == [("enzyme", 2, 250), ("enzyme", -2, 250)]


def test_dna_can_be_reused_with_and_without_translation():
    contigs = pw.Sequences([PLUS, MINUS])
    for _ in range(2):
        assert pw.cross([ENZYME], contigs, translate=True)["frame"].tolist() == [2, -2]
        assert pw.cross([gene_of(ENZYME)], contigs, mode="local")["score"].tolist() == [480, 480]


@pytest.mark.parametrize("mode", ["local", "edit", "hamming"])
def test_search(mode):
    table = pw.search([ENZYME], [PLUS, MINUS], translate=True, mode=mode)
    assert rows(table, "frame", "target_start", "target_end") == [(2, 1, 241), (-2, 9, 249)]
    with pytest.raises(pw.InputError, match="proteins as the patterns"):
        pw.search([PLUS], [ENZYME], translate=True, mode=mode)


def test_split():
    other = fresh(Random(2), 90, PROTEIN)
    table = pw.cluster([other] + [ENZYME] * 4, preset="proteins", min_identity=0.5, split=[0.8, 0.2])
    assert rows(table, "cluster", "split") == [(1, 2)] + [(2, 1)] * 4
    with pytest.warns(Warning, match="far from its share"):
        pw.cluster([ENZYME] * 5, preset="proteins", split=[0.8, 0.2])
    with pytest.raises(pw.UsageError, match="split"):
        pw.cluster([ENZYME], preset="proteins", split=[0.8, 0.1])
