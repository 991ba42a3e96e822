// MCP servers in OpenCode 2, whose first request does not wait for them.
import type { AgentEditor } from "@opencode/plugin/promise/agent";
import type { MCPEditor } from "@opencode/plugin/promise/mcp";
import { messageOf, type Project } from "../project.ts";
import type { ServerFailure } from "../protocol.ts";
import type { ServerHost } from "../servers.ts";
import type { Context } from "./types.ts";

type Entry = Parameters<MCPEditor["set"]>[1];

/** A server's tools come shortly after it is connected, and some servers have none. */
const TOOLS_WAIT_MS = 1500;

export class Servers2 implements ServerHost {
  /** Why OpenCode did not take an entry, by the server's name. */
  private readonly refusals: Map<string, string> = new Map();
  private readonly connectedAt: Map<string, number> = new Map();

  constructor(
    private readonly project: Project,
    private readonly context: Context,
  ) {}

  readonly addServers = (editor: MCPEditor): void => {
    this.project.taken = { mcpServers: editor.list().map(([name]) => name) };
    this.refusals.clear();
    for (const { name, config, starts } of this.project.servers.known.values()) {
      try {
        if (!editor.get(name)) editor.set(name, { ...(config as Entry), disabled: !starts });
      } catch (error) {
        this.refusals.set(name, messageOf(error));
      }
    }
  };

  /** Keeps an agent's server out of what OpenCode tells the other agents. */
  readonly addDenies = (editor: AgentEditor): void => {
    for (const { deniedAction, owners } of this.project.servers.known.values()) {
      if (!deniedAction) continue;
      for (const { id } of editor.list()) {
        if (owners.includes(String(id))) continue;
        editor.update(String(id), (agent) => {
          agent.permissions.push({ action: deniedAction, resource: "*", effect: "deny" });
        });
      }
    }
  };

  apply(changes: { name: string }[]): void {
    for (const { name } of changes) this.connectedAt.delete(name);
    Promise.allSettled([this.context.mcp.reload(), this.context.agent.reload()]);
  }

  async statusOf(names: string[]): Promise<ServerFailure[]> {
    const [servers, tools] = await Promise.all([this.context.mcp.list(), this.context.tool.list()]);
    return names.map((name) => {
      if (this.refusals.has(name)) return { name, status: "failed", error: this.refusals.get(name) };
      const state = servers.data.find((server) => server.name === name)?.status;
      if (!state || state.status === "disabled") return { name, status: "pending" };
      if (state.status !== "connected") return { name, ...state };
      if (!this.connectedAt.has(name)) this.connectedAt.set(name, Date.now());
      const hasWaited = Date.now() - (this.connectedAt.get(name) ?? 0) > TOOLS_WAIT_MS;
      const hasTools = tools.some((tool) => tool.options?.namespace === name);
      return { name, status: hasTools || hasWaited ? "connected" : "pending" };
    });
  }
}
