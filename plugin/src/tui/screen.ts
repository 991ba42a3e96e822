// What the TUI plugin needs of its host. `@opentui/solid` is the host's own copy, so the parts in use are typed here.
import type { ToServer, ToTui } from "../channel.ts";

export const TOAST_MS = 8000;
export const BOLD = 1;

export interface Element {
  readonly height: number;
  readonly isDestroyed: boolean;
  /** Of a scroll box. */
  scrollBy(lines: number): void;
}

export interface Key {
  name: string;
}

export interface Solid {
  createElement(tag: string): Element;
  insert(parent: Element, child: unknown): void;
  setProp(element: Element, name: string, value: unknown): void;
  effect(run: () => void): void;
  useKeyboard(handler: (key: Key) => void): void;
  useTerminalDimensions(): () => { width: number; height: number };
}

/** The theme's, as the host gives them. */
export type Colors = Record<"text" | "muted" | "warning" | "added" | "removed" | "selected" | "onSelected", unknown>;

export interface Place {
  directory: string;
  sessionID: string | undefined;
}

/** Draws a slot, for whichever session it has at the time. */
export type DrawSlot = (sessionID: () => string | undefined) => Element;

/** What differs between the two versions' TUIs. */
export interface Screen {
  /** The value of `--agent`, which only OpenCode 1's TUI takes. */
  startAgent?: string;
  place(): Place;
  colors(): Colors;
  /** `onClose` is called for Esc, for `closeDialog`, and when another dialog takes this one's place. */
  openDialog(render: () => Element, onClose: () => void): void;
  closeDialog(): void;
  fillSlots(slots: Record<"sidebar" | "footer", DrawSlot>): void;
  /** The host's own pick list. Gives the `value` that was picked, if any. */
  select(title: string, options: { title: string; description: string; value: number }[]): Promise<number | undefined>;
  /** The element that gets the keys. */
  focused(): unknown;
  toast(text: string): void;
  send(directory: string, message: ToServer): Promise<unknown>;
  /** Returns the function that ends the listening. */
  listen(receive: (message: ToTui) => void): () => void;
}
