// jumpseat plugin for OpenCode. Generated: `jumpseat install` overwrites it, and `jumpseat uninstall` removes it.
//
// This loader finds the jumpseat binary and runs the plugin that `jumpseat opencode plugin` prints, so upgrading the
// binary upgrades the plugin. Without a binary it refuses shell and write calls in a project that has hook files.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isMainThread } from "node:worker_threads";

// `jumpseat install` writes the binary's path here. A project's copy is committed, so it has none.
var RECORDED_BINARY = "";
const OWN_FILE = fileURLToPath(import.meta.url);
const IS_PACKAGE = fs.existsSync(join(dirname(OWN_FILE), "bin/jumpseat.js"));
const NAME = process.platform === "win32" ? "jumpseat.exe" : "jumpseat";
/** A folder counts if it has a JSON file. A settings file counts if it has a key for hooks. */
const HOOK_PLACES = [
  ".github/hooks",
  ".github/copilot/settings.json",
  ".github/copilot/settings.local.json",
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".vscode/settings.json",
];
/** Any other tool might run a command or write a file. A subagent's own calls are checked in turn. */
const SAFE_TOOLS = /^(read|glob|grep|list|lsp|webfetch|websearch|skill|question|todowrite|task|subagent)$/;

/** Shared by all copies and loads of this file in one process. `claims` has the copy that acts in each directory. */
const shared = /** @type {Record<symbol, any>} */ (globalThis);
shared[Symbol.for("jumpseat.claims")] ??= new Map();
const claims = /** @type {Map<string, { file: string }>} */ (shared[Symbol.for("jumpseat.claims")]);
const LAST_PLUGIN = Symbol.for("jumpseat.plugin");

/** `jumpseat doctor` follows the same rules. @returns {string} */
function findBinary() {
  const named = process.env.JUMPSEAT_BIN;
  const candidates = [];
  // Asking Bun to resolve the platform's npm package could make Bun download it.
  const packaged = `node_modules/opencode-jumpseat-${process.platform}-${process.arch}/bin/${NAME}`;
  if (IS_PACKAGE) for (const folder of ancestors(fs.realpathSync(OWN_FILE))) candidates.push(join(folder, packaged));
  candidates.push(RECORDED_BINARY);
  for (const folder of (process.env.PATH ?? "").split(delimiter)) candidates.push(join(folder, NAME));
  candidates.push(join(homedir(), ".cargo/bin", NAME));
  for (const file of named ? [named] : candidates) {
    try {
      fs.accessSync(file, fs.constants.X_OK);
      // A relative entry in PATH would run a file from whichever project is open.
      if (isAbsolute(file) && fs.statSync(file).isFile()) return file;
    } catch {}
  }
  if (named) throw new Error(`JUMPSEAT_BIN is ${named}, which is not the full path of a program`);
  throw new Error("the jumpseat binary was not found");
}

/** @param {string} path @returns {string[]} */
function ancestors(path) {
  return dirname(path) === path ? [path] : [path, ...ancestors(dirname(path))];
}

/** The code stays in memory, so there is no file that someone else could change. @param {string} binary */
async function fetchPlugin(binary) {
  const options = { cwd: "/", timeout: 30_000, maxBuffer: 2 ** 26, windowsHide: true };
  const code = await new Promise((resolve) => {
    const args = ["opencode", "plugin", "server"];
    execFile(binary, args, options, (error, stdout) => resolve(error ? "" : stdout)).stdin?.end();
  });
  if (!code.startsWith("// jumpseat server plugin.")) throw new Error(`${binary} is too old for this plugin, or fails`);
  if (code === shared[LAST_PLUGIN]?.code) return;
  const module = { exports: {} };
  new Function("module", "require", code)(module, createRequire(import.meta.url));
  shared[LAST_PLUGIN] = { code, exports: module.exports };
}

/** @returns {Promise<{ plugin?: { server: Function, setup: Function }, cause: string }>} */
async function load() {
  let cause = "";
  try {
    await fetchPlugin(findBinary());
  } catch (error) {
    cause = /** @type {Error} */ (error).message;
  }
  // OpenCode 2 can reload while the binary is being replaced. The last plugin then goes on guarding its sessions.
  return { plugin: shared[LAST_PLUGIN]?.exports, cause };
}

/** Only the first copy that OpenCode loads acts. A copy may follow itself on a reload. @param {string} directory */
function claim(directory) {
  const other = claims.get(directory)?.file;
  if (other && other !== OWN_FILE && fs.existsSync(other)) return undefined;
  const own = { file: OWN_FILE };
  claims.set(directory, own);
  return () => claims.get(directory) === own && claims.delete(directory);
}

