// What the plugin remembers for the binary. It is handed back with each request, and never read here.

export class Memory {
  private readonly values: Map<string, unknown> = new Map();
  /** Grows with each change. */
  version: number = 0;

  /** An answer names only the keys that it changed, so calls that overlap keep each other's changes. */
  apply(changes: Record<string, unknown>): void {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) this.values.delete(key);
      else this.values.set(key, value);
      this.version += 1;
    }
  }

  contents(): Record<string, unknown> {
    return Object.fromEntries(this.values);
  }
}
