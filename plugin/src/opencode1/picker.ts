// The agent picker of OpenCode 1's TUI, which can only be moved on by one.
import { isMainThread } from "node:worker_threads";
import type { Client } from "./types.ts";

/** A TUI runs its own server on a worker thread. Any other server may have no client with a picker, or several. */
export const HAS_PICKER: boolean = !isMainThread;

export async function movePicker(client: Client, from: string, to: string): Promise<void> {
  const agents = (await client.app.agents()).data ?? [];
  const names = agents
    .filter((agent) => agent.mode !== "subagent" && !("hidden" in agent && agent.hidden))
    .map(({ name }) => name);
  if (!names.includes(from) || !names.includes(to)) return;
  const steps = (names.indexOf(to) - names.indexOf(from) + names.length) % names.length;
  for (let step = 0; step < steps; step++) await client.tui.executeCommand({ body: { command: "agent_cycle" } });
}
