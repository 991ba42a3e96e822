// Commands, agents and tools in OpenCode 2, kept up to date while it runs.
import { unwatchFile, watchFile } from "node:fs";
import type { AgentEditor } from "@opencode/plugin/promise/agent";
import type { CommandEditor, CommandInvocation } from "@opencode/plugin/promise/command";
import type { ToolContext, ToolEditor } from "@opencode/plugin/promise/tool";
import { answerCommand, answerTool } from "../messages.ts";
import type { Project } from "../project.ts";
import { Queue } from "../tasks.ts";
import { servesEditor } from "./clients.ts";
import { listCommands } from "./editor.ts";
import type { OpenCode2 } from "./host.ts";
import { Servers2 } from "./servers.ts";
import type { Context } from "./types.ts";

const WATCH_INTERVAL_MS = 1000;

export class Registry {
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
    this.watch();
    const servers = new Servers2(this.project, this.context);
    await this.context.mcp.transform(servers.addServers);
    this.project.servers.host = servers;
    await this.context.command.transform(this.addCommands);
    await this.context.agent.transform(this.addAgents);
    await this.context.agent.transform(servers.addDenies);
    await this.context.tool.transform(this.addTools);
    this.project.onRegistration = () => this.reload();
  }

  close(): void {
    this.isClosed = true;
    this.watch();
  }

  private async reload(): Promise<void> {
    this.watch();
    const { command, agent, tool } = this.context;
    await Promise.allSettled([command.reload(), agent.reload(), tool.reload()]);
  }

  /** Watches the folders that the binary names. */
  private watch(): void {
    // Polling also sees a folder that does not exist yet, and uses up no inotify watches.
    const wanted = new Set(this.isClosed ? [] : this.project.registration?.watch);
    for (const folder of this.watched) if (!wanted.has(folder)) unwatchFile(folder, this.onChange);
    for (const folder of wanted)
      if (!this.watched.has(folder))
        watchFile(folder, { interval: WATCH_INTERVAL_MS, persistent: false }, this.onChange);
    this.watched = wanted;
  }

  private readonly onChange = (now: { mtimeMs: number }, before: { mtimeMs: number }): void => {
    if (this.isRefreshDue || now.mtimeMs === before.mtimeMs) return;
    this.isRefreshDue = true;
    this.queue.run(() => {
      this.isRefreshDue = false;
      return this.project.refresh();
    });
  };

  private readonly addCommands = (editor: CommandEditor): void => {
    const { project, context } = this;
    const commands = project.registration?.commands ?? [];
    if (servesEditor(context)) {
      listCommands(context, editor, commands);
      return;
    }
    for (const { name, description, target } of commands) {
      // The command becomes its typed text again, which the prompt hook resolves as it does under `opencode run`.
      const execute = async ({ sessionID, prompt, delivery }: CommandInvocation): Promise<void> => {
        const text = `/${name} ${prompt.text}`;
        const session = await project.session(sessionID);
        const { report, agent } = target ? {} : await answerCommand(project, session, text);
        if (agent) {
          await context.session.switchAgent({ sessionID, agent });
          session.agent = agent;
        }
        if (report) await this.host.post(sessionID, report);
        else await context.session.prompt({ ...prompt, sessionID, text, delivery });
      };
      editor.add({ name, description, execute });
    }
  };

  private readonly addAgents = (editor: AgentEditor): void => {
    const { project } = this;
    project.agents = new Map();
    // The built-in subagents have no subagent tool, and a later rule for it would bring it back into sight.
    for (const { id } of editor.list().filter(({ mode }) => mode !== "subagent"))
      for (const deny of project.registration?.deniesForOthers ?? [])
        editor.update(String(id), (agent) => void agent.permissions.push({ ...deny, effect: "deny" }));
    for (const native of project.registration?.agents ?? []) {
      const { name, mode, hidden } = native.entry;
      if (editor.get(name)) continue;
      project.agents.set(name, native);
      editor.update(name, (agent) => {
        Object.assign(agent, { name: native.displayName, description: native.description, mode, hidden });
        for (const deny of native.denies) agent.permissions.push({ ...deny, effect: "deny" });
      });
    }
  };

  private readonly addTools = (editor: ToolEditor): void => {
    for (const { name, description, parameters } of this.project.registration?.tools ?? []) {
      const execute = async (input: unknown, { sessionID }: ToolContext): Promise<{ content: string }> => ({
        content: await answerTool(this.project, sessionID, name, input),
      });
      editor.add({ name, description, input: parameters, options: { codemode: false }, execute });
    }
  };
}
