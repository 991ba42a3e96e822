# Shared by the hooks. Sourcing this reads the payload.
echo >>"$GUARD_RUNS"
HOOK_INPUT=$(cat)

field() { jq -r --arg key "$1" '.[$key] // empty' <<<"$HOOK_INPUT"; }

arg() {
  jq -r --arg key "$1" '.toolArgs | if type == "string" then fromjson else . end | .[$key] // empty' <<<"$HOOK_INPUT"
}

only_for() {
  local tool
  tool=$(field toolName)
  [[ " $* " == *" $tool "* ]] || exit 0
}

deny() {
  jq -n --arg reason "$1" '{permissionDecision: "deny", permissionDecisionReason: $reason}'
  exit 0
}
