// jumpseat plugin for OpenCode. Generated: `jumpseat install` overwrites it, and `jumpseat uninstall` removes it.

// src/copy.ts
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
var RECORDED_BINARY = "";
var OWN_FILE = fileURLToPath(import.meta.url);
var IS_PACKAGE = existsSync(join(dirname(OWN_FILE), "bin/jumpseat.js"));
var PLUGIN_ID = RECORDED_BINARY ? "jumpseat" : `jumpseat-${IS_PACKAGE ? "package" : "project"}`;
var CLAIMS = /* @__PURE__ */ Symbol.for("jumpseat.claims");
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

// src/hooks.ts
import { setTimeout as sleep } from "node:timers/promises";

// src/limits.ts
function pinLimits(project, { root }) {
  for (const { name, limits } of project.nativeAgents.values()) {
    if (!root.limits.has(name)) root.limits.set(name, limits);
  }
}
function limitsOf(project, session) {
  pinLimits(project, session);
  const pinned = session.root.limits.get(session.agent ?? "");
  const current = project.setup.agents.find(({ name }) => name === session.agent);
  return pinned ? [pinned, current?.limits ?? pinned] : [];
}
function allows({ tools }, tool) {
  const matches = ({ pattern }) => pattern.endsWith("*") ? tool.startsWith(pattern.slice(0, -1)) : tool === pattern;
  return tools === null || (tools.findLast(matches)?.allow ?? false);
}
function toolRefusal(project, session, tool) {
  const violated = limitsOf(project, session).find((limits) => !allows(limits, tool));
  return violated && `\`${tool}\` is not allowed. ${violated.refusal}`;
}
function subagentToStart(project, session, called) {
  const name = project.copilotAgent(called) ?? called;
  if (project.nativeAgents.get(name)?.mode === "primary")
    throw new Error(`Only the user can start the agent \`${name}\`.`);
  const violated = limitsOf(project, session).find(
    ({ subagents }) => subagents !== null && !subagents.includes(name)
  );
  if (violated) throw new Error(`The subagent \`${name}\` is not allowed. ${violated.refusal}`);
  return name;
}

// src/binary.ts
import { spawn } from "node:child_process";
import { accessSync, appendFileSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname as dirname2, isAbsolute, join as join2 } from "node:path";
var TIMEOUT_MS = 3e4;
var MissingBinary = class extends Error {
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
  const inPackage = `node_modules/opencode-jumpseat-${process.platform}-${process.arch}/bin/jumpseat`;
  if (!IS_PACKAGE) return;
  for (let folder = dirname2(realpathSync(OWN_FILE)); folder !== dirname2(folder); folder = dirname2(folder))
    yield join2(folder, inPackage);
}
function findBinary() {
  const named = process.env.JUMPSEAT_BIN;
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join2(folder, "jumpseat"));
  const candidates = named ? [named] : [...packagedBinaries(), RECORDED_BINARY, ...onPath, join2(homedir(), ".cargo/bin/jumpseat")];
  const found = candidates.filter(isAbsolute).find(isExecutable);
  if (found) return found;
  throw new MissingBinary(
    named ? `JUMPSEAT_BIN is ${named}, which is not the full path of a program` : "the jumpseat binary was not found"
  );
}
function wellFormed(_key, value) {
  return typeof value === "string" ? value.toWellFormed() : value;
}
function log(args, request2, response, started) {
  const file = process.env.JUMPSEAT_LOG;
  const ms = Math.round((performance.now() - started) * 10) / 10;
  try {
    if (file) appendFileSync(file, `${JSON.stringify({ args, request: request2, response, ms })}
`, { mode: 384 });
  } catch {
  }
}
function runBinary(args, request2, detached = false) {
  return new Promise((resolve, reject) => {
    const started = performance.now();
    const output = detached ? "ignore" : "pipe";
    const timeout = args[0] === "hook" ? void 0 : TIMEOUT_MS;
    const child = spawn(findBinary(), args, { cwd: "/", detached, timeout, stdio: ["pipe", output, output] });
    const [stdout, stderr] = [[], []];
    child.stdout?.on("data", (chunk) => stdout.push(chunk));
    child.stderr?.on("data", (chunk) => stderr.push(chunk));
    child.on("error", reject);
    child.on("close", (code, signal) => {
      const response = Buffer.concat(stdout).toString();
      const said = Buffer.concat(stderr).toString().trim().replace(/^jumpseat: /, "");
      log(args, request2, response, started);
      if (code === 0) resolve(response);
      else reject(new Error(said || `jumpseat ${args.join(" ")} ended with ${signal ?? `exit code ${code}`}`));
    });
    child.stdin?.on("error", () => {
    });
    child.stdin?.end(JSON.stringify(request2, wellFormed));
    if (detached) child.unref();
  });
}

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
var Session = class {
  constructor(id, parent) {
    this.id = id;
    this.parent = parent;
    this.root = parent?.root ?? this;
  }
  id;
  parent;
  /** The top-level session, which holds what a subagent shares with it. */
  root;
  /** By OpenCode's name for it. */
  agent;
  loadedAgent;
  hasStarted = false;
  /** From `sessionStart`, until a message gets through. */
  startContext;
  continuations = 0;
  /** For a subagent, from `subagentStop`. */
  ending = {};
  steps = [];
  /** The calls that are running, each with the context that waits for its result. */
  calls = /* @__PURE__ */ new Map();
  hookQueue = new Queue();
  hookRuns = [];
  told = /* @__PURE__ */ new Set();
  asked = /* @__PURE__ */ new Set();
  confirmed = /* @__PURE__ */ new Set();
  /** Each agent's limits as this session first saw them. */
  limits = /* @__PURE__ */ new Map();
  /** Picking another agent ends the one that the model loaded. */
  useAgent(agent) {
    if (this.agent !== void 0 && agent !== this.agent) this.loadedAgent = void 0;
    this.agent = agent;
  }
  userAnswered() {
    for (const token of this.root.asked) this.root.confirmed.add(token);
    this.root.asked.clear();
  }
};
function joined(...parts) {
  return parts.filter(Boolean).join("\n\n") || void 0;
}

