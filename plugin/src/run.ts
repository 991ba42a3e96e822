// State that lasts for one run of OpenCode's process, across every load of the plugin.
import { randomUUID } from "node:crypto";

const RUN: unique symbol = Symbol.for("jumpseat.run");
const ANSWERED: unique symbol = Symbol.for("jumpseat.answered");
const shared = globalThis as { [RUN]?: string; [ANSWERED]?: boolean };

export function runID(): string {
  shared[RUN] ??= randomUUID();
  return shared[RUN];
}

export function hasBinaryAnswered(): boolean {
  return shared[ANSWERED] ?? false;
}

export function noteAnswer(): void {
  shared[ANSWERED] = true;
}
