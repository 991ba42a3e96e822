// Telling OpenCode 2's clients apart. It does not say which one a message is from.
import type { SessionPrompt } from "@opencode/plugin/promise/session";
import type { Context } from "./types.ts";

/** The server is private to one client, which started it. */
const IS_STANDALONE: boolean = process.argv.includes("--stdio");
const IS_BACKGROUND_SERVER: boolean = process.argv.includes("--service");
/** With `--print-logs`, a private server's stderr is its client's. */
const SHARES_STDERR: boolean = IS_STANDALONE && process.env.OPENCODE_PRINT_LOGS === "1";

/** Whether this is the server of `opencode acp`. Any server that its shell starts inherits the name. */
export function servesEditor(context: Context): boolean {
  return IS_STANDALONE && context.app.name === "acp";
}

/**
 * Whether a message is from `opencode run` or `opencode acp`. They always send `files` and never `agents`, while the
 * TUI sends both. A script's message to `opencode serve` can look the same, so that server is left out.
 */
function isFromRunOrEditor({ prompt, metadata }: SessionPrompt): boolean {
  return (IS_STANDALONE || IS_BACKGROUND_SERVER) && Boolean(prompt.files) && !prompt.agents && !metadata;
}

/** Whether the client that sent a message shows neither the transcript's notices nor this server's stderr. */
export function missesNotices(context: Context, message: SessionPrompt): boolean {
  return isFromRunOrEditor(message) && (servesEditor(context) || !SHARES_STDERR);
}
