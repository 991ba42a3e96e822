// A model request in OpenCode 1, which shows it to a plugin in two hooks: the messages first, then the system prompt.
import { isDeepStrictEqual } from "node:util";
import type { SystemPrompt } from "../protocol.ts";
import type { Requests } from "../requests.ts";
import type { Session } from "../session.ts";
import type { Appendable } from "../steps.ts";

interface Guess {
  prompt: SystemPrompt;
  agent: string | undefined;
  system: string[];
}

/** The system prompt seldom changes, so the first hook sends the last one along, and the second needs no spawn. */
export class SplitRequests {
  private readonly lastPrompts: WeakMap<Session, SystemPrompt> = new WeakMap();
  private readonly guesses: WeakMap<Session, Guess> = new WeakMap();

  constructor(private readonly requests: Requests) {}

  async onMessages(session: Session, transcript: Iterable<Appendable>): Promise<void> {
    const prompt = this.lastPrompts.get(session);
    const { agent } = session;
    this.guesses.delete(session);
    const system = (await this.requests.prepare(session, { prompt, transcript }))?.system;
    if (prompt && system) this.guesses.set(session, { prompt, agent, system });
  }

  async onSystem(session: Session | undefined, prompt: SystemPrompt): Promise<string[]> {
    const guess = session && this.guesses.get(session);
    if (guess && guess.agent === session.agent && isDeepStrictEqual(guess.prompt, prompt)) {
      // It serves one request, so that an edit to a file shows in the next.
      this.guesses.delete(session);
      return guess.system;
    }
    const prepared = await this.requests.prepare(session, { prompt });
    if (session && prepared?.isChat) this.lastPrompts.set(session, prompt);
    return prepared?.system ?? prompt.system;
  }
}
