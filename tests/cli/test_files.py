"""No file is overwritten by mistake, and other programs can read what is written."""

import csv
import gzip
import io
import json
import signal
import struct

import pytest
from sequences import family, fasta, fastq
from tool import INPUT_ERROR, USAGE_ERROR, Tool

A, B = "GATTACAGGCTAGGCTTAAC", "CCCCCGGGGGTTTTTAAAAA"
SEQUENCES = {
    "reads": gzip.compress(fastq([("r", A)]).encode()),
    "wrapped": f">r;size=2\n{A}\n{A}\n".encode(),
    "described": f">r Escherichia coli\n{A}\n".encode(),
}


@pytest.mark.parametrize("kind", SEQUENCES)
@pytest.mark.parametrize("option", ["-o", "--counts", "--representatives", "--stats", "--multiqc"])
def test_an_option_that_lost_its_value_replaces_no_sample(pairwave: Tool, option: str, kind: str) -> None:
    pairwave.write("first", SEQUENCES[kind])
    pairwave.write("second", fasta([("r", B)]))
    message = pairwave.refusal(f"cluster --max-distance 1 {option} first second", USAGE_ERROR)
    assert f"{option} would replace the sequences in 'first'" in message
    assert pairwave.read("first") == SEQUENCES[kind]


def test_tables_and_lines_are_samples_too(pairwave: Tool) -> None:
    for options, content in [("--lines", f"{A}\n"), ("--sequence-column seq", f"id,seq\na,{A}\n")]:
        files = f"{pairwave.write('first', content)} {pairwave.write('second', content)}"
        assert "would replace" in pairwave.refusal(f"cluster --max-distance 1 {options} --counts {files}", USAGE_ERROR)
        for _ in range(2):
            pairwave.run(f"cluster {files} --max-distance 1 {options} -o rows --counts c --stats s --representatives r")


def test_only_representatives_are_replaced_by_representatives(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta([("a", A), ("b", B)]))
    for _ in range(2):
        pairwave.run("pairs s.fa -m edit -o aligned.fa")
    assert "would replace" in pairwave.refusal(
        "cluster s.fa --max-distance 1 --representatives aligned.fa", USAGE_ERROR
    )


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("x.PAF", "paf"),
        ("x.bed", "bed"),
        ("x.Csv.GZ", "csv"),
        ("x.phylip", "phylip"),
        ("x.fna", "fasta"),
        ("x.1", "tsv"),
    ],
)
def test_an_extension_selects_its_format(pairwave: Tool, name: str, format: str) -> None:
    pairwave.write("s.fa", fasta(family(3, 30)))
    pairwave.run(f"all s.fa -m edit -o {name}")
    written = gzip.decompress(pairwave.read(name)) if name.endswith("GZ") else pairwave.read(name)
    assert written.decode() == pairwave.run(f"all s.fa -m edit -f {format}")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o x.FQ.gz", "promises .fq"),
        ("-o x.tsv.zst", "promises .zst"),
        ("--counts x.biom", "writes TSV or CSV"),
        ("--counts empty_control.fastq.gz", "writes TSV or CSV"),
        ("--representatives x.fq", "writes FASTA"),
        ("--stats x.tsv", "writes JSON"),
        ("-output", "did you mean --output"),
        ("--min-score 5", "no pair can pass"),
    ],
)
def test_a_promise_that_cannot_be_kept_is_refused(pairwave: Tool, options: str, cause: str) -> None:
    pairwave.write("s.fa", fasta([("a", A)]))
    assert cause in pairwave.refusal(f"cluster s.fa --max-distance 1 {options}", USAGE_ERROR)


@pytest.mark.parametrize("region", ["9:3", "-3:-9", ":0"])
def test_a_region_that_is_always_empty_is_refused(pairwave: Tool, region: str) -> None:
    assert "empty in every target" in pairwave.refusal(f"search --pattern ACGT - --region={region}", USAGE_ERROR)


NAMES = ['"quoted', "a,b", "=1+1", "@x", "-2", "+A1", 'in"side']


@pytest.mark.parametrize("options", ["", "--columns query,target,strand,score", "-f matrix"])
def test_tsv_is_read_as_it_is(pairwave: Tool, options: str) -> None:
    pairwave.write("s.fa", fasta((name, A) for name in NAMES))
    rows = list(csv.reader(io.StringIO(pairwave.run(f"cross s.fa s.fa {options}")), delimiter="\t"))
    assert list(dict.fromkeys(row[0] for row in rows[1:])) == NAMES


def test_csv_is_safe_in_a_spreadsheet(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta((name, A) for name in NAMES))
    pairwave.write("t.fa", fasta([("t", B)]))
    text = pairwave.run("cross s.fa t.fa -m edit -f csv --columns query,strand,score")
    assert text.startswith('query,strand,score\r\n"""quoted",+,-1')
    safe = ['"quoted', "a,b", "'=1+1", "'@x", "-2", "'+A1", 'in"side']
    assert [row[0] for row in csv.reader(io.StringIO(text))] == ["query", *safe]
    pairwave.run("cross s.fa t.fa -m edit --columns query,strand,score --shard 1/1 -o part.csv")
    assert pairwave.run("merge part.csv") == text


