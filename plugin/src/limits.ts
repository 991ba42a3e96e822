// Applying a native agent's limits, which the binary has worked out.
import type { Project } from "./project.ts";
import type { Limits, NativeAgent } from "./protocol.ts";
import type { Session } from "./session.ts";

export function pinLimits(project: Project, { root }: Session): void {
  for (const { name, limits } of project.nativeAgents.values()) {
    if (!root.limits.has(name)) root.limits.set(name, limits);
  }
}

/** Both those that the session began with and those on disk hold, so an edit can only take away. */
function limitsOf(project: Project, session: Session): Limits[] {
  pinLimits(project, session);
  const pinned = session.root.limits.get(session.agent ?? "");
  const current = project.setup.agents.find(({ name }: NativeAgent): boolean => name === session.agent);
  return pinned ? [pinned, current?.limits ?? pinned] : [];
}

function allows({ tools }: Limits, tool: string): boolean {
  const matches = ({ pattern }: { pattern: string }): boolean =>
    pattern.endsWith("*") ? tool.startsWith(pattern.slice(0, -1)) : tool === pattern;
  return tools === null || (tools.findLast(matches)?.allow ?? false);
}

/** What the model is told, when the session's agent may not use `tool`. */
export function toolRefusal(project: Project, session: Session, tool: string): string | undefined {
  const violated = limitsOf(project, session).find((limits: Limits): boolean => !allows(limits, tool));
  return violated && `\`${tool}\` is not allowed. ${violated.refusal}`;
}

/** The agent to start, which may have been called by its display name. Throws if it may not be started. */
export function subagentToStart(project: Project, session: Session, called: string): string {
  const name = project.copilotAgent(called) ?? called;
  if (project.nativeAgents.get(name)?.mode === "primary")
    throw new Error(`Only the user can start the agent \`${name}\`.`);
  const violated = limitsOf(project, session).find(
    ({ subagents }: Limits): boolean => subagents !== null && !subagents.includes(name),
  );
  if (violated) throw new Error(`The subagent \`${name}\` is not allowed. ${violated.refusal}`);
  return name;
}