// src/project.ts
var NOTHING = { commands: [], agents: [], tools: [], hooks: [], listeners: [], mcpServers: [], watch: [] };
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
var Project = class {
  constructor(directory, host) {
    this.directory = directory;
    this.host = host;
  }
  directory;
  host;
  setup = NOTHING;
  taken = {};
  /** The agents that the host has accepted, by their names there. */
  nativeAgents = /* @__PURE__ */ new Map();
  sessions = /* @__PURE__ */ new Map();
  /** Why the last refresh failed. */
  failure;
  get isLoaded() {
    return this.setup !== NOTHING;
  }
  /** The first answer's hooks and settings are handed back with every later request, which pins them. */
  async refresh() {
    const { hooks, settings } = this.setup;
    try {
      this.setup = await this.call(["opencode", "setup"], {
        taken: this.taken,
        pinned: settings && { hooks, settings }
      });
      this.failure = void 0;
    } catch (error) {
      this.failure = this.describe(error);
    }
  }
  tellNotices(session) {
    return this.tell(session, this.failure ? [this.failure] : this.setup.notices ?? []);
  }
  async session(id) {
    if (!this.sessions.has(id)) {
      const parentID = await this.host.parentOf(id).catch(() => void 0);
      const parent = parentID ? await this.session(parentID) : void 0;
      if (!this.sessions.has(id)) this.sessions.set(id, new Session(id, parent));
    }
    return this.sessions.get(id);
  }
  copilotAgent(name) {
    return name === void 0 ? void 0 : this.nativeAgents.get(name)?.agent;
  }
  run(args, request2, detached = false) {
    return runBinary(args, { cwd: this.directory, host: this.host.name, ...request2 }, detached);
  }
  async call(args, request2) {
    return JSON.parse(await this.run(args, request2));
  }
  /** A call that the turn can go on without. Its notices, or its failure, are told to the user. */
  async attempt(session, args, request2) {
    try {
      const answer = await this.call(args, request2);
      if (session) await this.tell(session, answer.notices ?? []);
      return answer;
    } catch (error) {
      if (session) await this.tell(session, [this.describe(error)]);
      return void 0;
    }
  }
  /** Each line is told once in a session. */
  async tell({ root }, lines) {
    const fresh = [...new Set(lines)].filter((line) => !root.told.has(line));
    for (const line of fresh) root.told.add(line);
    if (fresh.length) await this.host.tell(root, fresh).catch(() => {
    });
  }
  describe(error) {
    const cause = messageOf(error);
    const effect = this.isLoaded ? "Copilot's files are not being applied" : "No Copilot file is loaded, guards included";
    const fix = error instanceof MissingBinary ? "Install jumpseat, run `jumpseat install` and restart OpenCode" : "Run `jumpseat doctor`";
    return `${effect}: ${cause}. ${fix}.`;
  }
};

