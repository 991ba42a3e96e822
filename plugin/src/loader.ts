// The contract with `plugin/loader.js`. Teams commit that file, so a later plugin must work with every earlier loader.

export interface Loader {
  /** The loader's own path. */
  file: string;
  /** Looks afresh each time. Throws if there is no binary. */
  findBinary(): string;
  /** Throws the refusal of a shell or write call, if a guard may be set up for `directory`. */
  checkCall(directory: string, tool: string, why: string): void;
  /** How to install jumpseat, and how to remove the plugin. `restart` is how to restart the host. */
  advice(restart: string): string;
  /** The notice for a session that has no binary. */
  notice(directory: string, why: string): string;
}
