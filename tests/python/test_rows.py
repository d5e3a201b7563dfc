"""Each function gives the command's rows."""

import shlex

import numpy as np
import pairwave as pw
import pytest
from sequences import PROTEIN, family, fasta, fastq, reverse_complement

READS = [*family(30, 90, prefix="r"), ("flipped", reverse_complement(family(1, 90)[0][1])), ("alien", "ACGT" * 9)]
GENES = [*family(31, 90, prefix="g"), ("alone", "GGGGGGGGCC" * 6)]
PROTEINS = family(12, 70, PROTEIN)
PRIMERS = [(f"p{k}", sequence[k : k + 14]) for k, (_, sequence) in enumerate(GENES[:5])]
SIZED = [(f"{name};size={k % 4 + 1}", sequence) for k, (name, sequence) in enumerate(GENES + GENES[:3])]
SPELLED = ["query_sequence", "target_header", "query_aligned", "differences", "snps", "target_coverage", "gap_opens"]

JOBS = [
    ("pairs", [READS, GENES], {}),
    ("pairs", [GENES], dict(mode="edit", align=True)),
    ("pairs", [READS, GENES], dict(mode="global", strand="both", align=True, gap_open=(4, 24), gap_extend=(2, 1))),
    ("pairs", [READS, GENES], dict(mode="edit", max_distance=6, keep_unmatched=True, align=True)),
    ("pairs", [READS, GENES], dict(preset="needle", columns=["query", "score", *SPELLED])),
    ("cross", [READS, GENES], dict(mode="local", top=2, keep_ties=True, strand="both")),
    ("cross", [READS, GENES], dict(mode="edit", free_ends=["target-start", "target-end"], min_similarity=0.93)),
    ("cross", [PROTEINS, PROTEINS], dict(preset="blast", max_evalue=1e-5, columns="query,target,evalue,bit_score")),
    ("cross", [READS, GENES], dict(mode="hamming", max_distance=20, keep_unmatched=True)),
    ("all", [GENES], dict(columns=["query_index", "target_index", "lcs"])),
    ("all", [GENES], dict(mode="global", top=1, top_by="identity", identity="gap-compressed", align=True)),
    ("search", [PRIMERS, GENES], dict(max_distance=2, keep_unmatched=True)),
    ("search", [PRIMERS, READS], dict(mode="hamming", max_distance=3, exact_end=2, top=1)),
    ("cluster", [SIZED], dict(min_similarity=0.92)),
    ("cluster", [SIZED, READS], dict(method="single", max_distance=5, align=True)),
]


def flags(keywords):
    def spelled(value):
        return ",".join(map(str, value)) if isinstance(value, list | tuple) else shlex.quote(str(value))

    return " ".join(f"--{k.replace('_', '-')} {'' if v is True else spelled(v)}" for k, v in keywords.items())


def assert_same(table, text):
    header, *lines = (line.split("\t") for line in text.splitlines())
    assert table.columns == header
    assert len(table) == len(lines) > 0
    for column, printed in zip(header, zip(*lines, strict=True), strict=True):
        values = table[column].tolist()
        if table[column].dtype.kind == "f":
            close = {"evalue": dict(rel=5e-3, abs=0), "bit_score": dict(abs=0.051)}.get(column, dict(abs=5.1e-7))
            assert values == pytest.approx([None if text == "*" else float(text) for text in printed], **close)
        else:
            assert ["*" if value is None else str(value) for value in values] == list(printed)


@pytest.mark.parametrize("form", ["mapping", "file", "held", "held file"])
@pytest.mark.parametrize(("function", "inputs", "keywords"), JOBS, ids=[f"{f} {flags(k)}" for f, _, k in JOBS])
def test_rows_are_the_commands(command, function, inputs, keywords, form):
    inputs = [list(dict(records).items()) for records in inputs]
    names = [command.write(f"{k}.fa", fasta(records)) for k, records in enumerate(inputs)]
    given = [command.folder / name for name in names] if "file" in form else list(map(dict, inputs))
    given = list(map(pw.Sequences, given)) if "held" in form else given
    expected = command.run(f"{function} {' '.join(names)} {flags(keywords)}")
    for _ in range(2):
        assert_same(getattr(pw, function)(*given, **keywords), expected)


