// Short names for OpenCode 2's plugin types.
import type { Plugin } from "@opencode/plugin";

export type Context = Plugin.Context;
