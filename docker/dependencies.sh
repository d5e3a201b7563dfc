# shellcheck shell=bash
# Functions that install what a Debian or Ubuntu machine lacks. Source this file; it changes nothing by itself.
# What does not come from apt goes into .tools/ in the checkout.

PAIRWAVE_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PAIRWAVE_TOOLS=$PAIRWAVE_ROOT/.tools

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

need_packages() {
  local package missing=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Make sure that you have the equivalents of: ${missing[*]}" >&2
    return 0
  fi
  echo "Installing ${missing[*]}" >&2
  as_root apt-get -o DPkg::Lock::Timeout=600 update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_python NAME REQUIREMENTS_FILE: makes the virtual environment .tools/NAME.
need_python() {
  local venv=$PAIRWAVE_TOOLS/$1
  cmp -s "$2" "$venv/requirements.txt" && return 0
  need_packages python3 python3-venv
  python3 -m venv "$venv"
  # Few of the modules are ever imported, and compiling all of them takes longer than fetching them.
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$2"
  cp "$2" "$venv/requirements.txt"
}

PAIRWAVE_LIBRARIES=(libhts-dev libhwy-dev libtbb-dev libboost-program-options-dev libbz2-dev libdeflate-dev libisal-dev
  liblzma-dev libre2-dev libzstd-dev libxxhash-dev nlohmann-json3-dev libgtest-dev libgmock-dev)

need_libraries() { need_packages g++ cmake ninja-build pkg-config "${PAIRWAVE_LIBRARIES[@]}"; }

# Takes NVIDIA's own wheels unless the machine has CUDA 12.8 or later, which is the first to know every supported card.
need_nvcc() {
  if [ -n "${CUDACXX:-}" ] || [ -x "$PAIRWAVE_TOOLS/cuda/bin/nvcc" ]; then return 0; fi
  if nvcc --version 2>/dev/null | grep -Eq 'release (12\.[89]|(1[3-9]|[2-9][0-9])\.)'; then return 0; fi
  echo "Installing the CUDA compiler into $PAIRWAVE_TOOLS" >&2
  need_python cuda-wheels "$PAIRWAVE_ROOT/docker/cuda-requirements.txt"
  local toolkit=("$PAIRWAVE_TOOLS"/cuda-wheels/lib/python3*/site-packages/nvidia/cu13)
  ln -sfn lib "${toolkit[0]}/lib64"
  ln -sfnr "${toolkit[0]}" "$PAIRWAVE_TOOLS/cuda"
}

# own_apt FOLDER TYPE [SETTING...]: sets up an apt that keeps its lists and downloads in FOLDER, and so leaves the
# machine's own as it is. It reads the same archives, as TYPE `deb` or `deb-src`. Use it as apt-get -c FOLDER/apt.conf.
own_apt() {
  command -v apt-get >/dev/null || return 1
  local folder=$1 type=$2 list parts file
  eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
  mkdir -p "$folder"/{sources,lists/partial,cache/archives/partial} || return 1
  for file in "$list" "$parts"*.list "$parts"*.sources; do
    [ -r "$file" ] || continue
    sed -E "/^\s*deb-src\s/d; s/^\s*deb\s/$type /; s/^Types:.*/Types: $type/I" "$file" >>"$folder/sources/all.${file##*.}"
    printf '\n\n' >>"$folder/sources/all.${file##*.}"
  done
  printf '%s;\n' 'Dir::Etc::SourceList "/dev/null"' "Dir::Etc::SourceParts \"$folder/sources\"" \
    "Dir::State::Lists \"$folder/lists\"" "Dir::Cache \"$folder/cache\"" 'Debug::NoLocking "true"' \
    '#clear APT::Update::Post-Invoke' '#clear APT::Update::Post-Invoke-Success' "${@:3}" >"$folder/apt.conf"
  # An archive that lacks what is wanted, or does not answer, matters only if a package is then not found.
  apt-get -c "$folder/apt.conf" update -qq >"$folder/apt.log" 2>&1 || true
}

# fetch_sources FOLDER PACKAGE...: unpacks the makers' release of each of Debian's source packages into FOLDER/PACKAGE.
fetch_sources() (
  own_apt "$1" deb-src && cd "$1" || return 1
  need_packages bzip2 xz-utils
  apt-get -c apt.conf source -qq --tar-only "${@:2}" >>apt.log 2>&1 || { cat apt.log >&2; return 1; }
  for package in "${@:2}"; do
    mkdir "$package" && tar --extract --file "$package"_*.orig.tar.* --directory "$package" --strip-components 1 || return 1
  done
)
