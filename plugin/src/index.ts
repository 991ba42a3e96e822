// One module for both versions: OpenCode 2 calls `setup`, and OpenCode 1 calls `server`.
import type { Plugin } from "@opencode/plugin";
import type { PluginModule } from "@opencode-ai/plugin";
import { PLUGIN_ID } from "./copy.ts";
import { server } from "./opencode1/index.ts";
import { setup } from "./opencode2/index.ts";

const plugin: Plugin.Plugin & PluginModule = { id: PLUGIN_ID, server, setup };

export default plugin;
