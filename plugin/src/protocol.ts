// Generated from docs/schemas/opencode-moments.schema.json by `npm run build`.

export type Host = "opencode-1" | "opencode-2";
export type Transcript =
  | {
      conversations: Conversation[];
    }
  | {
      failure: string;
    };
export type Role = ("user" | "assistant") | "summary";
export type Mode = "primary" | "subagent" | "all";
export type ToolName = "copilot_skill" | "copilot_agent" | "copilot_prompt" | "copilot_inspect" | "memory";
/**
 * A set of tools, by OpenCode's names.
 */
export type Tools =
  | {
      only: string[];
    }
  | {
      except: string[];
    };
export type PromptOffer =
  | {
      type: "draft";
      text: string;
    }
  | {
      type: "report";
      title: string;
      text: string;
    }
  | {
      type: "pick";
      title: string;
      options: PickOption[];
    };
export type Tone = "title" | "heading" | "plain" | "warning";
export type RequestKind = "chat" | "generate" | "title" | "compaction";
export type Trigger = "auto" | "manual";
export type Outcome =
  | {
      text: string;
    }
  | {
      error: string;
    };
/**
 * An event that the host does not wait for.
 */
export type SessionEvent =
  | {
      type: "error";
      name: string;
      message: string;
    }
  | {
      type: "turnEnd";
      request?: Measured | null;
    }
  | {
      type: "moved";
      directory: string;
    }
  | {
      type: "end";
      reason: EndReason;
    }
  | {
      type: "permissionAsked";
      action: string;
      resources: string[];
    }
  | {
      type: "questionAsked";
      question: string;
    }
  | {
      type: "serversFailed";
      failures: ServerFailure[];
    }
  | {
      type: "toolsHidden";
      tools: string[];
    };
export type EndReason = "complete" | "user_exit";

export interface Protocol {
  version: 1;
  request: Request;
  response: Response;
  handlers: Handlers;
}
export interface Request {
  host: Host;
  /**
   * Absent at a start, and for a model request outside any session.
   */
  session?: SessionFacts | null;
  memory?: Memories;
  input: unknown;
  protocol: 1;
  cwd: string;
}
export interface SessionFacts {
  id: string;
  /**
   * For a subagent.
   */
  parentId?: string | null;
  /**
   * The top-level session, which may be this one.
   */
  rootId: string;
  /**
   * The same for as long as OpenCode's process lives, however often it loads the plugin.
   */
  runId?: string;
  /**
   * By OpenCode's name for it. OpenCode 2 names its default agent only once it makes a request.
   */
  agent?: string | null;
  /**
   * That agent's `memo` as the plugin first saw it, for when the record lacks the agent.
   */
  firstMemo?: {
    [k: string]: unknown;
  };
  /**
   * That agent's `memo` in the latest registration.
   */
  latestMemo?: {
    [k: string]: unknown;
  };
  /**
   * The `id` of the `needs` that the plugin holds for this session.
   */
  needsId?: string | null;
  /**
   * Whether a TUI shows the session, and so a `question` in a dialog.
   */
  isInTui?: boolean;
  /**
   * Sent when the handler may run a hook whose event has `transcriptPath`.
   */
  transcript?: Transcript | null;
}
export interface Conversation {
  /**
   * The session's.
   */
  id: string;
  messages: PastMessage[];
}
export interface PastMessage {
  role: Role;
  id: string;
  time: number;
  text: string;
  model?: string | null;
  calls?: PastCall[];
}
export interface PastCall {
  id: string;
  tool: string;
  /**
   * As JSON text, so that nothing a model has written can make the request unreadable.
   */
  args: string;
  time: number;
  /**
   * Absent while it runs.
   */
  end?: CallEnd | null;
  /**
   * The session of the subagent that it started.
   */
  subagentId?: string | null;
}
export interface CallEnd {
  time: number;
  success: boolean;
  /**
   * Its result or its error.
   */
  text: string;
}
/**
 * What the plugin keeps for the binary without reading it, by what it belongs to.
 */
export interface Memories {
  directory: {
    [k: string]: unknown;
  };
  /**
   * Shared by a top-level session and its subagents.
   */
  root: {
    [k: string]: unknown;
  };
  session: {
    [k: string]: unknown;
  };
}
export interface Response {
  output: unknown;
  /**
   * What the user should be told, once in a session.
   */
  notices: string[];
  /**
   * What the user should be told, even if they have been told the same before.
   */
  news: string[];
  /**
   * Whether the session's turn is open, so that its end has to be carried.
   */
  isBusy: boolean;
  /**
   * The keys of `memory` that have changed. `null` removes one.
   */
  remember: Memories;
  /**
   * When it has changed.
   */
  registration?: Registration | null;
  /**
   * For the plugin to apply.
   */
  servers?: ServerChange[];
  /**
   * When they are not those of `needsId`.
   */
  needs?: Needs | null;
  /**
   * What waits for the user's approval, if this request has compared the files.
   */
  question?: Question | null;
  /**
   * For the TUIs that show the session.
   */
  promptOffer?: PromptOffer | null;
  /**
   * For the same TUIs, when it has changed.
   */
  sidebar?: Sidebar | null;
}
/**
 * What applies to a whole directory.
 */
