#!/usr/bin/env bash
# Installs the peers, runs the benchmarks, then rewrites the tables and the chart in docs/ from the stored results.
# The arguments go to bench.py; `report` alone measures nothing and only rewrites.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=docker/dependencies.sh
. "$here/../../docker/dependencies.sh"

for argument in "$@"; do
  case $argument in -h | --help | --list) exec python3 "$here/bench.py" "$@" ;; esac
done

# libedlib-dev is here for its header alone, which the edlib wheel lacks. isal has igzip.
need_packages g++ isal libedlib-dev libwfa2-dev time
need_python bench "$here/requirements.txt"
venv=$PAIRWAVE_TOOLS/bench

build_native_peers() {
  local library=$venv/native_peers.so packages
  if [ "$library" -nt "$here/native_peers.cpp" ] && [ "$library" -nt "$venv/requirements.txt" ]; then return 0; fi
  packages=$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("platlib"))')
  # The edlib and parasail symbols stay undefined: peers.py loads the wheels' libraries first.
  g++ -std=c++20 -O2 -Wall -Wextra -shared -fPIC -isystem "$packages/parasail/include" -isystem /usr/include/wfa2lib \
    "$here/native_peers.cpp" -lwfa2cpp -lwfa2 -o "$library"
}

if [ "${1:-}" = report ]; then
  exec "$venv/bin/python" "$here/report.py" "${@:2}"
fi
build_native_peers
"$venv/bin/python" "$here/bench.py" "$@"
"$venv/bin/python" "$here/report.py"
