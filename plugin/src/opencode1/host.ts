// Reaching OpenCode 1 and its user.
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread } from "node:worker_threads";
import type { Host } from "../project.ts";
import type { Session } from "../session.ts";
import { showInEditor } from "./editor.ts";
import { messagesOf } from "./transcript.ts";
import type { Client } from "./types.ts";

const VERSION_WAIT_MS = 1_000;
const TOAST_MS = 15_000;
const MESSAGES_IN_A_TOAST = 3;
const VIEW_OPENS_MS = 1_500;
const TOAST_CLOSES_MS = 100;

/** A toast replaces the last one, so each repeats the messages whose time is not up. */
const onScreen = new WeakMap<Client, { text: string; until: number }[]>();

async function draw(client: Client, duration: number): Promise<void> {
  const message = (onScreen.get(client) ?? []).map((shown) => shown.text).join("\n\n");
  await client.tui.showToast({ body: { title: "jumpseat", message, variant: "warning", duration } }).catch(() => {});
}

/** A toast that is up while a session's view opens stays beneath the messages, until it closes and opens again. */
async function raise(client: Client): Promise<void> {
  await sleep(VIEW_OPENS_MS, undefined, { ref: false });
  await draw(client, 1);
  await sleep(TOAST_CLOSES_MS, undefined, { ref: false });
  await draw(client, TOAST_MS);
}

export async function toast(client: Client, text: string): Promise<void> {
  const now = Date.now();
  const earlier = (onScreen.get(client) ?? []).filter((shown) => shown.until > now && shown.text !== text);
  onScreen.set(client, [{ text, until: now + TOAST_MS }, ...earlier].slice(0, MESSAGES_IN_A_TOAST));
  await draw(client, TOAST_MS);
  if (earlier.length === 0 && !isMainThread) void raise(client);
}

/** The TUI runs plugins on a worker thread, and anything written to stderr there corrupts its screen. */
export async function show(client: Client, message: string, stderr: string): Promise<void> {
  if (isMainThread) console.error(stderr);
  await toast(client, message);
}

export async function tell(client: Client, session: Session, lines: string[]): Promise<void> {
  const text = `jumpseat: ${lines.join("\njumpseat: ")}`;
  showInEditor(session.root.id, text);
  await show(client, lines.join("\n\n"), text);
}

/** The plugin's client has no method for this route, so the one beneath it is asked. */
async function versionOf(client: Client): Promise<string | undefined> {
  type Beneath = { _client: { get(request: { url: string }): Promise<{ data?: { version?: string } }> } };
  const ask = async () => (await (client as unknown as Beneath)._client.get({ url: "/global/health" })).data?.version;
  return Promise.race([ask().catch(() => undefined), sleep(VERSION_WAIT_MS, undefined, { ref: false })]);
}

export function hostOf(client: Client): Host {
  return {
    name: "opencode-1",
    subagentTool: "task",
    restart: "quit OpenCode and start it again",
    version: () => versionOf(client),
    parentOf: async (id) => (await client.session.get({ path: { id }, throwOnError: true })).data.parentID,
    messagesOf: (id) => messagesOf(client, id),
    tell: (session, lines) => tell(client, session, lines),
    printError: (line) => show(client, line, line),
  };
}
