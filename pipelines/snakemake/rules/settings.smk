"""Reads the workflow's config and its sample sheet."""

import re

from snakemake.exceptions import WorkflowError
from snakemake.utils import min_version

# Older releases keep only the last of several --profile options, without a word.
min_version("9.19")

PIPELINES = Path(workflow.basedir).parent
SCATTER_RULES = str(PIPELINES.parent / "plugin" / "snakemake" / "scatter.smk")
OUTDIR = Path(str(config.get("outdir", "results")))
SAMPLE_PATTERN = r"[A-Za-z0-9][A-Za-z0-9._-]*"


def read_sample_sheet(*columns):
    """Maps each sample to its files in these columns. A relative path starts at the sheet's folder."""
    if "samples" not in config:
        raise WorkflowError(f"Give --config samples=FILE: a TSV with the columns sample, {', '.join(columns)}")
    sheet = Path(config["samples"])
    lines = [line.split("\t") for line in sheet.read_text("utf-8-sig").split("\n") if line.strip()]
    samples = {}
    for fields in lines[1:]:
        row = dict(zip(lines[0], fields))
        for column in ("sample", *columns):
            if not row.get(column):
                raise WorkflowError(f"{sheet}: the row of '{fields[0]}' has nothing in a column named '{column}'")
        sample = row["sample"]
        if not re.fullmatch(SAMPLE_PATTERN, sample):
            raise WorkflowError(f"{sheet}: name the sample '{sample}' with letters, digits and . _ - only")
        if sample in samples:
            raise WorkflowError(f"{sheet}: the sample '{sample}' appears twice")
        samples[sample] = [str(sheet.parent / row[column]) for column in columns]
    if not samples:
        raise WorkflowError(f"{sheet}: there is no sample below the header line")
    return samples


def sharded_jobs(command, options, inputs_by_output):
    job = {"command": command, "extra": options, "shards": config.get("shards", 4)}
    return {output: {**job, "inputs": inputs} for output, inputs in inputs_by_output.items()}


def pairwave_config(jobs):
    return {"jobs": {str(output): job for output, job in jobs.items()}, "container": config.get("container")}