// src/hooks.ts
var REMEMBERED_RUNS = 10;
var EXIT_WAIT_MS = 2500;
function listens(project, session, event) {
  const active = [null, project.copilotAgent(session.agent), session.loadedAgent];
  return project.setup.listeners.some(
    (listener) => listener.event === event && active.includes(listener.agent)
  );
}
function request(project, session, fields) {
  const { hooks, mcpServers } = project.setup;
  const inSubagent = session.parent && {
    agentId: session.id,
    agentType: session.agent,
    parentAgentId: session.parent.id
  };
  const agent = project.copilotAgent(session.agent);
  return {
    hooks,
    mcpServers,
    agent,
    loadedAgent: session.loadedAgent,
    sessionId: session.id,
    ...inSubagent,
    ...fields
  };
}
function remember({ root }, event, { runs, decision }) {
  for (const { command, exitCode, decided } of runs)
    root.hookRuns.push({ event, command, exitCode, decision: decided ? decision : "ran" });
  root.hookRuns.splice(0, root.hookRuns.length - REMEMBERED_RUNS);
}
async function fire(project, session, event, fields) {
  if (!listens(project, session, event)) return void 0;
  const answer = await session.root.hookQueue.run(
    () => project.attempt(session, ["hook", "run", event], request(project, session, fields))
  );
  if (answer) remember(session, event, answer);
  return answer;
}
function subagentFields(project, session) {
  const alias = project.setup.agents.find(
    ({ hidden, agent }) => hidden && agent === session.agent
  );
  const agentDescription = project.nativeAgents.get(session.agent ?? "")?.description;
  return {
    sessionId: session.parent?.id,
    agentName: session.agent,
    agentDisplayName: alias?.name ?? session.agent,
    agentDescription
  };
}
async function beforeTool(project, session, call) {
  const refusal = toolRefusal(project, session, call.tool);
  if (refusal) throw new Error(refusal);
  const answer = listens(project, session, "preToolUse") ? await judge(project, session, call) : void 0;
  if (answer?.decision === "deny") throw new Error(joined(answer.message, answer.context));
  let args = answer?.args;
  const { tool, key } = project.host.subagentCall;
  const given = args ?? call.args ?? {};
  if (call.tool === tool && typeof given[key] === "string")
    args = { ...given, [key]: subagentToStart(project, session, given[key]) };
  session.calls.set(call.id, [...session.calls.get(call.id) ?? [], answer?.context ?? ""]);
  return { args, ask: answer?.decision === "ask" ? answer.message ?? "" : void 0 };
}
function judge(project, session, call) {
  const { hookQueue, asked, confirmed } = session.root;
  return hookQueue.run(async () => {
    const fields = { ...toolFields(call), confirmed: [...confirmed] };
    const answer = await project.call(["hook", "run", "preToolUse"], request(project, session, fields)).catch((error) => {
      throw new Error(
        `Refused, because the preToolUse hooks could not be run: ${messageOf(error)}. The user can run \`jumpseat doctor\`.`
      );
    });
    for (const token of answer.asks) asked.add(token);
    for (const token of answer.spent) confirmed.delete(token);
    remember(session, "preToolUse", answer);
    await project.tell(session, answer.notices ?? []);
    return answer;
  });
}
function toolFields({ id, tool, args }) {
  return { toolName: tool, toolArgs: args ?? {}, toolUseId: id };
}
async function afterTool(project, session, call, outcome) {
  const answer = "text" in outcome ? await fire(project, session, "postToolUse", {
    ...toolFields(call),
    toolResult: { textResultForLlm: outcome.text }
  }) : await fire(project, session, "postToolUseFailure", { ...toolFields(call), error: outcome.error });
  const waiting = session.calls.get(call.id) ?? [];
  session.calls.delete(call.id);
  return { result: answer?.result, context: joined(...waiting, answer?.context) };
}
function stopEvent(session) {
  return session.parent ? "subagentStop" : "agentStop";
}
async function atStop(project, session, response) {
  const fields = {
    continuations: session.continuations,
    response,
    ...session.parent && subagentFields(project, session)
  };
  const answer = await fire(project, session, stopEvent(session), fields);
  session.ending = { result: answer?.result, context: answer?.context ?? void 0 };
  if (answer?.decision !== "block") return void 0;
  session.continuations += 1;
  return joined(answer.message, answer.context);
}
async function endSessions(project, sessions, reason) {
  const ending = sessions.filter(
    (session) => session.hasStarted && !session.parent && listens(project, session, "sessionEnd")
  );
  for (const { id } of sessions) project.sessions.delete(id);
  const runs = ending.map(
    (session) => project.run(["hook", "run", "sessionEnd"], request(project, session, { reason }), true)
  );
  const patience = new AbortController();
  await Promise.race([
    Promise.allSettled(runs),
    sleep(EXIT_WAIT_MS, void 0, { signal: patience.signal }).catch(() => {
    })
  ]);
  patience.abort();
}

