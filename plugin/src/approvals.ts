// Putting the binary's approval questions to the user, one at a time in a directory.
import type { Question } from "./protocol.ts";
import type { Session } from "./session.ts";
import type { Tuis } from "./tuis.ts";

const LABELS = { yes: "Approve", no: "Decline", dismiss: "not now" };

/** Sends the user's answer to the binary, and returns the question that is open after it. It never throws. */
type SendAnswer = (id: string, isApproved: boolean, session: Session | undefined) => Promise<Question | undefined>;

export class Approvals {
  private readonly shown: Set<string> = new Set();
  /** From when a dialog opens until its answer has been applied. */
  private open: { session: Session | undefined; closed: Promise<void> } | undefined;

  constructor(
    private readonly tuis: Tuis,
    private readonly sendAnswer: SendAnswer,
  ) {}

  /** For when nothing waits. A change that was put off and undone is asked about if it comes again. */
  forgetShown(): void {
    this.shown.clear();
  }

  /** Shows a question unless it has been shown before. */
  offer(question: Question, session: Session | undefined): void {
    if (!this.shown.has(question.id)) this.show(question, session);
  }

  /** A question that arrives while a dialog is open is dropped. If it stays open, a later response has it again. */
  show(question: Question, session: Session | undefined): void {
    if (this.open || !this.tuis.canAsk(session)) return;
    const closed = this.ask(question, session).finally(() => {
      this.open = undefined;
    });
    this.open = { session, closed };
  }

  /** Whether work of `session` has to wait. Only a user who has the dialog on the screen is waited for. */
  holds(session: Session): boolean {
    return this.open !== undefined && this.tuis.sharesTui(session, this.open.session);
  }

  /** Ends early for an interrupt, which the caller sees in `signal`. */
  async wait(session: Session, signal: AbortSignal): Promise<void> {
    if (!this.holds(session) || signal.aborted) return;
    await new Promise<void>((resolve) => {
      const end = (): void => {
        signal.removeEventListener("abort", end);
        resolve();
      };
      signal.addEventListener("abort", end);
      this.open?.closed.then(end, end);
    });
  }

  private async ask(first: Question, session: Session | undefined): Promise<void> {
    let question: Question | undefined = first;
    while (question) {
      const { id, title, text }: Question = question;
      this.shown.add(id);
      const outcome = await this.tuis.ask({ title, text, ...LABELS }, session);
      if (outcome !== "yes" && outcome !== "no") return;
      question = await this.sendAnswer(id, outcome === "yes", session);
      if (question?.id === id) return;
    }
  }
}
