// The MCP servers that the binary names: handing them to OpenCode, and waiting for them once.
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

  take(changes: ServerChange[]): void {
    for (const change of changes) {
      if (change.config) this.known.set(change.name, change);
      else this.known.delete(change.name);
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
      return states.filter(({ name, status }) => this.starting.delete(name) && status !== "connected");
    }
    return [];
  }
}