def test_phylip_names_suit_a_tree(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta([("chr1:1-20", A), ("aac(6')-Ib;[x],y", B)]))
    assert pairwave.run("all s.fa -m edit -f phylip").split()[1::3] == ["chr1_1-20", "aac_6__-Ib__x__y"]
    pairwave.write("s.fa", fasta([("a:1", A), ("a_1", B)]))
    assert "'a:1' and 'a_1' would both be" in pairwave.refusal("all s.fa -m edit -f phylip", INPUT_ERROR)


def test_paf_marks_secondary_lines_and_bed_caps_its_score(pairwave: Tool) -> None:
    pairwave.write("q.fa", fasta([("q", "A" * 1500)]))
    pairwave.write("t.fa", fasta([("far", "A" + "C" * 1499), ("near", "A" * 1499)]))
    assert [line[-6:] for line in pairwave.run("cross q.fa t.fa -m edit -f paf").splitlines()] == ["tp:A:S", "tp:A:P"]
    assert pairwave.run("cross q.fa t.fa -m edit -f bed").split()[4::6] == ["1000", "1"]
    assert "not for bed" in pairwave.refusal("cross q.fa t.fa -m edit -f bed --keep-unmatched", USAGE_ERROR)


def bgzf_block(content: bytes) -> bytes:
    body = gzip.compress(content)[10:]
    return b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0" + struct.pack("<H", len(body) + 17) + body


@pytest.mark.parametrize("blocks", [1, 40])
def test_only_fastq_may_lack_the_end_block(pairwave: Tool, blocks: int) -> None:
    reads = family(100, 100)
    whole = bgzf_block(fastq(reads).encode()) * blocks
    [warning] = pairwave.warnings(f"pairs {pairwave.write('whole.gz', whole)} -o rows")
    assert "end block" in warning
    assert len(pairwave.read("rows").splitlines()) == 1 + 50 * blocks
    pairwave.write("cut.gz", whole + bgzf_block(fastq(reads[:2]).encode()[:-9]))
    assert "qualities" in pairwave.refusal("pairs cut.gz", INPUT_ERROR)
    pairwave.write("fasta.gz", bgzf_block(fasta(reads).encode()) * blocks)
    assert "end block is missing" in pairwave.refusal("pairs fasta.gz", INPUT_ERROR)


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (struct.pack("<4I", 0x1A412743, 0, 1, 0), "2bit"),
        (struct.pack(">4I", 0x1A412743, 0, 1, 0), "2bit"),
        (b".sff\0\0\0\1", "SFF"),
        (b"ABIF\0etdir\t1" + b"\t" * 12, "ABI"),
        (b"\t\0\0\0\x0eSnapGene\0\1", "SnapGene"),
    ],
)
def test_a_binary_format_is_named(pairwave: Tool, start: bytes, name: str) -> None:
    assert name in pairwave.refusal(f"all {pairwave.write('file', start + bytes(range(256)))} --lines", INPUT_ERROR)


@pytest.mark.parametrize(("cell", "shown"), [("NA", "'NA'"), ("", "empty"), ("0.3", "'0.3'"), ("#DIV/0!", "'#DIV/0!'")])
def test_a_bad_cell_of_a_matrix_is_named(pairwave: Tool, cell: str, shown: str) -> None:
    pairwave.write("m.csv", f",A,C,G\nA,1,0,0\nC,0,{cell},0\nG,0,0,1\n")
    message = pairwave.refusal("pairs --literal AC CG -m global --matrix m.csv", INPUT_ERROR)
    assert f"row C and column C is {shown}" in message


@pytest.mark.parametrize(
    ("job", "skipped"),
    [
        ("all s.fa", 8),
        ("all s.fa --top 1", 16),
        ("cross s.fa s.fa", 16),
        ("cross s.fa s.fa --free-ends target", 8),
        ("pairs s.fa s.fa", 0),
    ],
)
def test_the_summary_counts_pairs_without_a_hamming_distance(pairwave: Tool, job: str, skipped: int) -> None:
    pairwave.write("s.fa", fasta((f"s{k}", A[:length]) for k, length in enumerate([9, 12, 9, 15, 12])))
    result = pairwave.call(f"{job} -m hamming --max-distance 1 --stats stats.json")
    assert json.loads(pairwave.read("stats.json"))["unequal_lengths"] == skipped
    assert (f"{skipped} skipped for unequal length" in result.stderr.decode()) == (skipped > 0)


def test_a_signal_among_the_renames_waits_for_all(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta([("a", A)]))
    pairwave.write(
        "hook.c",
        """#include <fcntl.h>
        #include <signal.h>
        #include <unistd.h>
        int renameat(int, const char*, int, const char*);
        int rename(const char* from, const char* to) {
          int status = renameat(AT_FDCWD, from, AT_FDCWD, to);
          kill(getpid(), SIGTERM);
          usleep(50000);
          return status;
        }""",
    )
    result = pairwave.shell(f"""
        cc -shared -fPIC hook.c -o hook.so
        ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=./hook.so {pairwave.program} cluster s.fa --max-distance 1 \\
          -t 2 -o rows --counts counts --stats stats || echo $?""")
    assert int(result.stdout) == 128 + signal.SIGTERM
    assert pairwave.files() == {"s.fa", "hook.c", "hook.so", "rows", "counts", "stats"}
