// What the TUI's loader calls: `setup` in OpenCode 2, and `tui` in OpenCode 1.
export { tui } from "./opencode1.ts";
export { setup } from "./opencode2.ts";
