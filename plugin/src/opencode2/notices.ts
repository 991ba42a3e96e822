// Notices for `opencode run` and for editors, which do not show the lines that OpenCode 2 adds to a transcript.
//
// A permission request is all that a plugin can make them show without the model seeing it. So a notice goes to them as
// a request that guards nothing, and whose answer is ignored.
import { setTimeout as sleep } from "node:timers/promises";
import { codeLine } from "../markdown.ts";
import type { Session } from "../session.ts";
import { servesEditor } from "./clients.ts";
import type { Context } from "./types.ts";

/** `opencode run` prints this after "permission requested: ". */
const RUN_HEADING = "none, this is only a notice";
/** `opencode run` answers at once. An editor is not sent a request that is withdrawn at once. */
const WITHDRAW_AFTER_MS = 1000;

/** The notices that wait, for each top-level session whose client needs them in this form. */
const queues = new WeakMap<Session, string[]>();

export function isNotice({ metadata }: { metadata?: Record<string, unknown> }): boolean {
  return metadata?.isJumpseatNotice === true;
}

export function setNeedsNotices(session: Session, isNeeded: boolean): void {
  if (!isNeeded) queues.delete(session);
  else if (!queues.has(session)) queues.set(session, []);
}

export function queueNotices(session: Session, lines: string[]): void {
  queues.get(session)?.push(...lines);
}

/** These clients show a refused call's error, so a notice of the same reason would be a repeat. */
export function dropRepeats(session: Session, refusal: string): void {
  const others = queues.get(session)?.filter((line) => !refusal.includes(line));
  if (others) queues.set(session, others);
}

/**
 * Call this only between a message and its turn's end, when the client listens, and while none of the session's tools
 * run: rejecting one request rejects all that the session has open.
 */
export async function sendNotices(context: Context, session: Session): Promise<void> {
  const lines = queues.get(session)?.splice(0);
  if (lines?.length) await showNotice(context, session.id, lines);
}

export async function showNotice(context: Context, sessionID: string, lines: string[]): Promise<void> {
  const { permission } = context;
  const text = `jumpseat: ${lines.join("\njumpseat: ")}`;
  const action = servesEditor(context) ? `${codeLine(text)} (needs no answer)` : `${RUN_HEADING}\n${text}\n`;
  const metadata = { isJumpseatNotice: true };
  // With no resource, an agent's rule that denies everything does not hide the notice.
  const answered = permission.assert({ sessionID, action, resources: [], metadata }).catch(() => {});
  await Promise.race([answered, sleep(WITHDRAW_AFTER_MS, undefined, { ref: false })]);
  for (const request of await permission.list({ sessionID }).catch(() => [])) {
    if (request.action === action)
      await permission.reply({ sessionID, requestID: request.id, decision: "once" }).catch(() => {});
  }
}
