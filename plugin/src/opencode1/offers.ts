// Which tools a request offers in OpenCode 1. It never shows a plugin the list.
import type { ToolRule } from "../protocol.ts";

export function matches(pattern: string, tool: string): boolean {
  const source = pattern
    .replace(/[^\w*?]/g, "\\$&")
    .replaceAll("?", ".")
    .replaceAll("*", ".*");
  return new RegExp(`^${source}$`).test(tool);
}

export function isOffered(lists: ToolRule[][], tool: string): boolean {
  return lists.every((rules) => rules.findLast(({ pattern }) => matches(pattern, tool))?.allow ?? true);
}
