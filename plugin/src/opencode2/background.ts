// The output of a shell command that ran in the background, which reaches the model as a message and passes no tool hook.
import type { SessionContext } from "@opencode/plugin/promise/session";
import type { Project } from "../project.ts";
import { joined, type Session } from "../session.ts";
import { includes, subscriptionsOf } from "../subscriptions.ts";
import { SHELL_TOOL } from "./schedules.ts";
import type { Context } from "./types.ts";

/** Of `<shell id="sh_1" state="completed" command="ls">\na.txt\n</shell>`: a message, or one that a compaction quotes. */
const OPENING = /(?<=^|\n\[Synthetic context\]: )<shell id="([^"]+)" state="[^"]*" command="/g;
const CLOSING = "\n</shell>";
/** In a compaction's quotes, before the next one or their end. */
const QUOTED_CLOSING = /\n<\/shell>(?=\n\n\[|\n<\/recent-context>)/;
const WITHHELD = "The output of a background command is withheld, because its postToolUse hooks could not be run.";

const KEY_PREFIX = "background-output/";

/** What the hooks made of one output: the `length` of its element, any `text` for its place, any `context`. */
type Judged = { length: number; text?: string; context?: string };
type Stored = Judged & { sessionId?: string };

interface Output {
  /** The host's id for the command, which a fork of the session shares. */
  id: string;
  /** The element up to its command. */
  opening: string;
  element: string;
}

const keyOf = (id: string): string => `${KEY_PREFIX}${id}`;

/** `rest` starts with the element. */
function quotedElement(rest: string): string {
  const end = rest.search(QUOTED_CLOSING);
  return end < 0 ? rest : rest.slice(0, end + CLOSING.length);
}

/**
 * A stored message as the model gets it, or `undefined` for an output that it has yet to get. It runs no hook,
 * because a hook's own transcript is made of these.
 */
export async function asJudged(context: Context, text: string): Promise<string | undefined> {
  const [opening] = text.matchAll(OPENING);
  if (opening?.index !== 0) return text;
  const judged = (await context.storage.get(keyOf(opening[1] ?? ""))) as Judged | undefined;
  return judged && (judged.text ?? text);
}

export class BackgroundOutputs {
  /** By the command's id. Requests that overlap wait for one run of the hooks. */
  private readonly judged: Map<string, Promise<Judged>> = new Map();

  constructor(
    private readonly project: Project,
    private readonly context: Context,
  ) {}

  /** The host keeps the message as it came, so it is replaced in each request. */
  async amend({ sessionID, messages }: SessionContext): Promise<void> {
    for (const [index, message] of messages.entries()) {
      const [first, ...others] = message.content;
      if (message.role !== "user" || first?.type !== "text") continue;
      const text = await this.amended(sessionID, first.text);
      if (text === first.text) continue;
      messages[index] = { ...message, content: [{ ...first, text }, ...others] } as typeof message;
    }
  }

  /** For a deleted session. A fork of it has its outputs judged again. */
  async forget(sessionID: string): Promise<void> {
    let after: string | undefined;
    do {
      const { entries, next } = await this.context.storage.scan({ prefix: KEY_PREFIX, after });
      for (const { key, value } of entries) {
        if ((value as Stored).sessionId !== sessionID) continue;
        await this.context.storage.remove(key);
        this.judged.delete(key.slice(KEY_PREFIX.length));
      }
      after = next;
    } while (after);
  }

  private async amended(sessionID: string, text: string): Promise<string> {
    let [result, done] = ["", 0];
    for (const { 0: opening, 1: id = "", index } of text.matchAll(OPENING)) {
      if (index < done) continue;
      const element = index === 0 ? text : quotedElement(text.slice(index));
      const judged = await this.judgeOnce(sessionID, { id, opening, element });
      // An output can itself hold what looks like its end, so the length that was judged counts too.
      const end = index + Math.max(judged.length, element.length);
      result += text.slice(done, index) + joined(judged.text ?? text.slice(index, end), judged.context);
      done = end;
    }
    return result + text.slice(done);
  }

  private async judgeOnce(sessionID: string, output: Output): Promise<Judged> {
    const judged = this.judged.get(output.id) ?? this.recallOrJudge(sessionID, output);
    this.judged.set(output.id, judged);
    try {
      return await judged;
    } catch {
      // The next request tries again.
      this.judged.delete(output.id);
      return { length: output.element.length, text: WITHHELD };
    }
  }

  /** The host's storage outlives the plugin. The session's record must hold no output. */
  private async recallOrJudge(sessionID: string, output: Output): Promise<Judged> {
    const key = keyOf(output.id);
    const earlier = await this.context.storage.get(key);
    if (earlier) return earlier as Judged;
    const session = await this.project.session(sessionID);
    const hasHooks = includes(subscriptionsOf(this.project, session).afterTool, SHELL_TOOL);
    const judged = hasHooks ? await this.judge(session, output) : { length: output.element.length };
    await this.context.storage.set(key, { ...judged, sessionId: sessionID });
    return judged;
  }

  private async judge(session: Session, output: Output): Promise<Judged> {
    const { id, opening, element } = output;
    const command = await this.commandOf(session, output);
    const tag = `${opening}${command}">\n`;
    const text = element.slice(tag.length, element.endsWith(CLOSING) ? -CLOSING.length : undefined);
    const call = { id, tool: SHELL_TOOL, args: { command, background: true } };
    const { signal } = session.inTurn;
    const answer = session.hookQueue.run(() =>
      this.project.call("after-tool", session, { call, outcome: { text } }, { signal }),
    );
    const amendment = await this.project.tolerate(session, answer);
    if (!amendment) throw new Error("the hooks could not be run");
    const { result, context } = amendment;
    const judged: Judged = { length: element.length };
    if (typeof result === "string") judged.text = `${tag}${result}${CLOSING}`;
    if (context) judged.context = context;
    return judged;
  }

  /** It is not escaped in the tag, so the stored message tells best where it ends. A compaction may have taken that. */
  private async commandOf(session: Session, { opening, element }: Output): Promise<string> {
    for (const stored of await this.context.session.context({ sessionID: session.id })) {
      if (stored.type === "synthetic" && stored.text === element && stored.description) return stored.description;
    }
    return element.slice(opening.length, element.indexOf('">\n'));
  }
}
