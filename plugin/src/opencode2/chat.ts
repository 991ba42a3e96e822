// Messages and model requests in OpenCode 2.
import type { SessionContext, SessionIdle, SessionPrompt, SessionRequest } from "@opencode/plugin/promise/session";
import { type Appendable, deliver, filePaths, receive, SystemPrompts } from "../conversation.ts";
import { atStop, fire, listens, stopEvent } from "../hooks.ts";
import { toolRefusal } from "../limits.ts";
import type { Project } from "../project.ts";
import type { Model } from "../protocol.ts";
import { joined, type Session } from "../session.ts";
import { Blocked } from "../tasks.ts";
import type { Context, OpenCode2 } from "./host.ts";
import type { Registry } from "./register.ts";

type Message = SessionRequest["messages"][number];
type Part = Message["content"][number];
type SystemPart = SessionRequest["system"][number];
type ToolResult = Extract<Part, { type: "tool-result" }>["result"];
type Stored = Awaited<ReturnType<Context["session"]["context"]>>[number];

/** A notice for the user, or a prompt that was blocked. */
function isBlank({ role, content }: Message): boolean {
  return role === "user" && content.every((part: Part): boolean => part.type === "text" && part.text === "");
}

function attachedFiles(part: Part): string[] {
  const attachment = (part as { metadata?: { attachment?: { source?: { uri?: string } } } }).metadata?.attachment;
  // `opencode run --file` pastes the file into the text, under its name alone.
  const pasted = part.type === "text" ? [...part.text.matchAll(/\n\n<file name="([^"\n]+)">\n/g)] : [];
  return attachment ? filePaths([attachment.source?.uri]) : pasted.map(([, name]: string[]): string => name ?? "");
}

function withText(result: ToolResult, text: string): ToolResult {
  if (result.type === "content") return { ...result, value: [...result.value, { type: "text", text }] };
  return {
    type: "text",
    value: `${typeof result.value === "string" ? result.value : JSON.stringify(result.value)}\n\n${text}`,
  };
}

function* appendables(messages: Message[]): Generator<Appendable> {
  const inputs = new Map<string, unknown>();
  for (const [index, { role, content }] of messages.entries()) {
    // The host may keep its messages, so a change goes into a copy.
    const edit = (change: (parts: readonly Part[]) => Part[]): void => {
      const message = messages[index] as Message;
      messages[index] = { ...message, content: change(message.content) } as Message;
    };
    const paths = role === "user" ? content.flatMap(attachedFiles) : [];
    if (paths.length)
      yield {
        step: { paths },
        append: (text: string): void =>
          edit((parts: readonly Part[]): Part[] => [...parts, { type: "text", text: `\n\n${text}` }]),
      };
    for (const [at, part] of content.entries()) {
      if (part.type === "tool-call") inputs.set(part.id, part.input);
      if (part.type !== "tool-result" || part.result.type === "error") continue;
      const append = (text: string): void =>
        edit((parts: readonly Part[]): Part[] => parts.with(at, { ...part, result: withText(part.result, text) }));
      yield { step: { tool: part.name, args: inputs.get(part.id) }, append };
    }
  }
}

function lastAnswer(transcript: readonly Stored[]): string {
  const last = transcript.findLast(({ type }: Stored): boolean => type === "assistant");
  let text = "";
  for (const part of last?.type === "assistant" ? last.content : []) if (part.type === "text") text += part.text;
  return text;
}

export class Chat {
  private readonly systemPrompts: SystemPrompts;
  /** The reason why a session's last prompt was blocked. Only an error from the next request shows it to the user. */
  private readonly blocked: WeakMap<Session, string> = new WeakMap();
  readonly failedByBlock: WeakSet<Session> = new WeakSet();
  readonly compactsByItself: WeakSet<Session> = new WeakSet();

  constructor(
    private readonly project: Project,
    private readonly context: Context,
    private readonly host: OpenCode2,
    private readonly registry: Registry,
  ) {
    this.systemPrompts = new SystemPrompts(project);
  }

  async onPrompt({ sessionID, prompt }: SessionPrompt): Promise<void> {
    const api = this.context.session;
    const session = await this.project.session(sessionID);
    if (!session.parent) await this.registry.refresh();
    const { agent, model } = await api.get({ sessionID });
    const outgoing = await receive(this.project, session, {
      text: prompt.text,
      files: filePaths((prompt.files ?? []).map(({ uri }: { uri: string }): string => uri)),
      // A session that is on the default agent names none.
      agent: agent ?? session.agent,
      provider: model?.providerID,
      models: async (): Promise<Model[]> => [...(await this.context.model.list()).data],
      isResumed: async (): Promise<boolean> =>
        (await api.context({ sessionID })).some(
          ({ type }: Stored): boolean => type === "user" || type === "compaction",
        ),
    });
    if (outgoing.blocked !== undefined) {
      this.blocked.set(session, outgoing.blocked);
      Object.assign(prompt, { text: "", files: [], agents: [] });
      return;
    }
    prompt.text = outgoing.text;
    if (outgoing.context) await api.synthetic({ sessionID, text: outgoing.context, resume: false });
    if (outgoing.agent) await api.switchAgent({ sessionID, agent: outgoing.agent });
    if (outgoing.model && (outgoing.model.id !== model?.id || outgoing.model.providerID !== model.providerID)) {
      await api.switchModel({ sessionID, model: { providerID: outgoing.model.providerID, id: outgoing.model.id } });
    }
  }

  async onRequest(event: SessionContext): Promise<void> {
    const session = await this.project.session(event.sessionID);
    const blocked = this.blocked.get(session);
    if (this.blocked.delete(session)) {
      this.failedByBlock.add(session);
      throw new Blocked(blocked);
    }
    this.host.turnIsRunning(session.id);
    session.useAgent(event.agent);
    for (const tool of Object.keys(event.tools)) if (toolRefusal(this.project, session, tool)) delete event.tools[tool];
    await this.prepare(event, "chat");
    await deliver(this.project, session, [...appendables(event.messages)]);
  }

  async onCompaction(event: SessionContext): Promise<void> {
    const session = await this.project.session(event.sessionID);
    await fire(this.project, session, "preCompact", {
      trigger: this.compactsByItself.delete(session) ? "auto" : "manual",
    });
    await this.prepare(event, "compaction");
  }

  async prepare(event: SessionRequest, kind: "chat" | "title" | "compaction"): Promise<void> {
    const session = await this.project.session(event.sessionID);
    const parts = new Map(event.system.map((part: SystemPart): [string, SystemPart] => [part.text, part]));
    const texts = event.system.map(({ text }: SystemPart): string => text);
    const system = await this.systemPrompts.transform(
      session,
      { providerID: event.model.providerID, id: event.model.id },
      texts,
      kind,
    );
    event.system = system.map((text: string): SystemPart => parts.get(text) ?? { type: "text", text });
    if (kind !== "title") event.messages = event.messages.filter((message: Message): boolean => !isBlank(message));
  }

  async onIdle({ sessionID }: SessionIdle): Promise<void> {
    const session = await this.project.session(sessionID);
    if (!listens(this.project, session, stopEvent(session))) return;
    const text = await atStop(this.project, session, lastAnswer(await this.context.session.context({ sessionID })));
    if (text)
      await this.context.session.synthetic({
        sessionID,
        text,
        description: joined("jumpseat: a stop hook continues the turn", text),
      });
  }
}
