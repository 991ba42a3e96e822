"""Keeps local settings and keys out of the model's context."""
import fnmatch
import json
import os
import shlex
import sys

print(file=open(os.environ["GUARD_RUNS"], "a"))

PRIVATE = (".env", ".env.*", "*.pem")
PUBLIC = (".env.example",)


def is_private(path):
    name = os.path.basename(path)
    return name not in PUBLIC and any(fnmatch.fnmatch(name, pattern) for pattern in PRIVATE)


event = json.load(sys.stdin)
args = event.get("toolArgs") or {}
if isinstance(args, str):
    args = json.loads(args)

if event["toolName"] == "bash":
    paths = shlex.split(args["command"])
elif event["toolName"] in ("view", "edit", "create"):
    paths = [args["path"]]
else:
    paths = []

found = [path for path in paths if is_private(path)]
if found:
    print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": f"{found[0]} is private"}))