export interface Registration {
  commands: Command[];
  agents: RegisteredAgent[];
  /**
   * Permission rules for every agent that is not among `agents`.
   */
  deniesForOthers?: Deny[];
  tools: ToolOffer[];
  /**
   * Folders whose change calls for another `start`.
   */
  watch: string[];
  /**
   * The calls that make a step of a model request.
   */
  fileTools: FileTool[];
  /**
   * Whether a message is to come with the user's models.
   */
  wantsModels: boolean;
}
export interface Command {
  name: string;
  description: string;
  /**
   * The prompt or skill that it runs. jumpseat's own commands have none, and may answer without the model.
   */
  target?: string | null;
}
export interface RegisteredAgent {
  entry: RosterEntry;
  /**
   * For a host that can show a name other than the entry's.
   */
  displayName: string;
  description: string;
  /**
   * Permission rules that hide what it may not use.
   */
  denies: Deny[];
  /**
   * Granted tools that the host withholds unless the agent has a rule for them. The user's own rule is the one to give it.
   */
  toolsToName?: string[];
  /**
   * Handed back while this is the session's agent.
   */
  memo: {
    [k: string]: unknown;
  };
}
/**
 * An agent that OpenCode has accepted.
 */
export interface RosterEntry {
  /**
   * Its name in OpenCode.
   */
  name: string;
  /**
   * The Copilot agent.
   */
  agent: string;
  mode: Mode;
  /**
   * Whether this is only a second name, for `--agent`.
   */
  hidden: boolean;
  /**
   * Whether only an agent that lists it in `agents` may start it as a subagent.
   */
  needsCoordinator?: boolean;
}
export interface Deny {
  action: string;
  resource: string;
}
export interface ToolOffer {
  name: ToolName;
  description: string;
  /**
   * A JSON Schema.
   */
  parameters: {
    [k: string]: unknown;
  };
}
export interface FileTool {
  names: string[];
  /**
   * The first of these arguments that is text names the files.
   */
  keys: string[];
  /**
   * Only the lines that start with this, after JavaScript's `trim`, are needed.
   */
  linePrefix?: string | null;
}
/**
 * What the plugin is to do with one server. The others stay as they are.
 */
export interface ServerChange {
  name: string;
  /**
   * As the host takes it. It holds secrets, and must not be logged. `null` removes the server.
   */
  config?: {
    [k: string]: unknown;
  };
  /**
   * An agent's server is only made known, until that agent is used.
   */
  starts: boolean;
  /**
   * For an agent's server: the permission to deny to every agent but `owners`.
   */
  deniedAction?: string | null;
  owners: string[];
}
export interface Needs {
  id: string;
  /**
   * The subscriptions apply only while the session has this agent. Under another, everything is needed.
   */
  agent?: string | null;
  beforeTool: Tools;
  afterTool: Tools;
  afterFailure: Tools;
  stop: boolean;
  /**
   * Whether a compaction runs hooks.
   */
  compaction: boolean;
  /**
   * Whether the start of a subagent may run hooks.
   */
  subagentStart: boolean;
  /**
   * Whether any hook gets a transcript, which should then outlast a compaction.
   */
  transcript: boolean;
  error: boolean;
  notification: boolean;
  end: boolean;
  /**
   * Whether a call that touches a file comes with the steps of the last request.
   */
  steps: boolean;
}
/**
 * What the user is asked to approve.
 */
export interface Question {
  /**
   * For `answer`. It changes with the files.
   */
  id: string;
  title: string;
  /**
   * Plain lines. In a diff, each starts with `+`, `-` or a space.
   */
  text: string;
}
export interface PickOption {
  title: string;
  description: string;
  /**
   * What picking it sends, as if the user had typed it. `null` sends nothing.
   */
  command?: string | null;
}
export interface Sidebar {
  /**
   * Empty when there is nothing to show.
   */
  lines: SidebarLine[];
  footer?: SidebarLine | null;
}
export interface SidebarLine {
  text: string;
  tone: Tone;
}
/**
 * By the subcommand of `jumpseat opencode`.
 */
