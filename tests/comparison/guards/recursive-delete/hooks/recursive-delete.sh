#!/bin/sh
# No jq on the build agents, so this searches the payload as text.
echo >>"$GUARD_RUNS"
payload=$(cat)

case "$payload" in
  *'rm -rf build"'* | *'rm -rf build\"'*) exit 0 ;;
  *'rm -rf '* | *'rm -fr '* | *'rm -r '*)
    echo "Only build/ may be deleted recursively." >&2
    exit 2
    ;;
esac
