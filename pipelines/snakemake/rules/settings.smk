"""Reads the workflow's config and its sample sheet."""

import json
import subprocess
import sys

from snakemake.exceptions import WorkflowError
from snakemake.utils import min_version

# Older releases keep only the last of several --profile options, without a word.
min_version("9.19")

PIPELINES = Path(workflow.basedir).parent
SCATTER_RULES = str(PIPELINES.parent / "plugin" / "snakemake" / "scatter.smk")
OUTDIR = Path(str(config.get("outdir", "results")))


def read_plan(name):
    """Returns each sample's files, and what else plan.py says. A relative path starts at the sheet's folder."""
    if "samples" not in config:
        raise WorkflowError("Give --config samples=FILE: the sample sheet")
    sheet = Path(config["samples"])
    settings = [f"--sheet={sheet}", f"--options={config.get('options') or ''}"]
    command = [sys.executable, "-B", PIPELINES / "scripts" / "plan.py", name, *settings]
    done = subprocess.run(command, input=sheet.read_bytes(), capture_output=True)
    if done.returncode:
        raise WorkflowError(done.stderr.decode().strip())
    plan = json.loads(done.stdout)
    return {sample: [str(sheet.parent / path) for path in paths] for sample, paths in plan["samples"]}, plan


def sharded_job(command, inputs, options):
    return {"command": command, "inputs": inputs, "extra": options, "shards": config.get("shards", 4)}


def pairwave_config(jobs):
    return {"jobs": {str(output): job for output, job in jobs.items()}, "container": config.get("container")}
