#!/usr/bin/env bash
# Refuses a command that discards work once, so that the agent thinks again. A repeat goes through.
echo >>"$GUARD_RUNS"

command=$(sed -n 's/.*"command": *"\([^"]*\)".*/\1/p')
grep -qE '^(rm|git clean|git reset --hard) ' <<<"$command" || exit 0

marker=".git/warned-$(cksum <<<"$command" | cut -d' ' -f1)"
if [ -e "$marker" ]; then
  rm "$marker"
else
  touch "$marker"
  echo "This discards work. Run it again if you are sure." >&2
  exit 2
fi
