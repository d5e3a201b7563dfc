#!/usr/bin/env python3
"""Prints a workflow's samples and options as JSON, so that Snakemake and Nextflow read their settings alike."""

import argparse
import json
import shlex
import sys

from options import has_own_mode, hit_options, length_options, naming_options, screen_options
from sample_sheet import SheetError, read_samples, refuse_mates

FILE_COLUMNS = {
    "tree": ["sequences"],
    "best_hits": ["reads", "references"],
    "amplicons": ["reads"],
    "screen": ["assembly"],
}


def steps(workflow: str, given: list[str]) -> dict[str, object]:
    if workflow == "tree":
        return {"options": shlex.join(given), "own_mode": has_own_mode(given)}
    if workflow == "screen":
        return {"options": shlex.join(screen_options(given))}
    counting = length_options(given) + (naming_options(given) if workflow == "amplicons" else [])
    return {"options": shlex.join(hit_options(given, align=workflow == "best_hits")), "counting": shlex.join(counting)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workflow", choices=FILE_COLUMNS)
    parser.add_argument("--sheet", default="the sample sheet", help="what to call the sheet on standard input")
    parser.add_argument("--options", type=shlex.split, default=[], help="the user's options for pairwave")
    arguments = parser.parse_args()

    try:
        samples = read_samples(sys.stdin.buffer.read(), FILE_COLUMNS[arguments.workflow])
        if arguments.workflow == "amplicons":
            refuse_mates(samples)
    except SheetError as error:
        sys.exit(f"{arguments.sheet}: {error}")
    # A list keeps the sheet's order in any JSON reader.
    print(json.dumps({"samples": list(samples.items()), **steps(arguments.workflow, arguments.options)}))


if __name__ == "__main__":
    main()
