// What the plugin's two halves say to each other. They can come from different binaries, so fields are only added.
import type { PromptOffer, Sidebar } from "./protocol.ts";

export interface Dialog {
  id: string;
  title: string;
  /** Plain lines. One that starts with `+` or `-` is coloured as part of a diff. */
  text: string;
  /** A report has no buttons. */
  yes?: string;
  no?: string;
  /** What Esc means. */
  dismiss: string;
}

export type Choice = "yes" | "no" | "dismissed";

export type ToTui =
  /** The main plugin has been loaded, and knows no TUI yet. */
  | { type: "loaded" }
  /** Repeated for as long as the dialog is open. Each of `tuis` replies with `alive`. */
  | { type: "show"; directory: string; tuis: string[]; dialog: Dialog }
  | { type: "close"; id: string }
  | { type: "report"; tuis: string[]; text: string }
  | { type: "sidebar"; sessionID: string; sidebar: Sidebar }
  | { type: "offer"; tuis: string[]; sessionID: string; offer: PromptOffer };

export type ToServer =
  /** `sessions` are those that the TUI has shown since it opened. `startAgent` is its `--agent`. */
  | { type: "here"; tui: string; sessions: string[]; startAgent?: string }
  | { type: "alive"; tui: string }
  | { type: "gone"; tui: string }
  | { type: "chosen"; tui: string; id: string; choice: Choice };

const OBJECT = { type: "object", additionalProperties: true } as const;

/** OpenCode 2 carries the messages as this RPC. */
export const RPC = {
  id: "jumpseat",
  methods: { send: { input: OBJECT, output: OBJECT } },
  events: { message: { schema: OBJECT } },
} as const;

/** OpenCode 1 carries them as the names of TUI commands, which go to every plugin and every client. */
export const COMMAND_EVENT = "tui.command.execute";
type Receiver = "server" | "tui";

export function toCommand(receiver: Receiver, message: ToTui | ToServer): string {
  return `jumpseat.${receiver} ${JSON.stringify(message)}`;
}

/** `undefined` for any other command. */
export function fromCommand<Message>(receiver: Receiver, command: string): Message | undefined {
  const prefix = `jumpseat.${receiver} `;
  try {
    return command.startsWith(prefix) ? JSON.parse(command.slice(prefix.length)) : undefined;
  } catch {
    return undefined;
  }
}
