"""The steps that follow pairwave in the pipelines."""

import json

from project import ROOT, Project

SCRIPTS = ROOT / "pipelines/scripts"


def build_tree(project: Project, names: list[str], *options: str, fails: bool = False) -> str:
    records = [f">{name}\n{'A' * 20}{'C' * number}\n" for number, name in enumerate(names)]
    (project.folder / "in.fa").write_text("".join(records), errors="surrogateescape")
    project.direct("all", "in.fa", "-o", "in.phy", *options)
    return project.run(SCRIPTS / "build_tree.py", "in.phy", "--tree=t.nwk", "--multiqc=t_mqc.json", fails=fails)


def test_tree_keeps_names_that_newick_or_html_would_misread(project: Project) -> None:
    build_tree(project, ["chr1:5-9(+)", "it's", "<b>", "7", "x" * 300])

    tree = (project.folder / "t.nwk").read_text()
    for label in ["'chr1:5-9(+)'", "'it''s'", "<b>", "7", "x" * 300]:
        assert f"({label}:" in tree or f",{label}:" in tree
    assert ">&lt;b&gt;</text>" in json.loads((project.folder / "t_mqc.json").read_text())["data"]


def test_tree_keeps_names_with_any_kind_of_space(project: Project) -> None:
    names = ["strain\u00a07", "strain\u00a08", "wide\u30009", "line\u20281", "plain"]
    build_tree(project, ["n0", "n1", "n2", "n3", "plain"])
    expected = (project.folder / "t.nwk").read_text()
    for number, name in enumerate(names[:-1]):
        expected = expected.replace(f"n{number}", f"'{name}'")

    build_tree(project, names)
    assert (project.folder / "t.nwk").read_text() == expected


def test_names_that_are_not_utf8_stay_in_the_results_and_reach_the_report(project: Project) -> None:
    name = b"caf\xe9"
    build_tree(project, [name.decode(errors="surrogateescape"), "tea", "milk"])
    (project.folder / "a.hits.tsv").write_bytes(b"query\ttarget\nread\t%b\n" % name)
    project.run(SCRIPTS / "count_hits.py", "a.hits.tsv", "--table=c.tsv", "--multiqc=c_mqc.json")
    project.run("multiqc", "--no-version-check", "--strict", "t_mqc.json", "c_mqc.json")

    assert name + b":" in (project.folder / "t.nwk").read_bytes()
    assert name + b"\t1\n" in (project.folder / "c.tsv").read_bytes()
    assert r">caf\xe9</text>" in (project.folder / "multiqc_report.html").read_text()
    assert r'"caf\\xe9"' in (project.folder / "multiqc_data/multiqc_data.json").read_text()


def test_tree_of_one_sequence_is_refused(project: Project) -> None:
    assert "at least two sequences" in build_tree(project, ["alone"], fails=True)


def test_counts_table_keeps_the_references_that_the_plot_lumps(project: Project) -> None:
    targets = [f"ref{number:02}" for number in range(12)] + ["ref11", "*"]
    (project.folder / "a.hits.tsv").write_text("query\ttarget\n" + "".join(f"read\t{name}\n" for name in targets))
    (project.folder / "empty.hits.tsv").write_text("query\ttarget\n")
    project.run(SCRIPTS / "count_hits.py", "a.hits.tsv", "empty.hits.tsv", "--table=c.tsv", "--multiqc=c_mqc.json")

    rows = (project.folder / "c.tsv").read_text().splitlines()
    assert (len(rows), rows[:2], rows[-1]) == (14, ["reference\ta\tempty", "ref11\t2\t0"], "*\t1\t0")
    bar = json.loads((project.folder / "c_mqc.json").read_text())["data"]["a"]
    assert (bar["other references"], bar["no hit"], sum(bar.values())) == (3, 1, 14)


def count_otus(project: Project, targets: list[str], fails: bool = False) -> str:
    (project.folder / "in.tsv").write_text("#OTU ID\ta\tb\nread1\t3\t0\nread1\t1\t1\n")
    (project.folder / "in.fa").write_text(">read1;size=3\nAAAA\n>read1;size=2\nCCCC\n")
    (project.folder / "hits.tsv").write_text("query\ttarget\n" + "".join(f"read1\t{name}\n" for name in targets))
    outputs = ["--table=c.tsv", "--fasta=c.fa", "--multiqc=c_mqc.json"]
    return project.run(SCRIPTS / "count_otus.py", "in.tsv", "in.fa", "hits.tsv", *outputs, fails=fails)


def test_otus_whose_representatives_share_a_name_stay_apart(project: Project) -> None:
    count_otus(project, ["x", "y"])

    assert (project.folder / "c.tsv").read_text().splitlines()[1:] == ["OTU1\tread1\tx\t3\t0", "OTU2\tread1\ty\t1\t1"]
    assert (project.folder / "c.fa").read_text() == ">OTU1;size=3\nAAAA\n>OTU2;size=2\nCCCC\n"


def test_several_hits_for_one_otu_are_refused(project: Project) -> None:
    assert "3 rows for 2 OTUs" in count_otus(project, ["x", "y", "z"], fails=True)
