#!/bin/bash
# The writers' setup: read anything, change only docs/. A tool that is not listed is refused.
echo >>"$GUARD_RUNS"
IFS= read -r -d '' payload

value_of() { [[ $payload =~ \"$1\":\"([^\"]*)\" ]] && echo "${BASH_REMATCH[1]}"; }

refuse() {
  printf '{"permissionDecision":"deny","permissionDecisionReason":"%s"}\n' "$1"
  exit 2
}

tool=$(value_of toolName)
case $tool in
  view | grep | glob | report_intent) ;;
  create | edit) [[ $(value_of path) == "$PWD"/docs/* ]] || refuse "Only docs/ may change." ;;
  *) refuse "The $tool tool is switched off here." ;;
esac
echo '{"permissionDecision":"allow"}'
