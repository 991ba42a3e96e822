// Reaching OpenCode 2 and its user.
import type { Host } from "../project.ts";
import type { PastMessage } from "../protocol.ts";
import type { Session } from "../session.ts";
import { queueNotices } from "./notices.ts";
import { History } from "./transcript.ts";
import type { Context } from "./types.ts";

export class OpenCode2 implements Host {
  readonly name: Host["name"] = "opencode-2";
  readonly subagentTool: string = "subagent";
  readonly restart: string = "run `opencode service restart`";
  /** By session. A notice that is posted during a turn counts as input, and costs a model request. */
  private readonly pendingNotices: Map<string, string[]> = new Map();
  readonly history: History;

  constructor(private readonly context: Context) {
    this.history = new History(context);
  }

  async version(): Promise<string | undefined> {
    return this.context.app?.version;
  }

  messagesOf(sessionID: string): Promise<PastMessage[]> {
    return this.history.messagesOf(sessionID);
  }

  async parentOf(sessionID: string): Promise<string | undefined> {
    return (await this.context.session.get({ sessionID })).parentID;
  }

  tell(session: Session, lines: string[]): Promise<void> {
    const text = `jumpseat: ${lines.join("\njumpseat: ")}`;
    console.error(text);
    queueNotices(session, lines);
    return this.post(session.id, text);
  }

  async printError(line: string): Promise<void> {
    console.error(line);
  }

  /** A line in the transcript. Its empty text is taken out of each request again. */
  async post(sessionID: string, description: string): Promise<void> {
    const pending = this.pendingNotices.get(sessionID);
    if (pending) pending.push(description);
    else await this.context.session.synthetic({ sessionID, text: "", description, resume: false });
  }

  turnIsRunning(sessionID: string): void {
    if (!this.pendingNotices.has(sessionID)) this.pendingNotices.set(sessionID, []);
  }

  async turnHasEnded(sessionID: string): Promise<void> {
    const pending = this.pendingNotices.get(sessionID);
    this.pendingNotices.delete(sessionID);
    if (pending?.length) await this.post(sessionID, pending.join("\n"));
  }
}