// src/conversation.ts
import { fileURLToPath as fileURLToPath2 } from "node:url";
function filePaths(urls) {
  return urls.flatMap(
    (url) => typeof url === "string" && url.startsWith("file:///") ? [fileURLToPath2(url)] : []
  );
}
function inspect(project, session) {
  const { steps, loadedAgent, root } = session;
  const known = {
    steps,
    agent: project.copilotAgent(session.agent),
    loadedAgent,
    hookRuns: root.hookRuns,
    notices: [...root.told]
  };
  return project.run(["inspect", "--format", "text"], { session: known });
}
async function reportFor(project, session, text) {
  return reportOf(
    project,
    session,
    await project.call(["opencode", "message"], { text, taken: project.taken })
  );
}
async function reportOf(project, session, answer) {
  return answer.inspect ? inspect(project, session) : answer.report ?? void 0;
}
async function interpret(project, session, message) {
  const { settings } = project.setup;
  const agent = project.copilotAgent(message.agent);
  const mayBeCommand = !session.parent && /^"?\//.test(message.text);
  if (!settings || !(mayBeCommand || settings.useModels && agent)) return {};
  const models = settings.useModels ? await message.models().catch(() => []) : [];
  const answer = await project.attempt(session, ["opencode", "message"], {
    text: mayBeCommand ? message.text : "",
    files: message.files,
    agent,
    nativeAgents: [...project.nativeAgents.keys()],
    taken: project.taken,
    settings,
    // By name, since a host's model objects can hold API keys.
    models: models.map(({ providerID, id, name }) => ({ providerID, id, name })),
    currentProvider: message.provider
  });
  return answer ?? {};
}
async function receive(project, session, message) {
  pinLimits(project, session);
  await project.tellNotices(session);
  const answer = await interpret(project, session, message);
  const report = await reportOf(project, session, answer).catch((error) => String(error));
  const text = report ? `This report is for the user. Repeat its last part briefly, and do nothing else.

\`\`\`
${report}
\`\`\`` : answer.text ?? message.text;
  const outgoing = { text, agent: answer.agent ?? void 0, model: answer.model ?? void 0 };
  session.useAgent(answer.agent ?? message.agent);
  session.loadedAgent = answer.loadedAgent ?? session.loadedAgent;
  const isFirst = !session.hasStarted;
  session.hasStarted = true;
  session.continuations = 0;
  if (session.parent) {
    const started = await fire(project, session, "subagentStart", subagentFields(project, session));
    return { ...outgoing, context: started?.context ?? void 0 };
  }
  if (isFirst && listens(project, session, "sessionStart")) {
    const source = await message.isResumed().catch(() => false) ? "resume" : "new";
    session.startContext = (await fire(project, session, "sessionStart", { source, initialPrompt: text }))?.context ?? void 0;
  }
  const submitted = await fire(project, session, "userPromptSubmitted", { prompt: text });
  if (submitted?.decision === "block") return { text: "", blocked: submitted.message ?? "" };
  session.userAnswered();
  const context = joined(session.startContext, submitted?.context);
  session.startContext = void 0;
  return { ...outgoing, text: submitted?.prompt ?? text, context };
}
async function deliver(project, session, transcript) {
  session.steps = transcript.map(({ step }, id) => ({ id, ...step }));
  if (!transcript.length) return;
  const answer = await project.attempt(session, ["instructions-for"], { steps: session.steps });
  for (const { id, text } of answer?.deliveries ?? []) transcript[id]?.append(text);
}
var SystemPrompts = class {
  constructor(project) {
    this.project = project;
  }
  project;
  reported = [];
  /** A title is made at the same time as the first answer, and each error is to be reported once. */
  queue = new Queue();
  transform(session, model, system, kind) {
    const { project } = this;
    return this.queue.run(async () => {
      const request2 = { model, system, kind, agent: project.copilotAgent(session?.agent), reported: this.reported };
      const answer = await project.attempt(session, ["sysprompt", "transform"], request2);
      this.reported = answer?.reported ?? this.reported;
      for (const { stderr } of answer?.errors ?? []) if (stderr) await project.host.printError(stderr);
      return answer?.system ?? system;
    });
  }
};
async function answerTool(project, sessionID, tool, input) {
  const session = await project.session(sessionID);
  if (tool === "copilot_inspect") return inspect(project, session);
  const { name, args } = input ?? {};
  const answer = await project.call(["opencode", "tool"], {
    tool,
    name,
    args,
    mcpServers: project.setup.mcpServers
  });
  session.loadedAgent = answer.loadedAgent ?? session.loadedAgent;
  return answer.text;
}

// src/opencode1/host.ts
import { isMainThread } from "node:worker_threads";
var TOAST_MS = 15e3;
async function toast(client, message) {
  await client.tui.showToast({ body: { title: "jumpseat", message, variant: "warning", duration: TOAST_MS } }).catch(() => {
  });
}
async function show(client, message, stderr) {
  if (isMainThread) console.error(stderr);
  await toast(client, message);
}
function hostOf(client) {
  return {
    name: "opencode-1",
    subagentCall: { tool: "task", key: "subagent_type" },
    parentOf: async (id) => (await client.session.get({ path: { id } })).data?.parentID,
    // One toast, since each replaces the last.
    tell: (_session, lines) => show(client, lines.join("\n\n"), `jumpseat: ${lines.join("\njumpseat: ")}`),
    printError: (line) => show(client, line, line)
  };
}

