"""`-o x.svg`."""

import random
import re
from xml.etree import ElementTree

from tool import USAGE_ERROR, Tool

SVG = "{http://www.w3.org/2000/svg}"


def drawn(pairwave: Tool, job: str) -> tuple[list[str], list[int]]:
    """The picture's texts, and the number of strokes in each colour."""
    pairwave.run(f"{job} -o x.svg")
    root = ElementTree.fromstring(pairwave.read("x.svg"))
    strokes = [path.attrib["d"].count("M") for path in root.iter(f"{SVG}path")]
    return [text.text or "" for text in root.iter(f"{SVG}text")], [count for count in strokes if count > 0]


def dna(seed: int, length: int) -> str:
    return "".join(random.Random(seed).choices("ACGT", k=length))


def test_a_heat_map_shades_each_pair_and_keeps_names_as_text(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">a<script>&\nACGTACGT\n>b\nACGTACGT\n>c\nACGTACCC\n")
    texts, strokes = drawn(pairwave, "cross s.fa s.fa -m edit")
    assert texts.count("a<script>&") == 2
    assert texts[-2:] == ["0.75", "1"]
    assert strokes == [4, 5]


def test_a_heat_map_of_many_sequences_stays_small(pairwave: Tool) -> None:
    pairwave.write("s.fa", "".join(f">s{k}\n{dna(k, 20)}\n" for k in range(1000)))
    for job in ("all s.fa", "cross s.fa s.fa"):
        texts, strokes = drawn(pairwave, f"{job} -m edit")
        assert sum(strokes) == 125 * 125
        assert any(text.startswith("mean similarity") for text in texts)
        assert len(pairwave.read("x.svg")) < 250_000


def test_one_pattern_gives_a_dot_plot_with_a_slope_for_each_strand(pairwave: Tool) -> None:
    gene = dna(1, 200)
    turned = gene[::-1].translate(str.maketrans("ACGT", "TGCA"))
    pairwave.write("p.fa", f">gene\n{gene}\n")
    pairwave.write("t.fa", f">plasmid\n{dna(2, 200)}{gene}{dna(3, 200)}{turned}\n")
    texts, _ = drawn(pairwave, "search p.fa t.fa --max-distance 0")
    assert {"plasmid", "800 letters"} <= set(texts)
    assert re.findall(r"l(\d+) (-?\d+)", pairwave.read("x.svg").decode()) == [("200", "120"), ("200", "-120")]


def test_a_picture_cannot_be_sharded(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">a\nACGT\n>b\nACGA\n")
    assert "all results at once" in pairwave.refusal("all s.fa -m edit -f svg --shard 1/2 -o x.part", USAGE_ERROR)
