"""The wrapper and the rules, as another workflow's author uses them."""

import gzip
import json
import shutil

import pytest
from project import AMPLICONS, BEST_HITS, ROOT, TREE, Pipeline, Project, steps

PLUGIN = ROOT / "plugin/snakemake"


def import_rules(project: Project, jobs: dict[str, object]) -> None:
    (project.folder / "Snakefile").write_text(
        f"module pairwave:\n    snakefile: {str(PLUGIN / 'scatter.smk')!r}\n    config: {dict(jobs=jobs)!r}\n"
        "use rule * from pairwave as pairwave_*\n"
    )


@pytest.mark.parametrize("pipeline", [TREE, BEST_HITS, AMPLICONS], ids=lambda pipeline: pipeline.name)
def test_lint_is_clean(project: Project, pipeline: Pipeline) -> None:
    assert "in a good condition" in project.run_pipeline("snakemake", pipeline, "--lint")


def test_wrappers_own_example_takes_the_rules_resources(project: Project) -> None:
    for name in ("queries.fa", "targets.fa"):
        shutil.copy(PLUGIN / "wrapper/test" / name, project.folder)
    project.run("snakemake", "-s", PLUGIN / "wrapper/test/Snakefile", "--cores", "2")

    (call,) = project.take_calls()
    assert "--threads 2 --device cpu --memory 500M" in call
    expected = project.direct("cross", "--mode", "edit", "--top", "1", "queries.fa", "targets.fa")
    assert (project.folder / "hits.tsv").read_bytes() == expected
    assert json.loads((project.folder / "hits.stats.json").read_text())["rows"] == 2
    assert len(list(project.folder.glob("hits*_mqc.json"))) == 3


def test_wrapper_shards_and_merges_files_with_awkward_names(project: Project) -> None:
    name = 'it\'s "$HOME" `x`'
    shutil.copy(project.example / "gene.fa", project.folder / f"-{name}.fa")
    (project.folder / f"{name}.txt").write_text("A1 B2\nC3 A1\n")
    wrapper = f"file:{PLUGIN / 'wrapper'}"
    (project.folder / "Snakefile").write_text(f"""
rule merge:
    input: "1.part", "2.part"
    output: {name + ".tsv"!r}
    log: {name + ".log"!r}
    params: command="merge"
    wrapper: {wrapper!r}

rule shard:
    input: {"-" + name + ".fa"!r}, list={name + ".txt"!r}
    output: "{{shard}}.part"
    params: command="pairs", extra=lambda wildcards: f"--align -f tsv --shard {{wildcards.shard}}/2"
    wrapper: {wrapper!r}
""")
    project.run("snakemake", "--cores", "2")

    expected = project.direct("pairs", "--align", "--list", f"{name}.txt", "example/gene.fa")
    assert (project.folder / f"{name}.tsv").read_bytes() == expected
    assert (project.folder / f"{name}.log").exists()


def test_imported_rules_take_the_format_from_the_outputs_name(project: Project) -> None:
    (project.folder / "my pairs.txt").write_text("A1 B2\nC3 A1\nD1 D2\n")
    job = {"command": "pairs", "inputs": ["example/gene.fa"], "list": "my pairs.txt", "extra": "-m local", "shards": 2}
    (project.folder / "more.txt").write_text("--max-snps\n100\n--min-compared=0.5\n")
    genomes = {"command": "all", "inputs": ["example/gene.fa"], "extra": "--preset genomes", "arguments": "more.txt"}
    import_rules(project, {"out/it's.paf.gz": job, "snps": genomes})
    project.run("snakemake", "--cores", "2", "out/it's.paf.gz", "snps")

    calls = project.take_calls()
    assert steps(calls) == ["1/1", "1/2", "2/2", "merge", "merge"]
    expected = project.direct("all", "example/gene.fa", "--preset=genomes", "--max-snps=100", "--min-compared=0.5")
    assert 1 < expected.count(b"\n") < 190 and (project.folder / "snps").read_bytes() == expected
    assert "--threads 2 --device cpu --memory 2000M" in calls[0]
    expected = project.direct("pairs", "-m", "local", "-f", "paf", "--list", "my pairs.txt", "example/gene.fa")
    assert gzip.decompress((project.folder / "out/it's.paf.gz").read_bytes()) == expected


def test_rules_and_wrapper_search_and_cluster(project: Project) -> None:
    search = {"command": "search", "inputs": ["example/gene.fa"], "extra": "--pattern ACGTAC --max-distance 1"}
    cluster = {"command": "cluster", "inputs": ["example/gene.fa", "example/spacer.fa"], "extra": "--max-distance 99"}
    import_rules(project, {"rule.bed": {**search, "shards": 2}, "rule.uc": cluster})
    with (project.folder / "Snakefile").open("a") as snakefile:
        for job, outputs in [(search, '"wrapper.bed"'), (cluster, '"wrapper.uc", representatives="r", counts="c"')]:
            snakefile.write(f"""
rule:
    input: {job["inputs"]!r}
    output: {outputs}
    params: command={job["command"]!r}, extra={job["extra"]!r}
    wrapper: {f"file:{PLUGIN / 'wrapper'}"!r}
""")
    project.run("snakemake", "--cores", "2", "rule.bed", "rule.uc", "wrapper.bed", "wrapper.uc")

    project.direct("search", "example/gene.fa", "--pattern", "ACGTAC", "--max-distance", "1", "-o", "direct.bed")
    outputs = "-o direct.uc --representatives direct.fa --counts direct.tsv"
    project.direct("cluster", *cluster["inputs"], "--max-distance", "99", *outputs.split())
    for direct, *others in [
        ("direct.bed", "rule.bed", "wrapper.bed"),
        ("direct.uc", "rule.uc", "wrapper.uc"),
        ("direct.fa", "rule.uc.representatives.fa", "r"),
        ("direct.tsv", "rule.uc.counts.tsv", "c"),
    ]:
        expected = (project.folder / direct).read_text()
        assert expected and [(project.folder / name).read_text() for name in others] == [expected, expected]


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ({"shard": 2}, "unknown key 'shard'"),
        ({"inputs": ["{x}.fa"]}, "braces in '{x}.fa'"),
        ({"command": "cluster", "shards": 2}, "cluster cannot be split"),
    ],
)
def test_faulty_job_is_refused(project: Project, mistake: dict[str, object], complaint: str) -> None:
    import_rules(project, {"out.tsv": {"command": "all", "inputs": ["example/gene.fa"], **mistake}})
    assert complaint in project.run("snakemake", "--cores", "1", "out.tsv", fails=True)
