"""Seeded properties, against libraries that share no code with pairwave."""

import re
from random import Random

import edlib
import numpy as np
import pairwave as pw
import pytest
from Bio import Align
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz import process
from rapidfuzz.distance import Indel, LCSseq, Levenshtein
from sequences import PROTEIN

# Few letters make for many matches. Among them are a blank, a line break, NUL and a lone surrogate.
TEXT = st.text(max_size=40) | st.text("aAé漢😀 \n\0\udc80", max_size=70)
DNA = st.text("ACGT", min_size=1, max_size=200)
INTEGERS = st.lists(st.integers(0, 5) | st.integers(-(2**40), -2), max_size=80).map(lambda v: np.array(v, np.int64))
SCORERS = [
    (dict(mode="edit", value="distance"), Levenshtein.distance),
    (dict(mode="edit"), Levenshtein.normalized_similarity),
    (dict(value="score"), LCSseq.similarity),
    (dict(value="distance"), Indel.distance),
]


@given(st.lists(TEXT, min_size=1, max_size=12), st.lists(TEXT, min_size=1, max_size=12), st.sampled_from(SCORERS))
def test_text_agrees_with_rapidfuzz(queries, targets, scorer):
    keywords, peer = scorer
    expected = process.cdist(queries, targets, scorer=peer, dtype=np.float64)
    assert pw.matrix(queries, targets, alphabet="text", **keywords) == pytest.approx(expected)


@given(st.lists(INTEGERS, min_size=1, max_size=10), st.sampled_from(SCORERS))
def test_integer_arrays_agree_with_rapidfuzz(arrays, scorer):
    keywords, peer = scorer
    expected = np.array([[peer(a.tolist(), b.tolist()) for b in arrays] for a in arrays])
    assert pw.matrix(arrays, alphabet="tokens", **keywords) == pytest.approx(expected)


@pytest.mark.parametrize("longest", [15, 16, 31, 62, 63, 260])
@pytest.mark.parametrize("mode", ["lcs", "edit"])
def test_crowds_of_words_agree_with_rapidfuzz(longest, mode):
    random = Random(longest)
    words = ["".join(random.choices("abcÄß字", k=random.randint(0, longest))) for _ in range(600)]
    expected = process.cdist(words[:90], words, scorer=(Indel if mode == "lcs" else Levenshtein).distance)
    assert (pw.matrix(words[:90], words, alphabet="text", mode=mode, value="distance") == expected).all()
    near = pw.cross(words[:90], words, alphabet="text", mode=mode, max_distance=longest // 3)
    assert np.c_[near["query_index"], near["target_index"]].tolist() == np.argwhere(expected <= longest // 3).tolist()


@pytest.mark.filterwarnings("ignore:.*may be swapped")
@given(DNA, DNA, st.sampled_from([("none", "NW"), ("target", "HW"), ("target-end", "SHW")]))
def test_edit_alignments_agree_with_edlib(query, target, ends):
    alignment = pw.align(query, target, mode="edit", free_ends=ends[0])
    assert alignment.distance == edlib.align(query, target, mode=ends[1])["editDistance"]
    assert alignment.distance == sum(map(int, re.findall(r"(\d+)[XID]", alignment.cigar)))


@given(DNA, st.lists(st.tuples(st.integers(0, 199), st.sampled_from(["A", "C", "", "GT"])), max_size=5))
def test_close_pairs_agree_with_edlib(query, edits):
    target = query
    for place, letters in edits:
        target = target[:place] + letters + target[place + 1 :]
    found = pw.pairs([query], [target + "A"], mode="edit")["distance"]
    assert found.tolist() == [edlib.align(query, target + "A")["editDistance"]]


@given(DNA, DNA, st.sampled_from(["global", "local"]), st.tuples(*[st.sampled_from([0.5, 1, 2, 5])] * 4))
def test_dna_scores_agree_with_biopython(query, target, mode, costs):
    match, mismatch, opening, extension = costs
    peer = Align.PairwiseAligner(mode=mode, match_score=match, mismatch_score=-mismatch)
    peer.open_gap_score, peer.extend_gap_score = -opening - extension, -extension
    found = pw.align(query, target, mode=mode, match=match, mismatch=mismatch, gap_open=opening, gap_extend=extension)
    assert found.score == peer.score(query, target)


@given(
    st.lists(st.text(PROTEIN, min_size=1, max_size=60), min_size=1, max_size=5), st.sampled_from(["global", "local"])
)
def test_protein_scores_agree_with_biopython(proteins, mode):
    peer = Align.PairwiseAligner(scoring="blastp", mode=mode)
    expected = [[peer.score(a, b) for b in proteins] for a in proteins]
    assert pw.matrix(proteins, alphabet="protein", mode=mode, value="score").tolist() == expected
