"""Output formats, read by the programs that they are for."""

import gzip
import re
import shlex
from random import Random

import pytest
from sequences import family, fasta, fastq, fresh, relative, reverse_complement
from tool import INPUT_ERROR, Tool

EXAMPLE = ">q\nTTGACTGCAGTCCATGAGC\n>t\nCCCGACTGCAGAATCCTTGAGC\n"


def write_reads_and_references(pairwave: Tool) -> None:
    random = Random(4)
    references = [(f"chr{k}", fresh(random, 200, "ACGT" * 12 + "NR")) for k in range(12)]
    reads = [("empty", ""), ("stranger", "NNNN")]
    for k, (_, reference) in enumerate(references[2:]):
        read = relative(random, reference[k * 5 : k * 5 + 90], 0.1) + fresh(random, k)
        reads.append((f"read{k}", reverse_complement(read) if k % 3 == 0 else read))
    pairwave.write("reads.fq", fastq(reads))
    pairwave.write("references.fa", fasta(references))


@pytest.mark.parametrize("command", ["pairs", "cross", "cross --top 2 --min-score -20"])
@pytest.mark.parametrize("mode", ["lcs", "edit --free-ends target", "global --ambiguous iupac", "local"])
def test_samtools_sorts_indexes_and_finds_nothing_to_change(pairwave: Tool, command: str, mode: str) -> None:
    write_reads_and_references(pairwave)
    job = f"pairwave {command} reads.fq references.fa -m {mode} --strand both 2>/dev/null"
    result = pairwave.shell(f"""
        {job} -o out.bam
        {job} -o out.sam
        samtools quickcheck out.bam
        samtools sort out.bam -o sorted.bam
        samtools index sorted.bam
        samtools view out.bam | cmp - <(grep -v ^@ out.sam)
        samtools view sorted.bam | cmp - <(samtools calmd sorted.bam references.fa | grep -v ^@)
        samtools fastq out.bam 2>/dev/null""")
    assert b"different" not in result.stderr
    # samtools leaves out a read without bases.
    assert pairwave.read("reads.fq").endswith(result.stdout.removeprefix(b"@empty\n\n+\n\n"))
    assert result.stdout.count(b"\n@read") == 10


def test_sam_marks_primary_rows_and_loses_no_read(pairwave: Tool) -> None:
    pairwave.write("q.fa", ">clear\nGGGGTTTT\n>torn\nGGGG\n>lost\nAAAA\n")
    pairwave.write("t.fa", ">short\nGGGGT\n>long\nGGGGTTTT\n")
    lines = pairwave.run("cross q.fa t.fa -m local --min-score 4 --strand forward -f sam").splitlines()
    assert lines[1:3] == ["@SQ\tSN:short\tLN:5", "@SQ\tSN:long\tLN:8"]
    assert [" ".join(line.split("\t")[:6]) for line in lines[4:]] == [
        "clear 256 short 1 0 5=3S",
        "clear 0 long 1 255 8=",
        "torn 0 short 1 0 4=",
        "torn 256 long 1 0 4=",
        "lost 4 * 0 0 *",
    ]


@pytest.mark.heavy
def test_bam_holds_a_cigar_of_over_65535_runs(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta([("q", "AC" * 33000), ("t", "AG" * 33000)]))
    result = pairwave.shell("pairwave pairs s.fa -m edit -f bam | samtools view | cut -f 6")
    assert result.stdout == b"1=1X" * 33000 + b"\n"


@pytest.mark.parametrize(("query", "target"), [("@a", "t"), ("x" * 255, "t"), ("*", "t"), ("q", "*"), ("q", "=")])
def test_a_name_that_sam_cannot_hold(pairwave: Tool, query: str, target: str) -> None:
    pairwave.write("s.fa", fasta([(query, "AC"), (target, "AC")]))
    assert "SAM cannot hold the name" in pairwave.refusal("pairs s.fa -m edit -o out.bam", INPUT_ERROR)


@pytest.mark.parametrize("output", ["out.sam", "out.bam"])
@pytest.mark.parametrize(("query", "target"), [("a@b", "t"), ("q", "aac(6')-Ib"), ("q", "*t"), ("q", "é")])
def test_a_name_that_sam_forbids_but_samtools_takes(pairwave: Tool, query: str, target: str, output: str) -> None:
    pairwave.write("s.fa", fasta([(query, "AC"), (target, "AC")]))
    [warning] = pairwave.warnings(f"pairs s.fa -m edit -o {output}")
    assert "SAM forbids" in warning
    assert pairwave.shell(f"samtools view {output} | cut -f 1,3").stdout.decode() == f"{query}\t{target}\n"


@pytest.mark.parametrize(("output", "field"), [("sam", 4), ("paf", 11)])
@pytest.mark.parametrize("rows", ["--top 1", "--top 1 --top-by identity", "--top 1 --min-identity 0.9 --min-length 4"])
def test_a_tie_that_top_hides_has_mapping_quality_0(pairwave: Tool, output: str, field: int, rows: str) -> None:
    pairwave.write("q.fa", ">torn\nGGGG\n>clear\nGGGGTTTT\n")
    pairwave.write("t.fa", ">long\nGGGGTTTT\n>short\nGGGGT\n")
    lines = pairwave.run(f"cross q.fa t.fa -m local {rows} -f {output}").splitlines()
    assert [line.split("\t")[field] for line in lines if line[0] != "@"] == ["0", "255"]


