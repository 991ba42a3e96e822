// The agent picker of OpenCode 1's TUI, which can only be moved on by one.
import { isMainThread } from "node:worker_threads";
import type { Project } from "../project.ts";
import type { Client } from "./types.ts";

/** A TUI runs its own server on a worker thread. Any other server may have no client with a picker, or several. */
export const HAS_PICKER: boolean = !isMainThread;

async function pickerNames(client: Client): Promise<string[]> {
  const agents = (await client.app.agents()).data ?? [];
  return agents
    .filter((agent) => agent.mode !== "subagent" && !("hidden" in agent && agent.hidden))
    .map(({ name }) => name);
}

/** For `--agent` with an agent's second name, which is hidden. The TUI then starts on its first agent, without a word. */
export async function pickBySecondName(project: Project, client: Client, name: string): Promise<void> {
  const [first] = await pickerNames(client);
  const named = project.agents.get(name)?.entry;
  if (!HAS_PICKER || !first || !named?.hidden) return;
  const listed = project.roster().find(({ agent, hidden }) => agent === named.agent && !hidden);
  if (listed) await movePicker(client, first, listed.name);
}

export async function movePicker(client: Client, from: string, to: string): Promise<void> {
  const names = await pickerNames(client);
  if (!names.includes(from) || !names.includes(to)) return;
  const steps = (names.indexOf(to) - names.indexOf(from) + names.length) % names.length;
  for (let step = 0; step < steps; step++) await client.tui.executeCommand({ body: { command: "agent_cycle" } });
}
