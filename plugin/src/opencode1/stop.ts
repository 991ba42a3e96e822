// Stop hooks in OpenCode 1, which has no awaited hook for the end of a turn.
import { atStop, endTurn } from "../endings.ts";
import type { Project } from "../project.ts";
import type { Session } from "../session.ts";
import { subscriptionsOf } from "../subscriptions.ts";
import { show } from "./host.ts";
import type { Interrupts } from "./interrupts.ts";
import type { Client, Message, Part } from "./types.ts";

export function textOf(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

export class Stops {
  /** The last answer that was judged, by session. */
  private readonly judged: WeakMap<Session, string> = new WeakMap();
  private readonly continuing: WeakMap<Session, Promise<string | undefined>> = new WeakMap();
  /** Sessions whose provider ends a text only when the whole answer is in. */
  readonly endsTextLast: WeakSet<Session> = new WeakSet();

  constructor(
    private readonly project: Project,
    private readonly client: Client,
    private readonly interrupts: Interrupts,
  ) {}

  /**
   * Here a message extends the same turn, so `opencode run` prints what follows. With other providers a text also
   * ends before a tool call that has not arrived yet, and only `afterTurn` can tell.
   */
  async afterText(session: Session, messageID: string, text: string): Promise<void> {
    if (!this.endsTextLast.has(session)) return;
    const { signal } = session.inTurn;
    const { data } = await this.client.session.message({ path: { id: session.id, messageID } });
    if (data) await this.judge(session, data, text, true, signal);
  }

  /** Runs further turns for as long as a hook asks. Returns the last answer, if there was one. */
  afterTurn(session: Session): Promise<string | undefined> {
    const running =
      this.continuing.get(session) ?? this.continueTurns(session).finally(() => this.continuing.delete(session));
    this.continuing.set(session, running);
    return running;
  }

  private async continueTurns(session: Session): Promise<string | undefined> {
    if (this.interrupts.has(session)) return undefined;
    const { signal } = session.betweenTurns;
    let answer: string | undefined;
    for (let hasContinued = false; subscriptionsOf(this.project, session).stop; hasContinued = true) {
      const last = (await this.client.session.messages({ path: { id: session.id }, query: { limit: 1 } })).data?.at(-1);
      if (last?.info.role !== "assistant" || !last.info.finish) break;
      if (hasContinued) answer = textOf(last.parts);
      if (!(await this.judge(session, last, textOf(last.parts), false, signal))) break;
    }
    return answer;
  }

  private async judge(
    session: Session,
    { info, parts }: Message,
    text: string,
    noReply: boolean,
    signal: AbortSignal,
  ): Promise<boolean> {
    const isFinal =
      info.role === "assistant" && !info.error && !info.summary && !parts.some(({ type }) => type === "tool");
    if (!isFinal || this.judged.get(session) === info.id) return false;
    this.judged.set(session, info.id);
    const reason = subscriptionsOf(this.project, session).stop
      ? await atStop(this.project, session, text, signal)
      : undefined;
    if (signal.aborted) return false;
    if (!reason) {
      // Otherwise the idle event has ended the turn, and another may have begun.
      if (noReply) await endTurn(this.project, session);
      return false;
    }
    await show(this.client, `A stop hook continues the turn: ${reason}`, "jumpseat: a stop hook continues the turn");
    // While `run` exits, OpenCode rebuilds its state on demand. Providers load the plugins, which must have
    // registered their agents before the prompt asks for one.
    if (!noReply) await this.client.config.providers();
    if (signal.aborted) return false;
    // Without `agent`, the session would fall back to the default one.
    const body = { agent: session.agent, model: { providerID: info.providerID, modelID: info.modelID }, noReply };
    await this.client.session.prompt({
      path: { id: session.id },
      body: { ...body, parts: [{ type: "text", text: reason, synthetic: true }] },
    });
    return true;
  }
}
