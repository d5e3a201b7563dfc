"""The complete workflows, under each engine."""

import html
import json
import re
from collections import Counter
from typing import Any

import pytest
from project import AMPLICONS, BEST_HIT_COMMAND, BEST_HITS, ENGINES, TREE, Pipeline, Project, steps
from sequences import changed, dna, fasta, reverse_complement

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


def warnings_in_report(project: Project) -> list[str]:
    """The text after each warning's label, up to the first tag but Markdown's for emphasis."""
    report = re.sub("</?em>", "", (project.results / "multiqc_report.html").read_text())
    return [html.unescape(text) for text in re.findall(r'danger">Warning:</strong> ([^<]*)', report)]


def assert_report_has_pairwaves_figures(project: Project, samples: list[str]) -> None:
    report = (project.results / "multiqc_report.html").read_text()
    data = report_data(project)
    for kind in ["pairwave_(?!overlay)", "pairwave_overlay"]:
        plots = [plot for name, plot in data["report_plot_data"].items() if re.match(kind, name)]
        lines = [line["name"].split(".")[0] for plot in plots for line in plot["datasets"][0]["lines"]]
        assert sorted(lines) == samples
    assert sorted(row.split(".")[0] for row in data["report_general_stats_data"]["custom_content"]) == samples
    for sample in samples:
        (stats,) = project.results.glob(f"{sample}*.stats.json")
        assert "{pairs:,} pairs, {rows:,} rows".format_map(json.loads(stats.read_text())) in report


def test_tree(project: Project, engine: str) -> None:
    # So many N that the alignments need the matrix, which must reach the shards.
    spacer = dna(400)
    masked = {
        "whole": spacer,
        "masked": spacer[:200] + "N" * 200,
        "start": reverse_complement(changed(spacer[:200], 4)),
    }
    (project.example / "spacer.fa").write_text(fasta(masked).replace(">masked\n", ">masked\n-"))
    give_files_awkward_names(project, TREE)
    project.results = project.folder / "Ann's results"
    project.run_pipeline(engine, TREE, outdir=project.results.name)

    assert steps(project.take_calls()) == sorted(2 * ["pairs", "1/3", "2/3", "3/3", "merge"])
    distances = project.distances("spacer.phy")
    assert (distances["whole", "masked"], distances["whole", "start"], distances["start", "masked"]) == (0, 0.25, 0.25)
    assert "gap" in " ".join(warnings_in_report(project))
    assert not list(project.folder.rglob("ran"))

    leaves = re.findall(r"[(,]([A-D])\d:", (project.results / "gene.nwk").read_text())
    assert Counter(leaves) == {"A": 5, "B": 5, "C": 5, "D": 5}
    # Around an unrooted tree each clade is one stretch of leaves.
    assert sum(leaf != leaves[index - 1] for index, leaf in enumerate(leaves)) == 4

    assert ">D5</text>" in (project.results / "multiqc_report.html").read_text()
    assert_report_has_pairwaves_figures(project, ["gene", "spacer"])


def test_best_hits(project: Project, engine: str) -> None:
    sources = Counter(re.findall(r"^@read\d+_(\w+)", (project.example / "gut.fq").read_text(), re.MULTILINE))
    gene = dna(200)
    with (project.example / "references.fa").open("a") as references:
        references.write(fasta({"twin1": gene, "twin2": gene}))
    # The empty read falls to a later shard than the first.
    reads = {"tied;size=500": gene[:99], "<script>x</script>": "", "tiny": "ACG"}
    (project.example / "soil.fq").write_text(fasta(reads))
    give_files_awkward_names(project, BEST_HITS)
    project.run_pipeline(engine, BEST_HITS)

    assert steps(project.take_calls()) == sorted(2 * ["1/3", "2/3", "3/3", "merge"])
    project.keep_first_sample(BEST_HITS)
    project.assert_hits_are_a_direct_runs()
    assert not list(project.folder.rglob("ran"))

    header, *rows = project.table("counts.tsv")
    assert header == ["reference", "gut", "soil"]
    assert Counter({name if name != "*" else "nowhere": int(gut) for name, gut, _ in rows}) == sources
    assert {name: soil for name, _, soil in rows if soil != "0"} == {"*ambiguous": "500", "*": "2"}
    assert project.table("ambiguous.tsv")[1:] == [["twin1 twin2", "0", "500"]]

    (plot,) = report_data(project)["report_plot_data"]["best_hits_plot"]["datasets"]
    assert sorted(plot["samples"]) == header[1:]
    assert [bar["data"][plot["samples"].index("soil")] for bar in plot["cats"] if bar["name"] == "ambiguous"] == [500]
    assert_report_has_pairwaves_figures(project, ["gut", "soil"])
    (warning,) = warnings_in_report(project)
    assert re.search("script.*x.*/script.* has no sequence", warning)