export interface Handlers {
  start: {
    input: Start;
    output: null;
  };
  "user-message": {
    input: UserMessage;
    output: Outgoing;
  };
  "model-request": {
    input: ModelRequest;
    output: Prepared;
  };
  "before-tool": {
    input: BeforeTool;
    output: Verdict;
  };
  "after-tool": {
    input: AfterTool;
    output: Amendment;
  };
  stop: {
    input: Stop;
    output: Stopped;
  };
  event: {
    input: SessionEvent;
    output?: string | null;
  };
  "own-tool": {
    input: OwnTool;
    output: ToolAnswer;
  };
  "own-command": {
    input: OwnCommand;
    output: CommandAnswer;
  };
  answer: {
    input: Answer;
    output: Answered;
  };
}
export interface Start {
  /**
   * Names that the host knows of, besides those in its files.
   */
  taken?: UserConfig;
  /**
   * Why the same call has just failed. Only the user's own files are then read.
   */
  failure?: string | null;
  /**
   * OpenCode's, where it says.
   */
  version?: string | null;
}
export interface UserConfig {
  /**
   * Those with a prompt of their own, and those that are turned off.
   */
  agents?: string[];
  /**
   * The other agents in the config. Each adjusts the Copilot agent of its name, if there is one.
   */
  overlays?: string[];
  commands?: string[];
  mcpServers?: string[];
}
export interface UserMessage {
  text?: string;
  /**
   * The paths of its attachments.
   */
  files?: string[];
  /**
   * Whether the session had messages before the plugin saw it.
   */
  isResumed?: boolean;
  /**
   * The user's models, when the registration `wantsModels`.
   */
  models?: AvailableModel[] | null;
  /**
   * The provider of the session's model.
   */
  provider?: string | null;
  /**
   * Names that the host knows of, besides those in its files.
   */
  taken?: UserConfig;
  roster?: RosterEntry[];
  /**
   * The agents of the last registration that the host did not accept.
   */
  declined?: string[];
  seen?: Seen;
  /**
   * Why the same call has just failed. Only the user's own files are then read.
   */
  failure?: string | null;
  /**
   * Whether the plugin can put a `question` in a dialog before the message goes on.
   */
  canAsk?: boolean;
  /**
   * Whether it comes from a client whose agent picker the plugin can move.
   */
  hasPicker?: boolean;
  /**
   * The agent that OpenCode 1 is about to run `text` under, as the subtask of one of its commands.
   */
  subtask?: string | null;
  /**
   * The session's model, from a host that takes the descriptions of tools before it says which model a request is for.
   */
  model?: Model | null;
}
export interface AvailableModel {
  providerID: string;
  id: string;
  name?: string;
}
/**
 * What only the plugin has seen of a session, for the report.
 */
export interface Seen {
  /**
   * The steps of the last model request.
   */
  steps: Step[];
}
/**
 * A call of one of the `fileTools`, or a message's attachments.
 */
export interface Step {
  tool?: string;
  /**
   * The one argument that names files.
   */
  args?: {
    [k: string]: string;
  };
  paths?: string[];
  /**
   * The instruction files that OpenCode itself has added to its result.
   */
  sent?: string[];
  /**
   * The `path` of each `<referenced_file>` that it holds, as the tag has it.
   */
  referenced?: string[];
  /**
   * The start of its error, if it failed.
   */
  error?: string | null;
}
export interface Model {
  providerID: string;
  id: string;
  api?: Api | null;
}
export interface Api {
  npm?: string | null;
}
export interface Outgoing {
  /**
   * Replaces the message's text.
   */
  text: string;
  /**
   * Text for the model, which is not shown as the user's words.
   */
  context?: string | null;
  /**
   * Why the message must not be sent.
   */
  blocked?: string | null;
  /**
   * The agent to switch to, even if the message is `blocked`.
   */
  agent?: string | null;
  model?: AvailableModel | null;
  /**
   * `useModels` has just been turned on. No hook has run, and the message is to come again.
   */
  lacksModels?: boolean;
  /**
   * The response has a `question`. No hook has run, and the message is to come again after the dialog.
   */
  awaitsAnswer?: boolean;
  /**
   * The client's picker is to show `agent`.
   */
  movesPicker?: boolean;
  /**
   * The subtask is to be an ordinary message.
   */
  runsInline?: boolean;
  /**
   * These descriptions replace the tools' own.
   */
  toolTexts?: {
    [k: string]: string;
  };
  /**
   * How to cut the other descriptions, which only the plugin sees.
   */
  shortTools?: Shortening | null;
}
export interface Shortening {
  /**
   * The first sentence stays, and those after it that end within this many characters.
   */
  maxLength: number;
  except: string[];
}
export interface ModelRequest {
  /**
   * OpenCode 1 does not say, and there it is told from the system prompt.
   */
  kind?: RequestKind | null;
  prompt?: SystemPrompt | null;
  /**
   * Absent when the host shows only the system prompt.
   */
  steps?: Step[] | null;
  /**
   * The tools that the request offers.
   */
  tools?: string[];
  /**
   * When a compaction is about to start.
   */
  compaction?: Trigger | null;
}
export interface SystemPrompt {
  model: Model;
  system: string[];
}
export interface Prepared {
  /**
   * Replaces the `system` of `prompt`.
   */
  system?: string[] | null;
  /**
   * Whether `prompt` is the conversation's, and not that of a title or a summary.
   */
  isChat: boolean;
  deliveries: Delivery[];
  hiddenTools: string[];
  /**
   * The same for a host that does not say which tools it has. A tool is hidden if, in any list, the last rule that matches it says so.
   */
  toolRules: ToolRule[][];
  /**
   * These descriptions replace the tools' own.
   */
  toolTexts?: {
    [k: string]: string;
  };
  /**
   * How to cut the other descriptions, which only the plugin sees.
   */
  shortTools?: Shortening | null;
  /**
   * Lines for stderr, about broken system-prompt rules.
   */
  errors: string[];
}
/**
 * Text to append to a step.
 */
