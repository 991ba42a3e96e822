// Measuring a request in OpenCode 1. Its hooks show no whole definition of a tool, so its API is asked once.
import type { Measured } from "../protocol.ts";
import type { Session } from "../session.ts";
import { callBytes, resultBytes, textBytes, toolBytes } from "../sizes.ts";
import { matches } from "./offers.ts";
import type { Client, Message } from "./types.ts";

/** All three go by the permission `edit`. */
const EDIT_TOOLS = ["edit", "write", "apply_patch"];
/** It only stands in for a call that cannot be parsed, and is never offered. */
const NEVER_OFFERED = "invalid";

type Model = { providerID: string; modelID: string };
/** OpenCode sends these with agents and sessions, and its plugin types lack them. */
type Permitted = { permission?: { permission: string; pattern: string; action: string }[] };

interface Definitions {
  bytes: Map<string, number>;
  isDenied(tool: string): boolean;
}

async function fetchDefinitions(client: Client, session: Session, model: Model): Promise<Definitions> {
  const [tools, agents, stored] = await Promise.all([
    client.tool.list({ query: { provider: model.providerID, model: model.modelID }, throwOnError: true }),
    client.app.agents(),
    client.session.get({ path: { id: session.id } }),
  ]);
  const agent = agents.data?.find(({ name }) => name === session.agent);
  const rules = [agent, stored.data].flatMap((owner) => (owner as Permitted | undefined)?.permission ?? []);
  return {
    bytes: new Map(tools.data.map(({ id, description, parameters }) => [id, toolBytes(id, description, parameters)])),
    isDenied(tool) {
      const last = rules.findLast(({ permission }) => matches(permission, EDIT_TOOLS.includes(tool) ? "edit" : tool));
      return tool === NEVER_OFFERED || (last?.pattern === "*" && last.action === "deny");
    },
  };
}

function conversationBytes(messages: Message[]): number {
  let bytes = 0;
  for (const { info, parts } of messages) {
    for (const part of parts) {
      if ((part.type === "text" && !part.ignored) || part.type === "reasoning")
        bytes += textBytes(info.role, part.text);
      if (part.type !== "tool") continue;
      const { state, callID } = part;
      bytes += callBytes(callID, part.tool, state.input);
      if (state.status === "error") bytes += resultBytes(callID, state.error);
      if (state.status === "completed" && !state.time.compacted) bytes += resultBytes(callID, state.output);
    }
  }
  return bytes;
}

export class Sizes {
  private readonly known: WeakMap<Session, { key: string; definitions: Promise<Definitions | undefined> }> =
    new WeakMap();

  constructor(private readonly client: Client) {}

  /** `offered` fills as OpenCode looks its tools up. The API is asked now, since it is closed when `run` exits. */
  follow(session: Session, model: Model, messages: Message[], offered: Set<string>): void {
    if (session.parent) return;
    const key = JSON.stringify([model, session.agent, session.toolTexts]);
    let known = this.known.get(session);
    if (known?.key !== key) {
      known = { key, definitions: fetchDefinitions(this.client, session, model).catch(() => undefined) };
      this.known.set(session, known);
    }
    const pending = known.definitions;
    session.measureLastRequest = async (): Promise<Measured | undefined> => {
      const definitions = await pending;
      if (!definitions) return undefined;
      const tools = [...offered].filter((tool) => !definitions.isDenied(tool));
      return {
        tools: Object.fromEntries(tools.map((tool) => [tool, definitions.bytes.get(tool) ?? null])),
        conversation: conversationBytes(messages),
      };
    };
  }
}
