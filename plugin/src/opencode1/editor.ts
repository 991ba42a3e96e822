// Text for an editor that runs `opencode acp`. OpenCode 1 sends it no toast, but its plugins share the process, and so
// the stdout on which it speaks JSON-RPC.
import { randomUUID } from "node:crypto";
import { codeBlock } from "../markdown.ts";

/** An OpenCode that the session's shell starts inherits the variable, so the command line counts too. */
function servesEditor(): boolean {
  return process.env.OPENCODE_CLIENT === "acp" && process.argv.includes("acp");
}

/** The editor shows `text` among the agent's answers. OpenCode does not store it, so no model sees it. */
export function showInEditor(sessionId: string, text: string): void {
  if (!servesEditor()) return;
  const content = { type: "text", text: codeBlock(text) };
  const update = { sessionUpdate: "agent_message_chunk", messageId: randomUUID(), content };
  const message = { jsonrpc: "2.0", method: "session/update", params: { sessionId, update } };
  process.stdout.write(`${JSON.stringify(message)}\n`);
}
