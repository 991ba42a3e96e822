// Which copy of the plugin this is. A user can have a global one, a project's and the npm package, all loaded at once.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// A global `jumpseat install` writes its own path into this line of the bundle.
export const RECORDED_BINARY: string = "";
export const OWN_FILE: string = fileURLToPath(import.meta.url);
export const IS_PACKAGE: boolean = existsSync(join(dirname(OWN_FILE), "bin/jumpseat.js"));
/** OpenCode 2 shows a second plugin with the same id as a failure. */
export const PLUGIN_ID: string = RECORDED_BINARY ? "jumpseat" : `jumpseat-${IS_PACKAGE ? "package" : "project"}`;

const CLAIMS: unique symbol = Symbol.for("jumpseat.claims");

const RUN: unique symbol = Symbol.for("jumpseat.run");

/** The same for every load of the plugin in this process. */
export function runID(): string {
  const shared = globalThis as { [RUN]?: string };
  shared[RUN] ??= randomUUID();
  return shared[RUN];
}

/**
 * Makes this the one copy that acts in `directory`, and returns the way to give that up; or nothing, if another copy
 * acts there. A copy can always follow itself, since a reload may start before the old one has closed.
 */
export function claim(directory: string): (() => void) | undefined {
  const shared = globalThis as { [CLAIMS]?: Map<string, { file: string }> };
  const claims = shared[CLAIMS] ?? new Map<string, { file: string }>();
  shared[CLAIMS] = claims;
  const [held, own] = [claims.get(directory), { file: OWN_FILE }];
  if (held && held.file !== OWN_FILE && existsSync(held.file)) return undefined;
  claims.set(directory, own);
  return () => {
    if (claims.get(directory) === own) claims.delete(directory);
  };
}
