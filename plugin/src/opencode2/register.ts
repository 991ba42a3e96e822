// Commands, agents and tools in OpenCode 2, kept up to date while it runs.
import { unwatchFile, watchFile } from "node:fs";
import type { AgentEditor } from "@opencode/plugin/promise/agent";
import type { CommandEditor, CommandInvocation } from "@opencode/plugin/promise/command";
import type { MCPEditor } from "@opencode/plugin/promise/mcp";
import type { ToolContext, ToolEditor } from "@opencode/plugin/promise/tool";
import { answerTool, reportFor } from "../conversation.ts";
import type { Project } from "../project.ts";
import { Queue } from "../tasks.ts";
import type { Context, OpenCode2 } from "./host.ts";

const WATCH_INTERVAL_MS = 1000;

type AgentInfo = ReturnType<AgentEditor["list"]>[number];

export class Registry {
  private registered: string = "";
  private watched: Set<string> = new Set();
  private isClosed: boolean = false;
  private isRefreshDue: boolean = false;
  private readonly queue: Queue = new Queue();

  constructor(
    private readonly project: Project,
    private readonly context: Context,
    private readonly host: OpenCode2,
  ) {}

  async start(): Promise<void> {
    await this.project.refresh();
    this.takeStock();
    await this.context.mcp.transform((editor: MCPEditor): void => {
      this.project.taken = { mcpServers: editor.list().map(([name]: readonly [string, unknown]): string => name) };
    });
    await this.context.command.transform(this.addCommands);
    await this.context.agent.transform(this.addAgents);
    await this.context.tool.transform(this.addTools);
  }

  refresh(): Promise<void> {
    return this.queue.run(async (): Promise<void> => {
      this.isRefreshDue = false;
      await this.project.refresh();
      const { command, agent, tool } = this.context;
      if (this.takeStock()) await Promise.allSettled([command.reload(), agent.reload(), tool.reload()]);
    });
  }

  close(): void {
    this.isClosed = true;
    this.takeStock();
  }

  /** Watches the folders that the binary names, and returns whether there is anything new to register. */
  private takeStock(): boolean {
    const { commands, agents, tools, watch } = this.project.setup;
    // Polling also sees a folder that does not exist yet, and uses up no inotify watches.
    const wanted = new Set(this.isClosed ? [] : watch);
    for (const folder of this.watched) if (!wanted.has(folder)) unwatchFile(folder, this.onChange);
    for (const folder of wanted)
      if (!this.watched.has(folder))
        watchFile(folder, { interval: WATCH_INTERVAL_MS, persistent: false }, this.onChange);
    this.watched = wanted;
    const before = this.registered;
    this.registered = JSON.stringify([commands, agents, tools]);
    return this.registered !== before;
  }

  private readonly onChange = (now: { mtimeMs: number }, before: { mtimeMs: number }): void => {
    if (this.isRefreshDue || now.mtimeMs === before.mtimeMs) return;
    this.isRefreshDue = true;
    this.refresh().catch((): void => {});
  };

  private readonly addCommands = (editor: CommandEditor): void => {
    const { project, context } = this;
    for (const { name, description, target } of project.setup.commands) {
      // The command becomes its typed text again, which the prompt hook resolves as it does under `opencode run`.
      const execute = async ({ sessionID, prompt, delivery }: CommandInvocation): Promise<void> => {
        const text = `/${name} ${prompt.text}`;
        const report = target === null ? await reportFor(project, await project.session(sessionID), text) : undefined;
        if (report) await this.host.post(sessionID, report);
        else await context.session.prompt({ sessionID, text, files: prompt.files, delivery });
      };
      editor.add({ name, description, execute });
    }
  };

  private readonly addAgents = (editor: AgentEditor): void => {
    const { project } = this;
    project.nativeAgents = new Map();
    for (const native of project.setup.agents) {
      if (editor.get(native.name)) continue;
      project.nativeAgents.set(native.name, native);
      editor.update(native.name, (agent: AgentInfo): void => {
        Object.assign(agent, { description: native.description, mode: native.mode, hidden: native.hidden });
        for (const deny of native.denies) agent.permissions.push({ ...deny, effect: "deny" });
      });
    }
  };

  private readonly addTools = (editor: ToolEditor): void => {
    for (const { name, description, parameters } of this.project.setup.tools) {
      const execute = async (input: unknown, { sessionID }: ToolContext): Promise<{ content: string }> => ({
        content: await answerTool(this.project, sessionID, name, input),
      });
      editor.add({ name, description, input: parameters, options: { codemode: false }, execute });
    }
  };
}
