"""The slurm profiles on a real scheduler."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest
from project import AMPLICONS, BEST_HITS, TREE, Pipeline, Project, steps
from slurm import one_node_slurm

# This Slurm keeps no accounts, which sacct would need. The rest only shortens the waits.
SNAKEMAKE_OPTIONS = [
    "--slurm-status-command=squeue",
    "--slurm-init-seconds-before-status-checks=2",
    "--seconds-between-status-checks=2",
]


@pytest.fixture
def cluster(request: pytest.FixtureRequest, project: Project) -> Iterator[Path]:
    if not request.config.getoption("--slurm"):
        pytest.skip("needs Slurm: ./dev workflows --slurm")
    if os.geteuid() != 0:
        pytest.skip("starting Slurm needs root")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # munged insists that everyone can reach its socket.
        with one_node_slurm(folder) as variables:
            project.environment.update(variables)
            yield folder


@pytest.mark.parametrize(("engine", "pipeline"), [("snakemake", TREE), ("nextflow", BEST_HITS)], ids=["smk", "nf"])
def test_each_shard_is_a_slurm_job(project: Project, cluster: Path, engine: str, pipeline: Pipeline) -> None:
    project.keep_first_sample(pipeline)
    project.run_pipeline(engine, pipeline, *(SNAKEMAKE_OPTIONS if engine == "snakemake" else []), profiles=["slurm"])

    if pipeline == TREE:
        assert 0 < project.distances("gene.phy")["A1", "A2"] < project.distances("gene.phy")["A1", "B1"]
    else:
        project.assert_hits_are_a_direct_runs()
    assert (project.results / "multiqc_report.html").exists()
    assert steps(project.take_calls()) == ["1/3", "2/3", "3/3", "merge", *(["pairs"] if pipeline == TREE else [])]
    jobs = (cluster / "jobs.log").read_text().splitlines()
    assert sum("JobState=COMPLETED" in job and "ProcCnt=4" in job for job in jobs) == 3


@pytest.mark.parametrize(
    ("engine", "options"),
    [
        (
            "snakemake",
            [
                *SNAKEMAKE_OPTIONS,
                *("--set-resources", "pairwave_shard:slurm_partition=cards", "pairwave_cluster:gres=gpu:1"),
            ],
        ),
        ("nextflow", []),
    ],
    ids=["smk", "nf"],
)
def test_gpu_profile_gets_a_card_from_slurm(project: Project, cluster: Path, engine: str, options: list[str]) -> None:
    # The node's cards are not real, so the CPU does the work.
    (project.watch / "pairwave").unlink()
    note = 'echo "$1 on card ${CUDA_VISIBLE_DEVICES:-none}" >>"$WATCH_FOLDER/calls"'
    project.put_on_path("pairwave", f'[[ $* != *"--device gpu"* ]] || {note}\nexec "$PAIRWAVE" "${{@/#gpu/cpu}}"')
    project.run_pipeline(engine, AMPLICONS, *options, profiles=["slurm", "gpu"], shards=1)

    assert project.take_calls() == ["cluster on card 0", "cross on card 0"]
    assert (project.results / "multiqc_report.html").exists()
    assert ("Partition=cards" in (cluster / "jobs.log").read_text()) == (engine == "snakemake")
