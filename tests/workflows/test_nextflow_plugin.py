"""The modules and the subworkflow, as another workflow's author uses them."""

import re
from pathlib import Path

from project import ROOT, Project, steps

PLUGIN = ROOT / "plugin/nextflow"
COMPARE = f"include {{ PAIRWAVE_COMPARE }} from '{PLUGIN}/modules/pairwave/compare/main'"
CLUSTER = f"include {{ PAIRWAVE_CLUSTER }} from '{PLUGIN}/modules/pairwave/cluster/main'"
SCATTER = f"include {{ PAIRWAVE_SCATTER }} from '{PLUGIN}/subworkflows/pairwave_scatter/main'"


def run_workflow(
    project: Project, include: str, call: str, *arguments: str | Path, config: str = "", fails: bool = False
) -> str:
    (project.folder / "main.nf").write_text(f"{include}\nworkflow {{\n    {call}\n}}\n")
    (project.folder / "nextflow.config").write_text(f"process.publishDir = 'results'\n{config}\n")
    return project.run("nextflow", "run", "main.nf", *arguments, fails=fails)


def test_module_runs_a_whole_job_with_the_tasks_resources(project: Project) -> None:
    (project.folder / "my pairs.txt").write_text("A1 B2\nC3 A1\n")
    job = "[[id: \"Ann's genes\"], file('example/gene.fa'), file('my pairs.txt'), []]"
    options = '-m global --min-compared 0.5 --list "my pairs.txt"'
    config = f"process.cpus = 1\nprocess.memory = '1 GB'\nprocess.ext.args = '{options}'"
    run_workflow(project, COMPARE, f"PAIRWAVE_COMPARE(channel.of({job}), 'pairs', 'paf')", config=config)

    (call,) = project.take_calls()
    assert "--threads 1 --device cpu --memory 512M" in call
    expected = project.direct(
        "pairs", "-mglobal", "--min-compared=0.5", "-fpaf", "--list", "my pairs.txt", "example/gene.fa"
    )
    assert (project.results / "Ann's genes.paf").read_bytes() == expected
    assert (project.results / "Ann's genes_mqc.json").exists()
    assert re.fullmatch(r'"PAIRWAVE_COMPARE":\n +pairwave: [\d.]+\n', (project.results / "versions.yml").read_text())


def scatter(file: str) -> str:
    return f"PAIRWAVE_SCATTER(channel.of([[id: 'gene'], file('{file}'), []]), 'all', 'tsv', 1)"


SCATTER_AND_CLUSTER = f"""{scatter("example/gene.fa")}
    PAIRWAVE_CLUSTER(channel.of([[id: 'otus'], file('example/gene.fa'), [], []]), 'uc')"""


def test_device_error_is_retried(project: Project) -> None:
    # No card is visible, so the first attempt ends with a real status 3.
    config = "process { withName: PAIRWAVE_COMPARE { accelerator = { task.attempt == 1 ? 1 : null } } }"
    printed = run_workflow(project, SCATTER, scatter("example/gene.fa"), config=config)

    assert "exit status (3) -- Execution is retried" in printed
    assert re.findall(r"--device (\w+)", " ".join(project.take_calls())) == ["gpu", "cpu"]
    assert (project.results / "gene.tsv").read_bytes() == project.direct("all", "example/gene.fa")


def test_pipelines_own_retries_outrank_the_modules(project: Project) -> None:
    (project.watch / "pairwave").unlink()
    killed_until_it_has_memory = '[[ $* == *"--memory 400M"* || $1 != @(all|cluster) ]] || exit 137'
    project.put_on_path("pairwave", f'{killed_until_it_has_memory}\nexec "$PAIRWAVE" "$@"')
    config = """process {
        errorStrategy = { task.exitStatus == 137 ? 'retry' : 'finish' }
        maxRetries = 3
        memory = { 200.MB * task.attempt }
        ext.args = { task.process.endsWith('MERGE') ? '' : '-m edit --max-distance 99' }
    }"""
    printed = run_workflow(project, f"{SCATTER}\n{CLUSTER}", SCATTER_AND_CLUSTER, config=config)

    assert printed.count("exit status (137) -- Execution is retried") == 6
    assert (project.results / "gene.tsv").exists() and (project.results / "otus.uc").exists()


def test_search_and_cluster_run_and_report_to_the_versions_topic(project: Project) -> None:
    calls = """
    PAIRWAVE_SCATTER(channel.of([[id: 'sites'], file('example/gene.fa'), []]), 'search', 'bed', 2)
    files = [file('example/gene.fa'), file('example/spacer.fa')]
    PAIRWAVE_CLUSTER(channel.of([[id: "Ann's"], files, [], ['-it\\'s $HOME', 'spacer']]), 'uc')
    channel.topic('versions').view { entry -> "topic: ${entry.join(' ')}" }
    """
    config = """process {
        withLabel: process_gpu { ext.args = '--max-distance 1' }
        withName: PAIRWAVE_COMPARE { ext.args = '--max-distance 1 --pattern ACGTAC' }
    }"""
    printed = run_workflow(project, f"{SCATTER}\n{CLUSTER}", calls, config=config)

    sites = project.direct("search", "example/gene.fa", "--max-distance", "1", "--pattern", "ACGTAC", "-f", "bed")
    assert sites and (project.results / "sites.bed").read_bytes() == sites
    files = ["example/gene.fa", "example/spacer.fa"]
    members = project.direct("cluster", *files, "--max-distance", "1", "-f", "uc", "--representatives", "direct.fa")
    assert (project.results / "Ann's.uc").read_bytes() == members
    assert (project.results / "Ann's.representatives.fa").read_text() == (project.folder / "direct.fa").read_text()
    assert (project.results / "Ann's.counts.tsv").read_text().startswith("#OTU ID\t-it's $HOME\tspacer\n")

    version = project.direct("--version").decode().strip()
    reported = set(re.findall(r"topic: \S*PAIRWAVE_(\w+) (.*)", printed))
    assert reported == {("COMPARE", version), ("MERGE", version), ("CLUSTER", version)}


def test_input_error_is_not_retried(project: Project) -> None:
    (project.folder / "notes.txt").write_text("This is no sequence file.\n")
    printed = run_workflow(project, SCATTER, scatter("notes.txt"), fails=True)

    assert "exit status (1)" in printed
    assert steps(project.take_calls()) == ["1/1"]


def test_stub_run_makes_the_outputs_without_comparing(project: Project) -> None:
    run_workflow(project, f"{SCATTER}\n{CLUSTER}", SCATTER_AND_CLUSTER, "-stub-run")

    assert project.take_calls() == []
    assert (project.results / "gene.tsv").read_bytes() == (project.results / "otus.uc").read_bytes() == b""