/** @param {string} path @returns {boolean} */
function holdsHooks(path) {
  try {
    if (path.endsWith(".json")) return /"(hooks|chat\.hookFilesLocations)"/.test(fs.readFileSync(path, "utf8"));
    return fs.readdirSync(path, { recursive: true }).some((name) => /\.json$/i.test(String(name)));
  } catch {
    // What cannot be read may hold a guard.
    return fs.existsSync(path);
  }
}

/** @param {string} directory @returns {boolean} */
function hasHookFiles(directory) {
  for (const folder of ancestors(directory)) {
    if (folder === homedir() && folder !== directory) break;
    if (HOOK_PLACES.some((place) => holdsHooks(join(folder, place)))) return true;
    if (fs.existsSync(join(folder, ".git"))) break;
  }
  return false;
}

/** @param {string} restart @returns {string} */
function advice(restart) {
  const install = "Install jumpseat's latest version (`cargo install --locked --path .` in a clone of its repository)";
  const fix = process.env.JUMPSEAT_BIN ? `${install}, or correct or unset JUMPSEAT_BIN` : install;
  const remove = IS_PACKAGE ? 'remove "opencode-jumpseat" from `plugin` in opencode.json' : `delete ${OWN_FILE}`;
  return `${fix}, then ${restart}. To work without the plugin, ${remove}.`;
}

/** Throws if a call may not run without the binary. @type {(directory: string, tool: string, why: string) => void} */
function checkCall(directory, tool, why) {
  if (SAFE_TOOLS.test(tool) || !hasHookFiles(directory)) return;
  throw new Error(`Refused, because this project's hooks cannot be run. Tell the user: ${why}`);
}

/** @param {string} directory @param {string} why @returns {string} */
function notice(directory, why) {
  const refused = hasHookFiles(directory) ? "This project has hooks, so shell and write calls are refused. " : "";
  return `${refused}No Copilot file is loaded, guards included: ${why}`;
}

/** What the plugin is given. Later binaries rely on these names. */
const loader = { file: OWN_FILE, findBinary, checkCall, advice, notice };

/** OpenCode 1. The claim is never released, since `dispose` can overlap the next load. @param {any} input */
async function server(input) {
  if (!claim(input.directory)) return {};
  const { plugin, cause } = await load();
  if (plugin) return plugin.server(input, loader);
  const why = `${cause}. ${advice("quit OpenCode and start it again")}`;
  const told = new Set();
  return {
    "tool.execute.before": async (/** @type {{ tool: string }} */ { tool }) => checkCall(input.directory, tool, why),
    async "chat.message"(/** @type {{ sessionID: string }} */ { sessionID }) {
      if (told.has(sessionID)) return;
      told.add(sessionID);
      const body = { title: "jumpseat", message: notice(input.directory, why), variant: "warning", duration: 20_000 };
      // The TUI runs plugins on a worker, where stderr would corrupt its screen. Its session view hides an early toast.
      if (isMainThread) console.error(`jumpseat: ${body.message}`);
      setTimeout(() => input.client.tui.showToast({ body }).catch(() => {}), 1500).unref();
    },
  };
}

/** OpenCode 2. OpenCode 1 calls this too, with no `session`. @param {import("@opencode/plugin").Plugin.Context} host */
async function setup(host) {
  const release = host.session && claim(host.location.directory);
  if (!release) return undefined;
  const { plugin, cause } = await load();
  const close = plugin ? await plugin.setup(host, loader) : await setupWithoutBinary(host, cause);
  return async () => {
    release();
    await close?.();
  };
}

/** @param {import("@opencode/plugin").Plugin.Context} host @param {string} cause */
async function setupWithoutBinary({ location, session, tool }, cause) {
  const why = `${cause}. ${advice("run `opencode service restart`")}`;
  const told = new Set();
  await tool.hook("execute.before", async (call) => checkCall(location.directory, call.tool, why));
  await session.hook("prompt", async ({ sessionID }) => {
    if (told.has(sessionID)) return;
    told.add(sessionID);
    const description = `jumpseat: ${notice(location.directory, why)}`;
    console.error(description);
    await session.synthetic({ sessionID, text: "", description, resume: false }).catch(() => {});
  });
  // A notice is stored as an empty message, which some providers refuse.
  for (const request of /** @type {const} */ (["context", "compaction", "generate"])) {
    await session.hook(request, async (event) => {
      event.messages = event.messages.filter(
        ({ role, content }) => role !== "user" || content.some((part) => part.type !== "text" || part.text !== ""),
      );
    });
  }
}

// OpenCode 2 shows a second plugin with the same id as a failure.
export default { id: RECORDED_BINARY ? "jumpseat" : `jumpseat-${IS_PACKAGE ? "package" : "project"}`, server, setup };
