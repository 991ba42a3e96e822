// Messages and model requests in OpenCode 1. Its hooks see a change only when it is made in place.
import type { Hooks } from "@opencode-ai/plugin";
import { receive } from "../messages.ts";
import type { Project } from "../project.ts";
import type { AvailableModel } from "../protocol.ts";
import type { Requests } from "../requests.ts";
import type { Session } from "../session.ts";
import { type Appendable, filePaths, referencesIn } from "../steps.ts";
import { Blocked, tolerant } from "../tasks.ts";
import { tell, toast } from "./host.ts";
import { isOffered, LongNames } from "./offers.ts";
import { HAS_PICKER, movePicker } from "./picker.ts";
import { hiddenTools } from "./register.ts";
import { SplitRequests } from "./requests.ts";
import { Sizes } from "./sizes.ts";
import type { Stops } from "./stop.ts";
import type { ToolCalls } from "./tools.ts";
import type { Client, Input, Message, Output, Part } from "./types.ts";

const AFTER_ERROR_TOAST_MS = 700;

type TextPart = Extract<Part, { type: "text" }>;

function attachedFiles(parts: Part[]): string[] {
  return filePaths(parts.map((part) => part.type === "file" && part.url));
}

/** Parts are sorted by id, so the last one's with a suffix comes last. */
function addText(parts: Part[], text: string): void {
  const last = parts.at(-1);
  if (last)
    parts.push({
      id: `${last.id}j`,
      sessionID: last.sessionID,
      messageID: last.messageID,
      type: "text",
      text,
      synthetic: true,
    });
}

function* appendables(messages: Message[]): Generator<Appendable> {
  for (const { info, parts } of messages) {
    const paths = info.role === "user" ? attachedFiles(parts) : [];
    if (paths.length) yield { paths, append: (text) => addText(parts, text) };
    for (const [index, part] of parts.entries()) {
      if (part.type === "text" && info.role === "user") yield* referencesIn(part.text);
      if (part.type === "tool" && part.state.status === "error")
        yield { tool: part.tool, args: part.state.input, error: part.state.error, append() {} };
      // The model no longer sees the output of a pruned call.
      if (part.type !== "tool" || part.state.status !== "completed" || part.state.time.compacted) continue;
      const { state } = part;
      if (part.tool === "copilot_prompt") yield* referencesIn(state.output);
      const append = (text: string) => {
        parts[index] = { ...part, state: { ...state, output: `${state.output}\n\n${text}` } };
      };
      const sent = part.tool === "read" ? (state.metadata?.loaded as string[] | undefined) : undefined;
      yield { tool: part.tool, args: state.input, sent, append };
    }
  }
}

async function availableModels(client: Client): Promise<AvailableModel[]> {
  const models: AvailableModel[] = [];
  for (const provider of (await client.config.providers()).data?.providers ?? []) {
    for (const [id, { name }] of Object.entries(provider.models)) models.push({ providerID: provider.id, id, name });
  }
  return models;
}

export function chat(project: Project, client: Client, requests: Requests, stops: Stops, calls: ToolCalls): Hooks {
  const split = new SplitRequests(requests);
  const sizes = new Sizes(client);
  const longNames = new LongNames(project);

  async function onMessage(
    { sessionID }: Input<"chat.message">,
    { message, parts }: Output<"chat.message">,
  ): Promise<void> {
    const typed = parts.find((part): part is TextPart => part.type === "text" && !part.synthetic);
    // With only synthetic text it is from a stop hook or another plugin, and not a person.
    const isFromPerson = typed !== undefined || parts.some(({ type }) => type !== "text");
    if (isFromPerson) {
      const subtask = parts.find((part) => part.type === "subtask");
      const session = await project.session(sessionID);
      const outgoing = await receive(project, session, {
        text: typed?.text ?? subtask?.prompt ?? "",
        more: {
          hasPicker: HAS_PICKER,
          subtask: subtask?.agent,
          model: { providerID: message.model.providerID, id: message.model.modelID },
        },
        files: attachedFiles(parts),
        agent: message.agent,
        provider: message.model.providerID,
        models: () => availableModels(client),
        isResumed: async () =>
          Boolean((await client.session.messages({ path: { id: sessionID }, query: { limit: 1 } })).data?.length),
      });
      if (outgoing.agent && outgoing.movesPicker)
        await movePicker(client, message.agent, outgoing.agent).catch(() => {});
      if (outgoing.blocked) await block(session, outgoing.blocked);
      if (typed) typed.text = outgoing.text;
      else if (subtask) subtask.prompt = outgoing.text;
      if (subtask && outgoing.runsInline) {
        const { id, messageID, prompt: text } = subtask;
        parts[parts.indexOf(subtask)] = { id, sessionID, messageID, type: "text", text };
      }
      if (outgoing.context) addText(parts, outgoing.context);
      if (outgoing.agent) message.agent = outgoing.agent;
      if (outgoing.model) message.model = { providerID: outgoing.model.providerID, modelID: outgoing.model.id };
    }
    message.tools = { ...message.tools, ...hiddenTools(project) };
  }

  async function block(session: Session, reason: string): Promise<never> {
    // The user gets only a general error for the throw, as a toast that would replace an earlier one.
    await tell(client, session, [reason]);
    setTimeout(toast, AFTER_ERROR_TOAST_MS, client, reason).unref();
    throw new Blocked(reason);
  }

  async function onMessages(_: object, { messages }: Output<"experimental.chat.messages.transform">): Promise<void> {
    const info = messages.findLast((message) => message.info.role === "user")?.info;
    if (info?.role !== "user") return;
    const session = await project.session(info.sessionID);
    session.agent = info.agent;
    calls.agents.set(session, info.agent);
    const offered = new Set<string>();
    // OpenCode looks each of its tools up here, once it has the system prompt. Only so can a pattern hide one.
    info.tools = new Proxy(info.tools ?? {}, {
      get(own, tool) {
        if (typeof tool !== "string") return Reflect.get(own, tool);
        if (!isOffered(session.toolRules, tool)) {
          longNames.note(session, tool);
          return false;
        }
        if (own[tool] !== false) offered.add(tool);
        return own[tool];
      },
    });
    const { signal } = session.inTurn;
    calls.withholdInterrupted(session, messages);
    await calls.amendFailures(session, messages);
    // No request follows, and sending one to the binary would open the turn again.
    if (signal.aborted) return;
    await split.onMessages(session, appendables(messages));
    sizes.follow(session, info.model, messages, offered);
  }

  async function onSystem(
    { sessionID, model }: Input<"experimental.chat.system.transform">,
    { system }: Output<"experimental.chat.system.transform">,
  ): Promise<void> {
    const session = sessionID ? await project.session(sessionID) : undefined;
    const transformed = await split.onSystem(session, {
      model: { providerID: model.providerID, id: model.id, api: { npm: model.api.npm } },
      system: [...system],
    });
    system.splice(0, system.length, ...transformed);
  }

  async function onParams({ sessionID, agent, model }: Input<"chat.params">): Promise<void> {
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
    "chat.params": tolerant(printError, onParams),
  };
}
