// A project whose binary is a function, with a host that records what the user is told.
import { Project } from "../src/project.ts";

const NO_TOOLS = { only: [] };

export const subscriptions = (fields) => ({
  id: "needs",
  beforeTool: NO_TOOLS,
  afterTool: NO_TOOLS,
  afterFailure: NO_TOOLS,
  stop: false,
  compaction: false,
  error: false,
  end: false,
  ...fields,
});

export const registration = (fields) => ({
  commands: [],
  agents: [],
  tools: [],
  watch: [],
  fileTools: [{ names: ["read"], keys: ["path"] }],
  wantsModels: false,

  ...fields,
});

export const registered = (name, memo) => ({ entry: { name, agent: name, mode: "all", hidden: false }, memo });

/** `answer` gets a handler's name and its request, and gives the fields of the response that matter. */
export function stage(answer = () => ({}), loader = { advice: () => "ADVICE" }) {
  const told = [];
  const calls = [];
  const host = {
    name: "opencode-2",
    subagentTool: "subagent",
    version: async () => undefined,
    parentOf: async (id) => (id === "child" ? "main" : undefined),
    tell: async (_session, lines) => told.push(...lines),
    printError: async (line) => told.push(line),
  };
  const run = async ([, handler], request, options) => {
    const sent = JSON.parse(JSON.stringify(request));
    calls.push({ handler, options, ...sent });
    const { remember, ...fields } = await answer(handler, sent);
    const changes = { directory: {}, root: {}, session: {}, ...remember };
    return JSON.stringify({ output: {}, notices: [], news: [], isBusy: false, remember: changes, ...fields });
  };
  const project = new Project("/project", host, { run, loader, hasAnswered: false });
  project.registration = registration();
  return { project, calls, told };
}

/** Attaches a TUI that has shown `sessions`. `dialogs` are those that are open in it. */
export function attachTui(project, sessions) {
  const tui = { dialogs: [], reports: [], shown: 0, isAlive: true };
  tui.say = (message) => project.tuis.receive({ tui: "tui", ...message });
  tui.choose = (choice) => tui.say({ type: "chosen", id: tui.dialogs[0].id, choice });
  project.tuis.connect(async (message) => {
    if (message.type === "report") tui.reports.push(message.text);
    if (message.type === "close") tui.dialogs = tui.dialogs.filter(({ id }) => id !== message.id);
    if (message.type !== "show") return;
    if (tui.isAlive) tui.say({ type: "alive" });
    if (tui.dialogs.some(({ id }) => id === message.dialog.id)) return;
    tui.dialogs.push(message.dialog);
    tui.shown++;
  });
  tui.say({ type: "here", sessions });
  return tui;
}
