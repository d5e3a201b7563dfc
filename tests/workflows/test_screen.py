"""The workflow screen: once under each engine, and its steps without an engine."""

import gzip
import json
import shlex
import subprocess
from typing import Any

import pytest
from project import ENGINES, SCREEN, SCRIPTS, Project, steps
from sequences import changed, dna, fasta, reverse_complement

APH, TAGGED, QUOTED = "aph(3'')-Ib_1_M28829", "<i>tet</i>&(A)", '"sul1"'
GENES = {
    APH: dna(800, seed=1),
    "weaker_allele": changed(dna(800, seed=1), 50),
    TAGGED: dna(600, seed=2),
    "absent": dna(500, seed=3),
    QUOTED: dna(700, seed=4),
}


def contig(*genes: str) -> str:
    return "".join(dna(300, seed=10 + number) + gene for number, gene in enumerate([*genes, ""]))


@pytest.mark.parametrize("engine", ENGINES)
def test_screen(project: Project, engine: str) -> None:
    """Every result is compared with one that no engine made, so the engines' results are equal too."""
    genes = project.example / "Ann's $genes.fa.gz"
    genes.write_bytes(gzip.compress(fasta(GENES).encode()))
    ward = {"one": contig(GENES[APH], reverse_complement(GENES[TAGGED])), "two": contig(GENES[APH])}
    assemblies = {
        "ward_R2": ("Ann's (1).fa.gz", gzip.compress(fasta(ward).encode())),
        "ward_R1": ("contigs.fa", fasta({"one": contig(changed(GENES[QUOTED], 8))}).encode()),
        "007": ("clean.fa", fasta({"one": contig()}).encode()),
        "blank": ("empty.fa", b""),
    }
    for name, content in assemblies.values():
        (project.example / name).write_bytes(content)
    rows = "".join(f"{sample}\t{name}\n" for sample, (name, _) in assemblies.items())
    (project.example / SCREEN.sheet).write_text(f"sample\tassembly\n{rows}")
    project.run_pipeline(engine, SCREEN, genes=genes, options="--min-identity 0.85")

    assert steps(project.take_calls()) == sorted(["search", *4 * ["1/1", "merge"]])
    for sample, (file,) in project.samples(SCREEN).items():
        expected = project.direct("search", genes, file, "--preset", "genes", "--min-identity", "0.85")
        assert (project.results / f"{sample}.hits.tsv").read_bytes() == expected
    assert (project.results / "presence.tsv").read_bytes().decode() == (
        "gene\tward_R2\tward_R1\t007\tblank\n"
        f"{APH}\t2\t0\t0\t0\n"
        "weaker_allele\t0\t0\t0\t0\n"
        f"{TAGGED}\t1\t0\t0\t0\n"
        "absent\t0\t0\t0\t0\n"
        '"""sul1"""\t0\t1\t0\t0\n'
    )

    data = json.loads((project.results / "multiqc_report_data/multiqc_data.json").read_text())
    (plot,) = data["report_plot_data"]["gene_presence_plot"]["datasets"]
    assert plot["xcats"] == list(assemblies)
    assert plot["ycats"] == [APH, "&lt;i&gt;tet&lt;/i&gt;&amp;(A)", QUOTED]
    assert plot["rows"] == [[2, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0]]
    report = (project.results / "multiqc_report.html").read_text()
    assert TAGGED not in report
    assert report.index("3 of the 5 in") < report.index("empty.fa holds no records")


def count_genes(project: Project, options: str = "") -> Any:
    """Screens the example, and returns the section for MultiQC."""
    project.results.mkdir()
    search = ["search", *shlex.split(project.plan("screen", options)["options"]), "example/genes.fa"]
    project.direct(*search, "/dev/null", "--counts=genes.tsv")
    for sample, (file,) in project.samples(SCREEN).items():
        project.direct(*search, file, "-o", f"{sample}.hits.tsv")
    project.run(SCRIPTS / "count_genes.py", "genes.tsv", "clinic.hits.tsv", "farm.hits.tsv", "--folder=results")
    return json.loads((project.results / "presence.tsv_mqc.json").read_text())


@pytest.mark.parametrize("options", ["", "--columns target,query", "--keep-unmatched"])
def test_example_has_the_genes_that_were_put_in(project: Project, options: str) -> None:
    section = count_genes(project, options)
    assert (section["ycats"], section["data"]) == (["A1", "A2", "B2"], [[1, 0], [0, 1], [2, 1]])


def test_genes_of_one_name_share_a_row(project: Project) -> None:
    genes = project.example / "genes.fa"
    genes.write_bytes(genes.read_bytes().replace(b">A", b">caf\xe9 "))
    assert count_genes(project)["ycats"] == ["caf\\xe9", "B2"]
    assert (project.results / "presence.tsv").read_bytes().splitlines()[1:3] == [b"caf\xe9\t1\t1", b"B1\t0\t0"]


def test_screen_without_a_hit_says_so(project: Project) -> None:
    (project.example / "genes.fa").write_text(fasta({"absent": GENES["absent"]}))
    assert "No gene was found" in count_genes(project)["data"]
    assert project.table("presence.tsv") == [["gene", "clinic", "farm"], ["absent", "0", "0"]]


def test_table_without_genes_is_refused(project: Project) -> None:
    (project.folder / "a.hits.tsv").write_text("query\n")
    assert "holds no records" in project.run(SCRIPTS / "count_genes.py", "a.hits.tsv", "a.hits.tsv", fails=True)


@pytest.mark.parametrize(
    "options",
    ["-f bed", "--counts=c.tsv", "--pattern ACGT", "--no-header", "--columns target", "--columns query,sample"],
)
def test_option_that_would_spoil_the_tables_is_refused(project: Project, options: str) -> None:
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        project.plan("screen", options)
    assert refusal.value.stderr.startswith((b"screen ", b"the column 'sample'"))
