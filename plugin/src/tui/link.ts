// The TUI's end of the channel: it announces itself, shows the main plugin's dialogs one at a time, and replies.
import { randomUUID } from "node:crypto";
import type { Choice, Dialog, ToServer, ToTui } from "../channel.ts";
import type { TuiLoader } from "../loader.ts";
import { drawDialog } from "./dialog.ts";
import { showOffer } from "./prompt-box.ts";
import type { Screen, Solid } from "./screen.ts";
import { Sidebars } from "./sidebar.ts";

const POLL_MS = 100;
/** A main plugin repeats each open dialog, so one that is silent for this long has been killed. */
const MAX_SILENT_POLLS = 50;
/** The host needs this long to take a dialog down. One that opens sooner gets no keys, or is taken down too. */
const CLOSING_MS = 100;
const ACTIVE: unique symbol = Symbol.for("jumpseat.link");
const shared = globalThis as { [ACTIVE]?: { stop(): Promise<void> } };

interface Waiting {
  directory: string;
  dialog: Dialog;
  silentPolls: number;
  isOpened?: boolean;
}

class Link {
  private readonly id: string = randomUUID();
  /** The sessions that have been on the screen, by directory. */
  private readonly shown: Map<string, string[]> = new Map();
  /** The first is on the screen. */
  private readonly waiting: Waiting[] = [];
  /** By dialog. A choice that was lost on its way is sent again. */
  private readonly choices: Map<string, Choice> = new Map();
  private closedAt: number = 0;
  private readonly sidebars: Sidebars;
  private readonly stopListening: () => void;
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly screen: Screen,
    private readonly solid: Solid,
  ) {
    this.sidebars = new Sidebars(screen, solid);
    this.stopListening = screen.listen((message) => this.receive(message));
    this.timer = setInterval(() => this.poll(), POLL_MS).unref();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.stopListening();
    this.sidebars.clear();
    const directories = [...this.shown.keys()];
    this.shown.clear();
    if (this.waiting.splice(0).length) this.screen.closeDialog();
    await Promise.all(directories.map((directory) => this.send(directory, { type: "gone", tui: this.id })));
  }

  private poll(): void {
    for (const each of [...this.waiting]) if (++each.silentPolls > MAX_SILENT_POLLS) this.remove(each.dialog.id);
    this.openFirst();
    this.followPlace();
  }

  private followPlace(): void {
    const { directory, sessionID } = this.screen.place();
    const sessions = this.shown.get(directory);
    if (!directory || (sessions && (!sessionID || sessions.includes(sessionID)))) return;
    this.shown.set(directory, [...(sessions ?? []), ...(sessionID ? [sessionID] : [])]);
    this.announce(directory);
  }

  private announce(directory: string): void {
    const sessions = this.shown.get(directory);
    const { startAgent } = this.screen;
    if (sessions) void this.send(directory, { type: "here", tui: this.id, sessions, startAgent });
  }

  private receive(message: ToTui): void {
    if (message.type === "loaded") for (const directory of this.shown.keys()) this.announce(directory);
    if (message.type === "sidebar") this.sidebars.set(message.sessionID, message.sidebar);
    if (message.type === "close") this.remove(message.id);
    if (message.type === "report" && message.tuis.includes(this.id)) this.screen.toast(message.text);
    if (message.type === "show" && message.tuis.includes(this.id)) this.add(message.directory, message.dialog);
    // A notice has said the same, so an offer that cannot be shown costs nothing.
    if (message.type === "offer" && message.tuis.includes(this.id))
      showOffer(this.screen, message.sessionID, message.offer, () => this.waiting.length > 0).catch(() => {});
  }

  private add(directory: string, dialog: Dialog): void {
    const { id } = dialog;
    const choice = this.choices.get(id);
    void this.send(directory, choice ? { type: "chosen", tui: this.id, id, choice } : { type: "alive", tui: this.id });
    if (choice) return;
    const known = this.waiting.find((each) => each.dialog.id === id);
    if (known) known.silentPolls = 0;
    else if (this.waiting.push({ directory, dialog, silentPolls: 0 }) === 1) this.openFirst();
  }

  private openFirst(): void {
    const first = this.waiting[0];
    if (!first || first.isOpened || Date.now() - this.closedAt < CLOSING_MS) return;
    first.isOpened = true;
    const { dialog, directory } = first;
    const choose = (choice: Choice): void => {
      if (this.waiting[0] !== first) return;
      this.choices.set(dialog.id, choice);
      void this.send(directory, { type: "chosen", tui: this.id, id: dialog.id, choice });
      this.remove(dialog.id, choice !== "dismissed");
    };
    const render = () => drawDialog(this.solid, this.screen.colors(), dialog, choose);
    this.screen.openDialog(render, () => choose("dismissed"));
  }

  private remove(id: string, isStillOpen: boolean = true): void {
    const index = this.waiting.findIndex(({ dialog }) => dialog.id === id);
    if (index < 0) return;
    this.waiting.splice(index, 1);
    if (index > 0) return;
    if (isStillOpen) this.screen.closeDialog();
    this.closedAt = Date.now();
  }

  /** A main plugin that is not loaded yet asks for the announcement once it is. */
  private async send(directory: string, message: ToServer): Promise<void> {
    await this.screen.send(directory, message).catch(() => {});
  }
}

/** Of a user's copy and a project's, the one that starts last acts. Returns the function that stops it. */
export async function startLink(screen: Screen, loader: TuiLoader): Promise<() => Promise<void>> {
  const solid = await loader.importSolid().catch((error: unknown) => {
    screen.toast(`No dialog can be shown (${error}). Questions appear as notices, with the command to answer them.`);
  });
  if (!solid) return async () => {};
  const link = new Link(screen, solid as Solid);
  void shared[ACTIVE]?.stop();
  shared[ACTIVE] = link;
  return () => link.stop();
}
