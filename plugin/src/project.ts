// One directory that OpenCode has open: what was registered and pinned for it, its sessions, and calls to the binary.
import { MissingBinary, runBinary } from "./binary.ts";
import type { HostName, NativeAgent, Notices, Setup, Taken } from "./protocol.ts";
import { Session } from "./session.ts";

/** What differs between the two versions, as far as the shared code needs it. */
export interface Host {
  name: HostName;
  /** The subagent tool, and its argument that names the agent. */
  subagentCall: { tool: string; key: string };
  parentOf(sessionID: string): Promise<string | undefined>;
  tell(session: Session, lines: string[]): Promise<void>;
  printError(line: string): Promise<void>;
}

const NOTHING: Setup = { commands: [], agents: [], tools: [], hooks: [], listeners: [], mcpServers: [], watch: [] };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Project {
  setup: Setup = NOTHING;
  taken: Taken = {};
  /** The agents that the host has accepted, by their names there. */
  nativeAgents: Map<string, NativeAgent> = new Map();
  readonly sessions: Map<string, Session> = new Map();
  /** Why the last refresh failed. */
  private failure: string | undefined;

  constructor(
    readonly directory: string,
    readonly host: Host,
  ) {}

  get isLoaded(): boolean {
    return this.setup !== NOTHING;
  }

  /** The first answer's hooks and settings are handed back with every later request, which pins them. */
  async refresh(): Promise<void> {
    const { hooks, settings } = this.setup;
    try {
      this.setup = await this.call<Setup>(["opencode", "setup"], {
        taken: this.taken,
        pinned: settings && { hooks, settings },
      });
      this.failure = undefined;
    } catch (error) {
      this.failure = this.describe(error);
    }
  }

  tellNotices(session: Session): Promise<void> {
    return this.tell(session, this.failure ? [this.failure] : (this.setup.notices ?? []));
  }

  async session(id: string): Promise<Session> {
    if (!this.sessions.has(id)) {
      const parentID = await this.host.parentOf(id).catch((): undefined => undefined);
      const parent = parentID ? await this.session(parentID) : undefined;
      if (!this.sessions.has(id)) this.sessions.set(id, new Session(id, parent));
    }
    return this.sessions.get(id) as Session;
  }

  copilotAgent(name: string | undefined): string | undefined {
    return name === undefined ? undefined : this.nativeAgents.get(name)?.agent;
  }

  run(args: string[], request: object, detached: boolean = false): Promise<string> {
    return runBinary(args, { cwd: this.directory, host: this.host.name, ...request }, detached);
  }

  async call<T>(args: string[], request: object): Promise<T> {
    return JSON.parse(await this.run(args, request));
  }

  /** A call that the turn can go on without. Its notices, or its failure, are told to the user. */
  async attempt<T extends Notices>(
    session: Session | undefined,
    args: string[],
    request: object,
  ): Promise<T | undefined> {
    try {
      const answer = await this.call<T>(args, request);
      if (session) await this.tell(session, answer.notices ?? []);
      return answer;
    } catch (error) {
      if (session) await this.tell(session, [this.describe(error)]);
      return undefined;
    }
  }

  /** Each line is told once in a session. */
  async tell({ root }: Session, lines: string[]): Promise<void> {
    const fresh = [...new Set(lines)].filter((line: string): boolean => !root.told.has(line));
    for (const line of fresh) root.told.add(line);
    if (fresh.length) await this.host.tell(root, fresh).catch((): void => {});
  }

  private describe(error: unknown): string {
    const cause = messageOf(error);
    const effect = this.isLoaded
      ? "Copilot's files are not being applied"
      : "No Copilot file is loaded, guards included";
    const fix =
      error instanceof MissingBinary
        ? "Install jumpseat, run `jumpseat install` and restart OpenCode"
        : "Run `jumpseat doctor`";
    return `${effect}: ${cause}. ${fix}.`;
  }
}
