"""Tables and plain lines, as spreadsheets save them."""

import pytest
from sequences import family, fasta
from tool import INPUT_ERROR, Tool

COLUMNS = "--sequence-column sequence --name-column Name"
SHEET = 'Name,Sequence,Note\nfwd,ACGTAC,"V4, forward"\nrev,ACGTTC,\n'

SHEETS: dict[str, str | bytes] = {
    "commas": SHEET,
    "utf-8 from excel": "\ufeff" + SHEET.replace("\n", "\r\n"),
    "unicode text from excel": "Name\tSequence\r\nfwd\tACGTAC\r\nrev\tACGTTC\r\n".encode("utf-16"),
    "old mac": SHEET.replace("\n", "\r")[:-1],
    "semicolons": "sep=;\nName;Tm, °C;Sequence\nfwd;62,5;ACGTAC\nrev;58,1;ACGTTC\n".encode("cp1252"),
    "all quoted": '"","Name","Sequence"\n"1","fwd","ACGTAC"\n"2","rev","ACGTTC"\n',
    "title and empty rows": "Order 17,,\n,,\n" + SHEET.replace("\nrev", "\n,,\n\nrev") + ",,\n",
    "cells of several lines": 'Note,Name,Sequence\n"a ""new""\nbatch",fwd,"ACG\nTAC"\n5" tube,rev,ACGTTC\n',
    "spaces and triplets": " NAME , SEQUENCE\u00a0\nfwd\u00a0, acg tac \n rev ,ACG TTC\n",
    "comments": "# exported\n#Name\tSequence\nfwd\tACGTAC\n# checked\nrev\tACGTTC\n",
    "two tables joined": "Name,Sequence\nfwd,ACGTAC\nName,Sequence\nrev,ACGTTC\n",
    "row names from r": '"Name"\t"Sequence"\n"1"\t"fwd"\t"ACGTAC"\n"2"\t"rev"\t"ACGTTC"\n',
    "row names and an empty column": "Name\tSequence\tNote\n1\tfwd\tACGTAC\t\n2\trev\tACGTTC\t\n",
    "trailing separators": "Name,Sequence,Note\nfwd,ACGTAC,new,\nrev,ACGTTC,old,\n",
    "qiime 2": "Name\tSequence\n#q2:types\tcategorical\nfwd\tACGTAC\nrev\tACGTTC\n",
    "illumina": "[Header]\nVersion,2\n[Data]\n" + SHEET + ",,\n[Cloud_Settings],,\nVersion,GATTACA,\n",
    "an order": "Name,Sequence\nfwd,5'-ACG\u200bTAC-3'\nrev,5\u2032- ACG\u202fTTC -3\u2019\n",
    "a header like a line of sam": "Name\t5' end\tSequence" + "\tx" * 9 + "\nfwd\t\tACGTAC\nrev\t\tACGTTC\n",
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_ways_to_save_a_table(pairwave: Tool, sheet: str) -> None:
    job = f"all {pairwave.write('sheet', SHEETS[sheet])} {COLUMNS}"
    assert pairwave.rows(job, "query,query_sequence,target,target_sequence,target_index") == ["fwd ACGTAC rev ACGTTC 1"]
    assert pairwave.warnings(job) == []


@pytest.mark.parametrize("missing", ["", "NA", "<NA>", "n/a", "#N/A", "None", "null", "NaN", "partial", "out_of_frame"])
def test_rows_without_a_sequence_are_skipped_but_counted(pairwave: Tool, missing: str) -> None:
    pairwave.write("airr.tsv", f"id\tjunction_aa\na\tCASSF\nb\t{missing}\n\t\nc\t{missing}\nd\tCASF\n")
    job = "all airr.tsv --sequence-column junction_aa -m edit"
    assert pairwave.rows(job, "query,target,target_index,distance") == ["record_1 record_4 3 1"]
    [warning] = pairwave.warnings(job)
    assert "2 rows have no sequence" in warning and "line 3" in warning


def test_a_skipped_row_never_shifts_partners(pairwave: Tool) -> None:
    def table(name: str, rows: str) -> str:
        return pairwave.write(name, "id,seq\n" + "".join(f"x,{row}\n" for row in rows.split()))

    job = "pairs --sequence-column seq"
    assert pairwave.rows(f"{job} {table('a', 'A AC NA NA G GT')}", "query_index,target_index") == ["0 1", "4 5"]
    assert "row 2 has no sequence" in pairwave.refusal(f"{job} {table('a', 'A NA C CG NA GT')}", INPUT_ERROR)
    assert "row 1 has no sequence" in pairwave.refusal(f"{job} {table('a', 'NA A C CG G NA')}", INPUT_ERROR)
    assert "b: row 1 has no" in pairwave.refusal(f"{job} {table('a', 'A NA')} {table('b', 'NA A')}", INPUT_ERROR)


def test_a_name_may_start_like_a_comment(pairwave: Tool) -> None:
    pairwave.write("sheet", "Name,Sequence,Note\n#1,ACGT,\n#2,ACGA\n#3,ACG,x\n")
    assert pairwave.rows(f"all sheet {COLUMNS}", "query,target") == ["#1 #3"]
    [warning] = pairwave.warnings(f"all sheet {COLUMNS}")
    assert "line 3" in warning and "comment" in warning


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,Oligo\na,ACGT\n", "no line has a field 'sequence'"),
        ("ID,Sequence\na,ACGT\n", "no column 'Name'; it has 'ID' 'Sequence'"),
        ("Name,Sequence,sequence\na,AC,GT\n", "more than one column"),
        ("Name,Sequence\nV3,ACGA\nV4, forward,ACGT\n", "line 3: the row has 3 fields"),
        ("Name,Sequence,Other\nV4,ACGT,GGCC,\n", "both columns"),
        ("Name,Sequence\na,ACGT\nSequence,Name\nACGA,b\n", "line 3: this looks like a second header"),
        ('Name,Sequence\n"a,ACGT\nb,ACGT\n', "in line 2 is not closed"),
        ("Name,Sequence\na,/5Phos/ACGT\n", "line 2: record 'a' has '/'"),
        ("PK\3\4xl/workbook.xml", "Excel"),
    ],
)
def test_broken_tables(pairwave: Tool, content: str, cause: str) -> None:
    assert cause in pairwave.refusal(f"all {pairwave.write('sheet', content)} {COLUMNS}", INPUT_ERROR)


