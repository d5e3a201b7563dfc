# shellcheck shell=bash
# Cross-compiles for 64-bit ARM, to run under qemu-user. Source this file from the checkout's root.
# shellcheck source=docker/dependencies.sh
. docker/dependencies.sh

ARM_ROOT=$PAIRWAVE_TOOLS/arm64
ARM_BUILD=$PWD/build-arm

# Unpacks Debian's libraries for ARM into a folder. Installing them would replace some of the machine's own.
need_arm_libraries() (
  [ ! -d "$ARM_ROOT" ] || return 0
  echo "Unpacking the libraries for ARM into $ARM_ROOT" >&2
  work=$(mktemp -d "$ARM_ROOT.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  own_apt "$work" deb 'APT::Architecture "arm64"' '#clear APT::Architectures' 'Dir::State::status "/dev/null"'
  apt-get -c "$work/apt.conf" install -y -qq --download-only --no-install-recommends "${PAIRWAVE_LIBRARIES[@]}" libc6-dev
  for package in "$work"/cache/archives/*.deb; do dpkg-deb --extract "$package" "$work/root"; done
  # A link that starts at / would lead out of the folder.
  find "$work/root" -type l -lname '/*' -printf '%p\t%l\n' |
    while IFS=$'\t' read -r link target; do ln -sfnr "$work/root$target" "$link"; done
  mv -T "$work/root" "$ARM_ROOT"
)

# build_for_arm TARGET...: also writes build-arm/emulated/pairwave, which this machine can run.
build_for_arm() {
  need_packages g++-aarch64-linux-gnu qemu-user
  need_arm_libraries
  export QEMU_LD_PREFIX=$ARM_ROOT
  [ -f "$ARM_BUILD/build.ninja" ] || cmake --preset arm
  cmake --build --preset arm --parallel "$(nproc)" --target "$@"
  mkdir -p "$ARM_BUILD/emulated"
  printf '#!/usr/bin/env bash\nexec qemu-aarch64 -L %q %q "$@"\n' "$ARM_ROOT" "$ARM_BUILD/pairwave" >"$ARM_BUILD/emulated/pairwave"
  chmod +x "$ARM_BUILD/emulated/pairwave"
}
