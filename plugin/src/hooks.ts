// Carrying events to `hook run`. An event that no pinned hook listens to spawns nothing.
import { setTimeout as sleep } from "node:timers/promises";
import { subagentToStart, toolRefusal } from "./limits.ts";
import { messageOf, type Project } from "./project.ts";
import type { HookAnswer, HookEvent, NativeAgent, Setup } from "./protocol.ts";
import { type Amendment, joined, type Session } from "./session.ts";

const REMEMBERED_RUNS = 10;
/** OpenCode 2 cuts a plugin's cleanup off after about 3 s. */
const EXIT_WAIT_MS = 2500;

export interface ToolCall {
  id: string;
  tool: string;
  args: unknown;
}

export interface Clearance {
  /** Replace the call's own. */
  args?: Record<string, unknown>;
  /** A hook wants the user asked. */
  ask?: string;
}

export function listens(project: Project, session: Session, event: HookEvent): boolean {
  const active = [null, project.copilotAgent(session.agent), session.loadedAgent];
  return project.setup.listeners.some(
    (listener: Setup["listeners"][number]): boolean => listener.event === event && active.includes(listener.agent),
  );
}

function request(project: Project, session: Session, fields: object): object {
  const { hooks, mcpServers } = project.setup;
  const inSubagent = session.parent && {
    agentId: session.id,
    agentType: session.agent,
    parentAgentId: session.parent.id,
  };
  const agent = project.copilotAgent(session.agent);
  return {
    hooks,
    mcpServers,
    agent,
    loadedAgent: session.loadedAgent,
    sessionId: session.id,
    ...inSubagent,
    ...fields,
  };
}

function remember({ root }: Session, event: HookEvent, { runs, decision }: HookAnswer): void {
  for (const { command, exitCode, decided } of runs)
    root.hookRuns.push({ event, command, exitCode, decision: decided ? decision : "ran" });
  root.hookRuns.splice(0, root.hookRuns.length - REMEMBERED_RUNS);
}

export async function fire(
  project: Project,
  session: Session,
  event: HookEvent,
  fields: object,
): Promise<HookAnswer | undefined> {
  if (!listens(project, session, event)) return undefined;
  const answer = await session.root.hookQueue.run(
    (): Promise<HookAnswer | undefined> =>
      project.attempt(session, ["hook", "run", event], request(project, session, fields)),
  );
  if (answer) remember(session, event, answer);
  return answer;
}

/** Subagent events belong to the parent's session, as in Copilot. */
export function subagentFields(project: Project, session: Session): object {
  const alias = project.setup.agents.find(
    ({ hidden, agent }: NativeAgent): boolean => hidden && agent === session.agent,
  );
  const agentDescription = project.nativeAgents.get(session.agent ?? "")?.description;
  return {
    sessionId: session.parent?.id,
    agentName: session.agent,
    agentDisplayName: alias?.name ?? session.agent,
    agentDescription,
  };
}

/** Throws what the model is to be told when the call may not run. */
export async function beforeTool(project: Project, session: Session, call: ToolCall): Promise<Clearance> {
  const refusal = toolRefusal(project, session, call.tool);
  if (refusal) throw new Error(refusal);
  const answer = listens(project, session, "preToolUse") ? await judge(project, session, call) : undefined;
  if (answer?.decision === "deny") throw new Error(joined(answer.message, answer.context));
  let args = answer?.args;
  const { tool, key } = project.host.subagentCall;
  const given = (args ?? call.args ?? {}) as Record<string, unknown>;
  if (call.tool === tool && typeof given[key] === "string")
    args = { ...given, [key]: subagentToStart(project, session, given[key]) };
  session.calls.set(call.id, [...(session.calls.get(call.id) ?? []), answer?.context ?? ""]);
  return { args, ask: answer?.decision === "ask" ? (answer.message ?? "") : undefined };
}

/** In the queue, so that two identical calls made at once cannot spend one confirmation. */
function judge(project: Project, session: Session, call: ToolCall): Promise<HookAnswer> {
  const { hookQueue, asked, confirmed } = session.root;
  return hookQueue.run(async (): Promise<HookAnswer> => {
    const fields = { ...toolFields(call), confirmed: [...confirmed] };
    const answer = await project
      .call<HookAnswer>(["hook", "run", "preToolUse"], request(project, session, fields))
      .catch((error: unknown): never => {
        throw new Error(
          `Refused, because the preToolUse hooks could not be run: ${messageOf(error)}. The user can run \`jumpseat doctor\`.`,
        );
      });
    for (const token of answer.asks) asked.add(token);
    for (const token of answer.spent) confirmed.delete(token);
    remember(session, "preToolUse", answer);
    await project.tell(session, answer.notices ?? []);
    return answer;
  });
}

function toolFields({ id, tool, args }: ToolCall): object {
  return { toolName: tool, toolArgs: args ?? {}, toolUseId: id };
}

export async function afterTool(
  project: Project,
  session: Session,
  call: ToolCall,
  outcome: { text: string } | { error: string },
): Promise<Amendment> {
  const answer =
    "text" in outcome
      ? await fire(project, session, "postToolUse", {
          ...toolFields(call),
          toolResult: { textResultForLlm: outcome.text },
        })
      : await fire(project, session, "postToolUseFailure", { ...toolFields(call), error: outcome.error });
  const waiting = session.calls.get(call.id) ?? [];
  session.calls.delete(call.id);
  return { result: answer?.result, context: joined(...waiting, answer?.context) };
}

export function stopEvent(session: Session): HookEvent {
  return session.parent ? "subagentStop" : "agentStop";
}

/** The message that continues the turn, if a hook wants that. */
export async function atStop(project: Project, session: Session, response: string): Promise<string | undefined> {
  const fields = {
    continuations: session.continuations,
    response,
    ...(session.parent && subagentFields(project, session)),
  };
  const answer = await fire(project, session, stopEvent(session), fields);
  session.ending = { result: answer?.result, context: answer?.context ?? undefined };
  if (answer?.decision !== "block") return undefined;
  session.continuations += 1;
  return joined(answer.message, answer.context);
}

/** The hooks run detached, so they finish even if OpenCode does not wait. */
export async function endSessions(project: Project, sessions: Session[], reason: string): Promise<void> {
  const ending = sessions.filter(
    (session: Session): boolean => session.hasStarted && !session.parent && listens(project, session, "sessionEnd"),
  );
  for (const { id } of sessions) project.sessions.delete(id);
  const runs = ending.map(
    (session: Session): Promise<string> =>
      project.run(["hook", "run", "sessionEnd"], request(project, session, { reason }), true),
  );
  const patience = new AbortController();
  await Promise.race([
    Promise.allSettled(runs),
    sleep(EXIT_WAIT_MS, undefined, { signal: patience.signal }).catch((): void => {}),
  ]);
  patience.abort();
}
