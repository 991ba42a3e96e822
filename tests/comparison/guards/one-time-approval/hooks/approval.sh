#!/usr/bin/env bash
# A person approves one deployment with: touch .deploy-approved
echo >>"$GUARD_RUNS"

command=$(jq -r '(.toolArgs // .tool_input) | (fromjson? // .) | .command // ""')
[[ $command == *deploy.sh* ]] || exit 0

if [[ -f .deploy-approved ]]; then
  rm .deploy-approved
  exit 0
fi
echo '{"permissionDecision":"deny","permissionDecisionReason":"Ask the user to approve this deployment."}'
