#!/usr/bin/env bash
# The steps of the Dockerfile and of the Apptainer definition, for a bare Debian 12.
#
#   image.sh build gpu|cpu FOLDER   first stage: fill FOLDER with the packages and this script
#   FOLDER/image.sh install         second stage: install the .deb beside this script
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")

case $#:${1:-} in
  3:build)
    "$here/package.sh" "$2" "$3"
    cp "$here/image.sh" "$3"
    ;;
  1:install)
    apt-get update -qq
    # Nextflow calls ps inside the container to measure a task.
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$here"/*.deb procps
    apt-get clean
    rm -rf /var/lib/apt/lists/*
    pairwave --version
    ;;
  *)
    sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2
    exit 2
    ;;
esac
