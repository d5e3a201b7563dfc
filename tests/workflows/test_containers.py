"""What the container profiles ask of Docker and Apptainer. Scripts that note their arguments stand in for both."""

import os
import subprocess

from project import TREE, Project

STAND_IN = """
[ "$1" != --version ] || exec echo apptainer version 1.4.5
[[ $1 == @(run|exec|pull) ]] || exit 0
printf '%s\\n' "$@" "cards: ${APPTAINERENV_CUDA_VISIBLE_DEVICES-any}" >"$(dirname "$0")/arguments"
exit 1
"""


def start_first_container(project: Project, engine: str, program: str, *profiles: str, **settings: str) -> list[str]:
    project.keep_first_sample(TREE)
    project.put_on_path(program, STAND_IN)
    # With a mode, the first container is a shard's.
    settings["options"] = "--mode edit"
    project.run_pipeline(engine, TREE, profiles=["laptop", *profiles], fails=True, shards=1, **settings)
    return noted_arguments(project)


def noted_arguments(project: Project) -> list[str]:
    return (project.watch / "arguments").read_text().splitlines()


def test_snakemake_names_dockers_image_as_apptainer_wants_it(project: Project) -> None:
    command, *_, image, _ = start_first_container(project, "snakemake", "apptainer", "docker")
    assert (command, image) == ("pull", "docker-daemon:pairwave:latest")


def test_nextflow_tells_apptainer_the_tasks_cards(project: Project) -> None:
    project.environment["CUDA_VISIBLE_DEVICES"] = "2,3"
    (project.folder / "pairwave.sif").touch()
    arguments = start_first_container(project, "nextflow", "apptainer", "gpu", "apptainer")

    assert {"--nv", str(project.folder / "pairwave.sif"), "cards: 2,3"} <= set(arguments)


def test_nextflow_gives_docker_only_the_tasks_cards(project: Project) -> None:
    arguments = start_first_container(project, "nextflow", "docker", "gpu", "docker", container="my/pairwave:7")
    assert "my/pairwave:7" in arguments

    # A scheduler starts this script, after it has set the variables.
    (task,) = project.folder.glob("work/*/*/.command.run")
    for variables, cards in [
        ({"SLURM_JOB_GPUS": "2,3", "CUDA_VISIBLE_DEVICES": "0,1"}, "2,3"),
        ({"CUDA_VISIBLE_DEVICES": "1"}, "1"),
        ({}, "all"),
    ]:
        environment = {"PATH": f"{project.watch}:{os.defpath}", **variables}
        subprocess.run(["bash", task], cwd=task.parent, env=environment, check=False)
        arguments = noted_arguments(project)
        assert arguments[arguments.index("--gpus") + 1] == f'"device={cards}"'
