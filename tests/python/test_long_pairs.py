"""Long pairs whose band is narrowed on the way down, and whose guesses fail at different places."""

from random import Random

import pairwave as pw
import pytest
from rapidfuzz.distance import Indel, Levenshtein
from sequences import fresh, relative


def rearranged(random, parent):
    """Its stretches are close, distant, unrelated, missing or doubled."""
    pieces = []
    for start in range(0, len(parent), 2500):
        piece = parent[start : start + 2500]
        fates = [relative(random, piece, 0.01), relative(random, piece, 0.3), fresh(random, 2500), "", piece * 2]
        pieces += random.choices(fates, [8, 3, 1, 1, 1])
    return "".join(pieces)


@pytest.mark.parametrize(("mode", "peer"), [("edit", Levenshtein), ("lcs", Indel)])
@pytest.mark.parametrize("seed", range(8))
def test_a_narrowed_band_loses_no_alignment(mode, peer, seed):
    random = Random(seed)
    parent = fresh(random, 30_000 if seed else 70_000)
    pair = random.sample([[parent], [rearranged(random, parent)]], 2)
    distance = peer.distance(pair[0][0], pair[1][0])

    def row(**keywords):
        table = pw.pairs(*pair, mode=mode, columns=["distance", "cigar"], device="cpu", **keywords)
        return list(zip(table["distance"], table["cigar"], strict=True))

    # The smaller the memory, the more often a traceback fills its pieces again.
    [(found, cigar)] = row(threads=1)
    assert found == distance
    assert row(threads=1, memory="1M") == row(threads=3, memory="8M", max_distance=distance) == [(distance, cigar)]
    assert row(max_distance=distance - 1) == []
