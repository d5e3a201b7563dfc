"""Circular targets: sites, hits and alignments across the origin."""

from random import Random

import pytest
from sequences import PROTEIN, clones, fasta, fresh, gene_of, reverse_complement, rotated, substituted
from tool import USAGE_ERROR, Tool

CIRCLE = fresh(Random(1), 1000)
PLACE = "strand,target_start,target_end"
EXTENT = f"score,{PLACE},cigar"


@pytest.fixture(autouse=True)
def circle(pairwave: Tool) -> None:
    pairwave.write("t.fa", fasta([("circle", CIRCLE)]))


def write_both_strands(pairwave: Tool, text: str) -> None:
    pairwave.write("q.fa", fasta([("plus", text), ("minus", reverse_complement(text))]))


@pytest.mark.parametrize("mode", ["local", "edit --max-distance 2", "hamming --max-distance 2"])
@pytest.mark.parametrize("start", [0, 940, 941, 970, 999])
def test_search_finds_a_site_once_wherever_it_lies(pairwave: Tool, mode: str, start: int) -> None:
    write_both_strands(pairwave, substituted(rotated(CIRCLE, start)[:60], 20))
    rows = pairwave.rows(f"search q.fa t.fa --circular -m {mode}", f"{PLACE},cigar")
    assert rows == [f"{strand} {start} {start + 60} 19=1X40=" for strand in "+-"]


@pytest.mark.parametrize("mode", ["local", "edit", "hamming"])
@pytest.mark.parametrize("cut", [60, 61, 62])
def test_search_translates_across_the_origin(pairwave: Tool, mode: str, cut: int) -> None:
    protein = fresh(Random(2), 40, PROTEIN)
    genes = {"plus": gene_of(protein), "minus": reverse_complement(gene_of(protein))}
    pairwave.write("q.fa", fasta([("protein", protein)]))
    pairwave.write("t.fa", fasta((name, rotated(gene + CIRCLE, cut)) for name, gene in genes.items()))
    rows = pairwave.rows(f"search q.fa t.fa --circular --translate -m {mode}", f"{PLACE},cigar")
    assert rows == [f"{strand} {1120 - cut} {1240 - cut} 40=" for strand in "+-"]


@pytest.mark.parametrize("start", [100, 650, 800, 950])
def test_a_gene_passes_its_thresholds_wherever_it_lies(pairwave: Tool, start: int) -> None:
    write_both_strands(pairwave, rotated(CIRCLE, start)[:400])
    rows = pairwave.rows("search q.fa t.fa --circular --preset genes --keep-ties", PLACE)
    assert rows == [f"{strand} {start} {start + 400}" for strand in "+-"]


def test_a_locus_reaches_across_the_origin(pairwave: Tool) -> None:
    pairwave.write("q.fa", fasta([("whole", rotated(CIRCLE, 950)[:200]), ("part", substituted(CIRCLE[10:110], 50))]))
    command = "search q.fa t.fa --circular -m local"
    assert pairwave.rows(command, f"query,{PLACE}") == ["part + 10 110", "whole + 950 1150"]
    assert pairwave.rows(f"{command} --best-per-locus", f"query,{PLACE}") == ["whole + 950 1150"]


def test_evalues_use_the_real_length(pairwave: Tool) -> None:
    write_both_strands(pairwave, CIRCLE[300:340])
    command = "search q.fa t.fa -m local"
    assert pairwave.rows(f"{command} --circular", "evalue") == pairwave.rows(command, "evalue") != []


@pytest.mark.parametrize("command", ["search", "cross -m local"])
def test_bed_splits_a_line_at_the_origin(pairwave: Tool, command: str) -> None:
    write_both_strands(pairwave, rotated(CIRCLE, 980)[:50])
    lines = pairwave.run(f"{command} q.fa t.fa --circular -f bed").splitlines()
    assert sorted(line.split() for line in lines) == [
        ["circle", start, end, name, "0", strand]
        for start, end in (("0", "30"), ("980", "1000"))
        for name, strand in (("minus", "-"), ("plus", "+"))
    ]


@pytest.mark.parametrize("extension", ["sam", "bam"])
def test_samtools_reads_alignments_across_the_origin(pairwave: Tool, extension: str) -> None:
    write_both_strands(pairwave, substituted(rotated(CIRCLE, 950)[:150], 70))
    command = "cross q.fa t.fa --circular -m local"
    pairwave.run(f"{command} -o whole.{extension}")
    for shard in (1, 2):
        pairwave.run(f"{command} -f {extension} --shard {shard}/2 -o {shard}.part")
    pairwave.run(f"merge 1.part 2.part -o merged.{extension}")
    for name in ("whole", "merged"):
        script = f"samtools sort {name}.{extension} -o s.bam; samtools index s.bam; samtools view -h s.bam"
        lines = [line.split() for line in pairwave.shell(script).stdout.decode().splitlines()]
        assert ["@SQ", "SN:circle", "LN:1000", "TP:circular"] in lines
        assert [line[1:6] for line in lines if not line[0].startswith("@")] == [
            [flag, "circle", "951", "255", "69=1X80="] for flag in ("0", "16")
        ]


