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
need_packages g++ isal libedlib-dev libminimap2-dev libwfa2-dev time
need_python bench "$here/requirements.txt"
venv=$PAIRWAVE_TOOLS/bench

build_native_peers() {
  local library=$venv/native_peers.so packages
  if [ "$library" -nt "$here/native_peers.cpp" ] && [ "$library" -nt "$venv/requirements.txt" ]; then return 0; fi
  packages=$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("platlib"))')
  # The edlib and parasail symbols stay undefined: peers.py loads the wheels' libraries first.
  g++ -std=c++20 -O2 -Wall -Wextra -shared -fPIC -isystem "$packages/parasail/include" -isystem /usr/include/wfa2lib \
    "$here/native_peers.cpp" -lminimap2 -lwfa2cpp -lwfa2 -o "$library"
}

# Sassy needs Rust 1.91, which Debian 12 has under another name.
need_cargo() {
  if cargo --version 2>/dev/null | grep -Eq '^cargo 1\.(9[1-9]|[0-9]{3})\.'; then return 0; fi
  if grep -qs bookworm /etc/os-release; then need_packages cargo-web; else need_packages cargo; fi
  need_packages ca-certificates
  hash -r
}

# need_crate PROGRAM CRATE VERSION: builds it for this machine's vector units, and puts it on the PATH.
need_crate() {
  local root=$PAIRWAVE_TOOLS/$1-$3
  if [ ! -x "$root/bin/$1" ]; then
    need_cargo
    echo "Building $1 into $root" >&2
    RUSTFLAGS='-C target-cpu=native' cargo install --quiet --locked --root "$root" --version "$3" "$2"
  fi
  PATH=$root/bin:$PATH
}

if [ "${1:-}" = report ]; then
  exec "$venv/bin/python" "$here/report.py" "${@:2}"
fi
build_native_peers
plan=$("$venv/bin/python" "$here/bench.py" --list "$@")
if grep -q '^filters ' <<<"$plan"; then
  need_packages vsearch
  need_crate symscan symscan-cli 0.8.3
fi
if grep -q '^search ' <<<"$plan"; then
  need_packages seqkit
  need_crate sassy sassy 0.3.0
fi
if grep -q '^genes ' <<<"$plan"; then need_packages ncbi-blast+; fi
if grep -q '^circles ' <<<"$plan"; then need_packages minimap2; fi
if grep -q '^proteins ' <<<"$plan"; then need_packages cd-hit diamond-aligner mmseqs2 ncbi-blast+; fi
if grep -q '^cluster ' <<<"$plan"; then need_packages cd-hit swarm vsearch; fi
"$venv/bin/python" "$here/bench.py" "$@"
"$venv/bin/python" "$here/report.py"
