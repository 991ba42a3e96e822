// The MCP servers that the binary names: handing them to OpenCode, waiting for them once, and noticing when one stops.
import { setTimeout as sleep } from "node:timers/promises";
import type { ServerChange, ServerFailure } from "./protocol.ts";

const START_TIMEOUT_MS = 5000;
const POLL_MS = 25;

/** What differs between the two versions. */
export interface ServerHost {
  /** Does not wait for a server to answer. */
  apply(changes: ServerChange[]): void;
  /** `connected` once its tools can be offered. */
  statusOf(names: string[]): Promise<ServerFailure[]>;
}

export class Servers {
  readonly known: Map<string, ServerChange> = new Map();
  host: ServerHost | undefined;
  /** Those that have been started, and not yet waited for. */
  private readonly starting: Set<string> = new Set();
  /** Those that have been waited for and have not failed, and whether each has been seen connected. */
  private readonly watched: Map<string, boolean> = new Map();

  take(changes: ServerChange[]): void {
    for (const change of changes) {
      if (change.config) this.known.set(change.name, change);
      else this.known.delete(change.name);
      this.watched.delete(change.name);
      if (change.starts) this.starting.add(change.name);
      else this.starting.delete(change.name);
    }
    this.host?.apply(changes);
  }

  /** Resolves to those that failed or stay silent. Each is given once. */
  async waitForStart(signal: AbortSignal): Promise<ServerFailure[]> {
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (this.host && this.starting.size && !signal.aborted) {
      const states = await this.host.statusOf([...this.starting]);
      if (states.some(({ status }) => status === "pending") && Date.now() + POLL_MS < deadline) {
        await sleep(POLL_MS);
        continue;
      }
      const fresh = states.filter(({ name }) => this.starting.delete(name));
      for (const { name, status } of fresh)
        if (status === "connected" || status === "pending") this.watched.set(name, status === "connected");
      return fresh.filter(({ status }) => status !== "connected");
    }
    return [];
  }

  /** Resolves to those that have failed since they were waited for. Each is given once. */
  async laterFailures(): Promise<ServerFailure[]> {
    if (!this.host || !this.watched.size) return [];
    const failures: ServerFailure[] = [];
    for (const state of await this.host.statusOf([...this.watched.keys()])) {
      const { name, status } = state;
      const wasConnected = this.watched.get(name);
      if (wasConnected === undefined) continue;
      if (status === "connected") this.watched.set(name, true);
      if (status !== "failed" && status !== "needs_auth") continue;
      this.watched.delete(name);
      failures.push(wasConnected && status === "failed" ? { ...state, status: "stopped" } : state);
    }
    return failures;
  }
}
