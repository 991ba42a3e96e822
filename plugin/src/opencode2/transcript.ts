// OpenCode 2's messages, in the form that the binary takes.
import type { CallEnd, PastCall, PastMessage } from "../protocol.ts";
import { asJudged } from "./background.ts";
import type { Context } from "./types.ts";

type Stored = Awaited<ReturnType<Context["session"]["context"]>>[number];
type ToolPart = Extract<Extract<Stored, { type: "assistant" }>["content"][number], { type: "tool" }>;

function endOf({ state, time }: ToolPart): CallEnd | undefined {
  const ended = time.completed ?? time.created;
  if (state.status === "error") return { time: ended, success: false, text: state.error.message };
  if (state.status !== "completed") return undefined;
  const texts = state.content.flatMap((part) => (part.type === "text" ? [part.text] : []));
  return { time: ended, success: true, text: texts.join("\n") };
}

function callOf(part: ToolPart): PastCall {
  const started = part.state.status === "streaming" ? undefined : part.state;
  const child = part.name === "subagent" ? started?.metadata?.sessionID : undefined;
  return {
    id: part.id,
    tool: part.name,
    args: JSON.stringify(started?.input ?? {}),
    time: part.time.created,
    end: endOf(part),
    subagentId: typeof child === "string" ? child : undefined,
  };
}

function pastMessage(message: Stored): PastMessage | undefined {
  const common = { id: message.id, time: message.time.created };
  // A blocked prompt and a notice have no text, and a hook's context has no description.
  const isSaid = message.type === "user" || (message.type === "synthetic" && message.description);
  if (isSaid && message.text) return { ...common, role: "user", text: message.text };
  if (message.type === "compaction" && message.status === "completed")
    return { ...common, role: "summary", text: message.summary };
  if (message.type !== "assistant") return undefined;
  const text = message.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  const calls = message.content.filter((part) => part.type === "tool").map(callOf);
  return { ...common, role: "assistant", text, model: message.model.id, calls };
}

/** OpenCode 2 gives a plugin only the messages since the last compaction, so the earlier ones are kept here. */
export class History {
  private readonly compacted: Map<string, PastMessage[]> = new Map();

  constructor(private readonly context: Context) {}

  async messagesOf(sessionID: string): Promise<PastMessage[]> {
    const stored = await this.context.session.context({ sessionID });
    const current: PastMessage[] = [];
    for (const message of stored) {
      const past = pastMessage(message);
      if (!past) continue;
      const text = message.type === "synthetic" ? await asJudged(this.context, message.text) : past.text;
      if (text !== undefined) current.push({ ...past, text });
    }
    // Without a summary, the compaction has failed or been undone.
    if (!current.some(({ role }) => role === "summary")) return current;
    const ids = new Set(current.map(({ id }) => id));
    const earlier = (this.compacted.get(sessionID) ?? []).filter(({ id }) => !ids.has(id));
    return [...earlier, ...current];
  }

  /** For when a compaction is about to start. */
  async keep(sessionID: string): Promise<void> {
    this.compacted.set(sessionID, await this.messagesOf(sessionID));
  }

  forget(sessionID: string): void {
    this.compacted.delete(sessionID);
  }
}
