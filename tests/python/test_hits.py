"""`search` gives local hits, in one sample or several."""

from random import Random

import pairwave as pw
import pytest
from sequences import fasta, fresh, reverse_complement, substituted

GENE = fresh(Random(1), 300)
GENES = {"gene": GENE, "allele": substituted(GENE, 150)}
FIRST = {"chr": GENE + "N" * 100 + reverse_complement(GENES["allele"])}
SECOND = {"plasmid": "N" * 50 + substituted(GENE, 20)}


def rows(table, *columns):
    return list(zip(*(table[column].tolist() for column in columns), strict=True))


def test_hits_and_loci():
    assert pw.search(GENES, FIRST, mode="local")["score"].tolist() == [600, 595, 595, 600]
    assert rows(pw.search(GENES, FIRST, preset="genes"), "query", "strand", "target_start", "identity") == [
        ("gene", "+", 0, 1),
        ("allele", "-", 400, 1),
    ]


def test_samples_in_memory_are_numbered():
    table = pw.search(GENES, FIRST, pw.Sequences(SECOND), preset="genes")
    assert table.columns[0] == "sample"
    assert rows(table, "sample", "target") == [("sample_1", "chr"), ("sample_1", "chr"), ("sample_2", "plasmid")]


def test_files_name_their_samples(tmp_path):
    paths = [tmp_path / "gut.fa", tmp_path / "soil.fa"]
    for path, contigs in zip(paths, (FIRST, SECOND), strict=True):
        path.write_text(fasta(contigs.items()))
    tables = pw.search(GENES, *paths, preset="genes", columns="sample,query_differences", stream=True)
    assert [row for table in tables for row in rows(table, "sample", "query_differences")] == [
        ("gut", "*"),
        ("gut", "*"),
        ("soil", f"{GENE[19]}20{substituted(GENE, 20)[19]}"),
    ]


def test_exact_start():
    sites = pw.search(["TTTVGATTACA"], ["TCTAGATTACA", "TTTAGATCACA"], mode="hamming", max_distance=1, exact_start=4)
    assert sites["target_index"].tolist() == [1]
    with pytest.raises(pw.UsageError, match="exact_start"):
        pw.search(GENES, FIRST, mode="local", exact_start=4)
