"""What the container profiles ask of Docker, Podman and Apptainer. Scripts that note their arguments stand in."""

import os
import re
import subprocess
from itertools import pairwise

from project import ROOT, TREE, Project

LOCAL_IMAGE = "docker.io/library/pairwave:latest"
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


def start_task_again(project: Project, variables: dict[str, str]) -> list[str]:
    """Starts Nextflow's script as a scheduler does, after it has set the variables."""
    (task,) = project.folder.glob("work/*/*/.command.run")
    environment = {"PATH": f"{project.watch}:{os.defpath}", **variables}
    subprocess.run(["bash", task], cwd=task.parent, env=environment, check=False)
    return noted_arguments(project)


def test_dockerfile_needs_no_buildkit() -> None:
    instructions = re.sub(r"(?m)^#.*", "", (ROOT / "docker/Dockerfile").read_text())
    assert set(re.findall(r"(?m)^[A-Z]+ +(--[a-z]+)", instructions)) == {"--from"}
    assert "<<" not in instructions
    # The older builder reads no ignore file but this one.
    assert (ROOT / ".dockerignore").read_text().startswith("*\n")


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

    for variables, cards in [
        ({"SLURM_JOB_GPUS": "2,3", "CUDA_VISIBLE_DEVICES": "0,1"}, "2,3"),
        ({"CUDA_VISIBLE_DEVICES": "1"}, "1"),
        ({}, "all"),
    ]:
        arguments = start_task_again(project, variables)
        assert arguments[arguments.index("--gpus") + 1] == f'"device={cards}"'


def test_pipelines_registry_leaves_the_local_image_alone(project: Project) -> None:
    project.configure_nextflow("docker.registry = 'registry.invalid'\n")
    assert LOCAL_IMAGE in start_first_container(project, "nextflow", "docker", "docker")

    sources = [*ROOT.glob("plugin/nextflow/**/*.nf"), *ROOT.glob("pipelines/nextflow/**/*.nf")]
    assert {name for file in sources for name in re.findall(r"'(\S*:latest)'", file.read_text())} == {LOCAL_IMAGE}


def test_nextflow_gives_podman_the_tasks_cards_as_devices(project: Project) -> None:
    project.configure_nextflow("podman.enabled = true\npodman.registry = 'registry.invalid'\n")
    arguments = start_first_container(project, "nextflow", "podman", "gpu")
    assert LOCAL_IMAGE in arguments
    assert not {"--nv", "--device"} & set(arguments)

    for variables, cards in [
        ({"SLURM_JOB_GPUS": "2,3", "CUDA_VISIBLE_DEVICES": "0,1"}, ["2", "3"]),
        ({"CUDA_VISIBLE_DEVICES": "1"}, ["1"]),
        ({}, ["all"]),
    ]:
        arguments = start_task_again(project, variables)
        devices = [value for option, value in pairwise(arguments) if option == "--device"]
        assert devices == [f"nvidia.com/gpu={card}" for card in cards]
