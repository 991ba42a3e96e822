// One directory that OpenCode has open: what is registered for it, its sessions, and calls to the binary.
import { Approvals } from "./approvals.ts";
import { type Binary, FailedInHooks, MissingBinary, type RunOptions } from "./binary.ts";
import { Interrupted } from "./interrupts.ts";
import { Memory } from "./memory.ts";
import {
  type Handlers,
  type Host as HostName,
  type PastMessage,
  PROTOCOL,
  type Question,
  type RegisteredAgent,
  type Registration,
  type Request,
  type Response,
  type RosterEntry,
  type SessionFacts,
  type Transcript,
  type UserConfig,
} from "./protocol.ts";
import { runID } from "./run.ts";
import { Servers } from "./servers.ts";
import { Session } from "./session.ts";
import { Tuis } from "./tuis.ts";

/** For reading files. */
export const TIMEOUT_MS = 30_000;

export type Input<Name extends keyof Handlers> = Handlers[Name]["input"];
export type Output<Name extends keyof Handlers> = Handlers[Name]["output"];

/** What differs between the two versions, as far as the shared code needs it. */
export interface Host {
  name: HostName;
  subagentTool: string;
  /** How to restart it, as the end of a sentence. */
  restart: string;
  version(): Promise<string | undefined>;
  parentOf(sessionID: string): Promise<string | undefined>;
  messagesOf(sessionID: string): Promise<PastMessage[]>;
  tell(session: Session, lines: string[]): Promise<void>;
  printError(line: string): Promise<void>;
}

export interface Reply<Name extends keyof Handlers> {
  output: Output<Name>;
  /** The approval question that is open now. */
  question: Question | undefined;
}

