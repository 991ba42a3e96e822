// Sending a tool call to the binary, before it runs and after.
import { Interrupted, WITHHELD } from "./interrupts.ts";
import type { Output, Project } from "./project.ts";
import type { Amendment, Outcome, ToolCall } from "./protocol.ts";
import { joined, type Session } from "./session.ts";
import { includes, subscriptionsOf } from "./subscriptions.ts";

export type Clearance = Omit<Output<"before-tool">, "refusal">;

interface CallOptions {
  /** Whether a script of OpenCode 2's `execute` makes the call. */
  isInScript?: boolean;
  /** Whether OpenCode 1 can put a hook's `ask` in a dialog. */
  canAsk?: boolean;
}

/** `agent` is the call's. A message for another agent may arrive while it waits. */
async function awaitDialog(
  project: Project,
  session: Session,
  agent: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  await project.approvals.wait(session, signal);
  signal.throwIfAborted();
  session.agent = agent;
}

async function judge(
  project: Project,
  session: Session,
  call: ToolCall,
  { isInScript, canAsk = false }: CallOptions,
): Promise<Output<"before-tool">> {
  const isFileTool = project.registration?.fileTools.some(({ names }) => names.includes(call.tool));
  const steps = isFileTool && !isInScript && subscriptionsOf(project, session).steps ? session.steps : undefined;
  const roster = call.tool === project.host.subagentTool ? project.roster() : [];
  const { agent } = session;
  const { signal } = session.inTurn;

  async function send(canWait: boolean): Promise<Output<"before-tool">> {
    // This call, or the one before it, may have opened a dialog.
    await awaitDialog(project, session, agent, signal);
    return project.call("before-tool", session, { call, roster, steps, canAsk, canWait }, { signal });
  }

  try {
    return await session.hookQueue.run(async () => {
      const first = await send(project.tuis.canAsk(session));
      return first.awaitsAnswer ? send(false) : first;
    });
  } catch (error) {
    if (error instanceof Interrupted) return { refusal: error.message };
    const why = project.explain(error);
    if (project.mayHaveGuards)
      return {
        refusal: `Refused, because the checks of limits and preToolUse hooks could not be run. Tell the user: ${why}`,
      };
    project.binary.loader.checkCall(project.directory, call.tool, why);
    return {};
  }
}

/** Throws what the model is to be told when the call may not run. */
export async function beforeTool(
  project: Project,
  session: Session,
  call: ToolCall,
  options: CallOptions = {},
): Promise<Clearance> {
  // The answer decides which guards there are, so it comes before the subscriptions are read.
  if (project.approvals.holds(session)) await awaitDialog(project, session, session.agent, session.inTurn.signal);
  const isNeeded = includes(subscriptionsOf(project, session).beforeTool, call.tool);
  const verdict = isNeeded ? await judge(project, session, call, options) : {};
  if (verdict.refusal) throw new Error(verdict.refusal);
  session.calls.set(call.id, [...(session.calls.get(call.id) ?? []), verdict.context ?? ""]);
  return verdict;
}

export async function afterTool(
  project: Project,
  session: Session,
  call: ToolCall,
  outcome: Outcome,
  signal: AbortSignal = session.inTurn.signal,
): Promise<Amendment> {
  const subscribed = subscriptionsOf(project, session);
  let amendment: Amendment | undefined;
  if (includes("text" in outcome ? subscribed.afterTool : subscribed.afterFailure, call.tool)) {
    const answer = session.hookQueue.run(() => project.call("after-tool", session, { call, outcome }, { signal }));
    amendment = await project.tolerate(session, answer);
    if (signal.aborted && "text" in outcome) amendment = { result: WITHHELD };
  }
  const waiting = session.calls.get(call.id) ?? [];
  session.calls.delete(call.id);
  return { result: amendment?.result, context: joined(...waiting, amendment?.context) };
}
