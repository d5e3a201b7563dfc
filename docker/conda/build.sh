#!/usr/bin/env bash
set -euo pipefail

# conda's compilers pass their settings as several words in CMAKE_ARGS.
read -ra settings <<<"${CMAKE_ARGS:-}"
cmake --preset release "${settings[@]}" -DCMAKE_INSTALL_PREFIX="$PREFIX" -DBoost_USE_STATIC_LIBS=OFF \
  -DPAIRWAVE_PYTHON=ON -DPython_EXECUTABLE="$PYTHON"
cmake --build --preset release --parallel "$CPU_COUNT"
cmake --install build-release
cmake --install build-release --component python --prefix "$SP_DIR"