@pytest.mark.parametrize("keywords", [{}, dict(mode="edit", value="distance"), dict(preset="needle", value="score")])
def test_matrices_are_the_commands(command, keywords):
    def printed(job):
        lines = command.run(f"{job} -f matrix --no-header {flags(keywords)}").splitlines()
        return np.array([line.split("\t")[1:] for line in lines], float)

    reads, genes = command.write("r.fa", fasta(READS[:7])), command.write("g.fa", fasta(GENES))
    square = printed(f"all {genes}")
    close = dict(abs=5.1e-7)
    assert pw.matrix(command.folder / reads, dict(GENES), **keywords) == pytest.approx(
        printed("cross r.fa g.fa"), **close
    )
    assert pw.matrix(dict(GENES), **keywords) == pytest.approx(square, **close)
    above = square[np.triu_indices(len(GENES), 1)]
    distances = above if "value" in keywords else 1 - above
    assert pw.matrix(dict(GENES), condensed=True, **keywords) == pytest.approx(distances, **close)


@pytest.mark.parametrize("count", [0, 1])
def test_matrices_of_hardly_anything(count):
    assert pw.matrix(["ACGT"] * count).shape == (count, count)
    assert pw.matrix(["ACGT"] * count, condensed=True).shape == (0,)
    assert pw.matrix(["A", "C"], ["ACGT"] * count).shape == (2, count)
    assert pw.matrix(["ACGT"] * count, ["A", "C"]).shape == (count, 2)


@pytest.mark.parametrize("keywords", [dict(mode="global"), dict(mode="local", strand="both"), dict(preset="water"), {}])
@pytest.mark.parametrize("whole_job", [False, True])
def test_an_alignment_is_the_commands(command, keywords, whole_job):
    query, target = READS[-2][1], GENES[5][1]
    job = f"pairs --literal {query} {target} {flags(keywords)}"
    alignment = pw.align(query, target, verify=1 if whole_job else None, **keywords)
    assert str(alignment) == command.run(f"{job} -f pretty")
    columns = ["query", "strand", "cigar", "query_start", "target_end", "matches", "query_aligned", "target_header"]
    assert [" ".join(str(getattr(alignment, c)) for c in columns)] == command.rows(job, ",".join(columns))


def test_a_threshold_can_reject_an_alignment():
    assert pw.align("AAAA", "ACCA", mode="edit", max_distance=1) is None
    assert pw.align("AAAA", "ACCA", mode="edit", max_distance=1, verify=1) is None
    assert pw.align("AAAA", "ACCA", mode="edit", max_distance=2).cigar == "1=2X1="


def test_a_matrix_file_is_read_for_each_alignment(tmp_path):
    path = tmp_path / "scores"
    for reward in (3, 7):
        rows = (f"{a} " + " ".join(str(reward if a == b else -1) for b in "ACGT") for a in "ACGT")
        path.write_text("\n".join(["A C G T", *rows]))
        assert pw.align("ACGT", "ACGT", mode="global", matrix=path).score == 4 * reward


def test_indices_take_the_place_of_missing_names():
    assert pw.cross(["ACGT"], {"a": "ACGA"}).columns[:2] == ["query_index", "target"]
    assert pw.all(["ACGT", "ACGA"]).columns[:2] == ["query_index", "target_index"]
    assert pw.all(["ACGT", "ACGA"], columns=["target"])["target"].tolist() == ["1"]
    clusters = pw.cluster(["ACGTAA", "TTTTTT", "ACGTAA"], max_distance=0)
    assert clusters["target_index"].tolist() == [0, 1, 0]


def test_a_stream_has_the_same_rows_in_many_tables(command):
    reads = command.folder / command.write("r.fq", fastq(family(3000, 40)))
    genes = pw.Sequences(dict(family(20, 40, prefix="g")))
    tables = list(pw.cross(reads, genes, mode="edit", top=3, memory="1M", stream=True))
    whole = pw.cross(reads, genes, mode="edit", top=3)
    assert len(tables) > 1
    for column in whole.columns:
        assert np.concatenate([table[column] for table in tables]).tolist() == whole[column].tolist()
    [empty] = pw.cross(["AAAA"], genes, mode="edit", max_distance=0, stream=True)
    assert (len(empty), empty.columns[1]) == (0, "target")


def test_cluster_writes_its_files(tmp_path):
    counts = tmp_path / "counts.tsv"
    pw.cluster({"a": "ACGTACGT", "b": "ACGTACGT"}, {"c": "ACGTACGA"}, max_distance=1, counts=counts)
    assert counts.read_text() == "#OTU ID\tsample_1\tsample_2\na\t2\t1\n"


def test_a_region_is_a_slice():
    sites = pw.search(["GATTC"], ["GATTCAAAAAGATTC"], region=slice(-6, None), strand="forward")
    assert sites["target_start"].tolist() == [10]
