"""Each way to ask Snakemake for a GPU gives pairwave --device gpu."""

import re
import runpy
import sys
from types import SimpleNamespace

import pytest
from project import AMPLICONS, ROOT, TREE, Project
from snakemake.iocontainers import Namedlist

PLUGIN = ROOT / "plugin/snakemake"
REQUESTS: list[tuple[dict[str, object], str]] = [
    ({}, "cpu"),
    ({"gpu": 0}, "cpu"),
    ({"gpu": 2}, "gpu"),
    ({"gpus": 1}, "gpu"),
    ({"nvidia_gpu": 1}, "gpu"),
    ({"gpu_model": "a100"}, "gpu"),
    ({"gres": "gpu"}, "gpu"),
    ({"gres": "gpu:10"}, "gpu"),
    ({"gres": "gpu:a100:1"}, "gpu"),
    ({"gres": "gpu:a100:0"}, "cpu"),
    ({"gres": "gpumem:10G"}, "cpu"),
    ({"slurm_extra": "'--nice=5 --gpus-per-node=1'"}, "gpu"),
    ({"slurm_extra": "--gres=scratch:0,gpu:1"}, "gpu"),
    ({"slurm_extra": "-G 1"}, "gpu"),
    ({"slurm_extra": "-G 0"}, "cpu"),
    ({"slurm_extra": "--comment=no-GPU", "slurm_partition": "gpu"}, "cpu"),
]


def test_rules_see_each_kind_of_request(project: Project) -> None:
    snakefile = ""
    for number, (resources, _) in enumerate(REQUESTS):
        jobs = {f"{number}.tsv": {"command": "all", "inputs": ["example/gene.fa"]}}
        snakefile += f"module m{number}:\n    snakefile: {str(PLUGIN / 'scatter.smk')!r}\n"
        snakefile += f"    config: {dict(jobs=jobs)!r}\n"
        snakefile += f"use rule shard from m{number} as shard{number} with:\n    resources: **{resources!r}\n"
    (project.folder / "Snakefile").write_text(snakefile)
    parts = [f"{number}.tsv.shards/1-of-1.part.tsv" for number in range(len(REQUESTS))]
    printed = project.run("snakemake", "--dry-run", "--printshellcmds", *parts)

    devices = {int(number): device for device, number in re.findall(r"--device (\w+) .* -o (\d+)", printed)}
    assert [(resources, devices[number]) for number, (resources, _) in enumerate(REQUESTS)] == REQUESTS


@pytest.mark.parametrize(("resources", "device"), REQUESTS, ids=str)
def test_wrapper_sees_each_kind_of_request(
    monkeypatch: pytest.MonkeyPatch, resources: dict[str, object], device: str
) -> None:
    commands: list[str] = []
    shell = SimpleNamespace(shell=lambda _, command, **__: commands.append(command))
    monkeypatch.setitem(sys.modules, "snakemake.shell", shell)
    files = {"input": Namedlist(["in.fa"]), "output": Namedlist(["out.tsv"]), "log": []}
    job = SimpleNamespace(**files, params={"command": "all"}, threads=1, resources=resources)
    runpy.run_path(str(PLUGIN / "wrapper/wrapper.py"), {"snakemake": job})

    (command,) = commands
    assert f"--device {device}" in command


def test_gpu_profile_outlasts_the_users_own_resources(project: Project) -> None:
    own = ["--set-resources", "pairwave_shard:slurm_partition=big", "pairwave_cluster:gres=gpu:a100:1"]
    printed = project.run_pipeline("snakemake", AMPLICONS, "-np", *own, profiles=["laptop", "gpu"], shards=1)

    assert re.findall(r"--device (\w+)", printed) == ["gpu", "gpu"]
    resources = dict(re.findall(r"rule (\w+):\n(?:.+\n)*? +resources: (.*)", printed))
    assert "gpu=1" in resources["pairwave_shard"] and "slurm_partition=big" in resources["pairwave_shard"]
    assert "gpu=" not in resources["pairwave_cluster"] + resources["pairwave_merge"]


def test_default_resources_can_ask_for_a_gpu(project: Project) -> None:
    printed = project.run_pipeline("snakemake", TREE, "-np", "--default-resources", "gpu=1", options="--mode edit")
    assert set(re.findall(r"--device (\w+)", printed)) == {"gpu"}
