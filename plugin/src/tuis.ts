// The TUIs that have announced themselves to one directory's main plugin, and the dialogs that are open in them.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Choice, Dialog, ToServer, ToTui } from "./channel.ts";
import type { PromptOffer, Sidebar } from "./protocol.ts";
import type { Session } from "./session.ts";

const REPEAT_MS = 1000;
/** A TUI that was killed says no goodbye. Repeats are counted, not seconds, so that a computer's sleep drops none. */
const MAX_UNANSWERED = 5;
/** A TUI can send a new session's first message just before it shows that session. */
const VIEW_OPENS_MS = 1000;
const VIEW_POLL_MS = 25;

interface Tui {
  sessions: string[];
  unanswered: number;
}

interface OpenDialog {
  dialog: Dialog;
  session: Session | undefined;
  finish(outcome: Outcome): void;
}

/** A dialog is `unanswered` when no TUI is left to show it, or its work is interrupted. */
export type Outcome = Choice | "unanswered";

export class Tuis {
  /** How a message reaches the TUIs. */
  private publish: (message: ToTui) => Promise<unknown> = async () => {};
  private readonly known: Map<string, Tui> = new Map();
  private readonly open: Map<string, OpenDialog> = new Map();
  /** By top-level session, for a TUI that shows it later. */
  private readonly sidebars: Map<string, Sidebar> = new Map();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly directory: string,
    private readonly onNewTui: () => void,
  ) {}

  connect(publish: (message: ToTui) => Promise<unknown>): void {
    this.publish = publish;
    this.send({ type: "loaded" });
  }

  /** For a main plugin that is being unloaded. */
  disconnect(): void {
    this.known.clear();
    this.closeUnseen();
    this.publish = async () => {};
  }

  receive(message: ToServer): void {
    const tui = this.known.get(message.tui);
    if (tui) tui.unanswered = 0;
    if (message.type === "here") {
      this.known.set(message.tui, { sessions: message.sessions, unanswered: 0 });
      for (const id of message.sessions) if (!tui?.sessions.includes(id)) this.sendSidebar(id);
      if (!tui) this.onNewTui();
    } else if (message.type === "chosen") {
      const open = this.open.get(message.id);
      if (open && this.showing(open.session).includes(message.tui)) open.finish(message.choice);
    } else if (message.type === "gone") {
      this.known.delete(message.tui);
      this.closeUnseen();
    } else if (!tui) {
      // A TUI that was dropped while it was suspended has come back.
      this.send({ type: "loaded" });
    }
  }

  /** Whether a person can be asked about `session`, or with none about the directory. */
  canAsk(session?: Session): boolean {
    return this.showing(session).length > 0;
  }

  /** Whether the TUI of `session` also shows the dialogs of `other`, or with none those of the directory. */
  sharesTui(session: Session, other: Session | undefined): boolean {
    const others = this.showing(other);
    return this.showing(session).some((id) => others.includes(id));
  }

  /** Like `canAsk`, for a session that may be too new to be on the screen. */
  async canAskSoon(session: Session): Promise<boolean> {
    for (let waited = 0; waited < VIEW_OPENS_MS && !this.canAsk(session); waited += VIEW_POLL_MS)
      await sleep(VIEW_POLL_MS);
    return this.canAsk(session);
  }

  ask(content: Omit<Dialog, "id">, session: Session | undefined, signal?: AbortSignal): Promise<Outcome> {
    if (signal?.aborted || !this.canAsk(session)) return Promise.resolve("unanswered");
    const id = randomUUID();
    return new Promise((resolve) => {
      const withdraw = (): void => finish("unanswered");
      const finish = (outcome: Outcome): void => {
        signal?.removeEventListener("abort", withdraw);
        this.open.delete(id);
        if (this.open.size === 0) clearInterval(this.timer);
        this.send({ type: "close", id });
        resolve(outcome);
      };
      signal?.addEventListener("abort", withdraw);
      if (this.open.size === 0) this.timer = setInterval(() => this.repeat(), REPEAT_MS);
      const open: OpenDialog = { dialog: { ...content, id }, session, finish };
      this.open.set(id, open);
      this.show(open);
    });
  }

  report(text: string, session: Session | undefined): void {
    this.send({ type: "report", tuis: this.showing(session), text });
  }

  offer(offer: PromptOffer, session: Session): void {
    if (offer.type === "report") void this.ask({ title: offer.title, text: offer.text, dismiss: "close" }, session);
    else this.send({ type: "offer", tuis: this.showing(session), sessionID: session.id, offer });
  }

  setSidebar(sidebar: Sidebar, session: Session): void {
    this.sidebars.set(session.root.id, sidebar);
    if (this.canAsk(session)) this.sendSidebar(session.root.id);
  }

  private sendSidebar(sessionID: string): void {
    const sidebar = this.sidebars.get(sessionID);
    if (sidebar) this.send({ type: "sidebar", sessionID, sidebar });
  }

  /** A session of `opencode run` or of an editor is in no TUI, even if one is attached to the same server. */
  private showing(session: Session | undefined): string[] {
    const ids: string[] = [];
    for (const [id, { sessions }] of this.known) if (!session || sessions.includes(session.root.id)) ids.push(id);
    return ids;
  }

  private show({ dialog, session }: OpenDialog): void {
    this.send({ type: "show", directory: this.directory, tuis: this.showing(session), dialog });
  }

  private repeat(): void {
    const asked = new Set([...this.open.values()].flatMap(({ session }) => this.showing(session)));
    for (const [id, tui] of this.known) if (asked.has(id) && ++tui.unanswered > MAX_UNANSWERED) this.known.delete(id);
    this.closeUnseen();
    for (const open of this.open.values()) this.show(open);
  }

  private closeUnseen(): void {
    for (const { session, finish } of this.open.values()) if (!this.canAsk(session)) finish("unanswered");
  }

  private send(message: ToTui): void {
    this.publish(message).catch(() => {});
  }
}
