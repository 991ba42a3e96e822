// Sending a user's message to the binary, and each use of our own commands and tools.
import { endTurn } from "./endings.ts";
import { type Input, type Output, type Project, type Reply, TIMEOUT_MS, withFallback } from "./project.ts";
import type { AvailableModel, Seen, ToolName } from "./protocol.ts";
import type { Session } from "./session.ts";
import { subscriptionsOf } from "./subscriptions.ts";
import { transcriptOf } from "./transcript.ts";

const OWN_COMMANDS = "/copilot-";
const NOT_SENT = "The message was not sent, because it was interrupted before its hooks had finished.";

export interface Incoming {
  text: string;
  files: string[];
  agent: string | undefined;
  provider: string | undefined;
  /** What only one host has to say. */
  more?: Pick<Input<"user-message">, "hasPicker" | "subtask" | "model">;
  models(): Promise<AvailableModel[]>;
  isResumed(): Promise<boolean>;
}

function seenIn({ steps }: Session): Seen {
  return { steps };
}

async function modelsOf(message: Incoming): Promise<AvailableModel[]> {
  const models = await message.models().catch(() => []);
  // By name, since a host's model objects can hold API keys.
  return models.map(({ providerID, id, name }): AvailableModel => ({ providerID, id, name }));
}

async function awaitServers(project: Project, session: Session, signal: AbortSignal): Promise<void> {
  const failures = await project.servers.waitForStart(signal);
  if (failures.length)
    await project.call("event", session, { type: "serversFailed", failures }, { timeoutMs: TIMEOUT_MS });
}

export async function receive(project: Project, session: Session, message: Incoming): Promise<Output<"user-message">> {
  const { signal } = session.betweenTurns;
  if (!session.parent) session.isResumed ??= await message.isResumed().catch(() => false);
  await session.turnEnd;
  const runsStartHooks = session.parent && subscriptionsOf(project, session.parent).subagentStart;
  const transcript = runsStartHooks ? await transcriptOf(session, project.host) : undefined;

  const { approvals, tuis } = project;
  // A TUI shows the answer to some of our commands itself, and they may be a session's first message.
  if (message.text.startsWith(OWN_COMMANDS) && !session.parent && tuis.canAsk()) await tuis.canAskSoon(session);
  // A message that has waited for a dialog does not open another, and a subagent's prompt is not the user's message.
  const mayOpenDialog = !session.parent && tuis.canAsk() && !approvals.holds(session);
  await approvals.wait(session, signal);

  async function send(canAsk: boolean, failure?: string): Promise<Reply<"user-message">> {
    const models = project.registration?.wantsModels ? await modelsOf(message) : undefined;
    session.agent = message.agent;
    const offered = project.registration?.agents.map(({ entry }) => entry.name) ?? [];
    return project.exchange(
      "user-message",
      session,
      {
        ...message.more,
        text: message.text,
        files: message.files,
        isResumed: session.isResumed ?? false,
        models,
        provider: message.provider,
        taken: project.taken,
        roster: project.roster(),
        declined: offered.filter((name) => !project.agents.has(name)),
        seen: failure ? undefined : seenIn(session),
        failure,
        canAsk,
      },
      { transcript, timeoutMs: TIMEOUT_MS, signal },
    );
  }

  function trySend(canAsk: boolean): Promise<Reply<"user-message"> | undefined> {
    const sent = withFallback((failure) => send(canAsk, failure));
    return project.tolerate(session, sent);
  }

  let reply = await trySend(mayOpenDialog);
  if (reply?.output.awaitsAnswer) {
    if (reply.question && (await tuis.canAskSoon(session))) approvals.show(reply.question, session);
    await approvals.wait(session, signal);
    reply = await trySend(false);
  }
  if (reply?.output.lacksModels) reply = await trySend(false);
  if (reply?.question) approvals.offer(reply.question, session);
  else if (reply && !session.parent) approvals.forgetShown();
  const outgoing = reply?.output;
  session.agent = outgoing?.agent ?? message.agent;
  session.toolTexts = { toolTexts: outgoing?.toolTexts, shortTools: outgoing?.shortTools };
  project.nextToAsk = session;
  if (!outgoing?.blocked) await project.tolerate(session, awaitServers(project, session, signal));
  if (signal.aborted) {
    // The binary may have opened the turn before it was ended.
    session.isBusy = true;
    await endTurn(project, session);
    return { text: "", blocked: NOT_SENT };
  }
  return outgoing ?? { text: message.text };
}

/** The answer to one of our commands, when it is for the user and not the model. */
export async function answerCommand(project: Project, session: Session, text: string): Promise<Output<"own-command">> {
  await session.turnEnd;
  return project.call(
    "own-command",
    session,
    { text, taken: project.taken, seen: seenIn(session), roster: project.roster() },
    { timeoutMs: TIMEOUT_MS },
  );
}

export async function answerTool(project: Project, sessionID: string, tool: ToolName, args: unknown): Promise<string> {
  const session = await project.session(sessionID);
  const { text } = await project.call(
    "own-tool",
    session,
    { tool, args: args as Record<string, unknown>, seen: seenIn(session) },
    { timeoutMs: TIMEOUT_MS },
  );
  return text;
}
