#!/usr/bin/env bash
source "$(dirname "${BASH_SOURCE[0]}")/lib/common.sh"
only_for bash

for folder in $PROTECTED; do
  if arg command | grep -qE "(>|tee|sed -i.*) *$folder/"; then deny "$folder/ belongs to the platform team."; fi
done
