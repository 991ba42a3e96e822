#!/usr/bin/env bash
# Exit code 2 denies in every client. Copilot CLI takes the reason from stdout, VS Code from stderr.
if grep -Eq '"command":"[^"]*git push[^"]* (--force|-f)'; then
  echo '{"permissionDecision": "deny", "permissionDecisionReason": "Force pushes are not allowed."}'
  echo 'Force pushes are not allowed.' >&2
  exit 2
fi
