// OpenCode 1's messages, in the form that the binary takes.
import type { CallEnd, PastCall, PastMessage } from "../protocol.ts";
import type { Client, Message, Part } from "./types.ts";

type ToolPart = Extract<Part, { type: "tool" }>;

function endOf({ state }: ToolPart): CallEnd | undefined {
  if (state.status === "completed") return { time: state.time.end, success: true, text: state.output };
  if (state.status === "error") return { time: state.time.end, success: false, text: state.error };
  return undefined;
}

function callOf(part: ToolPart, messageTime: number): PastCall {
  const started = part.state.status === "pending" ? undefined : part.state;
  const child = part.tool === "task" ? started?.metadata?.sessionId : undefined;
  return {
    id: part.callID,
    tool: part.tool,
    args: JSON.stringify(part.state.input ?? {}),
    time: started?.time.start ?? messageTime,
    end: endOf(part),
    subagentId: typeof child === "string" ? child : undefined,
  };
}

function pastMessage({ info, parts }: Message): PastMessage | undefined {
  const { id, time } = info;
  const texts = parts.filter((part) => part.type === "text");
  // Synthetic text beside the user's own is a file's content or a hook's context.
  const own = texts.filter(({ synthetic }) => !synthetic);
  const text = (own.length ? own : texts).map((part) => part.text).join("\n");
  if (info.role === "user") {
    const asksForCompaction = parts.some(({ type }) => type === "compaction");
    return asksForCompaction ? undefined : { role: "user", id, time: time.created, text };
  }
  if (info.summary) return info.finish && !info.error ? { role: "summary", id, time: time.created, text } : undefined;
  const calls = parts.filter((part) => part.type === "tool").map((part) => callOf(part, time.created));
  return { role: "assistant", id, time: time.created, text, model: info.modelID, calls };
}

export async function messagesOf(client: Client, id: string): Promise<PastMessage[]> {
  const { data } = await client.session.messages({ path: { id } });
  if (!data) throw new Error("OpenCode gave no messages");
  return data.flatMap((message) => pastMessage(message) ?? []);
}
