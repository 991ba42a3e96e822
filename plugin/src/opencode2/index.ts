// The adapter for OpenCode 2.
import type { SessionTitle } from "@opencode/plugin/promise/session";
import { endSessions, fire } from "../hooks.ts";
import { Project } from "../project.ts";
import { Chat } from "./chat.ts";
import { type Context, hostOf } from "./host.ts";
import { Registry } from "./register.ts";
import { ToolCalls } from "./tools.ts";

/** Events come from every directory, and those of other projects' sessions are passed over. */
async function followEvents(project: Project, context: Context, chat: Chat, signal: AbortSignal, handling: Set<Promise<unknown>>): Promise<void> {
  const track = (work: Promise<unknown>): void => {
    handling.add(work);
    work.finally((): boolean => handling.delete(work));
  };
  for await (const event of context.event.subscribe({ signal })) {
    const session = "sessionID" in event.data ? project.sessions.get(String(event.data.sessionID)) : undefined;
    if (!session) continue;
    if (event.type === "session.deleted") track(endSessions(project, [session], "user_exit"));
    if (event.type === "session.compaction.started" && event.data.reason !== "manual") chat.compactsByItself.add(session);
    // A blocked prompt ends its turn with an error of our own making.
    if (event.type === "session.execution.failed" && !chat.failedByBlock.delete(session)) {
      track(fire(project, session, "errorOccurred", { error: { name: event.data.error.type, message: event.data.error.message } }));
    }
  }
}

export async function setup(context: Context): Promise<(() => Promise<void>) | undefined> {
  // OpenCode 1 calls this too, with a context that has none of what is needed.
  if (!context.session) return undefined;
  const project = new Project(context.location.directory, hostOf(context));
  const registry = new Registry(project, context);
  const chat = new Chat(project, context, registry);
  const calls = new ToolCalls(project, context);
  const [closing, handling] = [new AbortController(), new Set<Promise<unknown>>()];

  await context.tool.hook("execute.before", calls.before.bind(calls));
  await context.tool.hook("execute.after", calls.after.bind(calls));
  await context.permission.hook("evaluate", calls.evaluate.bind(calls));
  await context.session.hook("prompt", chat.onPrompt.bind(chat));
  await context.session.hook("context", chat.onRequest.bind(chat));
  await context.session.hook("compaction", chat.onCompaction.bind(chat));
  await context.session.hook("title", (event: SessionTitle): Promise<void> => chat.prepare(event, "title"));
  await context.session.hook("experimental.idle", chat.onIdle.bind(chat));
  await registry.start();
  followEvents(project, context, chat, closing.signal, handling).catch((): void => {});

  return async (): Promise<void> => {
    closing.abort();
    registry.close();
    await Promise.allSettled([...handling, endSessions(project, [...project.sessions.values()], "complete")]);
  };
}
