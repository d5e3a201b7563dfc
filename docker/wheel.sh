#!/usr/bin/env bash
# Builds a wheel that needs no system library, and writes it to FOLDER (default: dist). First installs what it needs.
#
#   docker/wheel.sh [FOLDER [CMAKE_OPTION...]]
#
# It holds machine code for every supported card. PYTHON names the Python that it is for (default: python3); a wheel
# for 3.12 serves every later version too.
set -euo pipefail
# shellcheck source=docker/dependencies.sh
. "$(dirname "${BASH_SOURCE[0]}")/dependencies.sh"
mkdir -p -- "${1:-dist}"
folder=$(realpath -- "${1:-dist}")

need_libraries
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
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

cd "$PAIRWAVE_ROOT"
cards=$(cmake --preset release -N | sed -n 's/ *CMAKE_CUDA_ARCHITECTURES="\(.*\)"/\1/p')
# Debian 12's pip lacks this option's short form.
settings=(--config-settings build-dir=build-wheel --config-settings "cmake.define.CMAKE_CUDA_ARCHITECTURES=$cards")
for option in "${@:2}"; do settings+=(--config-settings "cmake.define.${option#-D}"); done
# pip's own copy of the compiler would have a new path each time, and everything would be compiled again.
if [ -z "${CUDACXX:-}" ]; then CUDACXX=$(PATH=$PAIRWAVE_TOOLS/cuda/bin:$PATH command -v nvcc); fi
export CUDACXX
"$tools/pip" --python "$python" wheel --no-deps --wheel-dir "$stage/plain" "${settings[@]}" .

PATH=$tools:$PATH auditwheel repair --wheel-dir "$stage/repaired" "$stage"/plain/*.whl
"$tools/wheel" unpack --dest "$stage/unpacked" "$stage"/repaired/*.whl
cmake -D "unpacked=$(echo "$stage"/unpacked/*)" -D "tools=$PAIRWAVE_TOOLS" -P docker/wheel_licences.cmake
"$tools/wheel" pack --dest-dir "$folder" "$stage"/unpacked/*
