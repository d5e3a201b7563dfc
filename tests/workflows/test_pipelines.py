"""The complete workflows, under each engine."""

import json
import re
from collections import Counter
from typing import Any

import pytest
from project import AMPLICONS, BEST_HITS, ENGINES, TREE, Pipeline, Project, steps

pytestmark = pytest.mark.parametrize("engine", ENGINES)

# The first is linked into Nextflow's tasks as it is; the second must be copied.
AWKWARD_PREFIXES = ['-it\'s a "name" (1); `touch ran` & é\u2028', "$HOME $(touch ran) [a-z]* "]


def give_files_awkward_names(project: Project, pipeline: Pipeline) -> None:
    sheet = project.example / pipeline.sheet
    text = sheet.read_text()
    for prefix, (first, *_) in zip(AWKWARD_PREFIXES, project.samples(pipeline).values(), strict=True):
        first.rename(first.with_name(prefix + first.name))
        text = text.replace(f"\t{first.name}", f"\t{prefix}{first.name}")
    sheet.write_text(text)


def report_data(project: Project) -> Any:
    return json.loads((project.results / "multiqc_report_data/multiqc_data.json").read_text())


def assert_report_has_pairwaves_figures(project: Project, samples: list[str]) -> None:
    report = (project.results / "multiqc_report.html").read_text()
    plots = [plot for name, plot in report_data(project)["report_plot_data"].items() if name.startswith("pairwave")]
    lines = [line["name"].split(".")[0] for plot in plots for line in plot["datasets"][0]["lines"]]
    assert sorted(lines) == samples
    for sample in samples:
        (stats,) = project.results.glob(f"{sample}*.stats.json")
        assert "{pairs:,} pairs, {rows:,} rows".format_map(json.loads(stats.read_text())) in report


def test_tree(project: Project, engine: str) -> None:
    give_files_awkward_names(project, TREE)
    project.results = project.folder / "Ann's results"
    project.run_pipeline(engine, TREE, outdir=project.results.name)

    assert steps(project.take_calls()) == sorted(2 * ["1/3", "2/3", "3/3", "merge"])
    project.assert_same_as_direct_run(TREE)
    assert not list(project.folder.rglob("ran"))

    leaves = re.findall(r"[(,]([A-D])\d:", (project.results / "gene.nwk").read_text())
    assert Counter(leaves) == {"A": 5, "B": 5, "C": 5, "D": 5}
    # Around an unrooted tree each clade is one stretch of leaves.
    assert sum(leaf != leaves[index - 1] for index, leaf in enumerate(leaves)) == 4

    assert ">D5</text>" in (project.results / "multiqc_report.html").read_text()
    assert_report_has_pairwaves_figures(project, ["gene", "spacer"])


def test_best_hits(project: Project, engine: str) -> None:
    give_files_awkward_names(project, BEST_HITS)
    project.run_pipeline(engine, BEST_HITS)

    assert steps(project.take_calls()) == sorted(2 * ["1/3", "2/3", "3/3", "merge"])
    project.assert_same_as_direct_run(BEST_HITS)
    assert not list(project.folder.rglob("ran"))

    reads = project.samples(BEST_HITS)["gut"][0].read_text()
    sources = Counter(re.findall(r"^@read\d+_(\w+)", reads, re.MULTILINE))
    header, *rows = (line.split("\t") for line in (project.results / "counts.tsv").read_text().splitlines())
    assert header == ["reference", "gut", "soil"]
    assert Counter({reference.replace("*", "nowhere"): int(gut) for reference, gut, _ in rows}) == sources

    assert sorted(report_data(project)["report_plot_data"]["best_hits_plot"]["datasets"][0]["samples"]) == header[1:]
    assert_report_has_pairwaves_figures(project, ["gut", "soil"])


