// Putting a draft in the prompt box, or a pick list over it. Neither touches what the user is typing.
import { setTimeout as sleep } from "node:timers/promises";
import type { PromptOffer } from "../protocol.ts";
import type { Screen } from "./screen.ts";

const POLL_MS = 50;
/** The host takes a moment to clear a command that was sent, and to give the focus back after a dialog. */
const MAX_POLLS = 30;

/** The part of OpenTUI's text area that is used. Neither host's plugin API reaches the box in another way. */
interface Box {
  plainText: string;
  insertText(text: string): void;
  submit(): void;
}

function isEmptyBox(focused: unknown): focused is Box {
  // A dialog's one-line field has a `maxLength`.
  return (focused as Partial<Box> | null)?.plainText === "" && !("maxLength" in (focused as object));
}

async function emptyBox(screen: Screen, sessionID: string): Promise<Box | undefined> {
  for (let polls = 0; polls < MAX_POLLS; polls++) {
    await sleep(POLL_MS);
    const focused = screen.focused();
    if (screen.place().sessionID === sessionID && isEmptyBox(focused)) return focused;
  }
  return undefined;
}

/** `isCovered` says whether one of our own dialogs is open. */
export async function showOffer(
  screen: Screen,
  sessionID: string,
  offer: PromptOffer,
  isCovered: () => boolean,
): Promise<void> {
  const box = await emptyBox(screen, sessionID);
  if (!box) return;
  if (offer.type === "draft") return box.insertText(offer.text);
  if (offer.type !== "pick" || isCovered()) return;
  const options = offer.options.map(({ title, description }, value) => ({ title, description, value }));
  const command = offer.options[(await screen.select(offer.title, options)) ?? -1]?.command;
  if (!command || (await emptyBox(screen, sessionID)) !== box) return;
  box.insertText(command);
  await sleep(POLL_MS);
  box.submit();
}
