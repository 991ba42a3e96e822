// Resuming a subagent in OpenCode 1, which sends the model's prompt to whichever session `task_id` names.
import type { Project } from "../project.ts";
import type { Session } from "../session.ts";

/** Any other `task_id` names no session. */
const SESSION_PREFIX = "ses";

/** Throws what the model is to be told. In a top-level session its prompt would pass for the user's. */
export async function checkResume({ host }: Project, session: Session, tool: string, args: unknown): Promise<void> {
  const resumed = (args as { task_id?: unknown } | undefined)?.task_id;
  if (tool !== host.subagentTool || typeof resumed !== "string" || !resumed.startsWith(SESSION_PREFIX)) return;
  if ((await host.parentOf(resumed).catch(() => undefined)) === session.id) return;
  throw new Error("`task_id` is not a subagent that this session started. Leave it out to start a new one.");
}