@pytest.mark.parametrize("options", ["--preset genomes", "-m global --strand both --circular", "-m local --circular"])
def test_changes_rise_along_the_circle(pairwave: Tool, options: str) -> None:
    places = (1, 300, 1000)
    clone = substituted(CIRCLE, *places)
    write_both_strands(pairwave, rotated(clone, 600))
    command = f"cross q.fa t.fa {options} --verify 1"
    changes = ",".join(f"{CIRCLE[at - 1]}{at}{clone[at - 1]}" for at in places)
    assert pairwave.rows(command, f"{PLACE},differences") == [f"{strand} 600 1600 {changes}" for strand in "+-"]
    assert pairwave.run(f"{command} -f msa") == fasta([("plus", clone), ("minus", clone)])


@pytest.mark.parametrize(("moved", "end"), [(29, 1000), (30, 1030), (31, 1031)])
def test_genomes_are_circular_from_30_more_bases(pairwave: Tool, moved: int, end: int) -> None:
    pairwave.write("q.fa", fasta([("clone", rotated(CIRCLE, moved))]))
    command = "cross q.fa t.fa --preset genomes"
    assert pairwave.rows(command, PLACE) == [f"+ {moved} {end}"]
    assert pairwave.rows(f"{command} --circular", PLACE) == [f"+ {moved} {1000 + moved}"]
    assert pairwave.rows(f"{command} --linear", PLACE) == [f"+ {moved} 1000"]


def test_sam_is_circular_only_on_request(pairwave: Tool) -> None:
    pairwave.write("q.fa", fasta([("clone", rotated(CIRCLE, 100))]))
    command = "cross q.fa t.fa --preset genomes -f sam"
    assert "TP:circular" not in pairwave.run(command)
    assert "\t900=100S\t" in pairwave.run(command)
    assert "\t1000=\t" in pairwave.run(f"{command} --circular")


def test_coverage_is_at_most_one(pairwave: Tool) -> None:
    pairwave.write("q.fa", fasta([("part", rotated(CIRCLE, 900)[:250]), ("more", (CIRCLE * 2)[200:1500])]))
    rows = pairwave.rows("cross q.fa t.fa -m local --circular", f"{PLACE},target_coverage")
    assert rows == ["+ 900 1150 0.250000", "+ 200 1500 1.000000"]


@pytest.mark.parametrize("options", ["--preset genomes", "--preset genomes --circular", "-m local --circular"])
@pytest.mark.parametrize("seed", range(2))
def test_shortcuts_change_no_row(pairwave: Tool, options: str, seed: int) -> None:
    random = Random(seed)
    repeat = fresh(random, 150)
    design = repeat.join(fresh(random, 500) for _ in range(3)) + "AC" * 30 + reverse_complement(repeat)
    texts = [text for _, text in clones(random, design, 4)]
    texts += [texts[0][:700] + "N" * 120 + texts[0][820:], texts[1][:300] + texts[1][450:], fresh(random, len(design))]
    pairwave.write("q.fa", fasta((f"c{k}", text) for k, text in enumerate(texts)))
    pairwave.write("t.fa", fasta([("design", design)]))
    command = f"cross q.fa t.fa {options}"
    assert pairwave.rows(command, EXTENT) == pairwave.rows(f"{command} --exhaustive", EXTENT)


def test_a_long_rotated_genome_shows_its_planted_edits(pairwave: Tool) -> None:
    genome = fresh(Random(3), 20_000) + "ACGTTA" + fresh(Random(4), 19_994) + "AC" + fresh(Random(5), 19_998)
    snps = substituted(genome, 1, 30_000, 60_000)
    write_both_strands(pairwave, rotated(snps[:20_001] + snps[20_005:40_001] + "GGT" + snps[40_001:], 25_000))
    pairwave.write("t.fa", fasta([("genome", genome)]))
    first, middle, last = (f"{genome[at - 1]}{at}{snps[at - 1]}" for at in (1, 30_000, 60_000))
    assert pairwave.rows("cross q.fa t.fa --preset genomes", f"{PLACE},differences") == [
        f"{strand} 25004 85004 {first},del20002-20005,{middle},ins40001:GGT,{last}" for strand in "+-"
    ]


def test_rotated_isolates_cluster(pairwave: Tool) -> None:
    far = substituted(CIRCLE, *range(50, 1000, 100))
    texts = [CIRCLE, reverse_complement(rotated(substituted(CIRCLE, 2), 400)), rotated(far, 700), rotated(far, 300)]
    pairwave.write("s.fa", fasta(zip("abcd", texts, strict=True)))
    command = "cluster s.fa --preset genomes --max-snps 2 --method single"
    assert sorted(pairwave.rows(command, "query,cluster")) == ["a 2", "b 2", "c 1", "d 1"]
    assert sorted(pairwave.rows(f"{command} --linear", "cluster")) == list("1234")


def test_tiny_and_empty_circles(pairwave: Tool) -> None:
    pairwave.write("t.fa", fasta([("empty", ""), ("one", "A"), ("three", "ACG")]))
    assert pairwave.rows("search --pattern GAC t.fa --circular", f"target,{PLACE}") == ["three + 2 5"]
    pairwave.write("q.fa", fasta([("q", "GAC")]))
    rows = pairwave.rows("cross q.fa t.fa --circular -m local --strand forward --verify 3", f"target,{PLACE}")
    assert rows == ["empty + 0 0", "one + 0 1", "three + 2 5"]


@pytest.mark.parametrize("options", ["-m edit", "-m lcs", "-m hamming", "-m local --linear"])
def test_what_cannot_be_circular_is_refused(pairwave: Tool, options: str) -> None:
    assert "circular" in pairwave.refusal(f"cross t.fa t.fa --circular {options}", USAGE_ERROR)
