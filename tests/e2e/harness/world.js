// A throwaway home and project, with the plugin installed and a scripted model to talk to.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { checkout, hosts } from "./hosts.js";
import { startModel } from "./model.js";

export const jumpseatBinary = resolve(checkout, process.env.CARGO_TARGET_DIR ?? "target", "debug/jumpseat");
export const mcpServer = {
  type: "local",
  command: [process.execPath, join(checkout, "tests/e2e/harness/mcp-server.js")],
};

const OFFLINE = [
  "MODELS_FETCH",
  "AUTOUPDATE",
  "FREE_MODELS",
  "LSP_DOWNLOAD",
  "DEFAULT_PLUGINS",
  "SHARE",
  "EMBEDDED_WEB_UI",
];
const PASSWORD = "loopback";

/** Polls until `probe` gives something truthy, and returns that. */
export async function until(probe, describe = () => probe.toString()) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`timed out waiting for: ${describe()}`);
}

function baseConfig(baseURL) {
  const model = (name) => ({ name, tool_call: true, limit: { context: 200000, output: 4096 } });
  const options = { baseURL, apiKey: "none" };
  const models = { m1: model("m1"), m2: model("m2"), "gpt-5": model("GPT-5"), sonnet: model("Claude Sonnet 4.5") };
  return {
    model: "mock/m1",
    small_model: "mock/m1",
    enabled_providers: ["mock", "claude"],
    share: "disabled",
    autoupdate: false,
    snapshot: false,
    provider: {
      mock: { npm: "@ai-sdk/openai-compatible", options, models },
      claude: { npm: "@ai-sdk/anthropic", options, models: { "claude-x": model("claude-x") } },
    },
  };
}

export class World {
  cleanups = [];

