// A copy of the loader in a throwaway home, with a shell script for its binary.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

const LOADER = fs.readFileSync(new URL("../loader.js", import.meta.url), "utf8");
const base = fs.mkdtempSync(join(tmpdir(), "jumpseat-loader-"));
process.env.HOME = base;
delete process.env.COPILOT_HOME;
after(() => fs.rmSync(base, { recursive: true }));

export function newFolder() {
  return fs.mkdtempSync(join(base, "folder"));
}

export function write(file, text, mode = 0o644) {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode });
}

/** Imports a new copy, as in a process that has loaded no plugin yet. */
export async function importLoader(recorded = "") {
  delete globalThis[Symbol.for("jumpseat.plugins")];
  const file = join(newFolder(), "jumpseat.mjs");
  write(file, LOADER.replace('RECORDED_BINARY = ""', `RECORDED_BINARY = ${JSON.stringify(recorded)}`));
  return { file, ...(await import(pathToFileURL(file))).default };
}

export function useBinary(script) {
  process.env.JUMPSEAT_BIN = join(newFolder(), "jumpseat");
  write(process.env.JUMPSEAT_BIN, `#!/bin/sh\n${script}\n`, 0o755);
}

/** A script that prints a plugin whose `server` returns `build` and the loader that it was given. */
export function printsPlugin(build) {
  const code = `module.exports = { server: (_input, loader) => ({ build: "${build}", loader }) };`;
  return `echo '// jumpseat server plugin.'; echo '${code}'`;
}

export async function loadedPlugin(recorded = "") {
  useBinary(printsPlugin("any"));
  return (await importLoader(recorded)).server({ directory: newFolder() });
}

/** Imports a new copy of the TUI's loader, from beside a new copy of the server's. */
export async function importTuiLoader() {
  delete globalThis[Symbol.for("jumpseat.plugins")];
  const folder = newFolder();
  const file = join(folder, "jumpseat-tui/tui.js");
  write(join(folder, "package.json"), '{"type": "module"}');
  write(join(folder, "jumpseat.js"), LOADER);
  write(file, fs.readFileSync(new URL("../tui-loader.js", import.meta.url), "utf8"));
  return (await import(pathToFileURL(file))).default;
}
