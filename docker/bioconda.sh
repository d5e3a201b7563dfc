#!/usr/bin/env bash
# Writes the committed source as an archive, and the recipe that bioconda takes for it, to FOLDER.
#
#   docker/bioconda.sh FOLDER HOME_URL DOWNLOAD_URL
#
# HOME_URL is the project's page. Publish the archive in the folder at DOWNLOAD_URL.
set -euo pipefail
if [ $# != 3 ]; then
  sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
name=pairwave-$(sed -n 's/^{% set version = "\(.*\)" %}$/\1/p' "$here/conda/meta.yaml")
mkdir -p -- "$1/pairwave"
folder=$(realpath -- "$1")
git -C "$here/.." archive --prefix "$name/" --output "$folder/$name.tar.gz" HEAD
sum=$(sha256sum <"$folder/$name.tar.gz")

# Bioconda wants the folder named as the package, an archive with a hash in place of a git URL, and a home page.
cp "$here"/conda/* "$folder/pairwave"
while IFS= read -r line; do
  case $line in
    '  git_url:'*) printf '  url: %s\n  sha256: %s\n' "${3%/}/pairwave-{{ version }}.tar.gz" "${sum%% *}" ;;
    about:) printf 'about:\n  home: %s\n' "$2" ;;
    *) printf '%s\n' "$line" ;;
  esac
done <"$here/conda/meta.yaml" >"$folder/pairwave/meta.yaml"
