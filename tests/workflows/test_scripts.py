"""The steps that follow pairwave in the pipelines."""

import json

from project import ROOT

SCRIPTS = ROOT / "pipelines/scripts"


def build_tree(project, names, fails=False):
    records = [f">{name}\n{'A' * 20}{'C' * number}\n" for number, name in enumerate(names)]
    (project.folder / "in.fa").write_text("".join(records))
    project.direct("all", "in.fa", "-o", "in.phy")
    return project.run(SCRIPTS / "build_tree.py", "in.phy", "--tree=t.nwk", "--multiqc=t_mqc.json", fails=fails)


def test_tree_keeps_names_that_newick_or_html_would_misread(project):
    build_tree(project, ["chr1:5-9(+)", "it's", "<b>", "7", "x" * 300])

    tree = (project.folder / "t.nwk").read_text()
    for label in ["'chr1:5-9(+)'", "'it''s'", "<b>", "7", "x" * 300]:
        assert f"({label}:" in tree or f",{label}:" in tree
    assert ">&lt;b&gt;</text>" in json.loads((project.folder / "t_mqc.json").read_text())["data"]


def test_tree_of_one_sequence_is_refused(project):
    assert "at least two sequences" in build_tree(project, ["alone"], fails=True)


def test_counts_table_keeps_the_references_that_the_plot_lumps(project):
    targets = [f"ref{number:02}" for number in range(12)] + ["ref11", "*"]
    (project.folder / "a.hits.tsv").write_text("query\ttarget\n" + "".join(f"read\t{name}\n" for name in targets))
    (project.folder / "empty.hits.tsv").write_text("query\ttarget\n")
    project.run(SCRIPTS / "count_hits.py", "a.hits.tsv", "empty.hits.tsv", "--table=c.tsv", "--multiqc=c_mqc.json")

    rows = (project.folder / "c.tsv").read_text().splitlines()
    assert (len(rows), rows[:2], rows[-1]) == (14, ["reference\ta\tempty", "ref11\t2\t0"], "*\t1\t0")
    bar = json.loads((project.folder / "c_mqc.json").read_text())["data"]["a"]
    assert (bar["other references"], bar["no hit"], sum(bar.values())) == (3, 1, 14)
