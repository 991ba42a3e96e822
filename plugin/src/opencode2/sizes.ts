// Measuring a request in OpenCode 2.
import type { SessionContext } from "@opencode/plugin/promise/session";
import type { Measured } from "../protocol.ts";
import { callBytes, resultBytes, textBytes, toolBytes } from "../sizes.ts";
import { textOf } from "./results.ts";

export function measure({ tools, messages }: SessionContext): Measured {
  const measured: Measured = { tools: {}, conversation: 0 };
  for (const [name, { description, input }] of Object.entries(tools))
    measured.tools[name] = toolBytes(name, description, input);
  for (const { role, content } of messages) {
    for (const part of content) {
      if (part.type === "text" || part.type === "reasoning") measured.conversation += textBytes(role, part.text);
      if (part.type === "tool-call") measured.conversation += callBytes(part.id, part.name, part.input);
      if (part.type === "tool-result") measured.conversation += resultBytes(part.id, textOf(part.result));
    }
  }
  return measured;
}
