// Ending sessions when OpenCode 2 exits.
//
// It closes a plugin in the same way for an exit, a reload and a project that is idle. Only an exit ends a session, so
// a plugin that closes leaves its sessions with the process.
import type { Binary } from "../binary.ts";
import { EXIT_WAIT_MS, firesEnd } from "../endings.ts";
import type { Input, Project } from "../project.ts";
import type { Request } from "../protocol.ts";

const LEFT: unique symbol = Symbol.for("jumpseat.left");
const EVENT = ["opencode", "event"];
/** Enough to hand a request over, however many sessions share the wait. */
const LEAST_WAIT_MS = 100;

/** The request that ends each session, by its id. All loads of the plugin share them. */
function leftSessions(binary: Binary): Map<string, Request> {
  const shared = globalThis as { [LEFT]?: Map<string, Request> };
  if (shared[LEFT]) return shared[LEFT];
  const left = new Map<string, Request>();
  shared[LEFT] = left;
  process.once("exit", () => {
    const waitMs = Math.max(Math.floor(EXIT_WAIT_MS / left.size), LEAST_WAIT_MS);
    for (const request of left.values()) binary.runAtExit(EVENT, request, waitMs);
  });
  return left;
}

export function endAtExit(project: Project): void {
  const input: Input<"event"> = { type: "end", reason: "complete" };
  for (const session of project.sessions.values()) {
    if (firesEnd(project, session)) leftSessions(project.binary).set(session.id, project.request(session, input));
  }
}

/** Ends a deleted session that an earlier load of the plugin left. */
export async function endIfLeft(binary: Binary, sessionID: string): Promise<void> {
  const request = leftSessions(binary).get(sessionID);
  if (!request) return;
  leftSessions(binary).delete(sessionID);
  const input: Input<"event"> = { type: "end", reason: "user_exit" };
  await binary.run(EVENT, { ...request, input }, { detached: true });
}

/** For a session that this load of the plugin serves. */
export function forgetLeft(binary: Binary, sessionID: string): void {
  leftSessions(binary).delete(sessionID);
}