export interface Delivery {
  /**
   * Its place in `steps`.
   */
  step: number;
  text: string;
}
export interface ToolRule {
  /**
   * A tool's name, in which `*` is any text and `?` any character.
   */
  pattern: string;
  allow: boolean;
}
export interface BeforeTool {
  call: ToolCall;
  /**
   * For a call of the subagent tool.
   */
  roster?: RosterEntry[];
  /**
   * The earlier calls and attachments that named a file. They are sent only under the setting
   * `rulesBeforeWrite`, and never with a call that the model makes inside an OpenCode 2 script.
   */
  steps?: Step[] | null;
  /**
   * Whether the plugin can put `ask` in a dialog. OpenCode 2 always can.
   */
  canAsk?: boolean;
  /**
   * Whether the plugin would show a `question` in a dialog, and then send the call again.
   */
  canWait?: boolean;
}
export interface ToolCall {
  id: string;
  tool: string;
  args?: unknown;
  /**
   * A `fetch()` inside an OpenCode 2 script, whose arguments cannot be changed.
   */
  isScriptFetch?: boolean;
}
export interface Verdict {
  /**
   * Nothing is decided and no hook has run, because a guard waits for the answer to `question`.
   */
  awaitsAnswer?: boolean;
  /**
   * The call may not run, and the model is told this.
   */
  refusal?: string | null;
  /**
   * The user is to be asked: the text of a dialog, or of the refusal where there is none.
   */
  ask?: string | null;
  /**
   * These replace the call's own arguments.
   */
  args?: {
    [k: string]: unknown;
  };
  /**
   * Text to put after the call's result.
   */
  context?: string | null;
  /**
   * Variables to add to the environment of a shell call.
   */
  env?: {
    [k: string]: string;
  };
}
export interface AfterTool {
  call: ToolCall;
  outcome: Outcome;
}
export interface Amendment {
  /**
   * Replaces the call's result.
   */
  result?: string | null;
  /**
   * Text to put after the result.
   */
  context?: string | null;
}
export interface Stop {
  /**
   * The model's last answer.
   */
  response: string;
}
export interface Stopped {
  /**
   * The message that continues the turn.
   */
  continuation?: string | null;
  /**
   * Replaces a subagent's answer.
   */
  result?: string | null;
  /**
   * Text to put after a subagent's answer.
   */
  context?: string | null;
}
/**
 * The plugin's measure of a turn's last request, as it was sent.
 */
export interface Measured {
  /**
   * The bytes of each definition, or `null` where the host does not show it.
   */
  tools: {
    [k: string]: number | null;
  };
  /**
   * The bytes of the messages, without images and other media.
   */
  conversation: number;
}
/**
 * A server that was started, and has no tools to offer.
 */
export interface ServerFailure {
  name: string;
  /**
   * In the host's words, or `pending`, or `stopped` for one that had connected.
   */
  status: string;
  /**
   * It may hold secrets, and must not be logged.
   */
  error?: string | null;
}
export interface OwnTool {
  tool: ToolName;
  /**
   * The arguments as the model gave them.
   */
  args?: {
    [k: string]: unknown;
  };
  seen?: Seen;
}
export interface ToolAnswer {
  text: string;
}
export interface OwnCommand {
  /**
   * The command as it was typed, from the slash.
   */
  text: string;
  taken?: UserConfig;
  seen?: Seen;
  /**
   * With it, a handoff that sends nothing can switch the agent here.
   */
  roster?: RosterEntry[];
}
export interface CommandAnswer {
  /**
   * For the user to read. Without one, the text is to be sent as a message.
   */
  report?: string | null;
  /**
   * The agent to switch to.
   */
  agent?: string | null;
}
export interface Answer {
  /**
   * The question's.
   */
  id: string;
  isApproved: boolean;
}
export interface Answered {
  /**
   * For the user to read.
   */
  report: string;
}

export const PROTOCOL = 1;
