// Drawing one question or report. A diff needs scrolling, and a stray Enter must not mean yes.
import type { Choice, Dialog } from "../channel.ts";
import { BOLD, type Colors, type Element, type Key, type Solid } from "./screen.ts";

/** Keys and clicks that come this soon were meant for the prompt. */
const DEAF_MS = 500;
/** Both hosts start a dialog a quarter of the way down. */
const HEIGHT_SHARE = 0.75;
/** The title, the buttons and the space around them. */
const OTHER_ROWS = 6;

type Button = "yes" | "no";

function colorOf(line: string, colors: Colors): unknown {
  if (line.startsWith("+")) return colors.added;
  return line.startsWith("-") ? colors.removed : colors.text;
}

export function drawDialog(solid: Solid, colors: Colors, dialog: Dialog, choose: (choice: Choice) => void): Element {
  const isQuestion = dialog.yes !== undefined;
  const openedAt = Date.now();
  const isListening = (): boolean => Date.now() - openedAt >= DEAF_MS;
  const size = solid.useTerminalDimensions();
  const textRows = (): number => Math.max(1, Math.floor(size().height * HEIGHT_SHARE) - OTHER_ROWS);
  /** No button is selected at first, so Enter alone answers nothing. */
  let selected: Button | undefined;

  function element(tag: string, props: Record<string, unknown>, content: string | Element[]): Element {
    const made = solid.createElement(tag);
    for (const [name, value] of Object.entries(props)) solid.setProp(made, name, value);
    solid.insert(made, content);
    return made;
  }

  function button(name: Button): Element {
    const onMouseUp = (): unknown => isListening() && choose(name);
    return element("text", { fg: colors.text, flexShrink: 0, selectable: false, onMouseUp }, `[ ${dialog[name]} ]`);
  }

  const buttons: Record<Button, Element> = { yes: button("yes"), no: button("no") };
  const lines: Element[] = [];
  for (const line of dialog.text.split("\n"))
    lines.push(element("text", { fg: colorOf(line, colors), flexShrink: 0 }, line || " "));
  const text = element("box", { flexShrink: 0 }, lines);
  const scroller = element("scrollbox", {}, [text]);
  const keys = element("text", { fg: colors.muted }, "");

  /** A scroll box does not shrink to its content, whose height is known only once its lines are wrapped. */
  function fit(): void {
    const needed = Math.max(text.height, lines.length);
    solid.setProp(scroller, "height", Math.min(needed, textRows()));
    const hints = [needed > textRows() && "↑↓ more", isQuestion && "←→ choose  enter confirm"];
    solid.setProp(keys, "content", hints.filter(Boolean).join("  "));
  }
  solid.effect(fit);
  solid.setProp(text, "onSizeChange", () => setTimeout(() => text.isDestroyed || fit()));

  function select(name: Button | undefined): void {
    selected = name;
    for (const [each, drawn] of Object.entries(buttons)) {
      solid.setProp(drawn, "fg", each === name ? colors.onSelected : colors.text);
      solid.setProp(drawn, "bg", each === name ? colors.selected : "transparent");
    }
  }

  solid.useKeyboard(({ name }: Key): void => {
    if (!isListening()) return;
    if (name === "left" && isQuestion) select("yes");
    else if (name === "right" && isQuestion) select("no");
    else if (name === "up") scroller.scrollBy(-1);
    else if (name === "down") scroller.scrollBy(1);
    else if (name === "pageup") scroller.scrollBy(-textRows());
    else if (name === "pagedown") scroller.scrollBy(textRows());
    else if (name === "return" && selected) choose(selected);
    // Any other key shows that the person is still typing.
    else select(undefined);
  });

  const row = { flexDirection: "row", justifyContent: "space-between", gap: 2 };
  return element("box", { paddingLeft: 2, paddingRight: 2, paddingBottom: 1, gap: 1 }, [
    element("box", row, [
      element("text", { fg: colors.text, attributes: BOLD }, dialog.title),
      element("text", { fg: colors.muted, flexShrink: 0 }, `esc ${dialog.dismiss}`),
    ]),
    scroller,
    element("box", row, [element("box", { ...row, flexShrink: 0 }, isQuestion ? [buttons.yes, buttons.no] : []), keys]),
  ]);
}
