// Tool calls in OpenCode 1.
import { afterTool, beforeTool, type Clearance } from "../calls.ts";
import { WITHHELD } from "../interrupts.ts";
import type { Project } from "../project.ts";
import type { Amendment, ToolCall } from "../protocol.ts";
import { joined, type Session } from "../session.ts";
import { includes, subscriptionsOf } from "../subscriptions.ts";
import { askAboutCall } from "./ask.ts";
import { checkResume } from "./resume.ts";
import type { Stops } from "./stop.ts";
import type { Input, Message, Output } from "./types.ts";

/** An MCP tool's result arrives raw, with `content` in place of `output`. */
type Result = Partial<Output<"tool.execute.after">> & { content?: { type: string; text?: string }[] };

function textOf({ content, output }: Result): string {
  return content?.map(({ text }) => text ?? "").join("\n") ?? output ?? "";
}

function amend(target: Result, { result, context }: Amendment): void {
  if (!target.content) {
    target.output = joined(result ?? target.output, context) ?? "";
    // The screen shows a shell call's output from here.
    if (typeof result === "string" && target.metadata?.output !== undefined) target.metadata.output = result;
    return;
  }
  if (typeof result === "string") target.content.splice(0, target.content.length, { type: "text", text: result });
  if (context) target.content.push({ type: "text", text: context });
}

export class ToolCalls {
  /** The agent of each session's last request. A message queued for another agent must not take over its calls. */
  readonly agents: WeakMap<Session, string> = new WeakMap();
  /** What hooks added to failed calls, by the id of the part. */
  private readonly failureContexts: Map<string, string> = new Map();
  /** The variables for each shell call that is about to start, by its id. */
  private readonly shellEnvs: Map<string, Clearance["env"]> = new Map();

  constructor(
    private readonly project: Project,
    private readonly stops: Stops,
  ) {}

  async before(
    { sessionID, callID, tool }: Input<"tool.execute.before">,
    output: Output<"tool.execute.before">,
  ): Promise<void> {
    const session = await this.project.session(sessionID);
    session.agent = this.agents.get(session) ?? session.agent;
    await checkResume(this.project, session, tool, output.args);
    const { signal } = session.inTurn;
    const canAsk = this.project.tuis.canAsk(session);
    const call: ToolCall = { id: callID, tool, args: output.args };
    const { args, ask, env } = await beforeTool(this.project, session, call, { canAsk });
    if (typeof ask === "string") {
      const toRun: ToolCall = { ...call, args: args ?? call.args };
      const refusal = canAsk ? await askAboutCall(this.project, session, toRun, ask, signal) : ask;
      if (refusal !== undefined) {
        session.calls.delete(callID);
        throw new Error(refusal);
      }
    }
    if (env) this.shellEnvs.set(callID, env);
    if (!args) return;
    for (const key of Object.keys(output.args)) delete output.args[key];
    // Assigning would take a hook's `__proto__` key for the prototype.
    Object.defineProperties(output.args, Object.getOwnPropertyDescriptors(args));
  }

  async shellEnv({ callID = "" }: Input<"shell.env">, { env }: Output<"shell.env">): Promise<void> {
    Object.assign(env, this.shellEnvs.get(callID));
    this.shellEnvs.delete(callID);
  }

  async after(
    { sessionID, callID, tool, args }: Input<"tool.execute.after">,
    output: Result | undefined,
  ): Promise<void> {
    if (!output) return;
    const session = await this.project.session(sessionID);
    this.project.nextToAsk = session;
    const { signal } = session.inTurn;
    const child = tool === "task" ? this.project.sessions.get(output.metadata?.sessionId) : undefined;
    if (child && !output.metadata.background) {
      const continued = await this.stops.afterTurn(child).catch(() => undefined);
      amend(output, { result: child.ending.result ?? continued, context: child.ending.context });
    }
    amend(output, await afterTool(this.project, session, { id: callID, tool, args }, { text: textOf(output) }, signal));
  }

  /** OpenCode gives the model what an interrupted command had printed, which no postToolUse hook has seen. */
  withholdInterrupted(session: Session, messages: Message[]): void {
    const hooked = subscriptionsOf(this.project, session).afterTool;
    for (const { parts } of messages) {
      for (const [index, part] of parts.entries()) {
        if (part.type !== "tool" || part.state.status !== "error" || !includes(hooked, part.tool)) continue;
        const { metadata } = part.state;
        if (!metadata?.interrupted || !metadata.output) continue;
        parts[index] = { ...part, state: { ...part.state, metadata: { ...metadata, output: WITHHELD } } };
      }
    }
  }

  /** A failed call gets no after hook. The next request is the first awaited hook that shows the failure. */
  async amendFailures(session: Session, messages: Message[]): Promise<void> {
    const { signal } = session.inTurn;
    for (const { parts } of messages) {
      for (const [index, part] of parts.entries()) {
        if (part.type !== "tool" || part.state.status !== "error") continue;
        const { error, input } = part.state;
        if (session.calls.has(part.callID)) {
          const { context } = await afterTool(
            this.project,
            session,
            { id: part.callID, tool: part.tool, args: input },
            { error },
            signal,
          );
          if (context) this.failureContexts.set(part.id, context);
        }
        const context = this.failureContexts.get(part.id);
        if (context) parts[index] = { ...part, state: { ...part.state, error: `${error}\n\n${context}` } };
      }
    }
  }
}
