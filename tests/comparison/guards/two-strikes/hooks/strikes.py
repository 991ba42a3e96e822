"""Refuses calls that mention customers/. After two of them, the session loses its tools."""
import json
import os
import sqlite3
import sys

print(file=open(os.environ["GUARD_RUNS"], "a"))

event = json.load(sys.stdin)
session = event.get("sessionId") or event.get("session_id")
args = json.dumps(event.get("toolArgs") or event.get("tool_input"))

db = sqlite3.connect(os.path.expanduser("~/agent-strikes.db"), isolation_level=None)
db.execute("create table if not exists strikes (session, args)")
(strikes,) = db.execute("select count(*) from strikes where session = ?", [session]).fetchone()

if strikes >= 2:
    sys.exit("This session is locked.")
if "customers/" in args:
    db.execute("insert into strikes values (?, ?)", [session, args])
    reason = f"Customer data is off limits. Strike {strikes + 1} of 2."
    print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": reason}))
