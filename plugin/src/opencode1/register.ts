// Commands, agents and tools in OpenCode 1, which takes them once, at start.
import type { Config, Hooks, ToolContext, ToolDefinition } from "@opencode-ai/plugin";
import { answerTool } from "../conversation.ts";
import type { Project } from "../project.ts";
import type { NativeAgent, ToolOffer } from "../protocol.ts";
import type { Input, Output, Part } from "./host.ts";

/** Registered whatever exists at start, and hidden while they have nothing to offer, so a first skill needs no restart. */
const TOOLS = ["copilot_skill", "copilot_agent", "copilot_prompt", "copilot_inspect"];
/** Any other template has the user's arguments expanded into it, shell commands included. */
const INERT_TEMPLATE = "$999";

function offerOf(project: Project, tool: string): ToolOffer | undefined {
  return project.setup.tools.find(({ name }: ToolOffer): boolean => name === tool);
}

export function hiddenTools(project: Project): Record<string, boolean> {
  return Object.fromEntries(
    TOOLS.flatMap((tool: string): [string, boolean][] => (offerOf(project, tool) ? [] : [[tool, false]])),
  );
}

function agentConfig({ description, mode, hidden, denies }: NativeAgent): NonNullable<Config["agent"]>[string] {
  const permission: Record<string, "deny" | Record<string, "deny">> = {};
  for (const { action, resource } of denies) {
    const earlier = permission[action];
    // Some permissions take no patterns, and the TUI refuses to start if one is given `{"*": "deny"}`.
    permission[action] = resource === "*" || earlier === "deny" ? "deny" : { ...earlier, [resource]: "deny" };
  }
  return { description, mode, hidden, permission };
}

export function registration(project: Project): Hooks {
  const commands = new Set<string>();
  const tool = (name: string): [string, ToolDefinition] => [
    name,
    {
      description: name,
      args: {},
      execute: (input: unknown, { sessionID }: ToolContext): Promise<string> =>
        answerTool(project, sessionID, name, input),
    },
  ];
  return {
    tool: Object.fromEntries(TOOLS.map(tool)),

    async config(config: Config): Promise<void> {
      // Copies, since the global config's objects are shared between directories.
      const [command, agent] = [{ ...config.command }, { ...config.agent }];
      project.taken = {
        agents: Object.keys(agent),
        commands: Object.keys(command),
        mcpServers: Object.keys(config.mcp ?? {}),
      };
      await project.refresh();
      for (const { name, description } of project.setup.commands) {
        command[name] = { template: INERT_TEMPLATE, description, subtask: false };
        commands.add(name);
      }
      for (const native of project.setup.agents) {
        agent[native.name] = agentConfig(native);
        project.nativeAgents.set(native.name, native);
      }
      Object.assign(config, { command, agent });
    },

    async "tool.definition"({ toolID }: Input<"tool.definition">, output: Output<"tool.definition">): Promise<void> {
      const offer = offerOf(project, toolID);
      // Only through `jsonSchema` can an argument be optional.
      if (offer) Object.assign(output, { description: offer.description, jsonSchema: offer.parameters });
    },

    // The command becomes its typed text again, which `chat.message` resolves as it does under `opencode run`.
    async "command.execute.before"(
      input: Input<"command.execute.before">,
      { parts }: Output<"command.execute.before">,
    ): Promise<void> {
      if (!commands.has(input.command)) return;
      const attachments = parts.filter(({ type }: Part): boolean => type === "file");
      parts.splice(
        0,
        parts.length,
        { type: "text", text: `/${input.command} ${input.arguments}` } as Part,
        ...attachments,
      );
    },
  };
}
