// MCP servers in OpenCode 1. Its first request waits 30 s for a silent server in the config, so ours are off there, and
// are added by a call.
import type { Config } from "@opencode-ai/plugin";
import { messageOf } from "../project.ts";
import type { ServerChange, ServerFailure } from "../protocol.ts";
import type { ServerHost } from "../servers.ts";
import type { Client } from "./types.ts";

type McpConfig = NonNullable<Config["mcp"]>;
type Entry = Extract<McpConfig[string], { type: string }>;

/** For the config, where `opencode mcp auth` looks for them. */
export function dormant(servers: Iterable<ServerChange>): McpConfig {
  return Object.fromEntries([...servers].map(({ name, config }) => [name, { ...(config as Entry), enabled: false }]));
}

export class Servers1 implements ServerHost {
  private readonly states: Map<string, ServerFailure> = new Map();

  constructor(private readonly client: Client) {}

  apply(changes: ServerChange[]): void {
    for (const { name, config, starts } of changes) {
      if (!config) this.client.mcp.disconnect({ path: { name } }).catch(() => {});
      else if (starts) this.start(name, config as Entry);
    }
  }

  private async start(name: string, config: Entry): Promise<void> {
    const state: ServerFailure = { name, status: "pending" };
    this.states.set(name, state);
    try {
      const { data } = await this.client.mcp.add({ body: { name, config }, throwOnError: true });
      Object.assign(state, data[name] ?? { status: "failed" });
    } catch (error) {
      Object.assign(state, { status: "failed", error: messageOf(error) });
    }
  }

  async statusOf(names: string[]): Promise<ServerFailure[]> {
    const states = names.map((name) => this.states.get(name) ?? { name, status: "failed" });
    // OpenCode lists a server that is starting as disabled, and does not answer until its own have started.
    if (!states.some(({ status }) => status === "connected")) return states;
    const { data } = await this.client.mcp.status();
    return states.map((state) => (state.status === "connected" ? { ...state, ...data?.[state.name] } : state));
  }
}
