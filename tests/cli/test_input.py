"""Files as people really have them, and broken ones."""

import re
import textwrap
from collections.abc import Callable
from random import Random

import pytest
from sequences import family, fasta, fastq, fresh, qualities, reverse_complement
from tool import INPUT_ERROR, Tool

RECORDS = family(4, 90)
CLEAN = fasta(RECORDS)


def with_bodies(change: Callable[[str], str]) -> str:
    return fasta((name, change(sequence)) for name, sequence in RECORDS)


def sam_line(name: str, flag: int, sequence: str, cigar: str = "") -> str:
    bases, scores = sequence, qualities(sequence)
    if flag & 16:
        bases, scores = reverse_complement(bases), scores[::-1]
    return f"{name}\t{flag}\tchr\t1\t9\t{cigar or f'{len(bases)}M'}\t*\t0\t0\t{bases}\t{scores}\tXT:Z:a b\n"


SAM_HEADER = "@HD\tVN:1.6\n@SQ\tSN:chr\tLN:999\n"
SAM_BODY = "".join(
    sam_line(name, 16 * (k % 2), sequence) + sam_line(name, 256, "AC") + sam_line(name, 2048, "AC", "2M5H")
    for k, (name, sequence) in enumerate(RECORDS)
)

VARIANTS: dict[str, str | bytes] = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN[:-1],
    "byte-order mark": "\ufeff" + CLEAN,
    "joined files with marks": CLEAN.replace(">", "\ufeff>"),
    "utf-16 le": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16 be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "blank lines": "\n\t\n" + CLEAN.replace("\n", "\n\n"),
    "indented": textwrap.indent(CLEAN, "  "),
    "spaces after the mark": CLEAN.replace(">", ">  "),
    "latin-1 description": re.sub(r"(>s\d)", r"\1 37 °C > 5", CLEAN).encode("latin-1"),
    "comments": "; old style\n# new style\n" + re.sub(r"(>s\d\n)", r"\1;note\n#note\n", CLEAN),
    "lower-case rna": with_bodies(lambda text: text.replace("T", "U").lower()),
    "one letter a line": with_bodies("\n".join),
    "pasted with positions": with_bodies(lambda text: f"  1 {text[:10]}\t{text[10:60]} 60\n 61\u00a0{text[60:]}"),
    "aligned": with_bodies(lambda text: f"--{text[:40]}...{text[40:]}"),
    "fastq": fastq(RECORDS),
    "fastq crlf with blank lines": fastq(RECORDS).replace("\n", "\r\n\r\n"),
    "wrapped fastq": "".join(f"@{n} x\n{s[:9]}\n{s[9:]}\n+{n} x\n{'@' * 9}\n{'+' * len(s[9:])}\n" for n, s in RECORDS),
    "sam": SAM_HEADER + SAM_BODY,
    "sam without a header": SAM_BODY,
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_same_result_as_the_clean_file(pairwave: Tool, variant: str) -> None:
    assert pairwave.run(f"all -a {pairwave.write('odd', VARIANTS[variant])}") == pairwave.run(
        f"all -a {pairwave.write('clean', CLEAN)}"
    )


@pytest.mark.parametrize("conversion", ["-h", "-b", "-u"])
def test_sam_and_bam_give_the_reads_as_they_were_sequenced(pairwave: Tool, conversion: str) -> None:
    pairwave.write("mapped.sam", SAM_HEADER + SAM_BODY)
    pairwave.write("t.fa", ">t\nACGT\n")
    script = f"samtools view {conversion} mapped.sam | pairwave cross - t.fa -m edit -f sam | samtools fastq"
    assert pairwave.shell(script).stdout.decode() == fastq(RECORDS)


def test_hard_clipped_reads_and_cram_are_refused(pairwave: Tool) -> None:
    pairwave.write("clipped.sam", SAM_HEADER + sam_line("r", 0, "ACGT", "4M9H"))
    pairwave.shell("samtools view -b clipped.sam >clipped.bam; samtools view -O cram,no_ref clipped.sam >reads")
    assert "hard-clipped" in pairwave.refusal("all clipped.sam", INPUT_ERROR)
    assert "hard-clipped" in pairwave.refusal("all clipped.bam", INPUT_ERROR)
    assert "CRAM" in pairwave.refusal("all reads", INPUT_ERROR)


def test_pipes_and_standard_input(pairwave: Tool) -> None:
    expected = pairwave.run(f"cross {pairwave.write('s.fa', CLEAN)} s.fa")
    assert pairwave.shell("xz <s.fa | pairwave cross - <(gzip <s.fa)").stdout.decode() == expected


def test_a_name_that_looks_like_an_address_is_a_file(pairwave: Tool) -> None:
    assert len(pairwave.rows(f"all {pairwave.write('data:,x', CLEAN)}", "score")) == 6


