"""The gpu profiles on this machine's own GPU."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from project import AMPLICONS, BEST_HITS, ENGINES, SCREEN, TREE, Pipeline, Project

DEVICE_ERROR = 3


@pytest.fixture(autouse=True)
def _needs_gpu(project: Project) -> None:
    probe: list[str | Path] = [project.program, "all", project.example / "gene.fa", "--device", "gpu"]
    done = subprocess.run(probe, capture_output=True, text=True)
    if done.returncode == DEVICE_ERROR and os.environ.get("PAIRWAVE_REQUIRE_GPU") != "1":
        pytest.skip(f"no usable GPU: {done.stderr.strip()}")


def results_in(folder: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix in {".tsv", ".phy", ".nwk", ".fa"}}


def devices_in(folder: Path) -> set[str]:
    return {json.loads(file.read_text())["device"] for file in folder.glob("*.stats.json")}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("pipeline", [TREE, BEST_HITS, AMPLICONS, SCREEN], ids=lambda pipeline: pipeline.name)
def test_gpu_profile_gives_the_cpus_results(project: Project, engine: str, pipeline: Pipeline) -> None:
    on_cpu, on_gpu = project.folder / "on_cpu", project.folder / "on_gpu"
    project.run_pipeline(engine, pipeline, outdir=on_cpu.name)
    # The other tests hide the GPUs.
    del project.environment["CUDA_VISIBLE_DEVICES"]
    project.environment = {**os.environ, **project.environment}
    project.run_pipeline(engine, pipeline, profiles=["laptop", "gpu"], outdir=on_gpu.name)

    assert (devices_in(on_cpu), devices_in(on_gpu)) == ({"cpu"}, {"gpu"})
    assert len(results_in(on_cpu)) >= 3
    assert results_in(on_gpu) == results_in(on_cpu)
    assert (on_gpu / "multiqc_report.html").exists()
