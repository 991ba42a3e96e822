#!/usr/bin/env bash
source "$(dirname "${BASH_SOURCE[0]}")/lib/common.sh"
only_for create edit

path=$(arg path)
path=${path#"$(field cwd)"/}
for folder in $PROTECTED; do
  if [[ $path == "$folder"/* ]]; then deny "$folder/ belongs to the platform team."; fi
done
