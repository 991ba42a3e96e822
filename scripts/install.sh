#!/bin/sh
# Downloads a release of jumpseat, verifies its checksum, and puts the binary in ~/.local/bin or JUMPSEAT_INSTALL_DIR.
# JUMPSEAT_RELEASE is the address of the release's files.
set -eu

fail() {
  echo "jumpseat: $1" >&2
  exit 1
}

# All is in one function, so that a download which is cut short runs nothing.
main() {
  release=${JUMPSEAT_RELEASE:-@RELEASE@}
  folder=${JUMPSEAT_INSTALL_DIR:-$HOME/.local/bin}
  case $release in
    http*) ;;
    *) fail "this copy of the installer belongs to no release; set JUMPSEAT_RELEASE to the address of one" ;;
  esac
  case $(uname -sm) in
    "Linux x86_64") platform=linux-x64 ;;
    "Linux aarch64" | "Linux arm64") platform=linux-arm64 ;;
    "Darwin x86_64") platform=darwin-x64 ;;
    "Darwin arm64") platform=darwin-arm64 ;;
    *) fail "there is no release for $(uname -sm); on Windows use install.ps1, and elsewhere \`cargo install\`" ;;
  esac
  archive=jumpseat-$platform.tar.gz

  download=$(mktemp -d)
  trap 'rm -rf "$download"' EXIT
  for file in "$archive" SHA256SUMS; do
    curl --fail --silent --show-error --location --retry 3 --output "$download/$file" "$release/$file" ||
      fail "cannot download $release/$file"
  done
  expected=$(awk -v name="$archive" '$2 == name { print $1 }' "$download/SHA256SUMS")
  if command -v sha256sum >/dev/null; then
    found=$(sha256sum <"$download/$archive")
  else
    found=$(shasum -a 256 <"$download/$archive")
  fi
  [ "${found%% *}" = "$expected" ] || fail "$archive does not have the checksum in SHA256SUMS, so nothing was installed"

  tar -xzf "$download/$archive" -C "$download" jumpseat
  mkdir -p "$folder"
  # A running OpenCode may call the binary at any time, so it is replaced in one step.
  cp "$download/jumpseat" "$folder/jumpseat.new"
  mv -f "$folder/jumpseat.new" "$folder/jumpseat"
  echo "Installed $folder/jumpseat."
  case :$PATH: in
    *:"$folder":*) echo "Next, run: jumpseat install" ;;
    *) echo "Next, add $folder to PATH, and run: jumpseat install" ;;
  esac
}

main
