// Slash commands for an editor that runs `opencode acp`.
//
// OpenCode 2 streams nothing of a turn that a registered command starts, and drops its permission requests. So a
// command must be listed in the editor, and yet come to the prompt hook as a message.
import type { CommandEditor, CommandInvocation } from "@opencode/plugin/promise/command";
import type { Command } from "../protocol.ts";
import { showNotice } from "./notices.ts";
import type { Context } from "./types.ts";

/**
 * Ends each listed name. OpenCode takes this invisible character for a space, and so finds no such command. Zed, which
 * sends only the commands that are listed, takes it for a part of the name.
 */
const NAME_END = "\uFEFF";
const PICKED_COMMAND = new RegExp(`^(\\s*/\\S+)${NAME_END}`);
/** OpenCode's own commands, which a prompt or skill of the same name replaces. */
const BUILT_IN = ["init", "review"];

export function listCommands(context: Context, editor: CommandEditor, commands: Command[]): void {
  for (const { name, description } of commands) {
    const advice = `In an editor, put this command and its arguments in double quotes: "/${name}"`;
    const execute = ({ sessionID }: CommandInvocation): Promise<void> => showNotice(context, sessionID, [advice]);
    // Only a command that replaces a built-in one is ever run, since OpenCode would otherwise find its own.
    editor.add({ name: BUILT_IN.includes(name) ? name : name + NAME_END, description, execute });
  }
}

/** The text of a message, as if its command had been typed and not picked from the list. */
export function asTyped(text: string): string {
  return text.replace(PICKED_COMMAND, "$1");
}
