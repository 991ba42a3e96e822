import json
import sys
from dataclasses import dataclass

_rules = {}


@dataclass
class Call:
    tool: str
    args: dict


def on(tool):
    """Registers a rule for a tool. A rule returns its objection, if it has one."""
    return lambda rule: _rules.setdefault(tool, rule)


def run():
    payload = json.load(sys.stdin)
    call = Call(payload["tool_name"], payload["tool_input"])
    objection = call.tool in _rules and _rules[call.tool](call)
    if objection:
        print(objection, file=sys.stderr)
        sys.exit(2)