@pytest.mark.parametrize(
    "content",
    [
        "CRAMF\nCASSF\n",
        "\ufeffCRAMF\r\n\r\ncassf",
        "CRAMF\r\nCASSF\r\n".encode("utf-16"),
        "# loops\r  CRAMF \r; checked\rCASSF\t\r",
    ],
)
def test_ways_to_save_lines(pairwave: Tool, content: str | bytes) -> None:
    job = f"all {pairwave.write('loops', content)} --lines"
    assert pairwave.rows(job, "query,query_sequence,target,target_sequence") == ["record_1 CRAMF record_2 CASSF"]
    assert pairwave.warnings(job) == []


@pytest.mark.parametrize(
    ("content", "topic"),
    [("#N/A\nAC\nAG\n", "'#N/A'"), ("AC\n#REF!\n#REF!\nAG\n", "'#REF!'")],
)
def test_lines_that_are_probably_not_meant(pairwave: Tool, content: str, topic: str) -> None:
    [warning] = pairwave.warnings(f"all {pairwave.write('lines', content)} --lines")
    assert topic in warning


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("    900 ACGT", "a number"),
        ("ACGT\t12", "a number"),
        ("ACGT,ACGA", "a second column"),
        ("fwd\tAC", "a second column"),
        ("ACGTAC GGCCAA", "a second column"),
    ],
)
def test_lines_hold_nothing_but_a_sequence(pairwave: Tool, line: str, cause: str) -> None:
    pairwave.write("lines", f"ACG TAC GT\n{line}\n")
    message = pairwave.refusal("all lines --lines", INPUT_ERROR)
    assert "line 2" in message and cause in message


def test_a_sequence_may_be_spelled_like_its_column(pairwave: Tool) -> None:
    pairwave.write("codons.csv", "name,tag\n16S  F,TAG\nname,tag\nstop codon,tag\n")
    rows = pairwave.rows("all codons.csv --sequence-column tag --name-column name", "query,target,query_header,score")
    assert rows == ["16S_F stop_codon 16S  F 3"]


def test_a_label_on_a_probe_is_not_read_as_letters(pairwave: Tool) -> None:
    pairwave.write("t.fa", ">t\nACGTACAGC\n")
    pairwave.write("sheet", "Name,Sequence\nprobe,5'-ACGTAC-MGB-3'\n")
    assert "record 'probe' has a '-'" in pairwave.refusal(f"search sheet t.fa {COLUMNS}", INPUT_ERROR)
    assert pairwave.rows(f"cross sheet t.fa {COLUMNS}", "query_length") == ["9"]


def test_a_cell_of_many_quotes_is_one_cell(pairwave: Tool) -> None:
    pairwave.write("sheet", "Name,Sequence,Note\na,ACGT," + '"' * 900_000 + "\nb,ACGA,\n")
    assert pairwave.rows(f"all sheet {COLUMNS}", "query,target") == ["a b"]


def test_the_options_apply_only_to_what_is_not_a_sequence_file(pairwave: Tool) -> None:
    pairwave.write("sheet", SHEET)
    pairwave.write("s.fa", ">gene\nACGTAC\n")
    pairwave.write("lines", "ACGTTC\n")
    assert pairwave.rows(f"cross sheet s.fa {COLUMNS}", "query,target,score") == ["fwd gene 6", "rev gene 5"]
    both = pairwave.rows(f"cross sheet lines {COLUMNS} --lines", "query,target,score")
    assert both == ["fwd record_1 5", "rev record_1 6"]
    message = pairwave.refusal("all sheet", INPUT_ERROR)
    assert "--lines" in message and "--sequence-column" in message


@pytest.mark.parametrize("threads", [1, 3])
def test_large_files_give_what_fasta_gives(pairwave: Tool, threads: int) -> None:
    sequences = [sequence for _, sequence in family(200, 100)] * 80
    pairwave.write("s.fa", fasta(("", sequence) for sequence in sequences))
    pairwave.write("lines", "\n\n".join(sequences))
    pairwave.write("sheet", "note,seq\n" + "".join(f'"two\nlines",{sequence}\n' for sequence in sequences))
    expected = pairwave.run("pairs s.fa")
    assert expected.splitlines()[-1].startswith("record_15999\trecord_16000\t")
    assert pairwave.run(f"pairs lines --lines -t {threads}") == expected
    assert pairwave.run(f"pairs sheet --sequence-column seq -t {threads}") == expected
