// The adapter for OpenCode 1.
import type { Hooks, PluginInput } from "@opencode-ai/plugin";
import { Binary } from "../binary.ts";
import { COMMAND_EVENT, fromCommand, type ToServer, toCommand } from "../channel.ts";
import { atError, endSessions, endTurn, notify } from "../endings.ts";
import type { Loader } from "../loader.ts";
import { Project } from "../project.ts";
import { Requests } from "../requests.ts";
import type { Session } from "../session.ts";
import { Background, tolerant } from "../tasks.ts";
import { chat } from "./chat.ts";
import { hostOf } from "./host.ts";
import { Interrupts } from "./interrupts.ts";
import { pickBySecondName } from "./picker.ts";
import { registration } from "./register.ts";
import { Stops } from "./stop.ts";
import { ToolCalls } from "./tools.ts";
import type { Input, Output } from "./types.ts";

/** Events that OpenCode sends, and that its plugin types lack. */
type Asked =
  | { type: "permission.asked"; properties: { permission: string; patterns: string[] } }
  | { type: "question.asked"; properties: { questions: { question: string }[] } };

/**
 * By directory. A turn that a stop hook starts while `opencode run` is exiting makes OpenCode load the plugin
 * afresh, and it must go on with the same count of continuations.
 */
const exiting = new Map<string, Hooks>();

export async function server({ client, directory }: PluginInput, loader: Loader): Promise<Hooks> {
  const inherited = exiting.get(directory);
  if (inherited) return inherited;

  const project = new Project(directory, hostOf(client), new Binary(loader));
  const requests = new Requests(project);
  const interrupts = new Interrupts(project);
  const stops = new Stops(project, client, interrupts);
  const calls = new ToolCalls(project, stops);
  const compactsByItself = new WeakSet<Session>();
  const background = new Background();
  let hasPicked = false;

  async function handle({ event }: Input<"event">): Promise<unknown> {
    if (event.type === COMMAND_EVENT) {
      const message = fromCommand<ToServer>("server", event.properties.command);
      if (message) project.tuis.receive(message);
      if (message?.type !== "here" || !message.startAgent || hasPicked) return;
      hasPicked = true;
      return pickBySecondName(project, client, message.startAgent);
    }
    if (event.type === "session.deleted") {
      const session = project.sessions.get(event.properties.info.id);
      return session && endSessions(project, [session], "user_exit");
    }
    const session =
      "sessionID" in event.properties ? project.sessions.get(String(event.properties.sessionID)) : undefined;
    if (!session) return;
    // Events get lost while OpenCode exits, so they cannot be counted.
    if (!exiting.has(directory)) interrupts.follow(session, event);
    const asked = event as unknown as Asked;
    if (asked.type === "permission.asked") {
      const { permission: action, patterns: resources } = asked.properties;
      return notify(project, session, { type: "permissionAsked", action, resources });
    }
    if (asked.type === "question.asked")
      return notify(project, session, {
        type: "questionAsked",
        question: asked.properties.questions[0]?.question ?? "",
      });
    if (event.type === "session.idle")
      return Promise.all([endTurn(project, session), session.parent ? undefined : stops.afterTurn(session)]);
    if (event.type === "session.error" && event.properties.error?.name !== "MessageAbortedError") {
      const { name = "Error", data } = event.properties.error ?? {};
      return atError(project, session, name, String(data?.message ?? name));
    }
    if (
      event.type === "message.part.updated" &&
      event.properties.part.type === "compaction" &&
      event.properties.part.auto
    )
      compactsByItself.add(session);
  }

  const hooks: Hooks = {
    ...registration(project, client),
    ...chat(project, client, requests, stops, calls),
    "tool.execute.before": calls.before.bind(calls),
    "shell.env": calls.shellEnv.bind(calls),
    "tool.execute.after": tolerant(project.host.printError, calls.after.bind(calls)),

    async "experimental.text.complete"(
      { sessionID, messageID }: Input<"experimental.text.complete">,
      { text }: Output<"experimental.text.complete">,
    ): Promise<void> {
      await stops.afterText(await project.session(sessionID), messageID, text).catch(() => {});
    },

    async "experimental.session.compacting"({ sessionID }: Input<"experimental.session.compacting">): Promise<void> {
      const session = await project.session(sessionID);
      await requests.prepare(session, { compaction: compactsByItself.delete(session) ? "auto" : "manual" });
    },

    async event(input: Input<"event">): Promise<void> {
      background.add(handle(input));
    },

    async dispose(): Promise<void> {
      exiting.set(directory, hooks);
      project.tuis.disconnect();
      // The last idle event may never arrive.
      for (const session of project.sessions.values()) if (!session.parent) background.add(stops.afterTurn(session));
      await background.drain();
      for (const session of project.sessions.values()) await endTurn(project, session);

      exiting.delete(directory);
      await endSessions(project, [...project.sessions.values()], "complete");
    },
  };
  project.tuis.connect((message) =>
    client.tui.publish({ body: { type: COMMAND_EVENT, properties: { command: toCommand("tui", message) } } }),
  );
  return hooks;
}
