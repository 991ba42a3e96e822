// A tool's result, as OpenCode 2's requests have it.
import type { SessionRequest } from "@opencode/plugin/promise/session";

type Part = SessionRequest["messages"][number]["content"][number];
type ToolResult = Extract<Part, { type: "tool-result" }>["result"];

export function textOf(result: ToolResult): string {
  if (result.type === "content") return result.value.map((part) => (part.type === "text" ? part.text : "")).join("\n");
  return typeof result.value === "string" ? result.value : JSON.stringify(result.value);
}

export function withText(result: ToolResult, text: string): ToolResult {
  if (result.type === "content") return { ...result, value: [...result.value, { type: "text", text }] };
  return { type: "text", value: `${textOf(result)}\n\n${text}` };
}
