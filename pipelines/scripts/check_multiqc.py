#!/usr/bin/env python3
"""Fails with advice if the MultiQC on the PATH is too old for pairwave's sections of the report."""

import re
import subprocess
import sys

LEAST_VERSION = (1, 30)  # Older releases crash on a line graph that is a list of points.


def main() -> None:
    need = "The report needs MultiQC {}.{} or later".format(*LEAST_VERSION)
    try:
        answer = subprocess.check_output(["multiqc", "--version"], text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{need}, but multiqc did not start: {error}")
    found = re.search(r"version (\d+)\.(\d+)", answer)
    if found and (int(found[1]), int(found[2])) < LEAST_VERSION:
        sys.exit(f"{need}, but the PATH has {found[0]}. Run pip install --upgrade multiqc, then resume the workflow.")


if __name__ == "__main__":
    main()
