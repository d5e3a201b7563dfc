"""Turns the jobs in the module's config into the files and arguments of the rules in scatter.smk."""

import re
import shlex

from snakemake.exceptions import WorkflowError
from snakemake.io import contains_wildcard

JOBS = config["jobs"]
IMAGE = config.get("container") or "pairwave.sif"

COMMANDS = ("pairs", "cross", "all", "search", "cluster")
FILE_OPTIONS = ("list", "matrix")
JOB_KEYS = ("command", "inputs", "extra", "arguments", "shards", "format", *FILE_OPTIONS)


def check_job(output, job):
    def fail(problem):
        raise WorkflowError(f"pairwave job {output!r}: {problem}")

    for key in job:
        if key not in JOB_KEYS:
            fail(f"unknown key {key!r}; the keys are {', '.join(JOB_KEYS)}")
    if job.get("command") not in COMMANDS:
        fail(f"command must be one of {', '.join(COMMANDS)}")
    if not isinstance(job.get("inputs"), (list, tuple)):
        fail("inputs must be a list of files")
    for path in (output, *job["inputs"]):
        if contains_wildcard(str(path)):
            fail(f"Snakemake would take the braces in '{path}' for a wildcard; rename the file")
    if not re.fullmatch(r"[1-9][0-9]*", str(job.get("shards", 1))):
        fail("shards must be a whole number from 1")
    if job["command"] == "cluster" and int(job.get("shards", 1)) > 1:
        fail("cluster cannot be split into shards")


def any_of(outputs):
    """A wildcard constraint. An empty one would match every name."""
    return "|".join(re.escape(output) for output in outputs) or "(?!)"


def job_files(wildcards):
    job = JOBS[wildcards.job]
    files = {name: job[name] for name in FILE_OPTIONS if name in job}
    return {"sequences": list(job["inputs"]), "arguments": job.get("arguments", []), **files}


def job_parts(wildcards):
    shards = int(JOBS[wildcards.job].get("shards", 1))
    # A part ends in the output's extension, so that pairwave chooses the format as in a single run.
    extension = Path(re.sub(r"(?i)\.gz$", "", wildcards.job)).suffix
    return [f"{wildcards.job}.shards/{shard}-of-{shards}.part{extension}" for shard in range(1, shards + 1)]


def job_arguments(wildcards):
    job = JOBS[wildcards.job]
    files = [f"--{name}={job[name]}" for name in FILE_OPTIONS if name in job]
    output_format = ["-f", job["format"]] if job.get("format") else []
    return [job["command"], *shlex.split(job.get("extra", "")), *files, *output_format]


for output_name, described_job in JOBS.items():
    check_job(output_name, described_job)

CLUSTER_JOBS = [output for output, job in JOBS.items() if job["command"] == "cluster"]
SHARDED_JOBS = [output for output, job in JOBS.items() if job["command"] != "cluster"]
