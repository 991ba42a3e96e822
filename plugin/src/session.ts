// All that the plugin keeps for one session.
import type { ToolTexts } from "./descriptions.ts";
import { Scope } from "./interrupts.ts";
import { Memory } from "./memory.ts";
import type { Amendment, Measured, Needs, RegisteredAgent, Step, ToolRule } from "./protocol.ts";
import { Queue } from "./tasks.ts";

/** What a top-level session shares with its subagents. */
class Family {
  readonly memory: Memory = new Memory();
  readonly told: Set<string> = new Set();
  /** Each agent's memo as it was first seen. */
  readonly firstMemos: Map<string, RegisteredAgent["memo"]> = new Map();
}

export class Session {
  readonly root: Session;
  readonly family: Family;
  readonly memory: Memory = new Memory();
  /** Its hooks run one at a time, in the order of its calls. A subagent's run beside them. */
  readonly hookQueue: Queue = new Queue();
  /** A title is made at the same time as the first answer, and each error is to be reported once. */
  readonly requestQueue: Queue = new Queue();
  /** The hooks that a running turn waits for. */
  readonly inTurn: Scope = new Scope();
  /** The hooks that decide whether a turn starts. They go on when another turn ends by itself. */
  readonly betweenTurns: Scope = new Scope();
  /** By OpenCode's name for it. */
  agent: string | undefined;
  /** Whether it had messages before this plugin saw it. */
  isResumed: boolean | undefined;
  /** Whether the binary has its turn as open. */
  isBusy: boolean = false;
  /** The call that reports the end of its last turn. */
  turnEnd: Promise<unknown> = Promise.resolve();
  /** The subscriptions from the binary's last answer. They are cleared when anything might have changed them. */
  subscriptions: Needs | undefined;
  /** For a subagent, from its last stop. */
  ending: Amendment = {};
  /** Of its last model request. */
  steps: Step[] = [];
  /** Which tools its last model request offers, for a host that does not say which it has. */
  toolRules: ToolRule[][] = [];
  /** What its system-prompt rules make of the tools' descriptions, for a host that asks for those first. */
  toolTexts: ToolTexts = {};
  /** It is called once, when the turn ends, so that no request waits for it. */
  measureLastRequest: (() => Promise<Measured | undefined>) | undefined;
  /** The calls that are running, each with the context that waits for its result. */
  readonly calls: Map<string, string[]> = new Map();

  constructor(
    readonly id: string,
    readonly parent: Session | undefined,
  ) {
    this.root = parent?.root ?? this;
    this.family = parent?.family ?? new Family();
  }
}

export function joined(...parts: (string | null | undefined)[]): string | undefined {
  return parts.filter(Boolean).join("\n\n") || undefined;
}
