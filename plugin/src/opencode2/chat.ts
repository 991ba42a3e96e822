// Messages and model requests in OpenCode 2.
import type { SessionContext, SessionIdle, SessionPrompt, SessionRequest } from "@opencode/plugin/promise/session";
import { describe, type ToolTexts, withShortDescriptions } from "../descriptions.ts";
import { atStop, endTurn } from "../endings.ts";
import { receive } from "../messages.ts";
import type { Project } from "../project.ts";
import type { RequestKind } from "../protocol.ts";
import { type ModelRequest, type Prepared, Requests } from "../requests.ts";
import { joined, type Session } from "../session.ts";
import { type Appendable, filePaths, referencesIn } from "../steps.ts";
import { subscriptionsOf } from "../subscriptions.ts";
import { Blocked } from "../tasks.ts";
import { missesNotices, servesEditor } from "./clients.ts";
import { asTyped } from "./editor.ts";
import type { OpenCode2 } from "./host.ts";
import { sendNotices, setNeedsNotices } from "./notices.ts";
import { textOf, withText } from "./results.ts";
import { measure } from "./sizes.ts";
import type { Context } from "./types.ts";

type Message = SessionRequest["messages"][number];
type Part = Message["content"][number];
type SystemPart = SessionRequest["system"][number];
type Stored = Awaited<ReturnType<Context["session"]["context"]>>[number];

const SUBAGENT_LIST = "\n\nAvailable subagents:\n";

/** A notice for the user, or a prompt that was blocked. */
function isBlank({ role, content }: Message): boolean {
  return role === "user" && content.every((part) => part.type === "text" && part.text === "");
}

function dropBlanks(event: SessionRequest): void {
  event.messages = event.messages.filter((message) => !isBlank(message));
}

function attachedFiles(part: Part): string[] {
  const attachment = (part as { metadata?: { attachment?: { source?: { uri?: string } } } }).metadata?.attachment;
  // `opencode run --file` pastes the file into the text, under its name alone.
  const pasted = part.type === "text" ? [...part.text.matchAll(/\n\n<file name="([^"\n]+)">\n/g)] : [];
  return attachment ? filePaths([attachment.source?.uri]) : pasted.map(([, name]) => name ?? "");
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
        paths,
        append: (text) => edit((parts) => [...parts, { type: "text", text: `\n\n${text}` }]),
      };
    for (const [at, part] of content.entries()) {
      if (part.type === "text" && role === "user") yield* referencesIn(part.text);
      if (part.type === "tool-call") inputs.set(part.id, part.input);
      if (part.type !== "tool-result") continue;
      if (part.name === "copilot_prompt") yield* referencesIn(textOf(part.result));
      const error = part.result.type === "error" ? JSON.stringify(part.result.value) : undefined;
      const append = (text: string) =>
        edit((parts) => parts.with(at, { ...part, result: withText(part.result, text) }));
      yield { tool: part.name, args: inputs.get(part.id), error, append };
    }
  }
}

function describeTools(tools: SessionContext["tools"], texts: ToolTexts): void {
  for (const [name, tool] of Object.entries(tools)) {
    // Without its list, the model would not know which subagents there are.
    const [own = "", list] = tool.description.split(SUBAGENT_LIST);
    const description = describe(name, own, texts) + (list === undefined ? "" : SUBAGENT_LIST + list);
    tools[name] = { ...tool, description, input: texts.shortTools ? withShortDescriptions(tool.input) : tool.input };
  }
}

function lastAnswer(transcript: readonly Stored[]): string {
  const last = transcript.findLast(({ type }) => type === "assistant");
  let text = "";
  for (const part of last?.type === "assistant" ? last.content : []) if (part.type === "text") text += part.text;
  return text;
}

export class Chat {
  private readonly requests: Requests;
  /** The reason why a session's last prompt was blocked. Only an error from the next request shows it to the user. */
  private readonly blocked: WeakMap<Session, string> = new WeakMap();
  readonly failedByBlock: WeakSet<Session> = new WeakSet();
  readonly compactsByItself: WeakSet<Session> = new WeakSet();

  constructor(
    private readonly project: Project,
    private readonly context: Context,
    private readonly host: OpenCode2,
  ) {
    this.requests = new Requests(project);
  }

