// Commands, agents and tools in OpenCode 1, which takes them once, at start.
import type { Config, Hooks, ToolDefinition } from "@opencode-ai/plugin";
import { describe } from "../descriptions.ts";
import { answerTool } from "../messages.ts";
import type { Project } from "../project.ts";
import type { RegisteredAgent, ToolName, ToolOffer } from "../protocol.ts";
import { matches } from "./offers.ts";
import { dormant, Servers1 } from "./servers.ts";
import type { Client, Input, Output, Part } from "./types.ts";

type AgentConfig = NonNullable<NonNullable<Config["agent"]>[string]>;
type Permissions = Record<string, string | Record<string, string>>;

/** Registered whatever exists at start, and hidden while they have nothing to offer, so a first skill needs no restart. */
const TOOLS: ToolName[] = ["copilot_skill", "copilot_agent", "copilot_prompt", "copilot_inspect"];
/** Any other template has the user's arguments expanded into it, shell commands included. */
const INERT_TEMPLATE = "$999";

function offerOf(project: Project, tool: string): ToolOffer | undefined {
  return project.registration?.tools.find(({ name }) => name === tool);
}

export function hiddenTools(project: Project): Record<string, boolean> {
  return Object.fromEntries(TOOLS.filter((tool) => !offerOf(project, tool)).map((tool) => [tool, false]));
}

/** An entry of the user's that only adjusts an agent of its name, say to set a model. */
function isOverlay(config: AgentConfig | undefined): boolean {
  return !config?.prompt && !config?.disable;
}

/** The last rule that matches decides, so each deny goes after the overlay's rules for its action. */
function withDenies(overlay: Permissions, denies: RegisteredAgent["denies"]): Permissions {
  const permissions = new Map(Object.entries(overlay));
  for (const { action, resource } of denies) {
    const earlier = permissions.get(action) ?? {};
    if (resource === "*") {
      permissions.delete(action);
      // Some permissions take no patterns, and the TUI refuses to start if one is given `{"*": "deny"}`.
      permissions.set(action, "deny");
    } else if (earlier !== "deny") {
      const patterns = typeof earlier === "string" ? { "*": earlier } : earlier;
      permissions.set(action, { ...patterns, [resource]: "deny" });
    }
  }
  return Object.fromEntries(permissions);
}

/** A rule for each of `tools`. It says what the user's global rules say, which it would otherwise override. */
function named(tools: string[], global: Permissions): Permissions {
  const permissions: Permissions = {};
  for (const tool of tools) {
    permissions[tool] = Object.entries(global).findLast(([pattern]) => matches(pattern, tool))?.[1] ?? "allow";
  }
  return permissions;
}

function agentConfig(
  { entry, description, denies, toolsToName = [] }: RegisteredAgent,
  global: Permissions,
  overlay: AgentConfig = {},
): AgentConfig {
  // Under another `name` its sessions would not be known as this agent's, and would have no limits.
  const { name: _name, ...kept } = overlay;
  return {
    ...kept,
    description: overlay.description ?? description,
    mode: overlay.mode ?? entry.mode,
    hidden: overlay.hidden ?? entry.hidden,
    permission: withDenies({ ...named(toolsToName, global), ...(overlay.permission as Permissions) }, denies),
  };
}

/**
 * Only primary agents get them: any rule for `task` lets a subagent start subagents of its own. After a global deny,
 * one would bring the tool back into sight.
 */
function addDeniesForOthers(project: Project, agents: NonNullable<Config["agent"]>, global: Permissions): void {
  const denies = project.registration?.deniesForOthers?.filter(
    ({ action }) => named([action], global)[action] !== "deny",
  );
  if (!denies?.length) return;
  const primary = Object.keys(agents).filter((name) => agents[name]?.mode === "primary" && !project.agents.has(name));
  for (const name of new Set(["build", "plan", ...primary])) {
    const permission = withDenies((agents[name]?.permission ?? {}) as Permissions, denies);
    agents[name] = { ...agents[name], permission };
  }
}

function definition(project: Project, name: ToolName): ToolDefinition {
  return {
    description: name,
    args: {},
    execute: (input, { sessionID }) => answerTool(project, sessionID, name, input),
  };
}

export function registration(project: Project, client: Client): Hooks {
  const commands = new Set<string>();
  const tool = Object.fromEntries(TOOLS.map((name) => [name, definition(project, name)]));
  return {
    tool,

    async config(config: Config): Promise<void> {
      // Copies, since the global config's objects are shared between directories.
      const [command, agent] = [{ ...config.command }, { ...config.agent }];
      project.taken = {
        agents: Object.keys(agent).filter((name) => !isOverlay(agent[name])),
        overlays: Object.keys(agent).filter((name) => isOverlay(agent[name])),
        commands: Object.keys(command),
        mcpServers: Object.keys(config.mcp ?? {}),
      };
      await project.refresh();
      // The binary gives OpenCode 1 only names that are safe as keys of a plain object.
      for (const { name, description } of project.registration?.commands ?? []) {
        command[name] = { template: INERT_TEMPLATE, description, subtask: false };
        commands.add(name);
      }
      for (const native of project.registration?.agents ?? []) {
        agent[native.entry.name] = agentConfig(
          native,
          (config.permission ?? {}) as Permissions,
          agent[native.entry.name],
        );
        project.agents.set(native.entry.name, native);
      }
      addDeniesForOthers(project, agent, (config.permission ?? {}) as Permissions);
      // OpenCode reads `tool` later. Where no agent lists ours, the name is left to other plugins.
      if (offerOf(project, "memory")) tool.memory = definition(project, "memory");
      Object.assign(config, { command, agent });
      const servers = [...project.servers.known.values()];
      if (servers.length) config.mcp = { ...dormant(servers), ...config.mcp };
      project.servers.host = new Servers1(client);
      project.servers.host.apply(servers);
    },

    async "tool.definition"({ toolID }: Input<"tool.definition">, output: Output<"tool.definition">): Promise<void> {
      const offer = offerOf(project, toolID);
      // Only through `jsonSchema` can an argument be optional.
      if (offer) Object.assign(output, { description: offer.description, jsonSchema: offer.parameters });
      output.description = describe(toolID, output.description, project.nextToAsk?.toolTexts ?? {});
    },

    // The command becomes its typed text again, which `chat.message` resolves as it does under `opencode run`.
    async "command.execute.before"(
      input: Input<"command.execute.before">,
      { parts }: Output<"command.execute.before">,
    ): Promise<void> {
      if (!commands.has(input.command)) return;
      const attachments = parts.filter(({ type }) => type === "file" || type === "agent");
      parts.splice(
        0,
        parts.length,
        { type: "text", text: `/${input.command} ${input.arguments}` } as Part,
        ...attachments,
      );
    },
  };
}
