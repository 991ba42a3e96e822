// Tool calls in OpenCode 2.
import type { PermissionEvaluation } from "@opencode/plugin/promise/permission";
import type { ShellCreateBefore } from "@opencode/plugin/promise/shell";
import type { Result } from "@opencode/plugin/promise/tool";
import { afterTool, beforeTool, type Clearance } from "../calls.ts";
import { codeLine } from "../markdown.ts";
import { messageOf, type Project } from "../project.ts";
import type { Amendment, ToolCall } from "../protocol.ts";
import { joined, type Session } from "../session.ts";
import { servesEditor } from "./clients.ts";
import { dropRepeats, isNotice } from "./notices.ts";
import { changeCheck, SHELL_TOOL, shellChecks } from "./schedules.ts";
import type { Context } from "./types.ts";

/** The dialog shows a permission's action but not its message, so the reason goes after this. */
const ASK_ACTION = "hook asks: ";
/** Runs JavaScript that calls other tools. Those inner calls come with its own id. */
const CODE_TOOL = "execute";

interface Call {
  readonly tool: string;
  readonly sessionID: string;
  readonly agent: string;
  readonly messageID: string;
  readonly id: string;
  input: unknown;
}
type Finished = Call & ({ status: "completed"; result: Result } | { status: "error"; error: { message: string } });
type Content = Exclude<Result["content"], string | undefined>[number];

function contentOf({ content }: Result): readonly Content[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

function textOf(result: Result): string {
  return contentOf(result)
    .flatMap((part) => (part.type === "text" ? [part.text] : []))
    .join("\n");
}

function amended(original: Result, { result, context }: Amendment): Result {
  // A script that made the call reads `output`.
  const base: Result = typeof result === "string" ? { ...original, output: result, content: result } : original;
  return context ? { ...base, content: [...contentOf(base), { type: "text", text: `\n\n${context}` }] } : base;
}

export class ToolCalls {
  /** The scripts that are running, each with the context from its inner calls, which only its own result can carry. */
  private readonly scripts: Map<string, string[]> = new Map();
  /** The variables for each shell call that is about to start. The host names no call then, only its command. */
  private readonly shellEnvs: Map<string, { command: unknown; env: Clearance["env"] }> = new Map();

  constructor(
    private readonly project: Project,
    private readonly context: Context,
  ) {}

  async before(call: Call): Promise<void> {
    const session = await this.project.session(call.sessionID);
    session.agent = call.agent;
    const args = await this.clear(session, call);
    if (args) call.input = args;
    for (const check of shellChecks(call.tool, call.input)) {
      const changed = await this.clear(session, { ...call, tool: SHELL_TOOL, input: { command: check.run } });
      if (changed) changeCheck(check, changed);
    }
    if (call.tool === CODE_TOOL) this.scripts.set(call.sessionID + call.id, []);
  }

  /** Throws if the call may not run. Returns its arguments if they have been changed. */
  private async clear(session: Session, call: Call): Promise<unknown> {
    const { sessionID, id, input } = call;
    const { args, ask, env } = await this.judge(session, call);
    if (typeof ask === "string") await this.ask(session, { ...call, input: args ?? input }, ask);
    if (env) this.shellEnvs.set(sessionID + id, { command: ((args ?? input) as { command?: unknown }).command, env });
    return args;
  }

  private async judge(session: Session, { sessionID, id, tool, input }: Call): Promise<Clearance> {
    const isInScript = this.scripts.has(sessionID + id);
    try {
      return await beforeTool(this.project, session, { id, tool, args: input }, { isInScript });
    } catch (error) {
      // A script can catch the error, and then no client shows it.
      if (!isInScript) dropRepeats(session, messageOf(error));
      throw error;
    }
  }

  private ask(session: Session, { sessionID, agent, messageID, id, tool, input }: Call, reason: string): Promise<void> {
    const shownCall = `${tool} ${JSON.stringify(input)}`;
    const request = { sessionID, agent, action: ASK_ACTION + reason, resources: [shownCall] };
    // An editor is shown either the source or the action, and never a subagent's action.
    if (servesEditor(this.context) && !session.parent)
      return this.context.permission.assert({ ...request, action: ASK_ACTION + codeLine(`${reason}: ${shownCall}`) });
    return this.context.permission.assert({ ...request, source: { type: "tool", messageID, id } });
  }

  async shellEnv(shell: ShellCreateBefore): Promise<void> {
    for (const [key, { command, env }] of this.shellEnvs) {
      if (command !== shell.command) continue;
      Object.assign(shell.env, env);
      this.shellEnvs.delete(key);
      return;
    }
  }

  async evaluate(request: PermissionEvaluation): Promise<void> {
    if (request.action.startsWith(ASK_ACTION) || isNotice(request)) request.effect = "ask";
    // A script's `fetch()` fires no tool hook, and is seen only here.
    if (request.action !== "webfetch" || !request.source || !this.scripts.has(request.sessionID + request.source.id))
      return;
    try {
      const session = await this.project.session(request.sessionID);
      const { ask } = await beforeTool(this.project, session, {
        id: request.source.id,
        tool: "webfetch",
        args: { url: request.resources[0] },
        isScriptFetch: true,
      });
      if (typeof ask === "string") Object.assign(request, { effect: "ask", message: ask });
    } catch (error) {
      Object.assign(request, { effect: "deny", message: messageOf(error) });
    }
  }

  async after(call: Finished): Promise<void> {
    this.shellEnvs.delete(call.sessionID + call.id);
    const session = await this.project.session(call.sessionID);
    const named: ToolCall = { id: call.id, tool: call.tool, args: call.input };
    if (call.status === "error") {
      const { context } = this.routed(
        call,
        await afterTool(this.project, session, named, { error: call.error.message }),
      );
      if (context) call.error.message += `\n\n${context}`;
      return;
    }
    const child: Session | undefined =
      call.tool === "subagent" ? this.project.sessions.get(String(call.result.metadata?.sessionID)) : undefined;
    const result = amended(call.result, child?.ending ?? {});
    call.result = amended(
      result,
      this.routed(call, await afterTool(this.project, session, named, { text: textOf(result) })),
    );
  }

  /** Keeps an inner call's context for its script's result. */
  private routed({ sessionID, id, tool }: Call, { result, context }: Amendment): Amendment {
    const pending = this.scripts.get(sessionID + id);
    if (!pending) return { result, context };
    pending.push(context ?? "");
    if (tool !== CODE_TOOL) return { result };
    this.scripts.delete(sessionID + id);
    return { result, context: joined(...new Set(pending)) };
  }
}
