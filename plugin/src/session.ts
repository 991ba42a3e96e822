// All that the plugin remembers about one session.
import type { Limits, Step } from "./protocol.ts";
import { Queue } from "./tasks.ts";

/** What hooks made of a tool's result or a subagent's answer. */
export interface Amendment {
  result?: string;
  context?: string;
}

export interface HookRun {
  event: string;
  command: string;
  exitCode: number | null;
  decision: string;
}

export class Session {
  /** The top-level session, which holds what a subagent shares with it. */
  readonly root: Session;
  /** By OpenCode's name for it. */
  agent: string | undefined;
  loadedAgent: string | undefined;
  hasStarted: boolean = false;
  /** From `sessionStart`, until a message gets through. */
  startContext: string | undefined;
  continuations: number = 0;
  /** For a subagent, from `subagentStop`. */
  ending: Amendment = {};
  steps: Step[] = [];
  /** The calls that are running, each with the context that waits for its result. */
  readonly calls: Map<string, string[]> = new Map();

  readonly hookQueue: Queue = new Queue();
  readonly hookRuns: HookRun[] = [];
  readonly told: Set<string> = new Set();
  readonly asked: Set<string> = new Set();
  readonly confirmed: Set<string> = new Set();
  /** Each agent's limits as this session first saw them. */
  readonly limits: Map<string, Limits> = new Map();

  constructor(
    readonly id: string,
    readonly parent: Session | undefined,
  ) {
    this.root = parent?.root ?? this;
  }

  /** Picking another agent ends the one that the model loaded. */
  useAgent(agent: string | undefined): void {
    if (this.agent !== undefined && agent !== this.agent) this.loadedAgent = undefined;
    this.agent = agent;
  }

  userAnswered(): void {
    for (const token of this.root.asked) this.root.confirmed.add(token);
    this.root.asked.clear();
  }
}

export function joined(...parts: (string | null | undefined)[]): string | undefined {
  return parts.filter(Boolean).join("\n\n") || undefined;
}
