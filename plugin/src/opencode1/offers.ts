// Which tools a request offers in OpenCode 1. It never shows a plugin the list.
import { type Project, TIMEOUT_MS } from "../project.ts";
import type { ToolRule } from "../protocol.ts";
import type { Session } from "../session.ts";

const LONGEST_NAME = 64;

export function matches(pattern: string, tool: string): boolean {
  const source = pattern
    .replace(/[^\w*?]/g, "\\$&")
    .replaceAll("?", ".")
    .replaceAll("*", ".*");
  return new RegExp(`^${source}$`).test(tool);
}

export function isOffered(lists: ToolRule[][], tool: string): boolean {
  return lists.every((rules) => rules.findLast(({ pattern }) => matches(pattern, tool))?.allow ?? true);
}

/** Tells the binary of the hidden tools that it may have hidden for their length, once in each session. */
export class LongNames {
  private readonly told: WeakMap<Session, Set<string>> = new WeakMap();

  constructor(private readonly project: Project) {}

  note(session: Session, tool: string): void {
    const told = this.told.get(session) ?? new Set();
    if (tool.length <= LONGEST_NAME || told.has(tool)) return;
    this.told.set(session, told.add(tool));
    const size = told.size;
    // OpenCode looks all its tools up in one go, and the last of them speaks for all.
    queueMicrotask(() => {
      if (told.size > size) return;
      const { project } = this;
      const sent = project.call("event", session, { type: "toolsHidden", tools: [...told] }, { timeoutMs: TIMEOUT_MS });
      project.tolerate(session, sent);
    });
  }
}
