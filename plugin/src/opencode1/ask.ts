// A hook's question about a tool call in OpenCode 1, which has no dialog of its own for that.
import type { Project } from "../project.ts";
import type { ToolCall } from "../protocol.ts";
import type { Session } from "../session.ts";

const LABELS = { title: "Run this call?", yes: "Run it", no: "Refuse", dismiss: "refuse" };
/** Control and formatting characters could hide or reorder what the person reads. */
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Every line is indented, so that no argument can pass for the hook's text or for another argument. */
function describe({ tool, args }: ToolCall): string {
  const lines: string[] = [tool];
  for (const [name, value] of Object.entries(args ?? {})) {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    lines.push(`  ${`${name}: ${text}`.replaceAll("\n", "\n    ")}`);
  }
  return lines.join("\n").replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Returns what the model is told, unless the user lets the call run. */
export async function askAboutCall(
  project: Project,
  session: Session,
  call: ToolCall,
  reason: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const outcome = await project.tuis.ask({ ...LABELS, text: `${reason}\n\n${describe(call)}` }, session, signal);
  if (outcome === "yes" && !signal.aborted) return undefined;
  const cause = outcome === "no" || outcome === "dismissed" ? "the user refused it" : "the user did not answer";
  return `The call was not run: it needs the user's approval, and ${cause}. Do not try it another way. The question was: ${reason}`;
}
