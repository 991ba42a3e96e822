// The adapter for OpenCode 2.
import { Binary } from "../binary.ts";
import { RPC, type ToServer } from "../channel.ts";
import { atError, endSessions, endTurn, notify } from "../endings.ts";
import type { Loader } from "../loader.ts";
import { Project } from "../project.ts";
import { Background, tolerant } from "../tasks.ts";
import { BackgroundOutputs } from "./background.ts";
import { Chat } from "./chat.ts";
import { endAtExit, endIfLeft, forgetLeft } from "./exit.ts";
import { OpenCode2 } from "./host.ts";
import { isNotice } from "./notices.ts";
import { Registry } from "./register.ts";
import { markScheduled } from "./schedules.ts";
import { ToolCalls } from "./tools.ts";
import type { Context } from "./types.ts";

type Event = ReturnType<Context["event"]["subscribe"]> extends AsyncIterable<infer Each> ? Each : never;

const TURN_ENDS = ["session.execution.succeeded", "session.execution.failed", "session.execution.interrupted"];

export async function setup(context: Context, loader: Loader): Promise<() => Promise<void>> {
  const host = new OpenCode2(context);
  const project = new Project(context.location.directory, host, new Binary(loader));
  const registry = new Registry(project, context, host);
  const chat = new Chat(project, context, host);
  const calls = new ToolCalls(project, context);
  const outputs = new BackgroundOutputs(project, context);
  const [closing, background] = [new AbortController(), new Background()];

  /** Events come from every directory, and those of other projects' sessions are passed over. */
  async function handle(event: Event): Promise<void> {
    if (event.type === "form.created" && event.data.form.metadata?.kind === "question") {
      const asking = project.sessions.get(event.data.form.sessionID);
      // The form's title is always "Questions".
      const question = event.data.form.fields[0]?.description ?? event.data.form.title;
      if (asking) await notify(project, asking, { type: "questionAsked", question });
    }
    const session = "sessionID" in event.data ? project.sessions.get(String(event.data.sessionID)) : undefined;
    if (event.type === "session.deleted") {
      background.add(outputs.forget(event.data.sessionID));
      if (!session) return endIfLeft(project.binary, event.data.sessionID);
      forgetLeft(project.binary, session.id);
      host.history.forget(session.id);
      return endSessions(project, [session], "user_exit");
    }
    if (!session) return;
    if (event.type === "session.moved" && event.data.location.directory !== project.directory) {
      // The other folder's plugin serves it now. A call from here would take its record back.
      project.sessions.delete(session.id);
      await host.turnHasEnded(session.id);
      const moved = { type: "moved", directory: event.data.location.directory } as const;
      const warning = await project.tolerate(session, project.call("event", undefined, moved));
      if (warning) await host.tell(session, [warning]);
      return;
    }
    if (event.type === "permission.asked" && !isNotice(event.data)) {
      const { action, resources } = event.data;
      return notify(project, session, { type: "permissionAsked", action, resources: [...resources] });
    }
    if (event.type === "session.execution.interrupted") {
      // A rejected permission also ends the turn in this way, and must not cost a message that waits.
      if (event.data.reason === "user") project.interrupt(session);
      else session.inTurn.interrupt();
    }
    if (event.type === "session.compaction.started" && event.data.reason !== "manual")
      chat.compactsByItself.add(session);
    if (TURN_ENDS.includes(event.type))
      background.add(endTurn(project, session).then(() => host.turnHasEnded(session.id)));
    // A blocked prompt ends its turn with an error of our own making.
    if (event.type === "session.execution.failed" && !chat.failedByBlock.delete(session)) {
      await atError(project, session, event.data.error.type, event.data.error.message);
    }
  }

  async function followEvents(): Promise<void> {
    for await (const event of context.event.subscribe({ signal: closing.signal })) background.add(handle(event));
  }

  async function connectTuis(): Promise<void> {
    const { events } = await context.rpc.register(RPC, {
      async send(message: unknown): Promise<Record<string, never>> {
        project.tuis.receive(message as ToServer);
        return {};
      },
    });
    project.tuis.connect((message) => events.emit("message", message));
  }

  await context.tool.hook("execute.before", calls.before.bind(calls));
  await context.tool.hook("execute.after", tolerant(host.printError, calls.after.bind(calls)));
  await context.permission.hook("evaluate", calls.evaluate.bind(calls));
  await context.shell.hook("create.before", calls.shellEnv.bind(calls));
  await context.session.hook("prompt", markScheduled);
  await context.session.hook("prompt", tolerant(host.printError, chat.onPrompt.bind(chat)));
  await context.session.hook("context", tolerant(host.printError, chat.onRequest.bind(chat)));
  await context.session.hook("compaction", tolerant(host.printError, chat.onCompaction.bind(chat)));
  await context.session.hook("generate", tolerant(host.printError, chat.onGenerate.bind(chat)));
  await context.session.hook("title", tolerant(host.printError, chat.onTitle.bind(chat)));
  await context.session.hook("experimental.idle", tolerant(host.printError, chat.onIdle.bind(chat)));
  for (const request of ["context", "compaction", "generate"] as const)
    await context.session.hook(request, outputs.amend.bind(outputs));
  await registry.start();
  followEvents().catch(() => {});
  // Without the channel there are no dialogs, and the guards work all the same.
  await connectTuis().catch((error: unknown) => host.printError(`No dialog can be shown: ${error}`));

  return async () => {
    closing.abort();
    project.tuis.disconnect();
    registry.close();
    endAtExit(project);
    await background.drain();
  };
}
