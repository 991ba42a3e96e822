// Telling an interrupt from the end of a turn in OpenCode 1.
//
// A turn ends with one idle event, or with an error and two. Only an interrupt of a model request or of its tool calls
// is reported as an error. When no turn runs, as during a prompt hook, all that it gives is an idle event too many.
import type { Project } from "../project.ts";
import type { Session } from "../session.ts";
import type { Input } from "./types.ts";

export class Interrupts {
  private readonly idlesToCome: WeakMap<Session, number> = new WeakMap();
  private readonly interrupted: WeakSet<Session> = new WeakSet();

  constructor(private readonly project: Project) {}

  /** Whether it was interrupted, and has not run since. */
  has(session: Session): boolean {
    return this.interrupted.has(session);
  }

  follow(session: Session, event: Input<"event">["event"]): void {
    const toCome = this.idlesToCome.get(session) ?? 0;
    if (event.type === "session.status" && event.properties.status.type === "busy") {
      this.idlesToCome.set(session, 1);
      this.interrupted.delete(session);
    }
    if (event.type === "session.error") {
      if (toCome) this.idlesToCome.set(session, 2);
      if (event.properties.error?.name === "MessageAbortedError") this.interrupt(session);
    }
    if (event.type === "session.idle") {
      // A hook that the turn still waits for shows that the turn was cut short.
      session.inTurn.interrupt();
      if (toCome) this.idlesToCome.set(session, toCome - 1);
      else this.interrupt(session);
    }
  }

  private interrupt(session: Session): void {
    this.interrupted.add(session);
    this.project.interrupt(session);
  }
}