def test_amplicons(project: Project, engine: str) -> None:
    """Every result is compared with one that no engine made, so the engines' results are equal too."""
    reads = {sample: file.read_text() for sample, (file,) in project.samples(AMPLICONS).items()}
    members = project.direct(
        "cluster", "--min-similarity=0.97", "example/gut_16s.fq", "example/soil_16s.fq", "--representatives=direct.fa"
    )
    give_files_awkward_names(project, AMPLICONS)
    (project.example / "blank.fq").touch()
    with (project.example / AMPLICONS.sheet).open("a") as sheet:
        sheet.write("7.gz\tblank.fq\n")
    references = (project.example / "references.fa").rename(project.example / "Ann's $references.fa")
    references.write_text(re.sub(r"(?<=>D1\n)\w+", lambda gene: changed(gene[0], 10), references.read_text()))
    project.run_pipeline(engine, AMPLICONS, shards=2, references=references)

    assert steps(project.take_calls()) == ["1/2", "2/2", "cluster", "merge"]
    assert not list(project.folder.rglob("ran"))
    assert (project.results / "clusters.tsv").read_bytes() == members
    best_hit = BEST_HIT_COMMAND.split()
    hits = [line.split("\t") for line in project.direct(*best_hit, "direct.fa", references).decode().splitlines()]
    assert [row[:-1] for row in project.table("otus.hits.tsv")] == hits

    table, otus = "otu\trepresentative\treference\tclosest\tsimilarity\tgut\tsoil\t7.gz\n", ""
    namings = {"nowhere": "*\t*\t*", "D1": "*\tD1\t0.900000"}
    representatives = re.findall(r">(read\d+_(\w+));(size=\d+\n[^>]+)", (project.folder / "direct.fa").read_text())
    assert len(representatives) == 6
    for number, (name, source, record) in enumerate(representatives, start=1):
        gut, soil = (text.count(f"_{source}\n") for text in reads.values())
        naming = namings.get(source, f"{source}\t{source}\t1.000000")
        table += f"OTU{number}\t{name}\t{naming}\t{gut}\t{soil}\t0\n"
        otus += f">OTU{number};{record}"
    assert (project.results / "counts.tsv").read_text() == table
    assert (project.results / "otus.fa").read_text() == otus

    assert {"gut", "soil"} <= set(report_data(project)["report_plot_data"]["best_hits_plot"]["datasets"][0]["samples"])
    report = (project.results / "multiqc_report.html").read_text()
    assert "700 rows, 6 clusters" in report
    assert "<td>*</td><td>D1</td><td>0.900000</td>" in report
    assert "holds no records" in " ".join(warnings_in_report(project))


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
    project.assert_hits_are_a_direct_runs()


def test_gpu_profile_never_falls_back_to_the_cpu(project: Project, engine: str) -> None:
    project.keep_first_sample(TREE)
    project.run_pipeline(engine, TREE, profiles=["gpu", "laptop"], shards=1, options="--mode lcs", fails=True)
    calls = project.take_calls()
    assert len(calls) == {"snakemake": 1, "nextflow": 3}[engine]
    assert all("--device gpu" in call and "--mode lcs" in call for call in calls)


def test_gpu_profile_shows_a_local_shard_every_card(project: Project, engine: str) -> None:
    project.keep_first_sample(TREE)
    project.environment["CUDA_VISIBLE_DEVICES"] = "1,2,3"
    # Does what newer releases of Nextflow do with a local task's accelerator.
    narrow = "process.beforeScript = { task.accelerator ? 'export CUDA_VISIBLE_DEVICES=1' : 'true' }"
    project.configure_nextflow(narrow)
    (project.watch / "pairwave").unlink()
    note = 'echo "$* on cards $CUDA_VISIBLE_DEVICES" >>"$WATCH_FOLDER/calls"; exit 1'
    project.put_on_path("pairwave", f'[ "$1" != --version ] || exec "$PAIRWAVE" "$@"\n{note}')
    project.run_pipeline(engine, TREE, profiles=["laptop", "gpu"], shards=1, options="--mode lcs", fails=True)

    (call,) = project.take_calls()
    assert "--device gpu " in call and call.endswith("on cards 1,2,3")


def test_tree_with_a_mode_of_the_users_has_pairwaves_matrix(project: Project, engine: str) -> None:
    project.keep_first_sample(TREE)
    project.put_on_path("multiqc", "mkdir -p {.,results}/multiqc_report_data; touch {.,results}/multiqc_report.html")
    (project.folder / "sheet.csv").write_text('\ufeffRun 7;\r\n"Sample";Sequences\r\ngene;"example/gene.fa"\r\n')
    project.run_pipeline(engine, TREE, samples="sheet.csv", shards=1, options="-m edit --value distance")

    expected = project.direct("all", "example/gene.fa", "-m", "edit", "--value", "distance", "-f", "phylip")
    assert (project.results / "gene.phy").read_bytes() == expected


def test_pair_without_overlap_stops_the_run_and_is_named(project: Project, engine: str) -> None:
    project.keep_first_sample(TREE)
    gene = dna(600)
    (project.example / "gene.fa").write_text(fasta({"whole 1": gene, "5' half": gene[:300], "3' half": gene[300:]}))
    printed = project.run_pipeline(engine, TREE, shards=1, options="--full-names", fails=True)

    assert "'5'_half' and '3'_half' share" in printed
    assert not list(project.results.glob("gene.phy"))


def test_bad_sample_sheet_is_refused_before_any_work(project: Project, engine: str) -> None:
    (project.example / TREE.sheet).write_text("sample,file\ngene,gene.fa\n")
    assert "line 1: the header has no column 'sequences'" in project.run_pipeline(engine, TREE, fails=True)
    assert project.take_calls() == []