interface CallOptions extends RunOptions {
  /** For the hooks that the handler may run. */
  transcript?: Transcript;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Project {
  /** The latest. There is none until the binary has answered. */
  registration: Registration | undefined;
  /** For a host that takes registrations while it runs. */
  onRegistration: (() => Promise<void>) | undefined;
  taken: UserConfig = {};
  /** The session that will most likely make the next model request, for a host that does not say. */
  nextToAsk: Session | undefined;
  /** The agents that the host has accepted, by their names there. */
  agents: Map<string, RegisteredAgent> = new Map();
  readonly sessions: Map<string, Session> = new Map();
  readonly servers: Servers = new Servers();
  readonly tuis: Tuis;
  readonly approvals: Approvals;
  private readonly memory: Memory = new Memory();

  constructor(
    readonly directory: string,
    readonly host: Host,
    readonly binary: Binary,
  ) {
    this.tuis = new Tuis(directory, () => this.askAtStart());
    this.approvals = new Approvals(this.tuis, (id, isApproved, session) => this.answer(id, isApproved, session));
  }

  /**
   * A failure is not told here, where there is no session. The next message meets it again. Nor is the open question
   * shown, since a watched folder also changes halfway through the model's work on a hook.
   */
  async refresh(): Promise<Question | undefined> {
    const version = this.registration ? undefined : await this.host.version();
    const start = (failure?: string) =>
      this.exchange("start", undefined, { taken: this.taken, failure, version }, { timeoutMs: TIMEOUT_MS });
    return (await withFallback(start).catch(() => undefined))?.question;
  }

  /** The server can be much older than the TUI that has just opened, so the files are read again. */
  private async askAtStart(): Promise<void> {
    const question = await this.refresh();
    if (question) this.approvals.show(question, undefined);
  }

  private async answer(id: string, isApproved: boolean, session: Session | undefined): Promise<Question | undefined> {
    try {
      const response = await this.exchange("answer", session, { id, isApproved }, { timeoutMs: TIMEOUT_MS });
      this.tuis.report(response.output.report, session);
      return response.question;
    } catch (error) {
      this.tuis.report(`Your answer may not have been saved: ${this.explain(error)}`, session);
      return undefined;
    } finally {
      for (const each of this.sessions.values()) each.subscriptions = undefined;
    }
  }

  async session(id: string): Promise<Session> {
    if (!this.sessions.has(id)) {
      // A failure is not passed over, or a subagent would pass for a user's session, with no guards of its parent.
      const parentID = await this.host.parentOf(id);
      const parent = parentID ? await this.session(parentID) : undefined;
      if (!this.sessions.has(id)) this.sessions.set(id, new Session(id, parent));
    }
    return this.sessions.get(id) as Session;
  }

  /** Whether a session may have guards that only the binary knows of. */
  get mayHaveGuards(): boolean {
    return this.registration !== undefined || this.binary.hasAnswered;
  }

  /** A subagent's turn is left to the host, which interrupts it too unless it runs in the background. */
  interrupt(session: Session): void {
    session.inTurn.interrupt();
    this.interruptBetweenTurns(session);
  }

  private interruptBetweenTurns(session: Session): void {
    session.betweenTurns.interrupt();
    for (const other of this.sessions.values()) if (other.parent === session) this.interruptBetweenTurns(other);
  }

  roster(): RosterEntry[] {
    return [...this.agents.values()].map(({ entry }) => entry);
  }

  /** Runs one of the binary's handlers. A new question in its response is shown, and the call does not wait for that. */
  async call<Name extends keyof Handlers>(
    name: Name,
    session: Session | undefined,
    input: Input<Name>,
    options: CallOptions = {},
  ): Promise<Output<Name>> {
    const { output, question } = await this.exchange(name, session, input, options);
    if (question) this.approvals.offer(question, session);
    return output;
  }

  /** Runs a handler, and applies the part of the response that all handlers share, but for the question. */
  async exchange<Name extends keyof Handlers>(
    name: Name,
    session: Session | undefined,
    input: Input<Name>,
    { transcript, ...options }: CallOptions,
  ): Promise<Reply<Name>> {
    options.signal?.throwIfAborted();
    // A message reads the agents afresh, and a new session starts with those.
    if (session && name !== "user-message") this.keepFirstMemos(session);
    const version = session?.memory.version;
    const response: Response = JSON.parse(
      await this.binary.run(["opencode", name], this.request(session, input, transcript), options),
    );

    this.memory.apply(response.remember.directory);
    if (response.registration) this.registration = response.registration;
    if (response.registration || response.servers)
      for (const each of this.sessions.values()) each.subscriptions = undefined;
    if (session) {
      const wasOvertaken = session.memory.version !== version;
      if (response.needs) session.subscriptions = wasOvertaken ? undefined : response.needs;
      session.memory.apply(response.remember.session);
      session.family.memory.apply(response.remember.root);
      session.isBusy ||= response.isBusy;
    }
    if (response.registration) await this.onRegistration?.();
    if (response.servers) this.servers.take(response.servers);
    if (session) {
      this.keepFirstMemos(session);
      await this.tell(session, response.notices, response.news);
      if (response.sidebar) this.tuis.setSidebar(response.sidebar, session);
      if (response.promptOffer) this.tuis.offer(response.promptOffer, session);
    }
    options.signal?.throwIfAborted();
    return { output: response.output as Output<Name>, question: response.question ?? undefined };
  }

  /** For a call that the turn can go on without. Its failure is told to the user, but not an interrupt. */
  async tolerate<T>(session: Session | undefined, call: Promise<T>): Promise<T | undefined> {
    try {
      return await call;
    } catch (error) {
      if (!session) return undefined;
      // The answer that was lost may have changed the subscriptions.
      session.subscriptions = undefined;
      if (!(error instanceof Interrupted)) await this.tell(session, [this.describe(error)]);
      return undefined;
    }
  }

  /** Sends an event whose hooks finish even if OpenCode does not wait for them. */
  async detach(session: Session, input: Input<"event">): Promise<void> {
    await this.binary.run(["opencode", "event"], this.request(session, input), { detached: true });
  }

  request(session: Session | undefined, input: unknown, transcript?: Transcript): Request {
    return {
      protocol: PROTOCOL,
      cwd: this.directory,
      host: this.host.name,
      session: session && { ...this.factsOf(session), transcript },
      memory: {
        directory: this.memory.contents(),
        root: session?.family.memory.contents() ?? {},
        session: session?.memory.contents() ?? {},
      },
      input,
    };
  }

  private factsOf(session: Session): SessionFacts {
    const { id, parent, root, family, agent, subscriptions } = session;
    const isAccepted = agent !== undefined && this.agents.has(agent);
    const latest = isAccepted ? this.registration?.agents.find(({ entry }) => entry.name === agent) : undefined;
    return {
      id,
      parentId: parent?.id,
      rootId: root.id,
      runId: runID(),
      agent,
      firstMemo: agent === undefined ? undefined : family.firstMemos.get(agent),
      latestMemo: latest?.memo,
      needsId: subscriptions?.id,
      isInTui: this.tuis.canAsk(session),
    };
  }

  private keepFirstMemos({ family }: Session): void {
    for (const [name, { memo }] of this.agents) {
      if (!family.firstMemos.has(name)) family.firstMemos.set(name, memo);
    }
  }

  /** Each of `notices` is told once in a session. */
  private async tell({ root, family }: Session, notices: string[], news: string[] = []): Promise<void> {
    const fresh = [...new Set([...news, ...notices.filter((line) => !family.told.has(line))])];
    for (const line of fresh) family.told.add(line);
    if (fresh.length) await this.host.tell(root, fresh).catch(() => {});
  }

  /** The cause of a failed call, and what the user can do about it. */
  explain(error: unknown): string {
    const isUnusable = error instanceof MissingBinary || !this.mayHaveGuards;
    const fix = isUnusable ? this.binary.loader.advice(this.host.restart) : "Run `jumpseat doctor`.";
    return `${messageOf(error)}. ${fix}`;
  }

  private describe(error: unknown): string {
    if (this.mayHaveGuards) return `Copilot's files are not being applied: ${this.explain(error)}`;
    return this.binary.loader.notice(this.directory, this.explain(error));
  }
}

/** If a call fails, makes it again with the cause. The binary then reads the user's files only, so their hooks run. */
export async function withFallback<T>(call: (failure?: string) => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if ([MissingBinary, FailedInHooks, Interrupted].some((kind) => error instanceof kind)) throw error;
    return call(messageOf(error));
  }
}
