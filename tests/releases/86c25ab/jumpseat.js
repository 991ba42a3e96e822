// jumpseat plugin for OpenCode. Generated: `jumpseat install` overwrites it, and `jumpseat uninstall` removes it.

// src/copy.ts
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
var RECORDED_BINARY = "";
var OWN_FILE = fileURLToPath(import.meta.url);
var IS_PACKAGE = existsSync(join(dirname(OWN_FILE), "bin/jumpseat.js"));
var PLUGIN_ID = RECORDED_BINARY ? "jumpseat" : `jumpseat-${IS_PACKAGE ? "package" : "project"}`;
var CLAIMS = /* @__PURE__ */ Symbol.for("jumpseat.claims");
var RUN = /* @__PURE__ */ Symbol.for("jumpseat.run");
function runID() {
  const shared = globalThis;
  shared[RUN] ??= randomUUID();
  return shared[RUN];
}
function claim(directory) {
  const shared = globalThis;
  const claims = shared[CLAIMS] ?? /* @__PURE__ */ new Map();
  shared[CLAIMS] = claims;
  const [held, own] = [claims.get(directory), { file: OWN_FILE }];
  if (held && held.file !== OWN_FILE && existsSync(held.file)) return void 0;
  claims.set(directory, own);
  return () => {
    if (claims.get(directory) === own) claims.delete(directory);
  };
}

// src/endings.ts
import { setTimeout as sleep3 } from "node:timers/promises";

// src/interrupts.ts
var Interrupted = class extends Error {
  constructor() {
    super("Interrupted by the user while a hook was running.");
  }
};
var WITHHELD = "The result is withheld, because the user interrupted before its hooks had finished.";
var Scope = class {
  controller = new AbortController();
  get signal() {
    return this.controller.signal;
  }
  interrupt() {
    this.controller.abort(new Interrupted());
    this.controller = new AbortController();
  }
};
function interruptBetweenTurns(project, session) {
  session.betweenTurns.interrupt();
  for (const other of project.sessions.values()) if (other.parent === session) interruptBetweenTurns(project, other);
}
function interrupt(project, session) {
  session.inTurn.interrupt();
  interruptBetweenTurns(project, session);
}

// src/needs.ts
function uniform(isWanted) {
  const tools = isWanted ? { except: [] } : { only: [] };
  return {
    beforeTool: tools,
    afterTool: tools,
    afterFailure: tools,
    stop: isWanted,
    compaction: isWanted,
    subagentStart: isWanted,
    transcript: isWanted,
    error: isWanted,
    notification: isWanted,
    end: isWanted,
    steps: isWanted
  };
}
var EVERYTHING = uniform(true);
var NOTHING = uniform(false);
function needsOf(project, session) {
  if (session.needs) return (session.needs.agent ?? void 0) === session.agent ? session.needs : EVERYTHING;
  return project.registration ? EVERYTHING : NOTHING;
}
function includes(tools, tool) {
  return "only" in tools ? tools.only.includes(tool) : !tools.except.includes(tool);
}

// src/binary.ts
import { spawn, spawnSync } from "node:child_process";
import { accessSync, appendFileSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname as dirname2, isAbsolute, join as join2 } from "node:path";
var IS_WINDOWS = process.platform === "win32";
var NAME = IS_WINDOWS ? "jumpseat.exe" : "jumpseat";
var NEWLINE = 10;
var WHOLE_ANSWER = /^\n*\{"output":[^\n]*\n$/;
var MissingBinary = class extends Error {
};
var OldBinary = class extends Error {
};
var FailedInHooks = class extends Error {
};
function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
function* packagedBinaries() {
  const inPackage = `node_modules/opencode-jumpseat-${process.platform}-${process.arch}/bin/${NAME}`;
  if (!IS_PACKAGE) return;
  for (let folder = dirname2(realpathSync(OWN_FILE)); folder !== dirname2(folder); folder = dirname2(folder))
    yield join2(folder, inPackage);
}
function findBinary(recorded) {
  const named2 = process.env.JUMPSEAT_BIN;
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join2(folder, NAME));
  const candidates = named2 ? [named2] : [...packagedBinaries(), recorded, ...onPath, join2(homedir(), ".cargo/bin", NAME)];
  const found = candidates.filter(isAbsolute).find(isExecutable);
  if (found) return found;
  throw new MissingBinary(
    named2 ? `JUMPSEAT_BIN is ${named2}, which is not the full path of a program` : "the jumpseat binary was not found"
  );
}
function wellFormed(_key, value) {
  return typeof value === "string" ? value.toWellFormed() : value;
}
function withoutFailures(key, value) {
  return key === "failures" ? "(not logged)" : value;
}
function loggable(response) {
  if (!response.includes('"servers":')) return response;
  try {
    return JSON.stringify({ ...JSON.parse(response), servers: "(not logged)" });
  } catch {
    return "(not logged)";
  }
}
function log(args, request, response, started) {
  const file = process.env.JUMPSEAT_LOG;
  const ms = Math.round((performance.now() - started) * 10) / 10;
  try {
    if (file)
      appendFileSync(
        file,
        `${JSON.stringify({ args, request, response: loggable(response), ms }, withoutFailures)}
`,
        { mode: 384 }
      );
  } catch {
  }
}
function errorCode(stdout) {
  try {
    return JSON.parse(stdout).error.code;
  } catch {
    return void 0;
  }
}
function runBinary(args, request, options) {
  const { timeoutMs, detached } = options;
  return new Promise((resolve, reject) => {
    const started = performance.now();
    const binary = findBinary(RECORDED_BINARY);
    const output = detached ? "ignore" : "pipe";
    const child = spawn(binary, args, { cwd: "/", detached, windowsHide: true, stdio: ["pipe", output, output] });
    const timer = timeoutMs === void 0 ? void 0 : setTimeout(() => child.kill(), timeoutMs);
    const end = () => child.kill();
    options.signal?.addEventListener("abort", end);
    child.stdout?.once("data", () => clearTimeout(timer));
    const stdout = [];
    const stderr = [];
    child.stdout?.on("data", (chunk) => {
      stdout.push(chunk);
      if (chunk.at(-1) === NEWLINE && WHOLE_ANSWER.test(Buffer.concat(stdout).toString())) finish(0, null);
    });
    child.stderr?.on("data", (chunk) => stderr.push(chunk));
    child.on("error", reject);
    child.on("close", finish);
    function finish(code, signal) {
      child.off("close", finish);
      clearTimeout(timer);
      options.signal?.removeEventListener("abort", end);
      const response = Buffer.concat(stdout).toString();
      log(args, request, response, started);
      if (code === 0) resolve(response);
      else reject(options.signal?.aborted ? options.signal.reason : failure(response, signal ?? `exit code ${code}`));
    }
    function failure(response, cause) {
      if (errorCode(response) === "usage") return new OldBinary(`${binary} is older than the plugin`);
      const said = Buffer.concat(stderr).toString().trim();
      const ending = child.killed ? "took too long" : `ended with ${cause}`;
      const Failure = response.startsWith("\n") ? FailedInHooks : Error;
      return new Failure(said.replace(/^jumpseat: /, "") || `jumpseat ${args.join(" ")} ${ending}`);
    }
    child.stdin?.on("error", () => {
    });
    child.stdin?.end(JSON.stringify(request, wellFormed));
    if (detached) child.unref();
  });
}
function runAtExit(args, request, waitMs) {
  try {
    const script = 'exec 3<&0; "$@" <&3 3<&- & wait';
    const options = { cwd: "/", detached: true, input: JSON.stringify(request, wellFormed), timeout: waitMs };
    const binary = findBinary(RECORDED_BINARY);
    spawnSync(IS_WINDOWS ? binary : "/bin/sh", IS_WINDOWS ? args : ["-c", script, "sh", binary, ...args], {
      ...options,
      windowsHide: true,
      stdio: ["pipe", "ignore", "ignore"]
    });
  } catch {
  }
}

// src/memory.ts
var Memory = class {
  values = /* @__PURE__ */ new Map();
  /** Grows with each change. */
  version = 0;
  /** An answer names only the keys that it changed, so calls that overlap keep each other's changes. */
  apply(changes) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) this.values.delete(key);
      else this.values.set(key, value);
      this.version += 1;
    }
  }
  contents() {
    return Object.fromEntries(this.values);
  }
};

// src/protocol.ts
var PROTOCOL = 1;

