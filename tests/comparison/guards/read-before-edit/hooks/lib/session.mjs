import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives `handler` the call and the session's saved state. What it returns is the reason to refuse. */
export function hook(handler) {
  const { sessionId, toolName, toolArgs } = JSON.parse(fs.readFileSync(0, "utf8"));
  const file = join(tmpdir(), `hook-state-${sessionId}.json`);
  const state = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {};
  const reason = handler(toolName, typeof toolArgs === "string" ? JSON.parse(toolArgs) : toolArgs, state);
  fs.writeFileSync(file, JSON.stringify(state));
  if (reason) console.log(JSON.stringify({ permissionDecision: "deny", permissionDecisionReason: reason }));
}