def test_odd_but_valid_records(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">\nAC?T\n>twin\nACXT\n>twin\n>Müller|x/1 y\nA\n")
    assert pairwave.rows("pairs s.fa", "query,target,score") == ["record_1 twin 4", "twin Müller|x/1 0"]
    pairwave.write("s.fq", "@empty\n\n+\n\n@\nAC\n+\n#;\n")
    assert pairwave.rows("pairs s.fq", "query,query_length,target,target_length") == ["empty 0 record_2 2"]


@pytest.mark.parametrize("command", ["all none", "pairs none", "cross none s.fa", "cross s.fa none -m lcs --top 1"])
def test_an_empty_file_gives_a_warning_and_no_rows(pairwave: Tool, command: str) -> None:
    pairwave.write("none", "")
    pairwave.write("s.fa", CLEAN)
    assert pairwave.rows(command, "score") == []
    assert pairwave.warnings(command) == ["pairwave: warning: none holds no records"]


@pytest.mark.parametrize(("sequence", "topic"), [("AC-GT", "gap characters"), ("ACNGT", "--ambiguous")])
def test_a_run_warns_once(pairwave: Tool, sequence: str, topic: str) -> None:
    pairwave.write("s.fa", fasta([("a", sequence), ("b", sequence)]))
    [warning] = pairwave.warnings("cross s.fa s.fa")
    assert topic in warning


def test_few_codes_or_a_chosen_rule_need_no_warning(pairwave: Tool) -> None:
    assert pairwave.warnings(f"pairs --literal {'A' * 99}N ACGT") == []
    assert pairwave.warnings("pairs --literal NNNN ACGT --ambiguous literal") == []


def test_runs_of_n_on_both_sides_get_a_warning(pairwave: Tool) -> None:
    scaffold = "ACGT" * 600 + "N" * 20
    [warning] = pairwave.warnings(f"pairs --literal {scaffold} {scaffold}")
    assert "run of 20 N" in warning
    assert pairwave.warnings(f"pairs --literal {scaffold} {scaffold[:-1]}") == []


def test_a_dot_in_a_read_keeps_its_place(pairwave: Tool) -> None:
    pairwave.write("s.fq", fastq([("q", "ACGT.CGTAC"), ("t", "ACGTACGTAC")]))
    assert pairwave.rows("pairs s.fq -m edit", "query_sequence,cigar") == ["ACGTNCGTAC 4=1X5="]


@pytest.mark.parametrize("content", [">a\tACGT\n>b\tACGA\n", ">a\n#N/A\n>b\n#N/A\n"])
@pytest.mark.parametrize("copies", [1, 170])
def test_empty_records_get_one_warning_unless_all_are(pairwave: Tool, content: str, copies: int) -> None:
    pairwave.write("s.fa", content * copies)
    assert "every record is empty" in pairwave.refusal("all s.fa", INPUT_ERROR)
    pairwave.write("s.fa", content * copies + ">c\nACGT\n")
    [warning] = pairwave.warnings("all s.fa")
    assert f"{2 * copies} records, of which the first is 'a', have no sequence" in warning


def test_inosine_is_n_in_dna(pairwave: Tool) -> None:
    job = f"pairs --literal ACGTIACGT {'ACGTAACGT' * 3} -m edit --free-ends target --ambiguous query"
    assert "--alphabet dna reads it as inosine" in pairwave.refusal(job, INPUT_ERROR)
    assert pairwave.rows(f"{job} --alphabet dna", "query_sequence,cigar") == ["ACGTNACGT 9="]


def test_a_comment_that_could_be_tokens_gets_a_warning(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">a\nx # y\n# z\n>b\nx y\n")
    job = "pairs s.fa --alphabet tokens"
    assert pairwave.rows(job, "query_sequence,target_sequence") == ["x # y x y"]
    [warning] = pairwave.warnings(job)
    assert "line 3 starts with '#'" in warning


def test_the_first_hundred_records_choose_the_alphabet(pairwave: Tool) -> None:
    pairwave.write("early.fa", ">a\nACGT\n" * 99 + ">p\nACGTE\n")
    assert b"protein" in pairwave.call("pairs early.fa").stderr
    pairwave.write("late.fa", ">a\nACGT\n" * 101 + ">p\nACGTE\n")
    assert "--alphabet protein" in pairwave.refusal("pairs late.fa", INPUT_ERROR)


