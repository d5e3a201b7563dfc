"""Columns that spell out a record or an alignment, and the formats msa and bed."""

import json
from random import Random

import pytest
from sequences import fasta, fresh
from tool import INPUT_ERROR, USAGE_ERROR, Tool


def test_indices_headers_and_sequences(pairwave: Tool) -> None:
    pairwave.write("q.fa", ">a  first\tread \nacgu\n>b\nAC\n")
    pairwave.write("t.fa", ">x\nTT\n>y gene 2\nAC GT\n")
    columns = "query_index,target_index,query,query_header,target_header,query_sequence,target_sequence"
    assert pairwave.run(f"cross q.fa t.fa -m edit --top 1 --no-header --columns {columns}").splitlines() == [
        "0\t1\ta\ta  first read\ty gene 2\tACGT\tACGT",
        "1\t0\tb\tb\tx\tAC\tTT",
    ]


def test_full_names_tell_records_apart(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">Homo  sapiens\nACGT\n>Homo\terectus 2\nACGA\n")
    assert pairwave.rows("all s.fa --full-names", "query,target") == ["Homo_sapiens Homo_erectus_2"]
    for output in ("phylip", "sam"):
        assert "--full-names" in pairwave.refusal(f"all s.fa -m edit -f {output}", INPUT_ERROR)
        assert "Homo_erectus_2" in pairwave.run(f"all s.fa -m edit -f {output} --full-names")


@pytest.mark.parametrize(
    ("job", "expected"),
    [
        ("GATTACAGGC GATCACAGGC -m edit", "GATTACAGGC GATCACAGGC 9 1 C4T"),
        ("GATNACAGGC GATCACAGGC -m edit", "GATNACAGGC GATCACAGGC 9 0 C4N"),
        ("GATACAGGC GATCACAGGC -m edit", "GAT-ACAGGC GATCACAGGC 9 0 del4"),
        ("GATTCAGGC GATTTGACAGGC -m global", "GATT---CAGGC GATTTGACAGGC 9 0 del5-7"),
        ("GATCTTACAGGA GATCACAGGC -m global", "GATCTTACAGGA GATC--ACAGGC 9 1 ins4:TT,C10A"),
        ("GCCTGTAATC AAGATCACAGGC -m edit --free-ends target --strand both", "GATTACAGGC GATCACAGGC 9 1 C6T"),
        ("ACGT ACGT -m local", "ACGT ACGT 4 0 *"),
        ("AAAA CCCC -m local", "* * 0 0 *"),
    ],
)
def test_an_alignment_spelled_out(pairwave: Tool, job: str, expected: str) -> None:
    columns = "query_aligned,target_aligned,positives,snps,differences"
    assert pairwave.rows(f"pairs --literal {job}", columns) == [expected]


def test_positives_follow_the_matrix(pairwave: Tool) -> None:
    job = "pairs --literal WIKDW WLRGW -m global"
    assert pairwave.rows(job, "matches,positives,differences") == ["2 4 L2I,R3K,G4D"]
    assert "mismatches" in pairwave.refusal(f"{job} --columns snps", USAGE_ERROR)


def test_msa_and_bed(pairwave: Tool) -> None:
    pairwave.write("q.fa", ">insertion\nGATCTTACAGGC\n>deletion\nGATACAGG\n>minus\nGCCTGT\n>stranger\nNNNN\n")
    pairwave.write("t.fa", ">t\nAAGATCACAGGCAA\n")
    job = "cross q.fa t.fa -m global --free-ends target --strand both --min-score 1"
    assert pairwave.run(f"{job} -f msa --keep-unmatched") == fasta(
        [
            ("insertion", "--GATCACAGGC--"),
            ("deletion", "--GAT-ACAGG---"),
            ("minus", "------ACAGGC--"),
            ("stranger", "--------------"),
        ]
    )
    bed = "t 2 12 insertion 2 +\nt 2 11 deletion 1 +\nt 6 12 minus 0 -\n"
    assert pairwave.run(f"{job} -f bed").replace("\t", " ") == bed


@pytest.mark.parametrize("output", ["blast6", "bed"])
def test_only_written_lines_count_as_rows(pairwave: Tool, output: str) -> None:
    pairwave.write("s.fa", ">a\nAAAA\n>b\nCCCC\n>c\nAAAT\n")
    result = pairwave.call(f"all s.fa -m local -f {output} --stats stats.json")
    assert result.stdout.count(b"\n") == json.loads(pairwave.read("stats.json"))["rows"] == 1
    assert b"3 pairs, 1 row " in result.stderr


def test_snp_sites_finds_the_planted_snps(pairwave: Tool) -> None:
    reference = fresh(Random(7), 3000)

    def mutant(position: int) -> str:
        return reference[: position - 1] + "CGTA"["ACGT".index(reference[position - 1])] + reference[position:]

    genomes = [
        ("trimmed", mutant(500)[40:-60]),
        ("inserted", mutant(1500)[:900] + "GATTACA" + mutant(1500)[900:]),
        ("deleted", mutant(2500)[:2000] + mutant(2500)[2009:]),
    ]
    pairwave.write("genomes.fa", fasta(genomes))
    pairwave.write("reference.fa", fasta([("reference", reference)]))
    script = """
        pairwave cross genomes.fa reference.fa -m global --free-ends both -f msa -o aligned.fa
        snp-sites -c -v aligned.fa | grep -v '^#' | cut -f 2"""
    assert pairwave.shell(script).stdout.split() == [b"500", b"1500", b"2500"]