// src/opencode1/register.ts
var TOOLS = ["copilot_skill", "copilot_agent", "copilot_prompt", "copilot_inspect"];
var INERT_TEMPLATE = "$999";
function offerOf(project, tool) {
  return project.setup.tools.find(({ name }) => name === tool);
}
function hiddenTools(project) {
  return Object.fromEntries(
    TOOLS.flatMap((tool) => offerOf(project, tool) ? [] : [[tool, false]])
  );
}
function agentConfig({ description, mode, hidden, denies }) {
  const permission = {};
  for (const { action, resource } of denies) {
    const earlier = permission[action];
    permission[action] = resource === "*" || earlier === "deny" ? "deny" : { ...earlier, [resource]: "deny" };
  }
  return { description, mode, hidden, permission };
}
function registration(project) {
  const commands = /* @__PURE__ */ new Set();
  const tool = (name) => [
    name,
    {
      description: name,
      args: {},
      execute: (input, { sessionID }) => answerTool(project, sessionID, name, input)
    }
  ];
  return {
    tool: Object.fromEntries(TOOLS.map(tool)),
    async config(config) {
      const [command, agent] = [{ ...config.command }, { ...config.agent }];
      project.taken = {
        agents: Object.keys(agent),
        commands: Object.keys(command),
        mcpServers: Object.keys(config.mcp ?? {})
      };
      await project.refresh();
      for (const { name, description } of project.setup.commands) {
        command[name] = { template: INERT_TEMPLATE, description, subtask: false };
        commands.add(name);
      }
      for (const native of project.setup.agents) {
        agent[native.name] = agentConfig(native);
        project.nativeAgents.set(native.name, native);
      }
      Object.assign(config, { command, agent });
    },
    async "tool.definition"({ toolID }, output) {
      const offer = offerOf(project, toolID);
      if (offer) Object.assign(output, { description: offer.description, jsonSchema: offer.parameters });
    },
    // The command becomes its typed text again, which `chat.message` resolves as it does under `opencode run`.
    async "command.execute.before"(input, { parts }) {
      if (!commands.has(input.command)) return;
      const attachments = parts.filter(({ type }) => type === "file");
      parts.splice(
        0,
        parts.length,
        { type: "text", text: `/${input.command} ${input.arguments}` },
        ...attachments
      );
    }
  };
}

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
    if (paths.length) yield { step: { paths }, append: (text) => addText(parts, text) };
    for (const [index, part] of parts.entries()) {
      if (part.type !== "tool" || part.state.status !== "completed" || part.state.time.compacted) continue;
      const { state } = part;
      const append = (text) => {
        parts[index] = { ...part, state: { ...state, output: `${state.output}

${text}` } };
      };
      yield { step: { tool: part.tool, args: state.input }, append };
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
function chat(project, client, stops, calls) {
  const systemPrompts = new SystemPrompts(project);
  return {
    async "chat.message"({ sessionID }, { message, parts }) {
      const session = await project.session(sessionID);
      const typed = parts.find((part) => part.type === "text" && !part.synthetic);
      const isFromPerson = typed !== void 0 || parts.some(({ type }) => type !== "text");
      if (isFromPerson && !session.parent) await project.refresh();
      message.tools = { ...message.tools, ...hiddenTools(project) };
      if (!isFromPerson) return;
      const outgoing = await receive(project, session, {
        text: typed?.text ?? "",
        files: attachedFiles(parts),
        agent: message.agent,
        provider: message.model.providerID,
        models: () => availableModels(client),
        isResumed: async () => Boolean((await client.session.messages({ path: { id: sessionID }, query: { limit: 1 } })).data?.length)
      });
      if (outgoing.blocked !== void 0) {
        await show(client, outgoing.blocked, `jumpseat: ${outgoing.blocked}`);
        setTimeout(toast, AFTER_ERROR_TOAST_MS, client, outgoing.blocked).unref();
        throw new Blocked(outgoing.blocked);
      }
      if (typed) typed.text = outgoing.text;
      if (outgoing.context) addText(parts, outgoing.context);
      if (outgoing.agent) message.agent = outgoing.agent;
      if (outgoing.model) message.model = { providerID: outgoing.model.providerID, modelID: outgoing.model.id };
    },
    async "experimental.chat.messages.transform"(_input, { messages }) {
      const info = messages.findLast((message) => message.info.role === "user")?.info;
      if (info?.role !== "user") return;
      const session = await project.session(info.sessionID);
      session.useAgent(info.agent);
      calls.agents.set(session, info.agent);
      await calls.amendFailures(session, messages);
      await deliver(project, session, [...appendables(messages)]);
    },
    async "experimental.chat.system.transform"({ sessionID, model }, { system }) {
      const session = sessionID ? await project.session(sessionID) : void 0;
      const named = { providerID: model.providerID, id: model.id, api: { npm: model.api.npm } };
      system.splice(0, system.length, ...await systemPrompts.transform(session, named, system));
    },
    async "chat.params"({ sessionID, agent, model }) {
      const session = await project.session(sessionID);
      if (agent !== session.agent) return;
      if (model.api.npm === "@ai-sdk/openai-compatible") stops.endsTextLast.add(session);
      else stops.endsTextLast.delete(session);
    }
  };
}

// src/opencode1/stop.ts
function textOf(parts) {
  return parts.flatMap((part) => part.type === "text" ? [part.text] : []).join("\n");
}
var Stops = class {
  constructor(project, client) {
    this.project = project;
    this.client = client;
  }
  project;
  client;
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
    if (!this.endsTextLast.has(session) || !listens(this.project, session, stopEvent(session))) return;
    const { data } = await this.client.session.message({ path: { id: session.id, messageID } });
    if (data) await this.judge(session, data, text, true);
  }
  /** Runs further turns for as long as a hook asks. Returns the last answer, if there was one. */
  afterTurn(session) {
    const running = this.continuing.get(session) ?? this.continueTurns(session).finally(() => this.continuing.delete(session));
    this.continuing.set(session, running);
    return running;
  }
  async continueTurns(session) {
    let answer;
    for (let hasContinued = false; listens(this.project, session, stopEvent(session)); hasContinued = true) {
      const last = (await this.client.session.messages({ path: { id: session.id }, query: { limit: 1 } })).data?.at(-1);
      if (last?.info.role !== "assistant" || !last.info.finish) break;
      if (hasContinued) answer = textOf(last.parts);
      if (!await this.judge(session, last, textOf(last.parts), false)) break;
    }
    return answer;
  }
  async judge(session, { info, parts }, text, noReply) {
    const isFinal = info.role === "assistant" && !info.error && !info.summary && !parts.some(({ type }) => type === "tool");
    if (!isFinal || this.judged.get(session) === info.id) return false;
    this.judged.set(session, info.id);
    const reason = await atStop(this.project, session, text);
    if (!reason) return false;
    await show(this.client, `A stop hook continues the turn: ${reason}`, "jumpseat: a stop hook continues the turn");
    if (!noReply) await this.client.config.providers();
    const body = { agent: session.agent, model: { providerID: info.providerID, modelID: info.modelID }, noReply };
    await this.client.session.prompt({
      path: { id: session.id },
      body: { ...body, parts: [{ type: "text", text: reason, synthetic: true }] }
    });
    return true;
  }
};

