"""Scores and alignments, among them the cases that users of other aligners have tripped over."""

import re
from random import Random

import pytest
from sequences import DNA, PROTEIN, family, fasta, fresh
from tool import INPUT_ERROR, USAGE_ERROR, Tool

EXTENT = "query_start,query_end,target_start,target_end"


@pytest.mark.parametrize(
    ("arguments", "columns", "expected"),
    [
        ("GATTACA GCATGCT", "score,distance,similarity,lcs", "4 6 0.571429 GATT"),
        ("KITTEN SITTING -m edit", "score,distance,similarity,cigar", "-3 3 0.571429 1X3=1X1=1D"),
        ("GCATTTGC GCATTTTGC -m global", "score,cigar", "9 3=1D5="),
        ("acgu ACGT -m global --match 1.5", "score,cigar", "6 4="),
        ("ACGT AGGT -m global --mismatch -6.5", "score", "-0.5"),
        ("CCCCGATTACA GATTACATTTT -m global --free-ends both", f"score,{EXTENT}", "14 4 11 0 7"),
        ("AAAA CCCC -m global --free-ends both", f"score,{EXTENT},cigar", "0 0 0 0 0 *"),
        ("GATTACT TTGATTACAGG -m edit --free-ends target", f"{EXTENT},cigar", "0 7 2 9 6=1X"),
        ("CCTGTAATC GGGATTACA -m local --strand both", f"strand,score,{EXTENT}", "- 14 2 9 2 9"),
        ("ACGT ACGT --strand both", "strand", "+"),
        ("ANRA ANAR --ambiguous literal -m edit", "cigar", "2=2X"),
        ("ANRA ANAR --ambiguous iupac -m edit", "cigar", "4="),
        ("ANRA ANAR --ambiguous query -m edit", "cigar", "3=1X"),
        ("ANRA ANAR --ambiguous never -m edit", "distance", "3"),
        ("'dnaA 7 recF' '7 RecF recF' --alphabet tokens", "score,lcs", "2 7 recF"),
        # Extending a gap may cost more than opening one, and it is still one gap.
        ("GGGGCCCC GGGGATACCCC -m global --gap-open 1 --gap-extend 4", "score,cigar", "3 4=3D4="),
        # A gap may follow the first letter of a local alignment.
        ("WAC WDAC -m local --alphabet protein --gap-open 2 --gap-extend 1", "score,cigar", "21 1=1D2="),
        # A final stop is dropped and an inner one is scored. BLOSUM62 lacks U, which scores as X but equals itself.
        ("MKLE* MKLE -m global", "query_length,score", "4 19"),
        ("MK*LE MK*LE -m global", "query_length,score", "5 20"),
        ("MUE MUE -m global", "score,cigar", "9 3="),
        ("MUE MTE -m edit", "distance", "1"),
        ("'' ACG", "score,similarity,cigar", "0 0.000000 3D"),
        ("ACG '' -m edit", "distance,cigar", "3 3I"),
        ("'' '' -m edit", "similarity,identity,query_coverage,cigar", "1.000000 0.000000 0.000000 *"),
        ("ACG '' -m global", "score", "-11"),
        ("'' ACG -m local", "score,cigar", "0 *"),
    ],
)
def test_known_answers(pairwave: Tool, arguments: str, columns: str, expected: str) -> None:
    assert pairwave.rows(f"pairs --literal {arguments}", columns) == [expected]


@pytest.mark.parametrize(
    ("definition", "matches_over"),
    [("columns", 19), ("full", 22), ("shorter", 17), ("gap-compressed", 18), ("gap-free", 17)],
)
def test_five_identities(pairwave: Tool, definition: str, matches_over: int) -> None:
    pair = "GACTGCAGTCCATGAGC TTTGACTGCAGAATCCTTGAGC -m global --free-ends target"
    rows = pairwave.rows(f"pairs --literal {pair} --identity {definition}", "cigar,identity")
    assert rows == [f"8=2D3=1X5= {16 / matches_over:.6f}"]


@pytest.mark.parametrize("mode", ["global", "local"])
@pytest.mark.parametrize("match", [1, 2, 127, 128, 255, 256, 1000])
def test_scores_past_8_and_16_bits(pairwave: Tool, mode: str, match: int) -> None:
    lengths = [127, 128, 255, 256, 257, 258]
    pairwave.write("s.fa", fasta((f"s{length}", "A" * length) for length in lengths))
    scores = pairwave.rows(f"cross s.fa s.fa -m {mode} --match {match}", "score")
    costs = {(m, n): 5 + 2 * abs(m - n) if mode == "global" and m != n else 0 for m in lengths for n in lengths}
    assert scores == [str(match * min(pair) - cost) for pair, cost in costs.items()]


