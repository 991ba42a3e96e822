// Fetching a session's messages, from which the binary makes a hook's `transcriptPath`.
import { setTimeout as sleep } from "node:timers/promises";
import { type Host, messageOf } from "./project.ts";
import type { Conversation, Transcript } from "./protocol.ts";
import type { Session } from "./session.ts";

/** The binary refuses a request of over 64 MiB, and the rest of the request needs room too. */
const LIMIT_MIB = 56;
const FETCH_TIMEOUT_MS = 20_000;

/** The top-level session's come first. */
async function conversationsOf(session: Session, host: Host): Promise<Conversation[]> {
  const conversations: Conversation[] = [];
  const ids = new Set([session.root.id, session.id]);
  // The loop also visits the ids that it adds.
  for (const id of ids) {
    const isNeeded = id === session.root.id || id === session.id;
    // The user may have deleted an earlier subagent's session. Its call still has the answer.
    const messages = await (isNeeded ? host.messagesOf(id) : host.messagesOf(id).catch(() => []));
    conversations.push({ id, messages });
    for (const { subagentId } of messages.flatMap(({ calls }) => calls ?? [])) if (subagentId) ids.add(subagentId);
  }
  return conversations;
}

/** Never rejects, since the hooks run without it too. */
export async function transcriptOf(session: Session, host: Host): Promise<Transcript> {
  const timer = new AbortController();
  try {
    const timeout = sleep(FETCH_TIMEOUT_MS, undefined, { signal: timer.signal });
    const conversations = await Promise.race([conversationsOf(session, host), timeout]);
    if (!conversations) return { failure: "OpenCode took too long" };
    const bytes = Buffer.byteLength(JSON.stringify(conversations));
    return bytes > LIMIT_MIB * 2 ** 20 ? { failure: `it is over the limit of ${LIMIT_MIB} MiB` } : { conversations };
  } catch (error) {
    return { failure: messageOf(error) };
  } finally {
    timer.abort();
  }
}
