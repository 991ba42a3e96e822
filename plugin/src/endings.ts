// Telling the binary of the end of a turn, an error, a notification and the end of a session.
import { setTimeout as sleep } from "node:timers/promises";
import { WITHHELD } from "./interrupts.ts";
import { type Input, type Project, TIMEOUT_MS } from "./project.ts";
import type { EndReason } from "./protocol.ts";
import type { Session } from "./session.ts";
import { subscriptionsOf } from "./subscriptions.ts";
import { transcriptOf } from "./transcript.ts";

/** OpenCode 2 cuts a plugin's cleanup off after about 3 s. */
export const EXIT_WAIT_MS = 2500;
/** The next message waits for the end of the turn, and so for OpenCode 1's answers about the request. */
const MEASURE_WAIT_MS = 3000;

/** The message that continues the turn, if a hook wants that. */
export async function atStop(
  project: Project,
  session: Session,
  response: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const transcript = await transcriptOf(session, project.host);
  const answer = session.hookQueue.run(() => project.call("stop", session, { response }, { transcript, signal }));
  const stop = await project.tolerate(session, answer);
  session.ending = signal.aborted ? { result: WITHHELD } : { result: stop?.result, context: stop?.context };
  return stop?.continuation ?? undefined;
}

/** From here on, a change on disk is the user's and not the model's. */
export async function endTurn(project: Project, session: Session): Promise<void> {
  // The queue puts this after any pending model request, which would otherwise open the turn again.
  session.turnEnd = session.requestQueue.run(async () => {
    if (!session.isBusy) return;
    session.isBusy = false;
    const measured = session.measureLastRequest?.().catch(() => undefined);
    const request = await Promise.race([measured, sleep(MEASURE_WAIT_MS, undefined, { ref: false })]);
    session.measureLastRequest = undefined;
    const answer = project.call("event", session, { type: "turnEnd", request }, { timeoutMs: TIMEOUT_MS });
    await project.tolerate(session, answer);
  });
  await session.turnEnd;
}

export async function atError(project: Project, session: Session, name: string, message: string): Promise<void> {
  if (!subscriptionsOf(project, session).error) return;
  const answer = session.hookQueue.run(() => project.call("event", session, { type: "error", name, message }));
  await project.tolerate(session, answer);
}

/** It is not queued, since the session's other hooks may wait for the user's answer. */
export async function notify(project: Project, session: Session, event: Input<"event">): Promise<void> {
  if (subscriptionsOf(project, session).notification)
    await project.tolerate(session, project.call("event", session, event));
}

export function firesEnd(project: Project, session: Session): boolean {
  return !session.parent && subscriptionsOf(project, session).end;
}

export async function endSessions(project: Project, sessions: Session[], reason: EndReason): Promise<void> {
  const runs: Promise<void>[] = [];
  for (const session of sessions) {
    project.sessions.delete(session.id);
    if (firesEnd(project, session)) runs.push(project.detach(session, { type: "end", reason }));
  }
  const timer = new AbortController();
  await Promise.race([
    Promise.allSettled(runs),
    sleep(EXIT_WAIT_MS, undefined, { signal: timer.signal }).catch(() => {}),
  ]);
  timer.abort();
}
