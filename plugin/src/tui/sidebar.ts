// Drawing what the binary says of a session: its lines in the sidebar, and one line in the footer.
import type { Sidebar, SidebarLine } from "../protocol.ts";
import { BOLD, type Element, type Screen, type Solid } from "./screen.ts";

/** An element can only be made while the host draws a slot, so all rows are made then. The binary sends fewer lines. */
const SIDEBAR_ROWS = 64;

export class Sidebars {
  private readonly bySession: Map<string, Sidebar> = new Map();
  /** The function that draws each slot again. */
  private readonly slots: Map<Element, () => void> = new Map();

  constructor(
    private readonly screen: Screen,
    private readonly solid: Solid,
  ) {
    screen.fillSlots({
      sidebar: (sessionID) => this.slot(sessionID, SIDEBAR_ROWS, ({ lines }) => lines),
      footer: (sessionID) => this.slot(sessionID, 1, ({ footer }) => (footer ? [footer] : [])),
    });
  }

  set(sessionID: string, sidebar: Sidebar): void {
    this.bySession.set(sessionID, sidebar);
    this.redraw();
  }

  /** The slots stay, empty. */
  clear(): void {
    this.bySession.clear();
    this.redraw();
  }

  private redraw(): void {
    for (const [box, draw] of this.slots) {
      if (box.isDestroyed) this.slots.delete(box);
      else draw();
    }
  }

  private slot(
    sessionID: () => string | undefined,
    rowCount: number,
    linesOf: (sidebar: Sidebar) => SidebarLine[],
  ): Element {
    const { solid } = this;
    const box = solid.createElement("box");
    const rows = Array.from({ length: rowCount }, () => solid.createElement("text"));
    solid.insert(box, rows);
    const draw = (): void => {
      const sidebar = this.bySession.get(sessionID() ?? "");
      const lines = sidebar ? linesOf(sidebar) : [];
      solid.setProp(box, "visible", lines.length > 0);
      for (const [index, row] of rows.entries()) this.drawLine(row, lines[index]);
    };
    this.slots.set(box, draw);
    // This also draws it again when the slot gets another session.
    solid.effect(draw);
    return box;
  }

  private drawLine(row: Element, line: SidebarLine | undefined): void {
    const { text, muted, warning } = this.screen.colors();
    const props = {
      visible: line !== undefined,
      content: line?.text ?? "",
      fg: { title: text, heading: text, plain: muted, warning }[line?.tone ?? "plain"],
      attributes: line?.tone === "title" ? BOLD : 0,
      wrapMode: "none",
    };
    for (const [name, value] of Object.entries(props)) this.solid.setProp(row, name, value);
  }
}
