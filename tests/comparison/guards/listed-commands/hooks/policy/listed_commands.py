#!/usr/bin/env python3
"""Approves shell commands whose every part is in commands.txt, and refuses the rest."""
import json
import os
import re
import sys

print(file=open(os.environ["GUARD_RUNS"], "a"))


def decide(decision, reason):
    json.dump({"permissionDecision": decision, "permissionDecisionReason": reason}, sys.stdout)
    sys.exit(0)


def main():
    match json.load(sys.stdin):
        case {"toolName": "bash", "toolArgs": {"command": command}}:
            with open("commands.txt") as file:
                listed = [line.split() for line in file if line.strip()]
            for part in re.split(r"&&|\|\||[;|\n]", command):
                words = part.split()
                if not any(words[: len(start)] == start for start in listed):
                    decide("deny", f"Not on the list: {part.strip()}")
            decide("allow", "On the list")


if __name__ == "__main__":
    main()
