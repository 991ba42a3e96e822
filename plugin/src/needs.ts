// Which calls and events have to be carried to the binary. It says so itself; the rest spawn nothing.
import type { Project } from "./project.ts";
import type { Needs, Tools } from "./protocol.ts";
import type { Session } from "./session.ts";

type Wanted = Omit<Needs, "id" | "agent">;

function uniform(isWanted: boolean): Wanted {
  const tools: Tools = isWanted ? { except: [] } : { only: [] };
  return {
    beforeTool: tools,
    afterTool: tools,
    afterFailure: tools,
    stop: isWanted,
    compaction: isWanted,
    subagentStart: isWanted,
    transcript: isWanted,
    error: isWanted,
    notification: isWanted,
    end: isWanted,
    steps: isWanted,
  };
}

const EVERYTHING = uniform(true);
const ONLY_CALLS: Wanted = { ...uniform(false), beforeTool: EVERYTHING.beforeTool };

export function needsOf(project: Project, session: Session): Wanted {
  if (session.needs) return (session.needs.agent ?? undefined) === session.agent ? session.needs : EVERYTHING;
  // A binary that has never worked is still tried for each tool call, which the loader's rule decides if that fails.
  return project.mayHaveGuards ? EVERYTHING : ONLY_CALLS;
}

export function includes(tools: Tools, tool: string): boolean {
  return "only" in tools ? tools.only.includes(tool) : !tools.except.includes(tool);
}
