// The calls and events that the binary has subscribed to. The others spawn nothing.
import type { Project } from "./project.ts";
import type { Needs, Tools } from "./protocol.ts";
import type { Session } from "./session.ts";

type Subscriptions = Omit<Needs, "id" | "agent">;

function uniform(isSubscribed: boolean): Subscriptions {
  const tools: Tools = isSubscribed ? { except: [] } : { only: [] };
  return {
    beforeTool: tools,
    afterTool: tools,
    afterFailure: tools,
    stop: isSubscribed,
    compaction: isSubscribed,
    subagentStart: isSubscribed,
    transcript: isSubscribed,
    error: isSubscribed,
    notification: isSubscribed,
    end: isSubscribed,
    steps: isSubscribed,
  };
}

const EVERYTHING = uniform(true);
const ONLY_CALLS: Subscriptions = { ...uniform(false), beforeTool: EVERYTHING.beforeTool };

export function subscriptionsOf(project: Project, session: Session): Subscriptions {
  if (session.subscriptions)
    return (session.subscriptions.agent ?? undefined) === session.agent ? session.subscriptions : EVERYTHING;
  // A binary that has never worked is still tried for each tool call, which the loader's rule decides if that fails.
  return project.mayHaveGuards ? EVERYTHING : ONLY_CALLS;
}

export function includes(tools: Tools, tool: string): boolean {
  return "only" in tools ? tools.only.includes(tool) : !tools.except.includes(tool);
}
