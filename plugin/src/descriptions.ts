// Applying the binary's answer about the descriptions of tools.
import type { Shortening } from "./protocol.ts";

export interface ToolTexts {
  toolTexts?: Partial<Record<string, string>>;
  shortTools?: Shortening | null;
}

/** The end of a sentence, or of a line in a list. */
const SENTENCE_END = /(?<!\b(?:e\.?g|i\.e|etc))[.!?](?=\s|$)|(?=\n)|$/g;

export function firstSentences(text: string, maxLength: number): string {
  const [paragraph = ""] = text.trim().split(/\n\s*\n/);
  const ends = [...paragraph.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length);
  return paragraph.slice(0, ends.findLast((end) => end <= maxLength) ?? ends[0]).trimEnd();
}

export function describe(tool: string, own: string, { toolTexts, shortTools }: ToolTexts): string {
  if (toolTexts && Object.hasOwn(toolTexts, tool)) return toolTexts[tool] ?? own;
  return shortTools && !shortTools.except.includes(tool) ? firstSentences(own, shortTools.maxLength) : own;
}

/** A copy of a JSON Schema in which each description is its first sentence. */
export function withShortDescriptions<Schema>(schema: Schema): Schema {
  const shorten = (key: string, value: unknown): unknown =>
    key === "description" && typeof value === "string" ? firstSentences(value, 0) : value;
  return JSON.parse(JSON.stringify(schema), shorten);
}
