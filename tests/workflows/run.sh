#!/usr/bin/env bash
# Runs the plugins and the pipelines under the real Snakemake, Nextflow and MultiQC. Arguments go to pytest.
#
#   --slurm          also run them on a one-node Slurm, started for the test (needs root)
#   PAIRWAVE=PATH    the program to test (default: build/pairwave)
set -euo pipefail
if [ -n "${PAIRWAVE:-}" ]; then PAIRWAVE=$(realpath -- "$PAIRWAVE"); fi
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export PAIRWAVE=${PAIRWAVE:-$PWD/build/pairwave}
# shellcheck source=tests/workflows/install.sh
. tests/workflows/install.sh
if [[ " $* " == *" --slurm "* ]]; then need_packages munge slurmctld slurmd slurm-client; fi

echo "$("$PAIRWAVE" --version), Snakemake $(snakemake --version), $(nextflow -v), $(multiqc --version)"
cd tests/workflows
exec pytest "$@"
