// The contract with `plugin/loader.js` and `plugin/tui-loader.js`. Teams commit those files, so a later plugin must work
// with every earlier loader.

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

export interface TuiLoader {
  /** Imports the host's own `@opentui/solid`, which only a file that the host has loaded can name. */
  importSolid(): Promise<unknown>;
}
