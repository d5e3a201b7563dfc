#!/usr/bin/env bash
# Builds pairwave, and writes its .deb and its tarball to FOLDER. First installs what it needs.
#
#   docker/package.sh gpu|cpu FOLDER [CMAKE_OPTION...]
#
# gpu holds machine code for every supported card; cpu has no GPU backend and needs no CUDA compiler.
set -euo pipefail
# shellcheck source=docker/dependencies.sh
. "$(dirname "${BASH_SOURCE[0]}")/dependencies.sh"

case $#:${1:-} in
  1:*) preset= ;;
  *:gpu) preset=release ;;
  *:cpu) preset=cpu ;;
  *) preset= ;;
esac
if [ -z "$preset" ]; then
  sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
mkdir -p -- "$2"
folder=$(realpath -- "$2")
shift 2

need_libraries
need_packages dpkg-dev file
[ "$preset" = cpu ] || need_nvcc

cd "$PAIRWAVE_ROOT"
cmake --preset "$preset" "$@"
cmake --build --preset "$preset" --parallel "$(nproc)" --target pairwave
packages=build-$preset/packages
rm -rf "$packages"
cpack --config "build-$preset/CPackConfig.cmake" -B "$PWD/$packages"
cp "$packages"/*.deb "$packages"/*.tar.gz "$folder"
