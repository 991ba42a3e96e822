// Ordering and waiting for asynchronous work.

/** Runs tasks one after another. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  run<T>(task: () => Promise<T>): Promise<T> {
    const result = this.last.then(task);
    this.last = result.catch(() => {});
    return result;
  }
}

/** Work that the host does not await, and would exit without. */
export class Background {
  private readonly running: Set<Promise<unknown>> = new Set();

  add(work: Promise<unknown>): void {
    const finished: Promise<unknown> = work.catch(() => {}).finally(() => this.running.delete(finished));
    this.running.add(finished);
  }

  async drain(): Promise<void> {
    await Promise.all(this.running);
  }
}

/** The one kind of error that may end a turn: a hook has blocked the prompt. */
export class Blocked extends Error {}

/** For a host callback that the turn can go on without. An error thrown from one would end the turn. */
export function tolerant<Args extends unknown[]>(
  report: (line: string) => Promise<void>,
  callback: (...args: Args) => Promise<void>,
): (...args: Args) => Promise<void> {
  return (...args) =>
    callback(...args).catch((error) => {
      if (error instanceof Blocked) throw error;
      return report(`jumpseat: the plugin failed, and the turn goes on without it: ${error}`);
    });
}
