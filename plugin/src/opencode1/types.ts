// Short names for OpenCode 1's plugin types.
import type { Hooks, PluginInput } from "@opencode-ai/plugin";

export type Client = PluginInput["client"];
export type Input<Name extends keyof Hooks> = Parameters<Extract<Hooks[Name], (...args: never[]) => unknown>>[0];
export type Output<Name extends keyof Hooks> = Parameters<Extract<Hooks[Name], (...args: never[]) => unknown>>[1];
export type Message = Output<"experimental.chat.messages.transform">["messages"][number];
export type Part = Message["parts"][number];
