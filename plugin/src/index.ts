// What the loader calls: `setup` in OpenCode 2, and `server` in OpenCode 1.
export { server } from "./opencode1/index.ts";
export { setup } from "./opencode2/index.ts";