@pytest.mark.parametrize("mode", ["global", "global --free-ends both", "local"])
@pytest.mark.parametrize(
    "costs",
    [
        "--gap-open 0 --gap-extend 0",
        "--gap-extend 0 --mismatch 0",
        "--match 0",
        "--match 0 --mismatch 0 --gap-open 0 --gap-extend 0",
        "--match 0.5 --mismatch 1000 --gap-open 1000 --gap-extend 1000",
        "--matrix generous",
    ],
)
def test_extreme_costs_agree_with_the_scalar_code(pairwave: Tool, mode: str, costs: str) -> None:
    pairwave.write("generous", "  A C G T\nA 3 1 4 1\nC 1 3 1 2\nG 4 1 3 1\nT 1 2 1 3\n")
    pairwave.write("s.fa", fasta(family(9, 70) + family(3, 20, prefix="t")))
    assert b"66 verified" in pairwave.call(f"all s.fa -a -m {mode} {costs} --verify 100").stderr


@pytest.mark.parametrize("preset", ["needle", "water"])
@pytest.mark.parametrize(("letters", "kind"), [(DNA * 8 + "NR", "nucleotide"), (PROTEIN, "protein")])
def test_presets_give_the_scores_of_emboss(pairwave: Tool, preset: str, letters: str, kind: str) -> None:
    query, *targets = family(25, 120, letters)
    pairwave.write("q.fa", fasta([query]))
    pairwave.write("t.fa", fasta((name, text[k : 120 - k]) for k, (name, text) in enumerate(targets)))
    report = pairwave.shell(f"{preset} q.fa t.fa -s{kind} -auto -stdout").stdout.decode()
    theirs = [float(score) for score in re.findall(r"^# Score: (\S+)", report, re.MULTILINE)]
    assert len(theirs) == 24
    assert [float(score) for score in pairwave.rows(f"cross q.fa t.fa --preset {preset}", "score")] == theirs


def test_a_matrix_file_may_lack_letters_if_it_has_an_n(pairwave: Tool) -> None:
    pairwave.write("with", "# by hand\r\n\ta\tc\tn\r\nc\t-1\t2.5\t0\r\na\t4\t-1\t1\r\nn\t1\t0\t-2\r\n")
    assert pairwave.rows("pairs --literal ACGA ACGT -m global --matrix with", "score,cigar") == ["5.5 3=1X"]
    pairwave.write("without", "A C\nA 1 0\nC 0 1\n")
    assert "'G'" in pairwave.refusal("pairs --literal ACG AC -m global --matrix without", INPUT_ERROR)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("A C\nA 1 0\nC 2 1\n", "not symmetric"),
        ("A C\nA 1 0\n", "no row for C"),
        ("A C\nA 1\nC 0 1\n", "line 2"),
        ("A C\nA 1 0.3\nC 0.3 1\n", "multiple of 0.5"),
        (",A,C\nA,1,5,0\nC,0,1\n", "line 2"),
        ("A A\nA 1 1\n", "repeated"),
    ],
)
def test_broken_matrix_files(pairwave: Tool, content: str, cause: str) -> None:
    pairwave.write("scores.txt", content)
    message = pairwave.refusal("pairs --literal A C -m global --matrix scores.txt", INPUT_ERROR)
    assert "scores.txt" in message and cause in message


@pytest.mark.parametrize("content", [",A,C\nA,1.5,0\nC,0,2\n", '"";"A";"C"\n"A";1.5;0\n"C";0;2\n;;\n'])
def test_a_matrix_from_a_spreadsheet(pairwave: Tool, content: str) -> None:
    pairwave.write("scores.csv", content)
    assert pairwave.rows("pairs --literal AC AC -m global --matrix scores.csv", "score") == ["3.5"]


def test_built_in_matrices_take_any_letter_case(pairwave: Tool) -> None:
    assert pairwave.rows("pairs --literal WE WE -m local --matrix pam250", "score") == ["21"]
    assert "BLOSUM62" in pairwave.refusal("pairs --literal WE WE -m local --matrix blosum", USAGE_ERROR)


@pytest.mark.parametrize(
    "content",
    [
        "sep=;\n;A;C\nA;2,5;-1\nC;-1;1,0\n",
        "\tA\tC\nA\t2,5\t\u22121\nC\t\u22121\t1\n",
        'sep=,\n,A,C\nA,"2,5",-1\nC,-1,1\n',
    ],
)
def test_a_matrix_with_decimal_commas_or_typeset_minus_signs(pairwave: Tool, content: str) -> None:
    pairwave.write("matrix", content)
    assert pairwave.rows("pairs --literal ACA ACC -m global --matrix matrix", "score") == ["2.5"]


@pytest.mark.parametrize("gap_open", ["256.5", "340", "509", "513", "600", "678"])
@pytest.mark.parametrize("command", ["pairs", "cross"])
def test_a_dear_gap_wraps_no_cell_in_a_narrow_band(pairwave: Tool, command: str, gap_open: str) -> None:
    random = Random(1)
    queries, targets = ([(f"s{k}", fresh(random, 600)) for k in range(40)] for _ in range(2))
    pairwave.write("q.fa", fasta(queries))
    pairwave.write("t.fa", fasta([queries[0], *targets[1:]]))
    scoring = f"-m global --match 2 --mismatch 10 --gap-open {gap_open} --gap-extend 1"
    assert pairwave.rows(f"{command} q.fa t.fa {scoring} --min-score 1000", "query,score") == ["s0 1200"]