@pytest.mark.parametrize(
    ("content", "mentions"),
    [
        (">a\nACGT\n>b\nAC\nG%T\n", ["line 3", "'b'", "'%'", "position 4"]),
        (">a\nACGT>b\nACGT\n", ["line break"]),
        (">a\nACGT\n>b\nAC\0\0", ["'b'", r"\x00"]),
        (">a\nT0120312\n>b\nACGT\n", ["'a'", "digit '0'", "colour space"]),
        (">a\nACGT\n>b\nACG7T\n", ["'b'", "digit '7'"]),
        (CLEAN + ">gone\nSequence unavailable\n>z\nACGT\n", ["'gone'", "not DNA"]),
        (">a\n1 2 3\n>b\n3 2\n", ["'a'", "--alphabet tokens"]),
        (">a\nA\n>b\nC\n>c\nG\n", ["record 3", "even"]),
        ("ACGT\n", ["line 1", "before the first header"]),
        ("@a\nACGT\n+\nIII\n@b\nACGT\n+\nIIII\n", ["'a'", "4 bases but 3 qualities"]),
        ("@a\nACGT\n+\nIIIII\n", ["line 4", "4 bases but 5 qualities"]),
        ("@a\nACGT\n+\nII I\n", ["line 4", "' '"]),
        ("@a\nACGT\n+b\nIIII\n", ["line 3", "'b'"]),
        ("@a\nACGT\n", ["'a'", "cut off"]),
        ("@a\nA\n+\nI\n>b\nA\n", ["line 5", "'@'"]),
        (SAM_HEADER + "r\t0\tchr\t1\n", ["line 3", "11 fields"]),
        (SAM_HEADER + "r\t4\t*\t0\t0\t*\t*\t0\t0\tACGT\tII", ["line 3", "qualities"]),
        ("LOCUS       X 4 bp\n", ["GenBank"]),
        (">P1;CRAB\nalpha crystallin\nMDITIHNP*\n", ["PIR"]),
        ("ID   X; SV 1; linear\n", ["EMBL"]),
        ("CLUSTAL W (1.83)\n", ["Clustal"]),
        ("# STOCKHOLM 1.0\n", ["Stockholm"]),
        ("PK\3\4word/document.xml", ["Word"]),
        ("{\\rtf1\\ansi >a", ["RTF"]),
        ("<!DOCTYPE html>\n", ["HTML"]),
    ],
)
def test_a_broken_file_gets_its_place_and_cause(pairwave: Tool, content: str, mentions: list[str]) -> None:
    message = pairwave.refusal(f"pairs {pairwave.write('broken', content)} -o out.tsv", INPUT_ERROR)
    assert [mention for mention in ["broken: ", *mentions] if mention not in message] == []


@pytest.mark.parametrize("files", ["long.fa short.fa", "short.fa long.fa"])
def test_unequal_record_counts(pairwave: Tool, files: str) -> None:
    pairwave.write("long.fa", ">a\nACGT\n" * 20001)
    pairwave.write("short.fa", ">a\nACGT\n" * 20000)
    assert "short.fa ends after record 20000" in pairwave.refusal(f"pairs {files} -o out.tsv", INPUT_ERROR)


def test_files_that_cannot_be_read(pairwave: Tool) -> None:
    assert "absent.fa: cannot open: No such file" in pairwave.refusal("all absent.fa", INPUT_ERROR)
    assert "Is a directory" in pairwave.refusal("all .", INPUT_ERROR)


def test_standard_input_from_a_file_is_used_up(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">a\nAC\n>b\nAG\n")
    assert pairwave.shell("(pairwave pairs - -o out; wc -c) <s.fa").stdout == b"0\n"


@pytest.mark.parametrize("width", [1, 61, 5000, 10**7])
@pytest.mark.parametrize("oddity", ["", "\n\n", " 12 ", "7", ">x", "\n;note\n", "-", "\n>b\n"])
def test_long_records_read_the_same_on_several_threads(pairwave: Tool, width: int, oddity: str) -> None:
    letters = fresh(Random(1), 270_000 if width == 1 else 700_000, "ACGTNacgt")
    record = ">a\n" + "\n".join(letters[k : k + width] for k in range(0, len(letters), width))
    # With this budget, a chunk has 2^17 bytes. The fault at the end shows whether the lines were counted.
    for place, end in ((3 << 17, ""), (400_000, "!")):
        pairwave.write("t.fa", f"{record[:place]}{oddity}{record[place:]}\n{record}\n>last\nAC{end}")
        command = "search --pattern ACGTACG t.fa -q --memory 16M --columns target,target_length,target_start"
        one, several = (pairwave.call(f"{command} -t {threads} -o {threads}.tsv") for threads in (1, 3))
        assert (several.returncode, several.stderr) == (one.returncode, one.stderr)
        if end or oddity in (" 12 ", "7", ">x"):
            assert one.returncode == 1 or not end
            assert one.returncode == 1 or pairwave.read("1.tsv") == pairwave.read("3.tsv")
            continue
        assert one.returncode == 0, one.stderr
        assert pairwave.read("1.tsv") == pairwave.read("3.tsv")
        assert pairwave.read("1.tsv").count(b"\n") > 1
