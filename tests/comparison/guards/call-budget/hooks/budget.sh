#!/usr/bin/env bash
echo >>"$GUARD_RUNS"
set -eu

counter="${TMPDIR:-/tmp}/copilot-budget-$(jq -r '.sessionId // .session_id')"
used=$(($(cat "$counter" 2>/dev/null || echo 0) + 1))
echo "$used" >"$counter"

if ((used > MAX_CALLS)); then
  jq -n --arg reason "Call $used is over the budget of $MAX_CALLS. Stop and sum up." \
    '{permissionDecision: "deny", permissionDecisionReason: $reason}'
fi
