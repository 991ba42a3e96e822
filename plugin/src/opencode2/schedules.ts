// OpenCode 2's schedules, through which the model can have a command run and a prompt sent.
import type { SessionPrompt } from "@opencode/plugin/promise/session";

export const SHELL_TOOL = "shell";
/** No tool changes a schedule's command afterwards. */
const SCHEDULE_TOOL = "opencode_schedule_create";
/** `/name`, or `"/name` as `opencode run` quotes it. */
const COMMAND_START = /^[\s"]*\//;

/** The gate of a schedule that runs a command, as in `{until: {run: "test -e done"}}`. */
export interface ShellCheck {
  run: string;
}

/** Those of a call, as parts of its `input`. */
export function shellChecks(tool: string, input: unknown): ShellCheck[] {
  if (tool !== SCHEDULE_TOOL) return [];
  const gates = (input ?? {}) as Record<string, Partial<ShellCheck> | undefined>;
  return [gates.if, gates.until].filter((gate): gate is ShellCheck => typeof gate?.run === "string");
}

/** Applies the arguments that a hook gave for the check's shell call. */
export function changeCheck(check: ShellCheck, args: unknown): void {
  const { command, ...others } = args as Record<string, unknown>;
  if (typeof command !== "string" || Object.keys(others).length) {
    throw new Error(
      "A preToolUse hook changed this command in a way that a schedule does not support. Use the shell tool.",
    );
  }
  check.run = command;
}

/** A schedule's prompt is the model's text, and must not pass for a command that the user typed. */
export function markScheduled({ prompt, metadata }: SessionPrompt): void {
  if (metadata?.schedule && COMMAND_START.test(prompt.text)) prompt.text = `Scheduled prompt: ${prompt.text}`;
}
