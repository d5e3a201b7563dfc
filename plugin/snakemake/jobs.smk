"""Turns the jobs in the module's config into the files and arguments of the rules in scatter.smk."""

import re
import shlex

from snakemake.exceptions import WorkflowError
from snakemake.io import contains_wildcard

JOBS = config["jobs"]
JOB_PATTERN = "|".join(re.escape(output) for output in JOBS)
IMAGE = config.get("container") or "pairwave.sif"

FILE_OPTIONS = ("list", "matrix")
JOB_KEYS = ("command", "inputs", "extra", "shards", "format", *FILE_OPTIONS)
FORMAT_OF_EXTENSION = {
    ".paf": "paf",
    ".sam": "sam",
    ".bam": "bam",
    ".m8": "blast6",
    ".phy": "phylip",
    ".fa": "fasta",
    ".fasta": "fasta",
}


def check_job(output, job):
    def fail(problem):
        raise WorkflowError(f"pairwave job {output!r}: {problem}")

    for key in job:
        if key not in JOB_KEYS:
            fail(f"unknown key {key!r}; the keys are {', '.join(JOB_KEYS)}")
    if job.get("command") not in ("pairs", "cross", "all"):
        fail("command must be pairs, cross or all")
    if not isinstance(job.get("inputs"), (list, tuple)):
        fail("inputs must be a list of files")
    for path in (output, *job["inputs"]):
        if contains_wildcard(str(path)):
            fail(f"Snakemake would take the braces in '{path}' for a wildcard; rename the file")
    if not re.fullmatch(r"[1-9][0-9]*", str(job.get("shards", 1))):
        fail("shards must be a whole number from 1")


def job_files(wildcards):
    job = JOBS[wildcards.job]
    return {"sequences": list(job["inputs"]), **{name: job[name] for name in FILE_OPTIONS if name in job}}


def job_parts(wildcards):
    shards = int(JOBS[wildcards.job].get("shards", 1))
    return [f"{wildcards.job}.shards/{shard}-of-{shards}.part" for shard in range(1, shards + 1)]


def job_arguments(wildcards):
    job = JOBS[wildcards.job]
    # A shard cannot tell the format from its own output's name.
    extension = Path(wildcards.job.removesuffix(".gz")).suffix
    output_format = job.get("format") or FORMAT_OF_EXTENSION.get(extension, "tsv")
    files = [f"--{name}={job[name]}" for name in FILE_OPTIONS if name in job]
    return [job["command"], *shlex.split(job.get("extra", "")), *files, "-f", output_format]


def resource_options(wildcards, threads, resources):
    options = ["--threads", str(threads), "--device", "gpu" if resources.get("gpu") else "cpu"]
    megabytes = resources.get("mem_mb")
    if isinstance(megabytes, int):
        # --memory does not count the sequences that are held, so they get the other half.
        options += ["--memory", f"{megabytes // 2}M"]
    return options


for output_name, described_job in JOBS.items():
    check_job(output_name, described_job)
