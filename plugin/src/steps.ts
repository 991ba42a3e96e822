// The steps of a transcript, cut down to what names a file. The text of a write is neither sent nor kept.
import { fileURLToPath } from "node:url";
import type { FileTool, Step } from "./protocol.ts";

/** Enough for the binary to know an error of its own. */
const ERROR_START = 80;

/** A finished tool call, a message's attachments or a prompt's linked files, with the way to add text to it for one request. */
export type Appendable = (
  | { tool: string; args: unknown; sent?: string[]; error?: string }
  | { paths: string[] }
  | { referenced: string[] }
) & {
  append(text: string): void;
};

const REFERENCE = /^<referenced_file path="([^"\n]+)">$/gm;

/** A step for the linked files that a prompt's text holds, if it holds any. */
export function referencesIn(text: string): Appendable[] {
  const referenced = [...text.matchAll(REFERENCE)].map(([, path]) => path ?? "");
  return referenced.length ? [{ referenced, append() {} }] : [];
}

export function filePaths(urls: unknown[]): string[] {
  return urls.flatMap((url) => (typeof url === "string" && url.startsWith("file:///") ? [fileURLToPath(url)] : []));
}

function linesStartingWith(prefix: string, text: string): string {
  return text
    .split("\n")
    .filter((line) => line.trim().startsWith(prefix))
    .join("\n");
}

/** Nothing, for a call that touches no file. */
export function stepOf(item: Appendable, fileTools: FileTool[]): Step | undefined {
  if ("paths" in item) return { paths: item.paths };
  if ("referenced" in item) return { referenced: item.referenced };
  const fileTool = fileTools.find(({ names }) => names.includes(item.tool));
  if (!fileTool) return undefined;
  const given = (item.args ?? {}) as Record<string, unknown>;
  for (const key of fileTool.keys) {
    const value = given[key];
    if (typeof value !== "string") continue;
    const kept = fileTool.linePrefix ? linesStartingWith(fileTool.linePrefix, value) : value;
    const step: Step = { tool: item.tool, args: { [key]: kept } };
    if (item.sent?.length) step.sent = item.sent;
    if (item.error !== undefined) step.error = item.error.slice(0, ERROR_START);
    return step;
  }
  return undefined;
}
