// Reaching OpenCode 2 and its user.
import type { Plugin } from "@opencode/plugin";
import type { Host } from "../project.ts";
import type { Session } from "../session.ts";

export type Context = Plugin.Context;

/** A line in the transcript. Its empty text is taken out of each request again. */
export async function postNotice(context: Context, sessionID: string, description: string): Promise<void> {
  await context.session.synthetic({ sessionID, text: "", description, resume: false });
}

export function hostOf(context: Context): Host {
  return {
    name: "opencode-2",
    subagentCall: { tool: "subagent", key: "agent" },
    parentOf: async (sessionID: string): Promise<string | undefined> => (await context.session.get({ sessionID })).parentID,
    tell(session: Session, lines: string[]): Promise<void> {
      const text = `jumpseat: ${lines.join("\njumpseat: ")}`;
      console.error(text);
      return postNotice(context, session.id, text);
    },
    printError: async (line: string): Promise<void> => console.error(line),
  };
}
