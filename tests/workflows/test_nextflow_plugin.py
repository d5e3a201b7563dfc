"""The modules and the subworkflow, as another workflow's author uses them."""

import re

from project import ROOT, steps

PLUGIN = ROOT / "plugin/nextflow"
COMPARE = f"include {{ PAIRWAVE_COMPARE }} from '{PLUGIN}/modules/pairwave/compare/main'"
SCATTER = f"include {{ PAIRWAVE_SCATTER }} from '{PLUGIN}/subworkflows/pairwave_scatter/main'"


def run_workflow(project, include, call, *arguments, config="", fails=False):
    (project.folder / "main.nf").write_text(f"{include}\nworkflow {{\n    {call}\n}}\n")
    (project.folder / "nextflow.config").write_text(f"process.publishDir = 'results'\n{config}\n")
    return project.run("nextflow", "run", "main.nf", *arguments, fails=fails)


def test_module_runs_a_whole_job_with_the_tasks_resources(project):
    (project.folder / "my pairs.txt").write_text("A1 B2\nC3 A1\n")
    job = "[[id: \"Ann's genes\"], file('example/gene.fa'), file('my pairs.txt'), []]"
    config = "process.cpus = 1\nprocess.memory = '1 GB'\nprocess.ext.args = '-m local --list \"my pairs.txt\"'"
    run_workflow(project, COMPARE, f"PAIRWAVE_COMPARE(channel.of({job}), 'pairs', 'paf')", config=config)

    (call,) = project.take_calls()
    assert "--threads 1 --device cpu --memory 512M" in call
    expected = project.direct("pairs", "-m", "local", "-f", "paf", "--list", "my pairs.txt", "example/gene.fa")
    assert (project.results / "Ann's genes.paf").read_bytes() == expected
    assert (project.results / "Ann's genes_mqc.json").exists()
    assert re.fullmatch(r'"PAIRWAVE_COMPARE":\n +pairwave: [\d.]+\n', (project.results / "versions.yml").read_text())


def scatter(file):
    return f"PAIRWAVE_SCATTER(channel.of([[id: 'gene'], file('{file}'), []]), 'all', 'tsv', 1)"


def test_device_error_is_retried(project):
    # No card is visible, so the first attempt ends with a real status 3.
    config = "process { withName: PAIRWAVE_COMPARE { accelerator = { task.attempt == 1 ? 1 : null } } }"
    printed = run_workflow(project, SCATTER, scatter("example/gene.fa"), config=config)

    assert "exit status (3) -- Execution is retried" in printed
    assert re.findall(r"--device (\w+)", " ".join(project.take_calls())) == ["gpu", "cpu"]
    assert (project.results / "gene.tsv").read_bytes() == project.direct("all", "example/gene.fa")


def test_input_error_is_not_retried(project):
    (project.folder / "notes.txt").write_text("This is no sequence file.\n")
    printed = run_workflow(project, SCATTER, scatter("notes.txt"), fails=True)

    assert "exit status (1)" in printed
    assert steps(project.take_calls()) == ["1/1"]


def test_stub_run_makes_the_outputs_without_comparing(project):
    run_workflow(project, SCATTER, scatter("example/gene.fa"), "-stub-run")

    assert project.take_calls() == []
    assert (project.results / "gene.tsv").read_bytes() == b""