  async onPrompt(event: SessionPrompt): Promise<void> {
    const { sessionID, prompt } = event;
    const api = this.context.session;
    const session = await this.project.session(sessionID);
    if (!session.parent) setNeedsNotices(session, missesNotices(this.context, event));
    const { agent, model } = await api.get({ sessionID });
    const outgoing = await receive(this.project, session, {
      text: asTyped(prompt.text),
      files: filePaths((prompt.files ?? []).map(({ uri }) => uri)),
      // A session that is on the default agent names none.
      agent: agent ?? session.agent,
      provider: model?.providerID,
      models: async () => [...(await this.context.model.list()).data],
      isResumed: async () =>
        (await api.context({ sessionID })).some(({ type }) => type === "user" || type === "compaction"),
    });
    // `opencode run` prints a request twice if it is open just after this hook. An editor's notices wait for the turn,
    // since they take a while, and until then a cancel would find no turn to stop.
    if (!servesEditor(this.context)) await sendNotices(this.context, session);
    if (outgoing.blocked) {
      // A subagent's prompt is blocked only by an interrupt, and no request follows that could show the reason.
      if (session.parent) throw new Blocked(outgoing.blocked);
      this.blocked.set(session, outgoing.blocked);
      Object.assign(prompt, { text: "", files: [], agents: [], skills: [] });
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
      await sendNotices(this.context, session);
      this.failedByBlock.add(session);
      throw new Blocked(blocked);
    }
    this.host.turnIsRunning(session.id);
    await this.prepareChat(session, event, "chat");
    if (!session.parent) session.measureLastRequest = async () => measure(event);
    await sendNotices(this.context, session);
  }

  /** A request beside the turn, such as `/btw` or one that keeps the provider's cache warm. */
  async onGenerate(event: SessionContext): Promise<void> {
    await this.prepareChat(await this.project.session(event.sessionID), event, "generate");
  }

  async onCompaction(event: SessionContext): Promise<void> {
    const session = await this.project.session(event.sessionID);
    dropBlanks(event);
    const compaction = this.compactsByItself.delete(session) ? "auto" : "manual";
    // A failure to fetch them is told when a hook goes without.
    if (subscriptionsOf(this.project, session).transcript) await this.host.history.keep(session.id).catch(() => {});
    await this.prepare(session, event, { kind: "compaction", compaction });
  }

  async onTitle(event: SessionRequest): Promise<void> {
    await this.prepare(await this.project.session(event.sessionID), event, { kind: "title" });
  }

  private async prepareChat(session: Session, event: SessionContext, kind: RequestKind): Promise<void> {
    session.agent = event.agent;
    dropBlanks(event);
    const tools = Object.keys(event.tools);
    const prepared = await this.prepare(session, event, { kind, transcript: appendables(event.messages), tools });
    if (prepared?.toolTexts || prepared?.shortTools) describeTools(event.tools, prepared);
    for (const tool of prepared?.hiddenTools ?? []) delete event.tools[tool];
  }

  private async prepare(session: Session, event: SessionRequest, request: ModelRequest): Promise<Prepared | undefined> {
    const parts = new Map<string, SystemPart>(event.system.map((part) => [part.text, part]));
    const prepared = await this.requests.prepare(session, {
      ...request,
      prompt: {
        model: { providerID: event.model.providerID, id: event.model.id },
        system: event.system.map(({ text }) => text),
      },
    });
    if (prepared?.system) event.system = prepared.system.map((text) => parts.get(text) ?? { type: "text", text });
    return prepared;
  }

  async onIdle({ sessionID }: SessionIdle): Promise<void> {
    const session = await this.project.session(sessionID);
    const { signal } = session.inTurn;
    const text = subscriptionsOf(this.project, session).stop
      ? await atStop(this.project, session, lastAnswer(await this.context.session.context({ sessionID })), signal)
      : undefined;
    // The interrupt has ended the turn, and another may have begun.
    if (signal.aborted) return;
    if (!text) {
      await endTurn(this.project, session);
      return sendNotices(this.context, session);
    }
    const description = joined("jumpseat: a stop hook continues the turn", text);
    await this.context.session.synthetic({ sessionID, text, description });
  }
}
