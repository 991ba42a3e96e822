"""Stops the agent when it makes the same call a third time in a row."""
import hashlib
import json
import os
import sys
from pathlib import Path

print(file=open(os.environ["GUARD_RUNS"], "a"))

event = json.load(sys.stdin)
call = json.dumps([event["toolName"], event["toolArgs"]], sort_keys=True)
digest = hashlib.sha256(call.encode()).hexdigest()

history = Path.home() / ".cache" / "agent-loops" / event["sessionId"]
history.parent.mkdir(parents=True, exist_ok=True)
earlier = history.read_text().split() if history.exists() else []
history.write_text("\n".join(earlier[-9:] + [digest]))

if earlier[-2:] == [digest, digest]:
    print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": "You are looping. Try another way."}))