  constructor(host, model) {
    this.host = host;
    this.model = model;
    this.calls = host.calls;
    this.base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "jumpseat-e2e-")));
    this.home = join(this.base, "home");
    this.project = join(this.base, "project");
    this.cwd = this.project;
    this.env = {
      HOME: this.home,
      PATH: process.env.PATH,
      TMPDIR: this.base,
      LANG: "C.UTF-8",
      npm_config_offline: "true",
      JUMPSEAT_TRUST: this.project,
      JUMPSEAT_LOG: join(this.base, "jumpseat.log"),
      ...Object.fromEntries(OFFLINE.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
    };
    fs.mkdirSync(this.project);
    execFileSync("git", ["init", "--quiet"], { cwd: this.project, env: this.env });
    this.configure({});
    this.skipPluginDownload("~/.config/opencode");
  }

  /** A path in the project, or with `~/` in the home folder. */
  path(name) {
    return name.startsWith("~/") ? join(this.home, name.slice(2)) : resolve(this.project, name);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), typeof content === "string" ? content : JSON.stringify(content));
    }
  }

  read = (name) => fs.readFileSync(this.path(name), "utf8");
  exists = (name) => fs.existsSync(this.path(name));
  remove = (name) => fs.rmSync(this.path(name), { recursive: true });
  jsonLines = (name) =>
    this.exists(name)
      ? this.read(name)
          .split("\n")
          // What follows the last line end is empty, or is still being written.
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : [];
  /** Each run of the binary so far, with its request and response. */
  log = () => this.jsonLines(this.env.JUMPSEAT_LOG);
  /** The subcommands that the plugin has run so far. */
  spawns = () => this.log().map((entry) => entry.args.join(" "));
  copyFixture = (name) => fs.cpSync(join(checkout, "fixtures", name), this.project, { recursive: true });

  configure(config) {
    this.write({ "~/.config/opencode/opencode.json": { ...baseConfig(this.model.url), ...config } });
  }

  // OpenCode 1 runs an npm install in each config folder that lacks these.
  skipPluginDownload(folder) {
    this.write({
      [`${folder}/package-lock.json`]: { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } },
    });
    fs.mkdirSync(this.path(`${folder}/node_modules`), { recursive: true });
  }

  hideJumpseatFromPath() {
    this.env.PATH = this.env.PATH.split(":")
      .filter((folder) => !fs.existsSync(join(folder, "jumpseat")))
      .join(":");
  }

  /** Puts a shell script in the binary's place, in which `$REAL` is the real one. */
  wrapBinary(script) {
    this.env.JUMPSEAT_BIN = join(this.base, "wrapper");
    fs.writeFileSync(this.env.JUMPSEAT_BIN, `#!/bin/sh\nREAL='${jumpseatBinary}'\n${script}\n`, { mode: 0o755 });
  }

  jumpseat(...args) {
    return execFileSync(jumpseatBinary, args, { cwd: this.cwd, env: this.env, encoding: "utf8", input: "" });
  }

  spawnHost(args, env = {}) {
    if (this.exists(".opencode")) this.skipPluginDownload(".opencode");
    const options = { cwd: this.cwd, env: { ...this.env, PWD: this.cwd, ...env }, stdio: ["ignore", "pipe", "pipe"] };
    const child = spawn(this.host.binary, args, options);
    const running = { stdout: "", stderr: "", exited: once(child, "exit"), closed: once(child, "close") };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].on("data", (chunk) => {
        running[stream] += chunk;
      });
    }
    running.stop = async () => {
      child.kill();
      await Promise.race([running.exited, sleep(10_000, null, { ref: false })]);
      child.kill("SIGKILL");
    };
    running.kill = () => {
      child.kill("SIGKILL");
      return running.exited;
    };
    this.cleanups.push(running.stop);
    return running;
  }

  /** Plays `script` as the model's replies during `action`, and returns the requests that it caused. */
  async record(script, action) {
    const from = this.model.requests.length;
    this.model.script = [...script];
    await action();
    return this.model.requests.slice(from);
  }

  /** One `opencode run`. */
  async run(args, script = []) {
    const running = this.spawnHost(["run", ...this.host.standalone, ...this.host.showStderr, ...[args].flat()]);
    const requests = await this.record(script, () => running.closed);
    return { requests, stdout: running.stdout, stderr: running.stderr, status: (await running.closed)[0] };
  }

  /** Starts `opencode serve`. */
  async serve() {
    const running = this.spawnHost(["serve", "--hostname", "127.0.0.1", "--port", "0"], {
      OPENCODE_PASSWORD: PASSWORD,
    });
    const output = () => running.stdout + running.stderr;
    const [url] = await until(() => output().match(/http:\/\/127\.0\.0\.1:\d+/), output);
    const headers = { "content-type": "application/json", authorization: `Basic ${btoa(`opencode:${PASSWORD}`)}` };
    const http = async (method, path, body) => {
      const response = await fetch(url + path, { method, headers, body: body && JSON.stringify(body) });
      const text = await response.text();
      if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
      return text && JSON.parse(text);
    };
    const api = this.host.api(http, this.cwd);
    const session = async (resumed) => this.session(api, resumed ?? (await api.create()));
    const reloadLine = `OPENCODE_PASSWORD=${PASSWORD} '${this.host.binary}' reload --server ${url}`;
    /** Waits for the tools of an MCP server in OpenCode's own config. They come some time after it is connected. */
    const untilOffered = (name) =>
      until(async () => {
        const [request] = await (await session()).say("hello");
        return new RegExp(`${name}[._]stamp`).test(JSON.stringify(request.body));
      });
    const { stop, kill } = running;
    return { ...api, http, session, untilOffered, reloadLine, stop, kill, stderr: () => running.stderr };
  }

  session(api, id) {
    return {
      id,
      say: (text, script = [], options = {}) => this.record(script, () => api.send(id, text, options)),
      command: (name, text = "", script = []) => this.record(script, () => api.command(id, name, text)),
      compact: async () => {
        this.model.compacting = true;
        const requests = await this.record([], () => api.compact(id));
        this.model.compacting = false;
        return requests;
      },
    };
  }

  /** Starts a server, and a session in it. */
  async open() {
    const server = await this.serve();
    return { server, ...(await server.session()) };
  }

  async close() {
    for (const cleanup of this.cleanups.reverse()) await cleanup();
    this.model.stop();
    fs.rmSync(this.base, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Registers `body` as a test on each OpenCode version, or `only` on one for what the other does not have. */
export function scenario(name, body, { only, install = true } = {}) {
  for (const host of hosts.filter(({ major }) => (only ?? major) === major)) {
    test(`OpenCode ${host.major}: ${name}`, { timeout: 240_000 }, async (context) => {
      const world = new World(host, await startModel());
      context.after(() => world.close());
      if (install) world.jumpseat("install");
      await body(world, context);
    });
  }
}
