// Ending the hooks that run for a session when its user interrupts it.

/** The user has interrupted the work. This is no failure of jumpseat, so nothing is told or tried again. */
export class Interrupted extends Error {
  constructor() {
    super("Interrupted by the user while a hook was running.");
  }
}

/** In place of a result that a hook might have redacted. */
export const WITHHELD = "The result is withheld, because the user interrupted before its hooks had finished.";

/** Work that is interrupted together. Work takes `signal` when it begins, so an interrupt reaches no later work. */
export class Scope {
  private controller: AbortController = new AbortController();

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  interrupt(): void {
    this.controller.abort(new Interrupted());
    this.controller = new AbortController();
  }
}
