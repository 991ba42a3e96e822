#!/usr/bin/env bash
echo >>"$GUARD_RUNS"
set -euo pipefail

INPUT=$(cat)
TOOL_NAME=$(echo "$INPUT" | jq -r '.toolName')
[ "$TOOL_NAME" = "bash" ] || exit 0

# toolArgs was a JSON string in older versions. The second jq copes with both.
COMMAND=$(echo "$INPUT" | jq -r '.toolArgs' | jq -r '.command // empty')

if echo "$COMMAND" | grep -qE 'git +push.* (--force|-f)( |$)'; then
  jq -cn '{permissionDecision: "deny", permissionDecisionReason: "No force pushes. Use --force-with-lease."}'
fi