def test_amplicons(project: Project, engine: str) -> None:
    """Every result is compared with one that no engine made, so the engines' results are equal too."""
    reads = {sample: file.read_text() for sample, (file,) in project.samples(AMPLICONS).items()}
    members = project.direct(
        *AMPLICONS.direct_command.split(), "example/gut_16s.fq", "example/soil_16s.fq", "--representatives=direct.fa"
    )
    give_files_awkward_names(project, AMPLICONS)
    (project.example / "blank.fq").touch()
    with (project.example / AMPLICONS.sheet).open("a") as sheet:
        sheet.write("7.gz\tblank.fq\n")
    references = (project.example / "references.fa").rename(project.example / "Ann's $references.fa")
    project.run_pipeline(engine, AMPLICONS, shards=2, references=references)

    assert steps(project.take_calls()) == ["1/2", "2/2", "cluster", "merge"]
    assert not list(project.folder.rglob("ran"))
    assert (project.results / "clusters.tsv").read_bytes() == members
    best_hit = BEST_HITS.direct_command.replace(" --align", "").split()
    assert (project.results / "otus.hits.tsv").read_bytes() == project.direct(*best_hit, "direct.fa", references)

    table, fasta = "otu\trepresentative\treference\tgut\tsoil\t7.gz\n", ""
    representatives = re.findall(r">(read\d+_(\w+));(size=\d+\n[^>]+)", (project.folder / "direct.fa").read_text())
    assert len(representatives) == 6
    for number, (name, source, record) in enumerate(representatives, start=1):
        gut, soil = (text.count(f"_{source}\n") for text in reads.values())
        table += f"OTU{number}\t{name}\t{source.replace('nowhere', '*')}\t{gut}\t{soil}\t0\n"
        fasta += f">OTU{number};{record}"
    assert (project.results / "counts.tsv").read_text() == table
    assert (project.results / "otus.fa").read_text() == fasta

    assert {"gut", "soil"} <= set(report_data(project)["report_plot_data"]["best_hits_plot"]["datasets"][0]["samples"])
    assert "700 rows, 6 clusters" in (project.results / "multiqc_report.html").read_text()


def test_resumed_run_repeats_only_the_killed_shard_and_refuses_an_old_multiqc(project: Project, engine: str) -> None:
    project.keep_first_sample(BEST_HITS)
    # Room for all three shards at once, whatever the machine.
    if engine == "snakemake":
        first = ["--cores", "12"]
        second = ["--set-threads", "pairwave_shard=1"]
    else:
        (project.folder / "nextflow.config").write_text("executor.cpus = 6\nexecutor.memory = '6 GB'\n")
        project.environment["NXF_SYNTAX_PARSER"] = "v1"  # The default before 26.04; the other tests use the strict one.
        first, second = [], ["-resume"]

    (project.watch / "kill").write_text("2/3")
    project.run_pipeline(engine, BEST_HITS, *first, fails=True)
    assert steps(project.take_calls()) == ["1/3", "2/3", "3/3"]
    assert not (project.results / "gut.hits.tsv").exists()

    (project.watch / "kill").unlink()
    project.put_on_path("multiqc", "echo multiqc, version 1.14")
    assert "needs MultiQC 1.30" in project.run_pipeline(engine, BEST_HITS, *second, fails=True)
    assert steps(project.take_calls()) == ["2/3", "merge"]
    project.assert_same_as_direct_run(BEST_HITS)


def test_gpu_profile_never_falls_back_to_the_cpu(project: Project, engine: str) -> None:
    project.keep_first_sample(TREE)
    project.run_pipeline(engine, TREE, profiles=["gpu", "laptop"], shards=1, options="--mode lcs", fails=True)
    calls = project.take_calls()
    assert len(calls) == {"snakemake": 1, "nextflow": 3}[engine]
    assert all("--device gpu" in call and "--mode lcs" in call for call in calls)


@pytest.mark.parametrize(
    ("sheet", "complaint"),
    [
        ("sample,sequences\ngene,gene.fa\n", "has nothing in a column named 'sample'"),
        ("\ufeffsample\tsequences\r\na\tgene.fa\r\n\r\na\tspacer.fa\r\n", "the sample 'a' appears twice"),
        ("sample\tsequences\n../a b\tgene.fa\n", "name the sample '../a b' with letters"),
    ],
    ids=["commas", "repeated", "name"],
)
def test_bad_sample_sheet_is_refused_before_any_work(project: Project, engine: str, sheet: str, complaint: str) -> None:
    (project.example / TREE.sheet).write_text(sheet)
    assert complaint in project.run_pipeline(engine, TREE, fails=True)
    assert project.take_calls() == []
