#!/usr/bin/env bash
# Installs the committed source in every supported way, each in a fresh Debian 12 made by debootstrap, and runs a job.
# Needs root and compiles pairwave three times, so CI leaves it out. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
# shellcheck source=docker/dependencies.sh
. ../../docker/dependencies.sh
need_packages debootstrap git
need_python install-tests requirements.txt
exec "$PAIRWAVE_TOOLS/install-tests/bin/pytest" "$@"
