#!/usr/bin/env bash
# Builds a wheel that needs only glibc 2.28, and writes it to FOLDER (default: dist). First installs what it needs.
#
#   docker/wheel.sh [FOLDER [CMAKE_OPTION...]]
#
# It holds machine code for every supported card. PYTHON names the Python that it is for (default: python3); a wheel
# for 3.12 serves every later version too.
set -euo pipefail
# shellcheck source=docker/dependencies.sh
. "$(dirname "${BASH_SOURCE[0]}")/dependencies.sh"
# shellcheck source=docker/old_glibc.sh
. "$PAIRWAVE_ROOT/docker/old_glibc.sh"
mkdir -p -- "${1:-dist}"
folder=$(realpath -- "${1:-dist}")

need_packages python3-dev
need_nvcc
need_python wheel "$PAIRWAVE_ROOT/docker/wheel-requirements.txt"
tools=$PAIRWAVE_TOOLS/wheel/bin
# pip takes only the path of a Python, not its name.
if ! python=$(command -v -- "${PYTHON:-python3}"); then
  echo "wheel: found no Python '${PYTHON:-python3}'; set PYTHON to the name or the path of one" >&2
  exit 2
fi
python=$(realpath --no-symlinks -- "$python")
need_old_glibc "$tools/python"
use_old_glibc
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

cd "$PAIRWAVE_ROOT"
# Debian 12's pip lacks this option's short form.
settings=(--config-settings build-dir=build-wheel/glibc-2.28 --config-settings cmake.define.PAIRWAVE_FOR_ANY_MACHINE=ON)
for option in "${@:2}"; do settings+=(--config-settings "cmake.define.${option#-D}"); done
# pip's own copy of the compiler would have a new path each time, and everything would be compiled again.
if [ -z "${CUDACXX:-}" ]; then CUDACXX=$(PATH=$PAIRWAVE_TOOLS/cuda/bin:$PATH command -v nvcc); fi
export CUDACXX
"$tools/pip" --python "$python" wheel --no-deps --wheel-dir "$stage/plain" "${settings[@]}" .

PATH=$tools:$PATH LD_LIBRARY_PATH=$OLD_GLIBC/lib \
  auditwheel repair --plat "manylinux_2_28_$(uname -m)" --wheel-dir "$stage/repaired" "$stage"/plain/*.whl
"$tools/wheel" unpack --dest "$stage/unpacked" "$stage"/repaired/*.whl
# The build has added nanobind's licence already.
licences=$(echo "$stage"/unpacked/*/*.dist-info/licenses/libraries)
cp -r "$OLD_GLIBC"/licences/* "$licences"
cp "$PAIRWAVE_TOOLS"/cuda-wheels/lib/python3*/site-packages/nvidia_cuda_runtime-*/licenses/License.txt "$licences/cuda" ||
  echo "wheel: found no licence for CUDA's runtime; add the Toolkit's EULA before you pass the wheel on" >&2
"$tools/wheel" pack --dest-dir "$folder" "$stage"/unpacked/*
