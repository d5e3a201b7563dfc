from sequences import fasta
from tool import INPUT_ERROR, USAGE_ERROR, Tool

RAGGED = fasta([("a", "ACGTAC"), ("b", "CGTACA"), ("stub", "ACG"), ("c", "ACGTTC")])


def test_a_shift_is_no_single_edit(pairwave: Tool) -> None:
    assert pairwave.run("pairs --literal ACGTAC CGTACA -m hamming").splitlines() == [
        "query\ttarget\tquery_length\ttarget_length\tdistance\tsimilarity",
        "query\ttarget\t6\t6\t6\t0.000000",
    ]


def test_a_free_end_finds_the_best_place(pairwave: Tool) -> None:
    command = "pairs --literal GATTACA TTGATCACATT -m hamming --free-ends target"
    assert pairwave.rows(command, "distance,target_start,target_end,cigar") == ["1 2 9 3=1X3="]


def test_unequal_lengths_are_an_error_unless_pairs_are_selected(pairwave: Tool) -> None:
    pairwave.write("s.fa", RAGGED)
    assert "record 'a' has length 6 and 'stub' has 3" in pairwave.refusal("all s.fa -m hamming -o out", INPUT_ERROR)
    assert "no Hamming distance" in pairwave.refusal("pairs s.fa -m hamming -o out", INPUT_ERROR)
    for threshold in ("--max-distance 9", "--min-similarity 0", "--min-score -1e10", "--min-query-coverage 0.5"):
        assert pairwave.rows(f"all s.fa -m hamming {threshold}", "query,target,distance") == ["a b 6", "a c 1", "b c 6"]
    assert pairwave.rows("all s.fa -m hamming --top 1 --verify 20", "query,target") == ["a c", "b a", "c a"]


def test_gaps_of_an_alignment_keep_their_place(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta([("a", "AC-TAC"), ("b", "ACGT.C")]))
    assert pairwave.rows("all s.fa -m hamming", "distance,snps,cigar") == ["2 0 2=1X1=1X1="]
    assert pairwave.rows("all s.fa -m hamming --ambiguous iupac", "distance") == ["0"]


def test_scores_and_overlaps_are_refused(pairwave: Tool) -> None:
    for flags in ("--match 1", "--free-ends both"):
        assert "-m hamming" in pairwave.refusal(f"pairs --literal AC AC -m hamming {flags}", USAGE_ERROR)
