// Carrying a user's message, a model request and calls of our own tools to the binary.
import { fileURLToPath } from "node:url";
import { fire, listens, subagentFields } from "./hooks.ts";
import { pinLimits } from "./limits.ts";
import type { Project } from "./project.ts";
import type { DeliveryAnswer, MessageAnswer, Model, Step, SystemAnswer, ToolAnswer } from "./protocol.ts";
import { joined, type Session } from "./session.ts";
import { Queue } from "./tasks.ts";

export interface Incoming {
  text: string;
  files: string[];
  agent: string | undefined;
  provider: string | undefined;
  models(): Promise<Model[]>;
  isResumed(): Promise<boolean>;
}

export interface Outgoing {
  text: string;
  /** For the model, not shown as the user's words. */
  context?: string;
  /** Why the message must not be sent. */
  blocked?: string;
  agent?: string;
  model?: Model;
}

/** A step of the transcript, with the way to add text to it for this request. */
export interface Appendable {
  step: Step;
  append(text: string): void;
}

export function filePaths(urls: unknown[]): string[] {
  return urls.flatMap((url: unknown): string[] =>
    typeof url === "string" && url.startsWith("file:///") ? [fileURLToPath(url)] : [],
  );
}

export function inspect(project: Project, session: Session): Promise<string> {
  const { steps, loadedAgent, root } = session;
  const known = {
    steps,
    agent: project.copilotAgent(session.agent),
    loadedAgent,
    hookRuns: root.hookRuns,
    notices: [...root.told],
  };
  return project.run(["inspect", "--format", "text"], { session: known });
}

/** The answer to one of our commands, when it is for the user and not the model. */
export async function reportFor(project: Project, session: Session, text: string): Promise<string | undefined> {
  return reportOf(
    project,
    session,
    await project.call<MessageAnswer>(["opencode", "message"], { text, taken: project.taken }),
  );
}

async function reportOf(project: Project, session: Session, answer: MessageAnswer): Promise<string | undefined> {
  return answer.inspect ? inspect(project, session) : (answer.report ?? undefined);
}

async function interpret(project: Project, session: Session, message: Incoming): Promise<MessageAnswer> {
  const { settings } = project.setup;
  const agent = project.copilotAgent(message.agent);
  // A subagent's prompt is the model's text, not a command.
  const mayBeCommand = !session.parent && /^"?\//.test(message.text);
  if (!settings || !(mayBeCommand || (settings.useModels && agent))) return {};
  const models = settings.useModels ? await message.models().catch((): Model[] => []) : [];
  const answer = await project.attempt<MessageAnswer>(session, ["opencode", "message"], {
    text: mayBeCommand ? message.text : "",
    files: message.files,
    agent,
    nativeAgents: [...project.nativeAgents.keys()],
    taken: project.taken,
    settings,
    // By name, since a host's model objects can hold API keys.
    models: models.map(({ providerID, id, name }: Model): Model => ({ providerID, id, name })),
    currentProvider: message.provider,
  });
  return answer ?? {};
}

export async function receive(project: Project, session: Session, message: Incoming): Promise<Outgoing> {
  pinLimits(project, session);
  await project.tellNotices(session);
  const answer = await interpret(project, session, message);
  const report = await reportOf(project, session, answer).catch((error: unknown): string => String(error));
  const text = report
    ? `This report is for the user. Repeat its last part briefly, and do nothing else.\n\n\`\`\`\n${report}\n\`\`\``
    : (answer.text ?? message.text);
  const outgoing: Outgoing = { text, agent: answer.agent ?? undefined, model: answer.model ?? undefined };

  session.useAgent(answer.agent ?? message.agent);
  session.loadedAgent = answer.loadedAgent ?? session.loadedAgent;
  const isFirst = !session.hasStarted;
  session.hasStarted = true;
  session.continuations = 0;
  if (session.parent) {
    const started = await fire(project, session, "subagentStart", subagentFields(project, session));
    return { ...outgoing, context: started?.context ?? undefined };
  }

  if (isFirst && listens(project, session, "sessionStart")) {
    const source = (await message.isResumed().catch((): boolean => false)) ? "resume" : "new";
    session.startContext =
      (await fire(project, session, "sessionStart", { source, initialPrompt: text }))?.context ?? undefined;
  }
  const submitted = await fire(project, session, "userPromptSubmitted", { prompt: text });
  if (submitted?.decision === "block") return { text: "", blocked: submitted.message ?? "" };
  session.userAnswered();
  const context = joined(session.startContext, submitted?.context);
  session.startContext = undefined;
  return { ...outgoing, text: submitted?.prompt ?? text, context };
}

export async function deliver(project: Project, session: Session, transcript: Appendable[]): Promise<void> {
  session.steps = transcript.map(({ step }: Appendable, id: number): Step & { id: number } => ({ id, ...step }));
  if (!transcript.length) return;
  const answer = await project.attempt<DeliveryAnswer>(session, ["instructions-for"], { steps: session.steps });
  for (const { id, text } of answer?.deliveries ?? []) transcript[id]?.append(text);
}

export class SystemPrompts {
  private reported: string[] = [];
  /** A title is made at the same time as the first answer, and each error is to be reported once. */
  private readonly queue: Queue = new Queue();

  constructor(private readonly project: Project) {}

  transform(
    session: Session | undefined,
    model: Model,
    system: string[],
    kind?: "chat" | "title" | "compaction",
  ): Promise<string[]> {
    const { project } = this;
    return this.queue.run(async (): Promise<string[]> => {
      const request = { model, system, kind, agent: project.copilotAgent(session?.agent), reported: this.reported };
      const answer = await project.attempt<SystemAnswer>(session, ["sysprompt", "transform"], request);
      this.reported = answer?.reported ?? this.reported;
      for (const { stderr } of answer?.errors ?? []) if (stderr) await project.host.printError(stderr);
      return answer?.system ?? system;
    });
  }
}

export async function answerTool(project: Project, sessionID: string, tool: string, input: unknown): Promise<string> {
  const session = await project.session(sessionID);
  if (tool === "copilot_inspect") return inspect(project, session);
  const { name, args } = (input ?? {}) as { name?: unknown; args?: unknown };
  const answer = await project.call<ToolAnswer>(["opencode", "tool"], {
    tool,
    name,
    args,
    mcpServers: project.setup.mcpServers,
  });
  session.loadedAgent = answer.loadedAgent ?? session.loadedAgent;
  return answer.text;
}
