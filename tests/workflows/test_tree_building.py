"""The step that builds and draws a tree."""

import json

from project import SCRIPTS, Project


def build_tree(project: Project, names: list[str], fails: bool = False) -> str:
    records = [f">{name}\n{'A' * 20}{'C' * number}\n" for number, name in enumerate(names)]
    (project.folder / "in.fa").write_text("".join(records), errors="surrogateescape")
    project.direct("all", "in.fa", "--mode", "edit", "-o", "in.phy")
    return project.run(SCRIPTS / "build_tree.py", "in.phy", "--tree=t.nwk", "--multiqc=t_mqc.json", fails=fails)


def test_tree_keeps_names_that_quicktree_or_html_would_misread(project: Project) -> None:
    build_tree(project, ["chr1|5-9", "<b>", "7", "x" * 300])

    tree = (project.folder / "t.nwk").read_text()
    for label in ["chr1|5-9", "<b>", "7", "x" * 300]:
        assert f"({label}:" in tree or f",{label}:" in tree
    assert ">&lt;b&gt;</text>" in json.loads((project.folder / "t_mqc.json").read_text())["data"]


def test_branches_keep_one_snp_in_a_million(project: Project) -> None:
    (project.folder / "in.phy").write_text("3\na 0 0.000001 0.000003\nb 0.000001 0 0.000002\nc 0.000003 0.000002 0\n")
    project.run(SCRIPTS / "build_tree.py", "in.phy", "--tree=t.nwk", "--multiqc=t_mqc.json")
    assert "a:0.00000100" in (project.folder / "t.nwk").read_text()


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
    (project.folder / "read.fa").write_bytes(b">%b\n%b\n" % (name, b"ACGT" * 9))
    project.direct("cross", "read.fa", "read.fa", *project.plan("best_hits")["options"].split(), "-o", "a.ties.tsv")
    project.run(SCRIPTS / "count_hits.py", "a.ties.tsv")
    project.run("multiqc", "--no-version-check", "--strict", "t_mqc.json", "counts.tsv_mqc.json")

    assert name + b":" in (project.folder / "t.nwk").read_bytes()
    assert name + b"\t1\n" in (project.folder / "counts.tsv").read_bytes()
    assert r">caf\xe9</text>" in (project.folder / "multiqc_report.html").read_text()
    assert r'"caf\\xe9"' in (project.folder / "multiqc_data/multiqc_data.json").read_text()


def test_tree_of_one_sequence_is_refused(project: Project) -> None:
    assert "at least two sequences" in build_tree(project, ["alone"], fails=True)