@pytest.mark.parametrize("output", ["sam", "bam"])
@pytest.mark.parametrize("conversion", ["-h", "-b"])
def test_mates_keep_their_flags_and_tags(pairwave: Tool, conversion: str, output: str) -> None:
    tags = "RG:Z:lane\tCB:Z:ACGT-1\tMM:Z:C+m,0;\tML:B:C,200"
    old = "NM:i:7\tAS:i:1\tMC:Z:6M\tSA:Z:old,9,+,6M,0,0;"
    pairwave.write(
        "mates.sam",
        "@SQ\tSN:old\tLN:99\n@RG\tID:lane\tSM:mouse\n"
        f"r\t1123\told\t1\t9\t6M\t=\t20\t25\tGATCAC\tABCDEF\t{tags}\t{old}\n"
        f"r\t1171\told\t20\t9\t6M\t=\t1\t-25\tAGGCAA\tGHIJKL\t{old}\t{tags}\n"
        "lost\t516\t*\t0\t0\t*\t*\t0\t0\tNNNN\tIIII\tRG:Z:lane\n",
    )
    pairwave.write("t.fa", ">t\nAAGATCACAGGCAA\n")
    pairwave.shell(f"""
        samtools view {conversion} mates.sam | pairwave cross - t.fa -m local --strand both -f {output} -o out
        samtools fastq -T RG,CB,MM,ML -1 first.fq -2 second.fq -0 single.fq out""")
    assert pairwave.read("first.fq").decode() == f"@r\t{tags}\nGATCAC\n+\nABCDEF\n"
    assert pairwave.read("second.fq").decode() == f"@r\t{tags}\nTTGCCT\n+\nLKJIHG\n"
    assert b"@RG\tID:lane\tSM:mouse\n" in pairwave.shell("samtools view -H out").stdout
    assert pairwave.shell("samtools view out | cut -f 2,12-").stdout.decode().splitlines() == [
        f"1121\tAS:i:12\tMD:Z:6\tNM:i:0\t{tags}",
        f"1169\tAS:i:12\tMD:Z:6\tNM:i:0\t{tags}",
        "516\tRG:Z:lane",
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--no-header -a", "q t 19 22 20 2 19 3 22 0.842105 8=2D3=1X5=\n"),
        ("-f paf", "q 19 2 19 + t 22 3 22 16 19 255 NM:i:3 AS:i:20 cg:Z:8=2D3=1X5= tp:A:P\n"),
        ("-f blast6", "q t 84.211 19 1 1 3 19 4 22 0.000413 19.3\n"),
        ("-f fasta", ">q\nGACTGCAG--TCCATGAGC\n>t\nGACTGCAGAATCCTTGAGC\n"),
        (
            "-f pretty",
            "# query=q target=t score=20 identity=0.842105\n"
            "query   3 GACTGCAG--TCCATGAGC 19\n"
            "          ||||||||  |||.|||||\n"
            "target  4 GACTGCAGAATCCTTGAGC 22\n\n",
        ),
    ],
)
def test_one_alignment_in_each_format(pairwave: Tool, options: str, expected: str) -> None:
    assert pairwave.run(f"pairs - -m local {options}", EXAMPLE.encode()).replace("\t", " ") == expected


def test_blast6_has_no_line_for_an_empty_alignment_unless_asked(pairwave: Tool) -> None:
    job = "pairs --literal AAAA CCCC -m local -f blast6"
    assert pairwave.run(job) == ""
    assert pairwave.run(f"{job} --keep-unmatched") == "query * 0.0 0 0 0 0 0 0 0 -1 0\n".replace(" ", "\t")


@pytest.mark.parametrize(("name", "format_name"), [("x.paf", "paf"), ("x.m8", "blast6"), ("x.phy", "phylip")])
@pytest.mark.parametrize("threads", [1, 3])
def test_the_extension_chooses_format_and_bgzf(pairwave: Tool, name: str, format_name: str, threads: int) -> None:
    pairwave.write("s.fa", fasta(family(60, 30)))
    pairwave.shell(f"pairwave all s.fa -m edit -t {threads} -o {name}.gz; bgzip --reindex {name}.gz")
    assert gzip.decompress(pairwave.read(f"{name}.gz")).decode() == pairwave.run(f"all s.fa -m edit -f {format_name}")


def test_square_formats(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">a\nACGT\n>b\nACGA\n>c\nGA\n")
    distances = "a 0 1 3\nb 1 0 2\nc 3 2 0\n"
    for command in ("all s.fa", "cross s.fa s.fa"):
        matrix = pairwave.run(f"{command} -m edit -f matrix --value distance")
        assert matrix.replace("\t", " ") == "query a b c\n" + distances
    assert pairwave.run("all s.fa -m edit -f phylip --value distance") == "3\n" + distances
    assert pairwave.run("all s.fa -m local -f phylip").splitlines()[2] == "b 0.400000 0.000000 0.500000"


def test_quicktree_finds_the_sisters(pairwave: Tool) -> None:
    random = Random(2)
    root = fresh(random, 300)
    parents = {clade: relative(random, root, 0.2) for clade in "xyz"}
    names = [f"{clade}_has_a_name_of_over_ten_letters_{k}" for k in (1, 2) for clade in parents]
    pairwave.write("s.fa", fasta((name, relative(random, parents[name[0]], 0.02)) for name in names))
    tree = pairwave.shell("pairwave all s.fa -m global -o d.phy; quicktree -in m -upgma d.phy").stdout.decode()
    sisters = re.findall(r"\((\w)\w+:[\d.]+,(\w)\w+:[\d.]+\)", tree.replace("\n", ""))
    assert sorted(sisters) == [("x", "x"), ("y", "y"), ("z", "z")]


def test_a_command_line_with_a_tab_stays_one_header_field(pairwave: Tool) -> None:
    name = shlex.quote(pairwave.write("odd\tname\n.fa", EXAMPLE))
    assert pairwave.shell(f"pairwave pairs {name} -m edit -f sam | samtools view -c").stdout == b"1\n"
