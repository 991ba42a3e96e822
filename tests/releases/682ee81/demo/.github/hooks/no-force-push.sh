#!/usr/bin/env bash
if grep -Eq 'git push[^"]* (--force|-f)'; then
  echo '{"permissionDecision": "deny", "permissionDecisionReason": "Force pushes are not allowed."}'
fi