// src/opencode1/tools.ts
function textOf2({ content, output }) {
  return content?.map(({ text }) => text ?? "").join("\n") ?? output ?? "";
}
function amend(target, { result, context }) {
  if (!target.content) {
    target.output = joined(result ?? target.output, context) ?? "";
    return;
  }
  if (result !== void 0) target.content.splice(0, target.content.length, { type: "text", text: result });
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
    session.useAgent(this.agents.get(session) ?? session.agent);
    const { args, ask } = await beforeTool(this.project, session, { id: callID, tool, args: output.args });
    if (ask !== void 0) {
      session.calls.delete(callID);
      throw new Error(ask);
    }
    if (!args) return;
    for (const key of Object.keys(output.args)) delete output.args[key];
    Object.assign(output.args, args);
  }
  async after({ sessionID, callID, tool, args }, output) {
    if (!output) return;
    const session = await this.project.session(sessionID);
    if (tool === "question") session.userAnswered();
    const child = tool === "task" ? this.project.sessions.get(output.metadata?.sessionId) : void 0;
    if (child && !output.metadata.background) {
      const continued = await this.stops.afterTurn(child).catch(() => void 0);
      amend(output, { result: child.ending.result ?? continued, context: child.ending.context });
    }
    amend(output, await afterTool(this.project, session, { id: callID, tool, args }, { text: textOf2(output) }));
  }
  /** A failed call gets no after hook. The next request is the first awaited moment at which it is known. */
  async amendFailures(session, messages) {
    for (const { parts } of messages) {
      for (const [index, part] of parts.entries()) {
        if (part.type !== "tool" || part.state.status !== "error") continue;
        const { error, input } = part.state;
        if (session.calls.has(part.callID)) {
          const { context: context2 } = await afterTool(
            this.project,
            session,
            { id: part.callID, tool: part.tool, args: input },
            { error }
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
  const stops = new Stops(project, client);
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
    if (event.type === "session.idle" && !session.parent) return stops.afterTurn(session);
    if (event.type === "session.error" && event.properties.error?.name !== "MessageAbortedError") {
      const { name = "Error", data } = event.properties.error ?? {};
      return fire(project, session, "errorOccurred", { error: { name, message: String(data?.message ?? name) } });
    }
    if (event.type === "message.part.updated" && event.properties.part.type === "compaction" && event.properties.part.auto)
      compactsByItself.add(session);
  }
  const { printError } = project.host;
  const chatHooks = Object.entries(chat(project, client, stops, calls));
  const hooks = {
    ...registration(project),
    ...Object.fromEntries(
      chatHooks.map(([name, hook]) => [
        name,
        tolerant(printError, hook)
      ])
    ),
    "tool.execute.before": calls.before.bind(calls),
    "tool.execute.after": tolerant(printError, calls.after.bind(calls)),
    async "experimental.text.complete"({ sessionID, messageID }, { text }) {
      await stops.afterText(await project.session(sessionID), messageID, text).catch(() => {
      });
    },
    async "experimental.session.compacting"({ sessionID }) {
      const session = await project.session(sessionID);
      await fire(project, session, "preCompact", { trigger: compactsByItself.delete(session) ? "auto" : "manual" });
    },
    async event(input) {
      background.add(handle(input));
    },
    async dispose() {
      exiting.set(directory, hooks);
      for (const session of project.sessions.values()) if (!session.parent) background.add(stops.afterTurn(session));
      await background.drain();
      exiting.delete(directory);
      await endSessions(project, [...project.sessions.values()], "complete");
    }
  };
  return hooks;
}

// src/opencode2/chat.ts
function isBlank({ role, content }) {
  return role === "user" && content.every((part) => part.type === "text" && part.text === "");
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
        step: { paths },
        append: (text) => edit((parts) => [...parts, { type: "text", text: `

${text}` }])
      };
    for (const [at, part] of content.entries()) {
      if (part.type === "tool-call") inputs.set(part.id, part.input);
      if (part.type !== "tool-result" || part.result.type === "error") continue;
      const append = (text) => edit((parts) => parts.with(at, { ...part, result: withText(part.result, text) }));
      yield { step: { tool: part.name, args: inputs.get(part.id) }, append };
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
  constructor(project, context, host, registry) {
    this.project = project;
    this.context = context;
    this.host = host;
    this.registry = registry;
    this.systemPrompts = new SystemPrompts(project);
  }
  project;
  context;
  host;
  registry;
  systemPrompts;
  /** The reason why a session's last prompt was blocked. Only an error from the next request shows it to the user. */
  blocked = /* @__PURE__ */ new WeakMap();
  failedByBlock = /* @__PURE__ */ new WeakSet();
  compactsByItself = /* @__PURE__ */ new WeakSet();
  async onPrompt({ sessionID, prompt }) {
    const api = this.context.session;
    const session = await this.project.session(sessionID);
    if (!session.parent) await this.registry.refresh();
    const { agent, model } = await api.get({ sessionID });
    const outgoing = await receive(this.project, session, {
      text: prompt.text,
      files: filePaths((prompt.files ?? []).map(({ uri }) => uri)),
      // A session that is on the default agent names none.
      agent: agent ?? session.agent,
      provider: model?.providerID,
      models: async () => [...(await this.context.model.list()).data],
      isResumed: async () => (await api.context({ sessionID })).some(
        ({ type }) => type === "user" || type === "compaction"
      )
    });
    if (outgoing.blocked !== void 0) {
      this.blocked.set(session, outgoing.blocked);
      Object.assign(prompt, { text: "", files: [], agents: [] });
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
    session.useAgent(event.agent);
    for (const tool of Object.keys(event.tools)) if (toolRefusal(this.project, session, tool)) delete event.tools[tool];
    await this.prepare(event, "chat");
    await deliver(this.project, session, [...appendables2(event.messages)]);
  }
  async onCompaction(event) {
    const session = await this.project.session(event.sessionID);
    await fire(this.project, session, "preCompact", {
      trigger: this.compactsByItself.delete(session) ? "auto" : "manual"
    });
    await this.prepare(event, "compaction");
  }
  async prepare(event, kind) {
    const session = await this.project.session(event.sessionID);
    const parts = new Map(event.system.map((part) => [part.text, part]));
    const texts = event.system.map(({ text }) => text);
    const system = await this.systemPrompts.transform(
      session,
      { providerID: event.model.providerID, id: event.model.id },
      texts,
      kind
    );
    event.system = system.map((text) => parts.get(text) ?? { type: "text", text });
    if (kind !== "title") event.messages = event.messages.filter((message) => !isBlank(message));
  }
  async onIdle({ sessionID }) {
    const session = await this.project.session(sessionID);
    if (!listens(this.project, session, stopEvent(session))) return;
    const text = await atStop(this.project, session, lastAnswer(await this.context.session.context({ sessionID })));
    if (text)
      await this.context.session.synthetic({
        sessionID,
        text,
        description: joined("jumpseat: a stop hook continues the turn", text)
      });
  }
};

// src/opencode2/host.ts
var OpenCode2 = class {
  constructor(context) {
    this.context = context;
  }
  context;
  name = "opencode-2";
  subagentCall = { tool: "subagent", key: "agent" };
  /** By session. A notice that is posted during a turn counts as input, and costs a model request. */
  held = /* @__PURE__ */ new Map();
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
  registered = "";
  watched = /* @__PURE__ */ new Set();
  isClosed = false;
  isRefreshDue = false;
  queue = new Queue();
  async start() {
    await this.project.refresh();
    this.takeStock();
    await this.context.mcp.transform((editor) => {
      this.project.taken = { mcpServers: editor.list().map(([name]) => name) };
    });
    await this.context.command.transform(this.addCommands);
    await this.context.agent.transform(this.addAgents);
    await this.context.tool.transform(this.addTools);
  }
  refresh() {
    return this.queue.run(async () => {
      this.isRefreshDue = false;
      await this.project.refresh();
      const { command, agent, tool } = this.context;
      if (this.takeStock()) await Promise.allSettled([command.reload(), agent.reload(), tool.reload()]);
    });
  }
  close() {
    this.isClosed = true;
    this.takeStock();
  }
  /** Watches the folders that the binary names, and returns whether there is anything new to register. */
  takeStock() {
    const { commands, agents, tools, watch } = this.project.setup;
    const wanted = new Set(this.isClosed ? [] : watch);
    for (const folder of this.watched) if (!wanted.has(folder)) unwatchFile(folder, this.onChange);
    for (const folder of wanted)
      if (!this.watched.has(folder))
        watchFile(folder, { interval: WATCH_INTERVAL_MS, persistent: false }, this.onChange);
    this.watched = wanted;
    const before = this.registered;
    this.registered = JSON.stringify([commands, agents, tools]);
    return this.registered !== before;
  }
  onChange = (now, before) => {
    if (this.isRefreshDue || now.mtimeMs === before.mtimeMs) return;
    this.isRefreshDue = true;
    this.refresh().catch(() => {
    });
  };
  addCommands = (editor) => {
    const { project, context } = this;
    for (const { name, description, target } of project.setup.commands) {
      const execute = async ({ sessionID, prompt, delivery }) => {
        const text = `/${name} ${prompt.text}`;
        const report = target === null ? await reportFor(project, await project.session(sessionID), text) : void 0;
        if (report) await this.host.post(sessionID, report);
        else await context.session.prompt({ sessionID, text, files: prompt.files, delivery });
      };
      editor.add({ name, description, execute });
    }
  };
  addAgents = (editor) => {
    const { project } = this;
    project.nativeAgents = /* @__PURE__ */ new Map();
    for (const native of project.setup.agents) {
      if (editor.get(native.name)) continue;
      project.nativeAgents.set(native.name, native);
      editor.update(native.name, (agent) => {
        Object.assign(agent, { description: native.description, mode: native.mode, hidden: native.hidden });
        for (const deny of native.denies) agent.permissions.push({ ...deny, effect: "deny" });
      });
    }
  };
  addTools = (editor) => {
    for (const { name, description, parameters } of this.project.setup.tools) {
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
  const base = result === void 0 ? original : { ...original, output: result, content: result };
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
    const { sessionID, agent, messageID, id, tool } = call;
    const session = await this.project.session(sessionID);
    session.useAgent(agent);
    const { args, ask } = await beforeTool(this.project, session, { id, tool, args: call.input });
    if (args) call.input = args;
    if (ask !== void 0) {
      const resources = [`${tool} ${JSON.stringify(call.input)}`];
      await this.context.permission.assert({
        sessionID,
        agent,
        action: ASK_ACTION + ask,
        resources,
        source: { type: "tool", messageID, id }
      });
    }
    if (tool === CODE_TOOL) this.scripts.set(sessionID + id, []);
  }
  async evaluate(request2) {
    if (request2.action.startsWith(ASK_ACTION)) request2.effect = "ask";
    if (request2.action !== "webfetch" || !request2.source || !this.scripts.has(request2.sessionID + request2.source.id))
      return;
    try {
      const session = await this.project.session(request2.sessionID);
      const { args, ask } = await beforeTool(this.project, session, {
        id: request2.source.id,
        tool: "webfetch",
        args: { url: request2.resources[0] }
      });
      if (args)
        throw new Error(
          "A preToolUse hook changed this fetch, which cannot be done inside a script. Use the webfetch tool."
        );
      if (ask !== void 0) Object.assign(request2, { effect: "ask", message: ask });
    } catch (error) {
      Object.assign(request2, { effect: "deny", message: messageOf(error) });
    }
  }
  async after(call) {
    const session = await this.project.session(call.sessionID);
    const named = { id: call.id, tool: call.tool, args: call.input };
    if (call.status === "error") {
      const { context } = this.routed(
        call,
        await afterTool(this.project, session, named, { error: call.error.message })
      );
      if (context) call.error.message += `

${context}`;
      return;
    }
    const child = call.tool === "subagent" ? this.project.sessions.get(String(call.result.metadata?.sessionID)) : void 0;
    const result = amended(call.result, child?.ending ?? {});
    call.result = amended(
      result,
      this.routed(call, await afterTool(this.project, session, named, { text: textOf3(result) }))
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
  const chat2 = new Chat(project, context, host, registry);
  const calls = new ToolCalls2(project, context);
  const [closing, background] = [new AbortController(), new Background()];
  async function handle(event) {
    const session = "sessionID" in event.data ? project.sessions.get(String(event.data.sessionID)) : void 0;
    if (!session) return;
    if (event.type === "session.deleted") await endSessions(project, [session], "user_exit");
    if (event.type === "session.compaction.started" && event.data.reason !== "manual")
      chat2.compactsByItself.add(session);
    if (TURN_ENDS.includes(event.type)) background.add(host.turnHasEnded(session.id));
    if (event.type === "session.execution.failed" && !chat2.failedByBlock.delete(session)) {
      await fire(project, session, "errorOccurred", {
        error: { name: event.data.error.type, message: event.data.error.message }
      });
    }
  }
  async function followEvents() {
    for await (const event of context.event.subscribe({ signal: closing.signal })) background.add(handle(event));
  }
  await context.tool.hook("execute.before", calls.before.bind(calls));
  await context.tool.hook("execute.after", tolerant(host.printError, calls.after.bind(calls)));
  await context.permission.hook("evaluate", calls.evaluate.bind(calls));
  await context.session.hook("prompt", tolerant(host.printError, chat2.onPrompt.bind(chat2)));
  await context.session.hook("context", tolerant(host.printError, chat2.onRequest.bind(chat2)));
  await context.session.hook("compaction", tolerant(host.printError, chat2.onCompaction.bind(chat2)));
  await context.session.hook(
    "title",
    tolerant(host.printError, (event) => chat2.prepare(event, "title"))
  );
  await context.session.hook("experimental.idle", tolerant(host.printError, chat2.onIdle.bind(chat2)));
  await registry.start();
  followEvents().catch(() => {
  });
  return async () => {
    release();
    closing.abort();
    registry.close();
    await Promise.all([background.drain(), endSessions(project, [...project.sessions.values()], "complete")]);
  };
}

// src/index.ts
var plugin = { id: PLUGIN_ID, server, setup };
var index_default = plugin;
export {
  index_default as default
};