// src/servers.ts
import { setTimeout as sleep } from "node:timers/promises";
var PATIENCE_MS = 5e3;
var POLL_MS = 25;
var Servers = class {
  known = /* @__PURE__ */ new Map();
  host;
  /** Those that have been started, and not yet waited for. */
  starting = /* @__PURE__ */ new Set();
  take(changes) {
    for (const change of changes) {
      if (change.config) this.known.set(change.name, change);
      else this.known.delete(change.name);
      if (change.starts) this.starting.add(change.name);
      else this.starting.delete(change.name);
    }
    this.host?.apply(changes);
  }
  /** Resolves to those that failed or stay silent. Each is given once. */
  async settle(signal) {
    const deadline = Date.now() + PATIENCE_MS;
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
};

// src/tasks.ts
var Queue = class {
  last = Promise.resolve();
  run(task) {
    const result = this.last.then(task);
    this.last = result.catch(() => {
    });
    return result;
  }
};
var Background = class {
  running = /* @__PURE__ */ new Set();
  add(work) {
    const settled = work.catch(() => {
    }).finally(() => this.running.delete(settled));
    this.running.add(settled);
  }
  async drain() {
    await Promise.all(this.running);
  }
};
var Blocked = class extends Error {
};
function tolerant(report, callback) {
  return (...args) => callback(...args).catch((error) => {
    if (error instanceof Blocked) throw error;
    return report(`jumpseat: the plugin failed, and the turn goes on without it: ${error}`);
  });
}

// src/session.ts
var Family = class {
  memory = new Memory();
  told = /* @__PURE__ */ new Set();
  /** Each agent's memo as it was first seen. */
  firstMemos = /* @__PURE__ */ new Map();
};
var Session = class {
  constructor(id, parent) {
    this.id = id;
    this.parent = parent;
    this.root = parent?.root ?? this;
    this.family = parent?.family ?? new Family();
  }
  id;
  parent;
  root;
  family;
  memory = new Memory();
  /** Its hooks run one at a time, in the order of its calls. A subagent's run beside them. */
  hookQueue = new Queue();
  /** A title is made at the same time as the first answer, and each error is to be reported once. */
  requestQueue = new Queue();
  /** The hooks that a running turn waits for. */
  inTurn = new Scope();
  /** The hooks that decide whether a turn starts. They go on when another turn ends by itself. */
  betweenTurns = new Scope();
  /** By OpenCode's name for it. */
  agent;
  /** Whether it had messages before this plugin saw it. */
  isResumed;
  /** Whether the binary has its turn as open. */
  isBusy = false;
  /** The call that carries the end of its last turn. */
  turnEnd = Promise.resolve();
  /** From the binary, unless something has happened since that could change them. */
  needs;
  /** For a subagent, from its last stop. */
  ending = {};
  /** Of its last model request. */
  steps = [];
  /** Which tools its last model request offers, for a host that does not say which it has. */
  toolRules = [];
  /** The descriptions of our tools for its model, where they are not the registered ones. */
  toolTexts = {};
  /** The calls that are running, each with the context that waits for its result. */
  calls = /* @__PURE__ */ new Map();
};
function joined(...parts) {
  return parts.filter(Boolean).join("\n\n") || void 0;
}

// src/project.ts
var REVISION = 1;
var TIMEOUT_MS = 3e4;
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
var Project = class {
  constructor(directory, host, run = runBinary) {
    this.directory = directory;
    this.host = host;
    this.run = run;
  }
  directory;
  host;
  run;
  /** The latest. There is none until the binary has answered. */
  registration;
  /** For a host that takes registrations while it runs. */
  onRegistration;
  taken = {};
  /** The session that will most likely make the next model request, for a host that does not say. */
  nextToAsk;
  /** The agents that the host has accepted, by their names there. */
  agents = /* @__PURE__ */ new Map();
  sessions = /* @__PURE__ */ new Map();
  servers = new Servers();
  memory = new Memory();
  /** A failure is not told here, where there is no session. The next message meets it again. */
  async refresh() {
    const start = (failure) => this.call("start", void 0, { taken: this.taken, failure }, { timeoutMs: TIMEOUT_MS });
    await withFallback(start).catch(() => {
    });
  }
  async session(id) {
    if (!this.sessions.has(id)) {
      const parentID = await this.host.parentOf(id);
      const parent = parentID ? await this.session(parentID) : void 0;
      if (!this.sessions.has(id)) this.sessions.set(id, new Session(id, parent));
    }
    return this.sessions.get(id);
  }
  roster() {
    return [...this.agents.values()].map(({ entry }) => entry);
  }
  /** Carries one moment to the binary, and applies the part of the answer that all moments share. */
  async call(name, session, input, { transcript, ...options } = {}) {
    options.signal?.throwIfAborted();
    if (session && name !== "user-message") this.keepFirstMemos(session);
    const version = session?.memory.version;
    const response = JSON.parse(
      await this.run(["opencode", name], this.request(session, input, transcript), options)
    );
    this.memory.apply(response.remember.directory);
    if (response.registration) this.registration = response.registration;
    if (response.registration || response.servers) for (const each of this.sessions.values()) each.needs = void 0;
    if (session) {
      const wasOvertaken = session.memory.version !== version;
      if (response.needs) session.needs = wasOvertaken ? void 0 : response.needs;
      session.memory.apply(response.remember.session);
      session.family.memory.apply(response.remember.root);
      session.isBusy ||= response.isBusy;
    }
    if (response.registration) await this.onRegistration?.();
    if (response.servers) this.servers.take(response.servers);
    if (session) {
      this.keepFirstMemos(session);
      await this.tell(session, response.notices, response.news);
    }
    options.signal?.throwIfAborted();
    return response.output;
  }
  /** For a call that the turn can go on without. Its failure is told to the user, but not an interrupt. */
  async tolerate(session, call) {
    try {
      return await call;
    } catch (error) {
      if (!session) return void 0;
      session.needs = void 0;
      if (!(error instanceof Interrupted)) await this.tell(session, [this.describe(error)]);
      return void 0;
    }
  }
  /** Carries an event whose hooks finish even if OpenCode does not wait for them. */
  async detach(session, input) {
    await this.run(["opencode", "event"], this.request(session, input), { detached: true });
  }
  request(session, input, transcript) {
    return {
      protocol: PROTOCOL,
      revision: REVISION,
      cwd: this.directory,
      host: this.host.name,
      session: session && { ...this.factsOf(session), transcript },
      memory: {
        directory: this.memory.contents(),
        root: session?.family.memory.contents() ?? {},
        session: session?.memory.contents() ?? {}
      },
      input
    };
  }
  factsOf({ id, parent, root, family, agent, needs }) {
    const isAccepted = agent !== void 0 && this.agents.has(agent);
    const latest = isAccepted ? this.registration?.agents.find(({ entry }) => entry.name === agent) : void 0;
    return {
      id,
      parentId: parent?.id,
      rootId: root.id,
      runId: runID(),
      agent,
      firstMemo: agent === void 0 ? void 0 : family.firstMemos.get(agent),
      latestMemo: latest?.memo,
      needsId: needs?.id
    };
  }
  keepFirstMemos({ family }) {
    for (const [name, { memo }] of this.agents) {
      if (!family.firstMemos.has(name)) family.firstMemos.set(name, memo);
    }
  }
  /** Each of `notices` is told once in a session. */
  async tell({ root, family }, notices, news = []) {
    const fresh = [.../* @__PURE__ */ new Set([...news, ...notices.filter((line) => !family.told.has(line))])];
    for (const line of fresh) family.told.add(line);
    if (fresh.length) await this.host.tell(root, fresh).catch(() => {
    });
  }
  describe(error) {
    const effect = this.registration ? "Copilot's files are not being applied" : "No Copilot file is loaded, guards included";
    let fix = "Run `jumpseat doctor`";
    if (error instanceof MissingBinary) fix = "Install jumpseat, and run `jumpseat doctor`";
    if (error instanceof MissingBinary && process.env.JUMPSEAT_BIN)
      fix = `Correct or unset it, then ${this.host.restart}`;
    if (error instanceof OldBinary) fix = "Upgrade jumpseat";
    return `${effect}: ${messageOf(error)}. ${fix}.`;
  }
};
async function withFallback(call) {
  try {
    return await call();
  } catch (error) {
    if ([MissingBinary, OldBinary, FailedInHooks, Interrupted].some((kind) => error instanceof kind)) throw error;
    return call(messageOf(error));
  }
}

// src/transcript.ts
import { setTimeout as sleep2 } from "node:timers/promises";
var LIMIT_MIB = 56;
var FETCH_TIMEOUT_MS = 2e4;
async function conversationsOf(session, host) {
  const conversations = [];
  const ids = /* @__PURE__ */ new Set([session.root.id, session.id]);
  for (const id of ids) {
    const isNeeded = id === session.root.id || id === session.id;
    const messages = await (isNeeded ? host.messagesOf(id) : host.messagesOf(id).catch(() => []));
    conversations.push({ id, messages });
    for (const { subagentId } of messages.flatMap(({ calls }) => calls ?? [])) if (subagentId) ids.add(subagentId);
  }
  return conversations;
}
async function transcriptOf(session, host) {
  const patience = new AbortController();
  try {
    const timeout = sleep2(FETCH_TIMEOUT_MS, void 0, { signal: patience.signal });
    const conversations = await Promise.race([conversationsOf(session, host), timeout]);
    if (!conversations) return { failure: "OpenCode took too long" };
    const bytes = Buffer.byteLength(JSON.stringify(conversations));
    return bytes > LIMIT_MIB * 2 ** 20 ? { failure: `it is over the limit of ${LIMIT_MIB} MiB` } : { conversations };
  } catch (error) {
    return { failure: messageOf(error) };
  } finally {
    patience.abort();
  }
}

// src/endings.ts
var EXIT_WAIT_MS = 2500;
async function atStop(project, session, response, signal) {
  const transcript = await transcriptOf(session, project.host);
  const carried = session.hookQueue.run(() => project.call("stop", session, { response }, { transcript, signal }));
  const stop = await project.tolerate(session, carried);
  session.ending = signal.aborted ? { result: WITHHELD } : { result: stop?.result, context: stop?.context };
  return stop?.continuation ?? void 0;
}
async function endTurn(project, session) {
  session.turnEnd = session.requestQueue.run(async () => {
    if (!session.isBusy) return;
    session.isBusy = false;
    const carried = project.call("event", session, { type: "turnEnd" }, { timeoutMs: TIMEOUT_MS });
    await project.tolerate(session, carried);
  });
  await session.turnEnd;
}
async function atError(project, session, name, message) {
  if (!needsOf(project, session).error) return;
  const carried = session.hookQueue.run(() => project.call("event", session, { type: "error", name, message }));
  await project.tolerate(session, carried);
}
async function notify(project, session, event) {
  if (needsOf(project, session).notification) await project.tolerate(session, project.call("event", session, event));
}
function firesEnd(project, session) {
  return !session.parent && needsOf(project, session).end;
}
async function endSessions(project, sessions, reason) {
  const runs = [];
  for (const session of sessions) {
    project.sessions.delete(session.id);
    if (firesEnd(project, session)) runs.push(project.detach(session, { type: "end", reason }));
  }
  const patience = new AbortController();
  await Promise.race([
    Promise.allSettled(runs),
    sleep3(EXIT_WAIT_MS, void 0, { signal: patience.signal }).catch(() => {
    })
  ]);
  patience.abort();
}

// src/steps.ts
import { fileURLToPath as fileURLToPath2 } from "node:url";
var ERROR_START = 80;
function filePaths(urls) {
  return urls.flatMap((url) => typeof url === "string" && url.startsWith("file:///") ? [fileURLToPath2(url)] : []);
}
function linesStartingWith(prefix, text) {
  return text.split("\n").filter((line) => line.trim().startsWith(prefix)).join("\n");
}
function stepOf(item, fileTools) {
  if ("paths" in item) return { paths: item.paths };
  const fileTool = fileTools.find(({ names }) => names.includes(item.tool));
  if (!fileTool) return void 0;
  const given = item.args ?? {};
  for (const key of fileTool.keys) {
    const value = given[key];
    if (typeof value !== "string") continue;
    const kept = fileTool.linePrefix ? linesStartingWith(fileTool.linePrefix, value) : value;
    const step = { tool: item.tool, args: { [key]: kept } };
    if (item.sent?.length) step.sent = item.sent;
    if (item.error !== void 0) step.error = item.error.slice(0, ERROR_START);
    return step;
  }
  return void 0;
}

// src/requests.ts
var Requests = class {
  constructor(project) {
    this.project = project;
  }
  project;
  /** Appends the deliveries to the transcript, and returns the rest of the answer. */
  async prepare(session, request) {
    const { project } = this;
    const steps = [];
    const targets = [];
    for (const item of request.transcript ?? []) {
      const step = stepOf(item, project.registration?.fileTools ?? []);
      if (!step) continue;
      steps.push(step);
      targets.push(item);
    }
    if (session && request.transcript) session.steps = steps;
    const { kind, prompt, tools = [], compaction } = request;
    const runsHooks = session && compaction && needsOf(project, session).compaction;
    if (!prompt && !steps.length && !runsHooks) return void 0;
    const input = { kind, prompt, steps, tools, compaction };
    const carried = runsHooks ? this.carryWithHooks(session, input) : this.carry(session, input);
    const prepared = await project.tolerate(session, carried);
    if (prepared && !project.registration) await project.refresh();
    if (session && prepared?.isChat) session.toolRules = prepared.toolRules;
    for (const line of prepared?.errors ?? []) await project.host.printError(line);
    for (const { step, text } of prepared?.deliveries ?? []) targets[step]?.append(text);
    return prepared;
  }
  carry(session, input) {
    const call = () => this.project.call("model-request", session, input, { timeoutMs: TIMEOUT_MS });
    return session ? session.requestQueue.run(call) : call();
  }
  async carryWithHooks(session, input) {
    const { signal } = session.inTurn;
    const transcript = await transcriptOf(session, this.project.host);
    return session.hookQueue.run(() => this.project.call("model-request", session, input, { transcript, signal }));
  }
};

// src/messages.ts
var NOT_SENT = "The message was not sent, because it was interrupted before its hooks had finished.";
function seenIn({ steps, family }) {
  return { steps, told: [...family.told] };
}
async function modelsOf(message) {
  const models = await message.models().catch(() => []);
  return models.map(({ providerID, id, name }) => ({ providerID, id, name }));
}
async function awaitServers(project, session, signal) {
  const failures = await project.servers.settle(signal);
  if (failures.length)
    await project.call("event", session, { type: "serversFailed", failures }, { timeoutMs: TIMEOUT_MS });
}
async function receive(project, session, message) {
  const { signal } = session.betweenTurns;
  if (!session.parent) session.isResumed ??= await message.isResumed().catch(() => false);
  await session.turnEnd;
  const runsStartHooks = session.parent && needsOf(project, session.parent).subagentStart;
  const transcript = runsStartHooks ? await transcriptOf(session, project.host) : void 0;
  async function carry(failure) {
    const models = project.registration?.wantsModels ? await modelsOf(message) : void 0;
    session.agent = message.agent;
    const offered = project.registration?.agents.map(({ entry }) => entry.name) ?? [];
    return project.call(
      "user-message",
      session,
      {
        ...message.more,
        text: message.text,
        files: message.files,
        isResumed: session.isResumed ?? false,
        models,
        provider: message.provider,
        taken: project.taken,
        roster: project.roster(),
        declined: offered.filter((name) => !project.agents.has(name)),
        seen: failure ? void 0 : seenIn(session),
        failure
      },
      { transcript, timeoutMs: TIMEOUT_MS, signal }
    );
  }
  let outgoing = await project.tolerate(session, withFallback(carry));
  if (outgoing?.lacksModels) outgoing = await project.tolerate(session, withFallback(carry));
  session.agent = outgoing?.agent ?? message.agent;
  session.toolTexts = outgoing?.toolTexts ?? {};
  project.nextToAsk = session;
  if (!outgoing?.blocked) await project.tolerate(session, awaitServers(project, session, signal));
  if (signal.aborted) {
    session.isBusy = true;
    await endTurn(project, session);
    return { text: "", blocked: NOT_SENT };
  }
  return outgoing ?? { text: message.text };
}
async function reportFor(project, session, text) {
  await session.turnEnd;
  const { report } = await project.call(
    "own-command",
    session,
    { text, taken: project.taken, seen: seenIn(session) },
    { timeoutMs: TIMEOUT_MS }
  );
  return report ?? void 0;
}
async function answerTool(project, sessionID, tool, args) {
  const session = await project.session(sessionID);
  const { text } = await project.call(
    "own-tool",
    session,
    { tool, args, seen: seenIn(session) },
    { timeoutMs: TIMEOUT_MS }
  );
  return text;
}

// src/opencode1/host.ts
import { setTimeout as sleep4 } from "node:timers/promises";
import { isMainThread } from "node:worker_threads";

// src/opencode1/transcript.ts
function endOf({ state }) {
  if (state.status === "completed") return { time: state.time.end, success: true, text: state.output };
  if (state.status === "error") return { time: state.time.end, success: false, text: state.error };
  return void 0;
}
function callOf(part, messageTime) {
  const started = part.state.status === "pending" ? void 0 : part.state;
  const child = part.tool === "task" ? started?.metadata?.sessionId : void 0;
  return {
    id: part.callID,
    tool: part.tool,
    args: JSON.stringify(part.state.input ?? {}),
    time: started?.time.start ?? messageTime,
    end: endOf(part),
    subagentId: typeof child === "string" ? child : void 0
  };
}
function pastMessage({ info, parts }) {
  const { id, time } = info;
  const texts = parts.filter((part) => part.type === "text");
  const own = texts.filter(({ synthetic }) => !synthetic);
  const text = (own.length ? own : texts).map((part) => part.text).join("\n");
  if (info.role === "user") {
    const asksForCompaction = parts.some(({ type }) => type === "compaction");
    return asksForCompaction ? void 0 : { role: "user", id, time: time.created, text };
  }
  if (info.summary) return info.finish && !info.error ? { role: "summary", id, time: time.created, text } : void 0;
  const calls = parts.filter((part) => part.type === "tool").map((part) => callOf(part, time.created));
  return { role: "assistant", id, time: time.created, text, model: info.modelID, calls };
}
async function messagesOf(client, id) {
  const { data } = await client.session.messages({ path: { id } });
  if (!data) throw new Error("OpenCode gave no messages");
  return data.flatMap((message) => pastMessage(message) ?? []);
}

// src/opencode1/host.ts
var TOAST_MS = 15e3;
var MESSAGES_IN_A_TOAST = 3;
var VIEW_OPENS_MS = 1500;
var TOAST_CLOSES_MS = 100;
var onScreen = /* @__PURE__ */ new WeakMap();
async function draw(client, duration) {
  const message = (onScreen.get(client) ?? []).map((shown) => shown.text).join("\n\n");
  await client.tui.showToast({ body: { title: "jumpseat", message, variant: "warning", duration } }).catch(() => {
  });
}
async function raise(client) {
  await sleep4(VIEW_OPENS_MS, void 0, { ref: false });
  await draw(client, 1);
  await sleep4(TOAST_CLOSES_MS, void 0, { ref: false });
  await draw(client, TOAST_MS);
}
async function toast(client, text) {
  const now = Date.now();
  const earlier = (onScreen.get(client) ?? []).filter((shown) => shown.until > now && shown.text !== text);
  onScreen.set(client, [{ text, until: now + TOAST_MS }, ...earlier].slice(0, MESSAGES_IN_A_TOAST));
  await draw(client, TOAST_MS);
  if (earlier.length === 0 && !isMainThread) void raise(client);
}
async function show(client, message, stderr) {
  if (isMainThread) console.error(stderr);
  await toast(client, message);
}
function hostOf(client) {
  return {
    name: "opencode-1",
    subagentTool: "task",
    restart: "quit OpenCode and start it again",
    parentOf: async (id) => (await client.session.get({ path: { id }, throwOnError: true })).data.parentID,
    messagesOf: (id) => messagesOf(client, id),
    tell: (_session, lines) => show(client, lines.join("\n\n"), `jumpseat: ${lines.join("\njumpseat: ")}`),
    printError: (line) => show(client, line, line)
  };
}

// src/opencode1/offers.ts
function matches(pattern, tool) {
  const source = pattern.replace(/[^\w*?]/g, "\\$&").replaceAll("?", ".").replaceAll("*", ".*");
  return new RegExp(`^${source}$`).test(tool);
}
function isOffered(lists, tool) {
  return lists.every((rules) => rules.findLast(({ pattern }) => matches(pattern, tool))?.allow ?? true);
}

// src/opencode1/picker.ts
import { isMainThread as isMainThread2 } from "node:worker_threads";
var HAS_PICKER = !isMainThread2;
async function movePicker(client, from, to) {
  const agents = (await client.app.agents()).data ?? [];
  const names = agents.filter((agent) => agent.mode !== "subagent" && !("hidden" in agent && agent.hidden)).map(({ name }) => name);
  if (!names.includes(from) || !names.includes(to)) return;
  const steps = (names.indexOf(to) - names.indexOf(from) + names.length) % names.length;
  for (let step = 0; step < steps; step++) await client.tui.executeCommand({ body: { command: "agent_cycle" } });
}

// src/opencode1/servers.ts
function dormant(servers) {
  return Object.fromEntries([...servers].map(({ name, config }) => [name, { ...config, enabled: false }]));
}
var Servers1 = class {
  constructor(client) {
    this.client = client;
  }
  client;
  states = /* @__PURE__ */ new Map();
  apply(changes) {
    for (const { name, config, starts } of changes) {
      if (!config) this.client.mcp.disconnect({ path: { name } }).catch(() => {
      });
      else if (starts) this.start(name, config);
    }
  }
  async start(name, config) {
    const state = { name, status: "pending" };
    this.states.set(name, state);
    try {
      const { data } = await this.client.mcp.add({ body: { name, config }, throwOnError: true });
      Object.assign(state, data[name] ?? { status: "failed" });
    } catch (error) {
      Object.assign(state, { status: "failed", error: messageOf(error) });
    }
  }
  async statusOf(names) {
    return names.map((name) => this.states.get(name) ?? { name, status: "failed" });
  }
};

// src/opencode1/register.ts
var TOOLS = ["copilot_skill", "copilot_agent", "copilot_prompt", "copilot_inspect"];
var INERT_TEMPLATE = "$999";
function offerOf(project, tool) {
  return project.registration?.tools.find(({ name }) => name === tool);
}
function hiddenTools(project) {
  return Object.fromEntries(TOOLS.filter((tool) => !offerOf(project, tool)).map((tool) => [tool, false]));
}
function isOverlay(config) {
  return !config?.prompt && !config?.disable;
}
function withDenies(overlay, denies) {
  const permissions = new Map(Object.entries(overlay));
  for (const { action, resource } of denies) {
    const earlier = permissions.get(action) ?? {};
    if (resource === "*") {
      permissions.delete(action);
      permissions.set(action, "deny");
    } else if (earlier !== "deny") {
      const patterns = typeof earlier === "string" ? { "*": earlier } : earlier;
      permissions.set(action, { ...patterns, [resource]: "deny" });
    }
  }
  return Object.fromEntries(permissions);
}
function named(tools, global) {
  const permissions = {};
  for (const tool of tools) {
    permissions[tool] = Object.entries(global).findLast(([pattern]) => matches(pattern, tool))?.[1] ?? "allow";
  }
  return permissions;
}
function agentConfig({ entry, description, denies, toolsToName = [] }, global, overlay = {}) {
  const { name: _name, ...kept } = overlay;
  return {
    ...kept,
    description: overlay.description ?? description,
    mode: overlay.mode ?? entry.mode,
    hidden: overlay.hidden ?? entry.hidden,
    permission: withDenies({ ...named(toolsToName, global), ...overlay.permission }, denies)
  };
}
function definition(project, name) {
  return {
    description: name,
    args: {},
    execute: (input, { sessionID }) => answerTool(project, sessionID, name, input)
  };
}
function registration(project, client) {
  const commands = /* @__PURE__ */ new Set();
  return {
    tool: Object.fromEntries(TOOLS.map((name) => [name, definition(project, name)])),
    async config(config) {
      const [command, agent] = [{ ...config.command }, { ...config.agent }];
      project.taken = {
        agents: Object.keys(agent).filter((name) => !isOverlay(agent[name])),
        overlays: Object.keys(agent).filter((name) => isOverlay(agent[name])),
        commands: Object.keys(command),
        mcpServers: Object.keys(config.mcp ?? {})
      };
      await project.refresh();
      for (const { name, description } of project.registration?.commands ?? []) {
        command[name] = { template: INERT_TEMPLATE, description, subtask: false };
        commands.add(name);
      }
      for (const native of project.registration?.agents ?? []) {
        agent[native.entry.name] = agentConfig(
          native,
          config.permission ?? {},
          agent[native.entry.name]
        );
        project.agents.set(native.entry.name, native);
      }
      Object.assign(config, { command, agent });
      const servers = [...project.servers.known.values()];
      if (servers.length) config.mcp = { ...dormant(servers), ...config.mcp };
      project.servers.host = new Servers1(client);
      project.servers.host.apply(servers);
    },
    async "tool.definition"({ toolID }, output) {
      const offer = offerOf(project, toolID);
      if (offer)
        Object.assign(output, {
          description: project.nextToAsk?.toolTexts[toolID] ?? offer.description,
          jsonSchema: offer.parameters
        });
    },
    // The command becomes its typed text again, which `chat.message` resolves as it does under `opencode run`.
    async "command.execute.before"(input, { parts }) {
      if (!commands.has(input.command)) return;
      const attachments = parts.filter(({ type }) => type === "file" || type === "agent");
      parts.splice(
        0,
        parts.length,
        { type: "text", text: `/${input.command} ${input.arguments}` },
        ...attachments
      );
    }
  };
}

// src/opencode1/requests.ts
import { isDeepStrictEqual } from "node:util";
var SplitRequests = class {
  constructor(requests) {
    this.requests = requests;
  }
  requests;
  lastPrompts = /* @__PURE__ */ new WeakMap();
  guesses = /* @__PURE__ */ new WeakMap();
  async onMessages(session, transcript) {
    const prompt = this.lastPrompts.get(session);
    const { agent } = session;
    this.guesses.delete(session);
    const system = (await this.requests.prepare(session, { prompt, transcript }))?.system;
    if (prompt && system) this.guesses.set(session, { prompt, agent, system });
  }
  async onSystem(session, prompt) {
    const guess = session && this.guesses.get(session);
    if (guess && guess.agent === session.agent && isDeepStrictEqual(guess.prompt, prompt)) {
      this.guesses.delete(session);
      return guess.system;
    }
    const prepared = await this.requests.prepare(session, { prompt });
    if (session && prepared?.isChat) this.lastPrompts.set(session, prompt);
    return prepared?.system ?? prompt.system;
  }
};

// src/opencode1/chat.ts
var AFTER_ERROR_TOAST_MS = 700;
function attachedFiles(parts) {
  return filePaths(parts.map((part) => part.type === "file" && part.url));
}
function addText(parts, text) {
  const last = parts.at(-1);
  if (last)
    parts.push({
      id: `${last.id}j`,
      sessionID: last.sessionID,
      messageID: last.messageID,
      type: "text",
      text,
      synthetic: true
    });
}
function* appendables(messages) {
  for (const { info, parts } of messages) {
    const paths = info.role === "user" ? attachedFiles(parts) : [];
    if (paths.length) yield { paths, append: (text) => addText(parts, text) };
    for (const [index, part] of parts.entries()) {
      if (part.type === "tool" && part.state.status === "error")
        yield { tool: part.tool, args: part.state.input, error: part.state.error, append() {
        } };
      if (part.type !== "tool" || part.state.status !== "completed" || part.state.time.compacted) continue;
      const { state } = part;
      const append = (text) => {
        parts[index] = { ...part, state: { ...state, output: `${state.output}

${text}` } };
      };
      const sent = part.tool === "read" ? state.metadata?.loaded : void 0;
      yield { tool: part.tool, args: state.input, sent, append };
    }
  }
}
async function availableModels(client) {
  const models = [];
  for (const provider of (await client.config.providers()).data?.providers ?? []) {
    for (const [id, { name }] of Object.entries(provider.models)) models.push({ providerID: provider.id, id, name });
  }
  return models;
}
function chat(project, client, requests, stops, calls) {
  const split = new SplitRequests(requests);
  async function onMessage({ sessionID }, { message, parts }) {
    const typed = parts.find((part) => part.type === "text" && !part.synthetic);
    const isFromPerson = typed !== void 0 || parts.some(({ type }) => type !== "text");
    if (isFromPerson) {
      const subtask = parts.find((part) => part.type === "subtask");
      const outgoing = await receive(project, await project.session(sessionID), {
        text: typed?.text ?? subtask?.prompt ?? "",
        more: {
          hasPicker: HAS_PICKER,
          subtask: subtask?.agent,
          model: { providerID: message.model.providerID, id: message.model.modelID }
        },
        files: attachedFiles(parts),
        agent: message.agent,
        provider: message.model.providerID,
        models: () => availableModels(client),
        isResumed: async () => Boolean((await client.session.messages({ path: { id: sessionID }, query: { limit: 1 } })).data?.length)
      });
      if (outgoing.blocked) await block(outgoing.blocked);
      if (typed) typed.text = outgoing.text;
      else if (subtask) subtask.prompt = outgoing.text;
      if (subtask && outgoing.runsInline) {
        const { id, messageID, prompt: text } = subtask;
        parts[parts.indexOf(subtask)] = { id, sessionID, messageID, type: "text", text };
      }
      if (outgoing.agent && outgoing.movesPicker)
        await movePicker(client, message.agent, outgoing.agent).catch(() => {
        });
      if (outgoing.context) addText(parts, outgoing.context);
      if (outgoing.agent) message.agent = outgoing.agent;
      if (outgoing.model) message.model = { providerID: outgoing.model.providerID, modelID: outgoing.model.id };
    }
    message.tools = { ...message.tools, ...hiddenTools(project) };
  }
  async function block(reason) {
    await show(client, reason, `jumpseat: ${reason}`);
    setTimeout(toast, AFTER_ERROR_TOAST_MS, client, reason).unref();
    throw new Blocked(reason);
  }
  async function onMessages(_, { messages }) {
    const info = messages.findLast((message) => message.info.role === "user")?.info;
    if (info?.role !== "user") return;
    const session = await project.session(info.sessionID);
    session.agent = info.agent;
    calls.agents.set(session, info.agent);
    info.tools = new Proxy(info.tools ?? {}, {
      get: (own, tool) => typeof tool === "string" && !isOffered(session.toolRules, tool) ? false : Reflect.get(own, tool)
    });
    const { signal } = session.inTurn;
    calls.withholdInterrupted(session, messages);
    await calls.amendFailures(session, messages);
    if (signal.aborted) return;
    await split.onMessages(session, appendables(messages));
  }
  async function onSystem({ sessionID, model }, { system }) {
    const session = sessionID ? await project.session(sessionID) : void 0;
    const transformed = await split.onSystem(session, {
      model: { providerID: model.providerID, id: model.id, api: { npm: model.api.npm } },
      system: [...system]
    });
    system.splice(0, system.length, ...transformed);
  }
  async function onParams({ sessionID, agent, model }) {
    const session = await project.session(sessionID);
    if (agent !== session.agent) return;
    if (model.api.npm === "@ai-sdk/openai-compatible") stops.endsTextLast.add(session);
    else stops.endsTextLast.delete(session);
  }
  const { printError } = project.host;
  return {
    "chat.message": tolerant(printError, onMessage),
    "experimental.chat.messages.transform": tolerant(printError, onMessages),
    "experimental.chat.system.transform": tolerant(printError, onSystem),
    "chat.params": tolerant(printError, onParams)
  };
}

// src/opencode1/interrupts.ts
var Interrupts = class {
  constructor(project) {
    this.project = project;
  }
  project;
  idlesToCome = /* @__PURE__ */ new WeakMap();
  interrupted = /* @__PURE__ */ new WeakSet();
  /** Whether it was interrupted, and has not run since. */
  has(session) {
    return this.interrupted.has(session);
  }
  follow(session, event) {
    const toCome = this.idlesToCome.get(session) ?? 0;
    if (event.type === "session.status" && event.properties.status.type === "busy") {
      this.idlesToCome.set(session, 1);
      this.interrupted.delete(session);
    }
    if (event.type === "session.error") {
      if (toCome) this.idlesToCome.set(session, 2);
      if (event.properties.error?.name === "MessageAbortedError") this.interrupt(session);
    }
    if (event.type === "session.idle") {
      session.inTurn.interrupt();
      if (toCome) this.idlesToCome.set(session, toCome - 1);
      else this.interrupt(session);
    }
  }
  interrupt(session) {
    this.interrupted.add(session);
    interrupt(this.project, session);
  }
};

// src/opencode1/stop.ts
function textOf(parts) {
  return parts.flatMap((part) => part.type === "text" ? [part.text] : []).join("\n");
}
var Stops = class {
  constructor(project, client, interrupts) {
    this.project = project;
    this.client = client;
    this.interrupts = interrupts;
  }
  project;
  client;
  interrupts;
  /** The last answer that was judged, by session. */
  judged = /* @__PURE__ */ new WeakMap();
  continuing = /* @__PURE__ */ new WeakMap();
  /** Sessions whose provider ends a text only when the whole answer is in. */
  endsTextLast = /* @__PURE__ */ new WeakSet();
  /**
   * Here a message extends the same turn, so `opencode run` prints what follows. With other providers a text also
   * ends before a tool call that has not arrived yet, and only `afterTurn` can tell.
   */
  async afterText(session, messageID, text) {
    if (!this.endsTextLast.has(session)) return;
    const { signal } = session.inTurn;
    const { data } = await this.client.session.message({ path: { id: session.id, messageID } });
    if (data) await this.judge(session, data, text, true, signal);
  }
  /** Runs further turns for as long as a hook asks. Returns the last answer, if there was one. */
  afterTurn(session) {
    const running = this.continuing.get(session) ?? this.continueTurns(session).finally(() => this.continuing.delete(session));
    this.continuing.set(session, running);
    return running;
  }
  async continueTurns(session) {
    if (this.interrupts.has(session)) return void 0;
    const { signal } = session.betweenTurns;
    let answer;
    for (let hasContinued = false; needsOf(this.project, session).stop; hasContinued = true) {
      const last = (await this.client.session.messages({ path: { id: session.id }, query: { limit: 1 } })).data?.at(-1);
      if (last?.info.role !== "assistant" || !last.info.finish) break;
      if (hasContinued) answer = textOf(last.parts);
      if (!await this.judge(session, last, textOf(last.parts), false, signal)) break;
    }
    return answer;
  }
  async judge(session, { info, parts }, text, noReply, signal) {
    const isFinal = info.role === "assistant" && !info.error && !info.summary && !parts.some(({ type }) => type === "tool");
    if (!isFinal || this.judged.get(session) === info.id) return false;
    this.judged.set(session, info.id);
    const reason = needsOf(this.project, session).stop ? await atStop(this.project, session, text, signal) : void 0;
    if (signal.aborted) return false;
    if (!reason) {
      if (noReply) await endTurn(this.project, session);
      return false;
    }
    await show(this.client, `A stop hook continues the turn: ${reason}`, "jumpseat: a stop hook continues the turn");
    if (!noReply) await this.client.config.providers();
    if (signal.aborted) return false;
    const body = { agent: session.agent, model: { providerID: info.providerID, modelID: info.modelID }, noReply };
    await this.client.session.prompt({
      path: { id: session.id },
      body: { ...body, parts: [{ type: "text", text: reason, synthetic: true }] }
    });
    return true;
  }
};

// src/calls.ts
async function judge(project, session, call, isInScript) {
  const isFileTool = project.registration?.fileTools.some(({ names }) => names.includes(call.tool));
  const steps = isFileTool && !isInScript && needsOf(project, session).steps ? session.steps : void 0;
  const roster = call.tool === project.host.subagentTool ? project.roster() : [];
  const { agent } = session;
  const { signal } = session.inTurn;
  try {
    return await session.hookQueue.run(() => {
      signal.throwIfAborted();
      session.agent = agent;
      return project.call("before-tool", session, { call, roster, steps }, { signal });
    });
  } catch (error) {
    if (error instanceof Interrupted) return { refusal: error.message };
    const cause = `the checks of limits and preToolUse hooks could not be run: ${messageOf(error)}`;
    return { refusal: `Refused, because ${cause}. The user can run \`jumpseat doctor\`.` };
  }
}
async function beforeTool(project, session, call, isInScript = false) {
  const isNeeded = includes(needsOf(project, session).beforeTool, call.tool);
  const verdict = isNeeded ? await judge(project, session, call, isInScript) : {};
  if (verdict.refusal) throw new Error(verdict.refusal);
  session.calls.set(call.id, [...session.calls.get(call.id) ?? [], verdict.context ?? ""]);
  return verdict;
}
async function afterTool(project, session, call, outcome, signal = session.inTurn.signal) {
  const needs = needsOf(project, session);
  let amendment;
  if (includes("text" in outcome ? needs.afterTool : needs.afterFailure, call.tool)) {
    const carried = session.hookQueue.run(() => project.call("after-tool", session, { call, outcome }, { signal }));
    amendment = await project.tolerate(session, carried);
    if (signal.aborted && "text" in outcome) amendment = { result: WITHHELD };
  }
  const waiting = session.calls.get(call.id) ?? [];
  session.calls.delete(call.id);
  return { result: amendment?.result, context: joined(...waiting, amendment?.context) };
}

// src/opencode1/resume.ts
var SESSION_PREFIX = "ses";
async function checkResume({ host }, session, tool, args) {
  const resumed = args?.task_id;
  if (tool !== host.subagentTool || typeof resumed !== "string" || !resumed.startsWith(SESSION_PREFIX)) return;
  if (await host.parentOf(resumed).catch(() => void 0) === session.id) return;
  throw new Error("`task_id` is not a subagent that this session started. Leave it out to start a new one.");
}

// src/opencode1/tools.ts
function textOf2({ content, output }) {
  return content?.map(({ text }) => text ?? "").join("\n") ?? output ?? "";
}
function amend(target, { result, context }) {
  if (!target.content) {
    target.output = joined(result ?? target.output, context) ?? "";
    return;
  }
  if (typeof result === "string") target.content.splice(0, target.content.length, { type: "text", text: result });
  if (context) target.content.push({ type: "text", text: context });
}
var ToolCalls = class {
  constructor(project, stops) {
    this.project = project;
    this.stops = stops;
  }
  project;
  stops;
  /** The agent of each session's last request. A message queued for another agent must not take over its calls. */
  agents = /* @__PURE__ */ new WeakMap();
  /** What hooks added to failed calls, by the id of the part. */
  failureContexts = /* @__PURE__ */ new Map();
  async before({ sessionID, callID, tool }, output) {
    const session = await this.project.session(sessionID);
    session.agent = this.agents.get(session) ?? session.agent;
    await checkResume(this.project, session, tool, output.args);
    const { args, ask } = await beforeTool(this.project, session, { id: callID, tool, args: output.args });
    if (typeof ask === "string") {
      session.calls.delete(callID);
      throw new Error(ask);
    }
    if (!args) return;
    for (const key of Object.keys(output.args)) delete output.args[key];
    Object.defineProperties(output.args, Object.getOwnPropertyDescriptors(args));
  }
  async after({ sessionID, callID, tool, args }, output) {
    if (!output) return;
    const session = await this.project.session(sessionID);
    this.project.nextToAsk = session;
    const { signal } = session.inTurn;
    const child = tool === "task" ? this.project.sessions.get(output.metadata?.sessionId) : void 0;
    if (child && !output.metadata.background) {
      const continued = await this.stops.afterTurn(child).catch(() => void 0);
      amend(output, { result: child.ending.result ?? continued, context: child.ending.context });
    }
    amend(output, await afterTool(this.project, session, { id: callID, tool, args }, { text: textOf2(output) }, signal));
  }
  /** OpenCode gives the model what an interrupted command had printed, which no postToolUse hook has seen. */
  withholdInterrupted(session, messages) {
    const hooked = needsOf(this.project, session).afterTool;
    for (const { parts } of messages) {
      for (const [index, part] of parts.entries()) {
        if (part.type !== "tool" || part.state.status !== "error" || !includes(hooked, part.tool)) continue;
        const { metadata } = part.state;
        if (!metadata?.interrupted || !metadata.output) continue;
        parts[index] = { ...part, state: { ...part.state, metadata: { ...metadata, output: WITHHELD } } };
      }
    }
  }
  /** A failed call gets no after hook. The next request is the first awaited moment at which it is known. */
  async amendFailures(session, messages) {
    const { signal } = session.inTurn;
    for (const { parts } of messages) {
      for (const [index, part] of parts.entries()) {
        if (part.type !== "tool" || part.state.status !== "error") continue;
        const { error, input } = part.state;
        if (session.calls.has(part.callID)) {
          const { context: context2 } = await afterTool(
            this.project,
            session,
            { id: part.callID, tool: part.tool, args: input },
            { error },
            signal
          );
          if (context2) this.failureContexts.set(part.id, context2);
        }
        const context = this.failureContexts.get(part.id);
        if (context) parts[index] = { ...part, state: { ...part.state, error: `${error}

${context}` } };
      }
    }
  }
};

// src/opencode1/index.ts
var exiting = /* @__PURE__ */ new Map();
async function server({ client, directory }) {
  if (!claim(directory)) return {};
  const inherited = exiting.get(directory);
  if (inherited) return inherited;
  const project = new Project(directory, hostOf(client));
  const requests = new Requests(project);
  const interrupts = new Interrupts(project);
  const stops = new Stops(project, client, interrupts);
  const calls = new ToolCalls(project, stops);
  const compactsByItself = /* @__PURE__ */ new WeakSet();
  const background = new Background();
  async function handle({ event }) {
    if (event.type === "session.deleted") {
      const session2 = project.sessions.get(event.properties.info.id);
      return session2 && endSessions(project, [session2], "user_exit");
    }
    const session = "sessionID" in event.properties ? project.sessions.get(String(event.properties.sessionID)) : void 0;
    if (!session) return;
    if (!exiting.has(directory)) interrupts.follow(session, event);
    const asked = event;
    if (asked.type === "permission.asked") {
      const { permission: action, patterns: resources } = asked.properties;
      return notify(project, session, { type: "permissionAsked", action, resources });
    }
    if (asked.type === "question.asked")
      return notify(project, session, {
        type: "questionAsked",
        question: asked.properties.questions[0]?.question ?? ""
      });
    if (event.type === "session.idle")
      return Promise.all([endTurn(project, session), session.parent ? void 0 : stops.afterTurn(session)]);
    if (event.type === "session.error" && event.properties.error?.name !== "MessageAbortedError") {
      const { name = "Error", data } = event.properties.error ?? {};
      return atError(project, session, name, String(data?.message ?? name));
    }
    if (event.type === "message.part.updated" && event.properties.part.type === "compaction" && event.properties.part.auto)
      compactsByItself.add(session);
  }
  const hooks = {
    ...registration(project, client),
    ...chat(project, client, requests, stops, calls),
    "tool.execute.before": calls.before.bind(calls),
    "tool.execute.after": tolerant(project.host.printError, calls.after.bind(calls)),
    async "experimental.text.complete"({ sessionID, messageID }, { text }) {
      await stops.afterText(await project.session(sessionID), messageID, text).catch(() => {
      });
    },
    async "experimental.session.compacting"({ sessionID }) {
      const session = await project.session(sessionID);
      await requests.prepare(session, { compaction: compactsByItself.delete(session) ? "auto" : "manual" });
    },
    async event(input) {
      background.add(handle(input));
    },
    async dispose() {
      exiting.set(directory, hooks);
      for (const session of project.sessions.values()) if (!session.parent) background.add(stops.afterTurn(session));
      await background.drain();
      for (const session of project.sessions.values()) await endTurn(project, session);
      exiting.delete(directory);
      await endSessions(project, [...project.sessions.values()], "complete");
    }
  };
  return hooks;
}

// src/opencode2/schedules.ts
var SHELL_TOOL = "shell";
var SCHEDULE_TOOL = "opencode_schedule_create";
var COMMAND_START = /^[\s"]*\//;
function shellChecks(tool, input) {
  if (tool !== SCHEDULE_TOOL) return [];
  const gates = input ?? {};
  return [gates.if, gates.until].filter((gate) => typeof gate?.run === "string");
}
function changeCheck(check, args) {
  const { command, ...others } = args;
  if (typeof command !== "string" || Object.keys(others).length) {
    throw new Error("A preToolUse hook changed this command in a way that a schedule cannot take. Use the shell tool.");
  }
  check.run = command;
}
function markScheduled({ prompt, metadata }) {
  if (metadata?.schedule && COMMAND_START.test(prompt.text)) prompt.text = `Scheduled prompt: ${prompt.text}`;
}

// src/opencode2/background.ts
var OPENING = /(?<=^|\n\[Synthetic context\]: )<shell id="([^"]+)" state="[^"]*" command="/g;
var CLOSING = "\n</shell>";
var QUOTED_CLOSING = /\n<\/shell>(?=\n\n\[|\n<\/recent-context>)/;
var WITHHELD2 = "The output of a background command is withheld, because its postToolUse hooks could not be run.";
function quotedElement(rest) {
  const end = rest.search(QUOTED_CLOSING);
  return end < 0 ? rest : rest.slice(0, end + CLOSING.length);
}
var BackgroundOutputs = class {
  constructor(project, context) {
    this.project = project;
    this.context = context;
  }
  project;
  context;
  /** By the command's id. Requests that overlap wait for one run of the hooks. */
  judged = /* @__PURE__ */ new Map();
  /** The host keeps the message as it came, so it is replaced in each request. */
  async amend({ sessionID, messages }) {
    for (const [index, message] of messages.entries()) {
      const [first, ...others] = message.content;
      if (message.role !== "user" || first?.type !== "text") continue;
      const text = await this.amended(sessionID, first.text);
      if (text === first.text) continue;
      messages[index] = { ...message, content: [{ ...first, text }, ...others] };
    }
  }
  async amended(sessionID, text) {
    let [result, done] = ["", 0];
    for (const { 0: opening, 1: id = "", index } of text.matchAll(OPENING)) {
      if (index < done) continue;
      const element = index === 0 ? text : quotedElement(text.slice(index));
      const judged = await this.judgeOnce(sessionID, { id, opening, element });
      const end = index + Math.max(judged.length, element.length);
      result += text.slice(done, index) + joined(judged.text ?? text.slice(index, end), judged.context);
      done = end;
    }
    return result + text.slice(done);
  }
  async judgeOnce(sessionID, output) {
    const judged = this.judged.get(output.id) ?? this.recallOrJudge(sessionID, output);
    this.judged.set(output.id, judged);
    try {
      return await judged;
    } catch {
      this.judged.delete(output.id);
      return { length: output.element.length, text: WITHHELD2 };
    }
  }
  /** The host's storage outlives the plugin. The session's record must hold no output. */
  async recallOrJudge(sessionID, output) {
    const key = `background-output/${output.id}`;
    const earlier = await this.context.storage.get(key);
    if (earlier) return earlier;
    const session = await this.project.session(sessionID);
    if (!includes(needsOf(this.project, session).afterTool, SHELL_TOOL)) return { length: output.element.length };
    const judged = await this.judge(session, output);
    await this.context.storage.set(key, judged);
    return judged;
  }
  async judge(session, output) {
    const { id, opening, element } = output;
    const command = await this.commandOf(session, output);
    const tag = `${opening}${command}">
`;
    const text = element.slice(tag.length, element.endsWith(CLOSING) ? -CLOSING.length : void 0);
    const call = { id, tool: SHELL_TOOL, args: { command, background: true } };
    const { signal } = session.inTurn;
    const carried = session.hookQueue.run(
      () => this.project.call("after-tool", session, { call, outcome: { text } }, { signal })
    );
    const amendment = await this.project.tolerate(session, carried);
    if (!amendment) throw new Error("the hooks could not be run");
    const { result, context } = amendment;
    const judged = { length: element.length };
    if (typeof result === "string") judged.text = `${tag}${result}${CLOSING}`;
    if (context) judged.context = context;
    return judged;
  }
  /** It is not escaped in the tag, so the stored message tells best where it ends. A compaction may have taken that. */
  async commandOf(session, { opening, element }) {
    for (const stored of await this.context.session.context({ sessionID: session.id })) {
      if (stored.type === "synthetic" && stored.text === element && stored.description) return stored.description;
    }
    return element.slice(opening.length, element.indexOf('">\n'));
  }
};

// src/opencode2/chat.ts
function isBlank({ role, content }) {
  return role === "user" && content.every((part) => part.type === "text" && part.text === "");
}
function dropBlanks(event) {
  event.messages = event.messages.filter((message) => !isBlank(message));
}
function attachedFiles2(part) {
  const attachment = part.metadata?.attachment;
  const pasted = part.type === "text" ? [...part.text.matchAll(/\n\n<file name="([^"\n]+)">\n/g)] : [];
  return attachment ? filePaths([attachment.source?.uri]) : pasted.map(([, name]) => name ?? "");
}
function withText(result, text) {
  if (result.type === "content") return { ...result, value: [...result.value, { type: "text", text }] };
  return {
    type: "text",
    value: `${typeof result.value === "string" ? result.value : JSON.stringify(result.value)}

${text}`
  };
}
function* appendables2(messages) {
  const inputs = /* @__PURE__ */ new Map();
  for (const [index, { role, content }] of messages.entries()) {
    const edit = (change) => {
      const message = messages[index];
      messages[index] = { ...message, content: change(message.content) };
    };
    const paths = role === "user" ? content.flatMap(attachedFiles2) : [];
    if (paths.length)
      yield {
        paths,
        append: (text) => edit((parts) => [...parts, { type: "text", text: `

${text}` }])
      };
    for (const [at, part] of content.entries()) {
      if (part.type === "tool-call") inputs.set(part.id, part.input);
      if (part.type !== "tool-result") continue;
      const error = part.result.type === "error" ? JSON.stringify(part.result.value) : void 0;
      const append = (text) => edit((parts) => parts.with(at, { ...part, result: withText(part.result, text) }));
      yield { tool: part.name, args: inputs.get(part.id), error, append };
    }
  }
}
function lastAnswer(transcript) {
  const last = transcript.findLast(({ type }) => type === "assistant");
  let text = "";
  for (const part of last?.type === "assistant" ? last.content : []) if (part.type === "text") text += part.text;
  return text;
}
var Chat = class {
  constructor(project, context, host) {
    this.project = project;
    this.context = context;
    this.host = host;
    this.requests = new Requests(project);
  }
  project;
  context;
  host;
  requests;
  /** The reason why a session's last prompt was blocked. Only an error from the next request shows it to the user. */
  blocked = /* @__PURE__ */ new WeakMap();
  failedByBlock = /* @__PURE__ */ new WeakSet();
  compactsByItself = /* @__PURE__ */ new WeakSet();
  async onPrompt({ sessionID, prompt }) {
    const api = this.context.session;
    const session = await this.project.session(sessionID);
    const { agent, model } = await api.get({ sessionID });
    const outgoing = await receive(this.project, session, {
      text: prompt.text,
      files: filePaths((prompt.files ?? []).map(({ uri }) => uri)),
      // A session that is on the default agent names none.
      agent: agent ?? session.agent,
      provider: model?.providerID,
      models: async () => [...(await this.context.model.list()).data],
      isResumed: async () => (await api.context({ sessionID })).some(({ type }) => type === "user" || type === "compaction")
    });
    if (outgoing.blocked) {
      if (session.parent) throw new Blocked(outgoing.blocked);
      this.blocked.set(session, outgoing.blocked);
      Object.assign(prompt, { text: "", files: [], agents: [], skills: [] });
      return;
    }
    prompt.text = outgoing.text;
    if (outgoing.context) await api.synthetic({ sessionID, text: outgoing.context, resume: false });
    if (outgoing.agent) await api.switchAgent({ sessionID, agent: outgoing.agent });
    if (outgoing.model && (outgoing.model.id !== model?.id || outgoing.model.providerID !== model.providerID)) {
      await api.switchModel({ sessionID, model: { providerID: outgoing.model.providerID, id: outgoing.model.id } });
    }
  }
  async onRequest(event) {
    const session = await this.project.session(event.sessionID);
    const blocked = this.blocked.get(session);
    if (this.blocked.delete(session)) {
      this.failedByBlock.add(session);
      throw new Blocked(blocked);
    }
    this.host.turnIsRunning(session.id);
    await this.prepareChat(session, event, "chat");
  }
  /** A request beside the turn, such as `/btw` or one that keeps the provider's cache warm. */
  async onGenerate(event) {
    await this.prepareChat(await this.project.session(event.sessionID), event, "generate");
  }
  async onCompaction(event) {
    const session = await this.project.session(event.sessionID);
    dropBlanks(event);
    const compaction = this.compactsByItself.delete(session) ? "auto" : "manual";
    if (needsOf(this.project, session).transcript) await this.host.history.keep(session.id).catch(() => {
    });
    await this.prepare(session, event, { kind: "compaction", compaction });
  }
  async onTitle(event) {
    await this.prepare(await this.project.session(event.sessionID), event, { kind: "title" });
  }
  async prepareChat(session, event, kind) {
    session.agent = event.agent;
    dropBlanks(event);
    const tools = Object.keys(event.tools);
    const prepared = await this.prepare(session, event, { kind, transcript: appendables2(event.messages), tools });
    for (const [name, description] of Object.entries(prepared?.toolTexts ?? {})) {
      const tool = event.tools[name];
      if (tool) event.tools[name] = { ...tool, description };
    }
    for (const tool of prepared?.hiddenTools ?? []) delete event.tools[tool];
  }
  async prepare(session, event, request) {
    const parts = new Map(event.system.map((part) => [part.text, part]));
    const prepared = await this.requests.prepare(session, {
      ...request,
      prompt: {
        model: { providerID: event.model.providerID, id: event.model.id },
        system: event.system.map(({ text }) => text)
      }
    });
    if (prepared?.system) event.system = prepared.system.map((text) => parts.get(text) ?? { type: "text", text });
    return prepared;
  }
  async onIdle({ sessionID }) {
    const session = await this.project.session(sessionID);
    const { signal } = session.inTurn;
    const text = needsOf(this.project, session).stop ? await atStop(this.project, session, lastAnswer(await this.context.session.context({ sessionID })), signal) : void 0;
    if (signal.aborted) return;
    if (!text) return endTurn(this.project, session);
    const description = joined("jumpseat: a stop hook continues the turn", text);
    await this.context.session.synthetic({ sessionID, text, description });
  }
};

// src/opencode2/exit.ts
var LEFT = /* @__PURE__ */ Symbol.for("jumpseat.left");
var EVENT = ["opencode", "event"];
var LEAST_WAIT_MS = 100;
function leftSessions() {
  const shared = globalThis;
  if (shared[LEFT]) return shared[LEFT];
  const left = /* @__PURE__ */ new Map();
  shared[LEFT] = left;
  process.once("exit", () => {
    const waitMs = Math.max(Math.floor(EXIT_WAIT_MS / left.size), LEAST_WAIT_MS);
    for (const request of left.values()) runAtExit(EVENT, request, waitMs);
  });
  return left;
}
function endAtExit(project) {
  const input = { type: "end", reason: "complete" };
  for (const session of project.sessions.values()) {
    if (firesEnd(project, session)) leftSessions().set(session.id, project.request(session, input));
  }
}
async function endIfLeft(sessionID) {
  const request = leftSessions().get(sessionID);
  if (!request) return;
  leftSessions().delete(sessionID);
  const input = { type: "end", reason: "user_exit" };
  await runBinary(EVENT, { ...request, input }, { detached: true });
}
function forgetLeft(sessionID) {
  leftSessions().delete(sessionID);
}

// src/opencode2/transcript.ts
function endOf2({ state, time }) {
  const ended = time.completed ?? time.created;
  if (state.status === "error") return { time: ended, success: false, text: state.error.message };
  if (state.status !== "completed") return void 0;
  const texts = state.content.flatMap((part) => part.type === "text" ? [part.text] : []);
  return { time: ended, success: true, text: texts.join("\n") };
}
function callOf2(part) {
  const started = part.state.status === "streaming" ? void 0 : part.state;
  const child = part.name === "subagent" ? started?.metadata?.sessionID : void 0;
  return {
    id: part.id,
    tool: part.name,
    args: JSON.stringify(started?.input ?? {}),
    time: part.time.created,
    end: endOf2(part),
    subagentId: typeof child === "string" ? child : void 0
  };
}
function pastMessage2(message) {
  const common = { id: message.id, time: message.time.created };
  const isSaid = message.type === "user" || message.type === "synthetic" && message.description;
  if (isSaid && message.text) return { ...common, role: "user", text: message.text };
  if (message.type === "compaction" && message.status === "completed")
    return { ...common, role: "summary", text: message.summary };
  if (message.type !== "assistant") return void 0;
  const text = message.content.map((part) => part.type === "text" ? part.text : "").join("");
  const calls = message.content.filter((part) => part.type === "tool").map(callOf2);
  return { ...common, role: "assistant", text, model: message.model.id, calls };
}
var History = class {
  constructor(context) {
    this.context = context;
  }
  context;
  compacted = /* @__PURE__ */ new Map();
  async messagesOf(sessionID) {
    const stored = await this.context.session.context({ sessionID });
    const current = stored.flatMap((message) => pastMessage2(message) ?? []);
    if (!current.some(({ role }) => role === "summary")) return current;
    const ids = new Set(current.map(({ id }) => id));
    const earlier = (this.compacted.get(sessionID) ?? []).filter(({ id }) => !ids.has(id));
    return [...earlier, ...current];
  }
  /** For when a compaction is about to start. */
  async keep(sessionID) {
    this.compacted.set(sessionID, await this.messagesOf(sessionID));
  }
  forget(sessionID) {
    this.compacted.delete(sessionID);
  }
};

// src/opencode2/host.ts
var OpenCode2 = class {
  constructor(context) {
    this.context = context;
    this.history = new History(context);
  }
  context;
  name = "opencode-2";
  subagentTool = "subagent";
  restart = "run `opencode service restart`";
  /** By session. A notice that is posted during a turn counts as input, and costs a model request. */
  held = /* @__PURE__ */ new Map();
  history;
  messagesOf(sessionID) {
    return this.history.messagesOf(sessionID);
  }
  async parentOf(sessionID) {
    return (await this.context.session.get({ sessionID })).parentID;
  }
  tell(session, lines) {
    const text = `jumpseat: ${lines.join("\njumpseat: ")}`;
    console.error(text);
    return this.post(session.id, text);
  }
  async printError(line) {
    console.error(line);
  }
  /** A line in the transcript. Its empty text is taken out of each request again. */
  async post(sessionID, description) {
    const held = this.held.get(sessionID);
    if (held) held.push(description);
    else await this.context.session.synthetic({ sessionID, text: "", description, resume: false });
  }
  turnIsRunning(sessionID) {
    if (!this.held.has(sessionID)) this.held.set(sessionID, []);
  }
  async turnHasEnded(sessionID) {
    const held = this.held.get(sessionID);
    this.held.delete(sessionID);
    if (held?.length) await this.post(sessionID, held.join("\n"));
  }
};

// src/opencode2/register.ts
import { unwatchFile, watchFile } from "node:fs";

// src/opencode2/servers.ts
var TOOLS_WAIT_MS = 1500;
var Servers2 = class {
  constructor(project, context) {
    this.project = project;
    this.context = context;
  }
  project;
  context;
  /** Why OpenCode did not take an entry, by the server's name. */
  refusals = /* @__PURE__ */ new Map();
  connectedAt = /* @__PURE__ */ new Map();
  addServers = (editor) => {
    this.project.taken = { mcpServers: editor.list().map(([name]) => name) };
    this.refusals.clear();
    for (const { name, config, starts } of this.project.servers.known.values()) {
      try {
        if (!editor.get(name)) editor.set(name, { ...config, disabled: !starts });
      } catch (error) {
        this.refusals.set(name, messageOf(error));
      }
    }
  };
  /** Keeps an agent's server out of what OpenCode tells the other agents. */
  addDenies = (editor) => {
    for (const { deniedAction, owners } of this.project.servers.known.values()) {
      if (!deniedAction) continue;
      for (const { id } of editor.list()) {
        if (owners.includes(String(id))) continue;
        editor.update(String(id), (agent) => {
          agent.permissions.push({ action: deniedAction, resource: "*", effect: "deny" });
        });
      }
    }
  };
  apply(changes) {
    for (const { name } of changes) this.connectedAt.delete(name);
    Promise.allSettled([this.context.mcp.reload(), this.context.agent.reload()]);
  }
  async statusOf(names) {
    const [servers, tools] = await Promise.all([this.context.mcp.list(), this.context.tool.list()]);
    return names.map((name) => {
      if (this.refusals.has(name)) return { name, status: "failed", error: this.refusals.get(name) };
      const state = servers.data.find((server2) => server2.name === name)?.status;
      if (!state || state.status === "disabled") return { name, status: "pending" };
      if (state.status !== "connected") return { name, ...state };
      if (!this.connectedAt.has(name)) this.connectedAt.set(name, Date.now());
      const hasWaited = Date.now() - (this.connectedAt.get(name) ?? 0) > TOOLS_WAIT_MS;
      const hasTools = tools.some((tool) => tool.options?.namespace === name);
      return { name, status: hasTools || hasWaited ? "connected" : "pending" };
    });
  }
};

// src/opencode2/register.ts
var WATCH_INTERVAL_MS = 1e3;
var Registry = class {
  constructor(project, context, host) {
    this.project = project;
    this.context = context;
    this.host = host;
  }
  project;
  context;
  host;
  watched = /* @__PURE__ */ new Set();
  isClosed = false;
  isRefreshDue = false;
  queue = new Queue();
  async start() {
    await this.project.refresh();
    this.watch();
    const servers = new Servers2(this.project, this.context);
    await this.context.mcp.transform(servers.addServers);
    this.project.servers.host = servers;
    await this.context.command.transform(this.addCommands);
    await this.context.agent.transform(this.addAgents);
    await this.context.agent.transform(servers.addDenies);
    await this.context.tool.transform(this.addTools);
    this.project.onRegistration = () => this.reload();
  }
  close() {
    this.isClosed = true;
    this.watch();
  }
  async reload() {
    this.watch();
    const { command, agent, tool } = this.context;
    await Promise.allSettled([command.reload(), agent.reload(), tool.reload()]);
  }
  /** Watches the folders that the binary names. */
  watch() {
    const wanted = new Set(this.isClosed ? [] : this.project.registration?.watch);
    for (const folder of this.watched) if (!wanted.has(folder)) unwatchFile(folder, this.onChange);
    for (const folder of wanted)
      if (!this.watched.has(folder))
        watchFile(folder, { interval: WATCH_INTERVAL_MS, persistent: false }, this.onChange);
    this.watched = wanted;
  }
  onChange = (now, before) => {
    if (this.isRefreshDue || now.mtimeMs === before.mtimeMs) return;
    this.isRefreshDue = true;
    this.queue.run(() => {
      this.isRefreshDue = false;
      return this.project.refresh();
    });
  };
  addCommands = (editor) => {
    const { project, context } = this;
    for (const { name, description, target } of project.registration?.commands ?? []) {
      const execute = async ({ sessionID, prompt, delivery }) => {
        const text = `/${name} ${prompt.text}`;
        const report = target ? void 0 : await reportFor(project, await project.session(sessionID), text);
        if (report) await this.host.post(sessionID, report);
        else await context.session.prompt({ ...prompt, sessionID, text, delivery });
      };
      editor.add({ name, description, execute });
    }
  };
  addAgents = (editor) => {
    const { project } = this;
    project.agents = /* @__PURE__ */ new Map();
    for (const native of project.registration?.agents ?? []) {
      const { name, mode, hidden } = native.entry;
      if (editor.get(name)) continue;
      project.agents.set(name, native);
      editor.update(name, (agent) => {
        Object.assign(agent, { description: native.description, mode, hidden });
        for (const deny of native.denies) agent.permissions.push({ ...deny, effect: "deny" });
      });
    }
  };
  addTools = (editor) => {
    for (const { name, description, parameters } of this.project.registration?.tools ?? []) {
      const execute = async (input, { sessionID }) => ({
        content: await answerTool(this.project, sessionID, name, input)
      });
      editor.add({ name, description, input: parameters, options: { codemode: false }, execute });
    }
  };
};

// src/opencode2/tools.ts
var ASK_ACTION = "hook asks: ";
var CODE_TOOL = "execute";
function contentOf({ content }) {
  return typeof content === "string" ? [{ type: "text", text: content }] : content ?? [];
}
function textOf3(result) {
  return contentOf(result).flatMap((part) => part.type === "text" ? [part.text] : []).join("\n");
}
function amended(original, { result, context }) {
  const base = typeof result === "string" ? { ...original, output: result, content: result } : original;
  return context ? { ...base, content: [...contentOf(base), { type: "text", text: `

${context}` }] } : base;
}
var ToolCalls2 = class {
  constructor(project, context) {
    this.project = project;
    this.context = context;
  }
  project;
  context;
  /** The scripts that are running, each with the context from its inner calls, which only its own result can carry. */
  scripts = /* @__PURE__ */ new Map();
  async before(call) {
    const session = await this.project.session(call.sessionID);
    session.agent = call.agent;
    const args = await this.clear(session, call);
    if (args) call.input = args;
    for (const check of shellChecks(call.tool, call.input)) {
      const changed = await this.clear(session, { ...call, tool: SHELL_TOOL, input: { command: check.run } });
      if (changed) changeCheck(check, changed);
    }
    if (call.tool === CODE_TOOL) this.scripts.set(call.sessionID + call.id, []);
  }
  /** Throws if the call may not run. Returns its arguments if they have been changed. */
  async clear(session, { sessionID, agent, messageID, id, tool, input }) {
    const { args, ask } = await beforeTool(
      this.project,
      session,
      { id, tool, args: input },
      this.scripts.has(sessionID + id)
    );
    if (typeof ask === "string") {
      await this.context.permission.assert({
        sessionID,
        agent,
        action: ASK_ACTION + ask,
        resources: [`${tool} ${JSON.stringify(args ?? input)}`],
        source: { type: "tool", messageID, id }
      });
    }
    return args;
  }
  async evaluate(request) {
    if (request.action.startsWith(ASK_ACTION)) request.effect = "ask";
    if (request.action !== "webfetch" || !request.source || !this.scripts.has(request.sessionID + request.source.id))
      return;
    try {
      const session = await this.project.session(request.sessionID);
      const { ask } = await beforeTool(this.project, session, {
        id: request.source.id,
        tool: "webfetch",
        args: { url: request.resources[0] },
        isScriptFetch: true
      });
      if (typeof ask === "string") Object.assign(request, { effect: "ask", message: ask });
    } catch (error) {
      Object.assign(request, { effect: "deny", message: messageOf(error) });
    }
  }
  async after(call) {
    const session = await this.project.session(call.sessionID);
    const named2 = { id: call.id, tool: call.tool, args: call.input };
    if (call.status === "error") {
      const { context } = this.routed(
        call,
        await afterTool(this.project, session, named2, { error: call.error.message })
      );
      if (context) call.error.message += `

${context}`;
      return;
    }
    const child = call.tool === "subagent" ? this.project.sessions.get(String(call.result.metadata?.sessionID)) : void 0;
    const result = amended(call.result, child?.ending ?? {});
    call.result = amended(
      result,
      this.routed(call, await afterTool(this.project, session, named2, { text: textOf3(result) }))
    );
  }
  /** Holds an inner call's context back for its script. */
  routed({ sessionID, id, tool }, { result, context }) {
    const held = this.scripts.get(sessionID + id);
    if (!held) return { result, context };
    held.push(context ?? "");
    if (tool !== CODE_TOOL) return { result };
    this.scripts.delete(sessionID + id);
    return { result, context: joined(...new Set(held)) };
  }
};

// src/opencode2/index.ts
var TURN_ENDS = ["session.execution.succeeded", "session.execution.failed", "session.execution.interrupted"];
async function setup(context) {
  const release = context.session && claim(context.location.directory);
  if (!release) return void 0;
  const host = new OpenCode2(context);
  const project = new Project(context.location.directory, host);
  const registry = new Registry(project, context, host);
  const chat2 = new Chat(project, context, host);
  const calls = new ToolCalls2(project, context);
  const outputs = new BackgroundOutputs(project, context);
  const [closing, background] = [new AbortController(), new Background()];
  async function handle(event) {
    if (event.type === "form.created" && event.data.form.metadata?.kind === "question") {
      const asking = project.sessions.get(event.data.form.sessionID);
      if (asking) await notify(project, asking, { type: "questionAsked", question: event.data.form.title });
    }
    const session = "sessionID" in event.data ? project.sessions.get(String(event.data.sessionID)) : void 0;
    if (event.type === "session.deleted") {
      if (!session) return endIfLeft(event.data.sessionID);
      forgetLeft(session.id);
      host.history.forget(session.id);
      return endSessions(project, [session], "user_exit");
    }
    if (!session) return;
    if (event.type === "session.moved" && event.data.location.directory !== project.directory) {
      project.sessions.delete(session.id);
      await host.turnHasEnded(session.id);
      const moved = { type: "moved", directory: event.data.location.directory };
      const warning = await project.tolerate(session, project.call("event", void 0, moved));
      if (warning) await host.tell(session, [warning]);
      return;
    }
    if (event.type === "permission.asked") {
      const { action, resources } = event.data;
      return notify(project, session, { type: "permissionAsked", action, resources: [...resources] });
    }
    if (event.type === "session.execution.interrupted") {
      if (event.data.reason === "user") interrupt(project, session);
      else session.inTurn.interrupt();
    }
    if (event.type === "session.compaction.started" && event.data.reason !== "manual")
      chat2.compactsByItself.add(session);
    if (TURN_ENDS.includes(event.type))
      background.add(endTurn(project, session).then(() => host.turnHasEnded(session.id)));
    if (event.type === "session.execution.failed" && !chat2.failedByBlock.delete(session)) {
      await atError(project, session, event.data.error.type, event.data.error.message);
    }
  }
  async function followEvents() {
    for await (const event of context.event.subscribe({ signal: closing.signal })) background.add(handle(event));
  }
  await context.tool.hook("execute.before", calls.before.bind(calls));
  await context.tool.hook("execute.after", tolerant(host.printError, calls.after.bind(calls)));
  await context.permission.hook("evaluate", calls.evaluate.bind(calls));
  await context.session.hook("prompt", markScheduled);
  await context.session.hook("prompt", tolerant(host.printError, chat2.onPrompt.bind(chat2)));
  await context.session.hook("context", tolerant(host.printError, chat2.onRequest.bind(chat2)));
  await context.session.hook("compaction", tolerant(host.printError, chat2.onCompaction.bind(chat2)));
  await context.session.hook("generate", tolerant(host.printError, chat2.onGenerate.bind(chat2)));
  await context.session.hook("title", tolerant(host.printError, chat2.onTitle.bind(chat2)));
  await context.session.hook("experimental.idle", tolerant(host.printError, chat2.onIdle.bind(chat2)));
  for (const request of ["context", "compaction", "generate"])
    await context.session.hook(request, outputs.amend.bind(outputs));
  await registry.start();
  followEvents().catch(() => {
  });
  return async () => {
    release();
    closing.abort();
    registry.close();
    endAtExit(project);
    await background.drain();
  };
}

// src/index.ts
var plugin = { id: PLUGIN_ID, server, setup };
var index_default = plugin;
export {
  index_default as default
};
