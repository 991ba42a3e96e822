import { appendFileSync, existsSync, readFileSync } from "node:fs";

appendFileSync(process.env.GUARD_RUNS, "\n");

const { tool_input: input } = JSON.parse(readFileSync(0, "utf8"));
// Copilot CLI, VS Code and Claude Code each have their own name for it.
const file = input.path ?? input.filePath ?? input.file_path;

if (file && existsSync(file) && readFileSync(file, "utf8").slice(0, 200).includes("@generated")) {
  const hookSpecificOutput = {
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: "This file is generated. Change the schema and run the generator.",
  };
  console.log(JSON.stringify({ hookSpecificOutput }, null, 2));
}
