// The adapter for OpenCode 1's TUI.
import { parseArgs } from "node:util";
import type { TuiPluginApi } from "@opencode-ai/plugin/tui";
import { COMMAND_EVENT, fromCommand, type ToTui, toCommand } from "../channel.ts";
import type { TuiLoader } from "../loader.ts";
import { startLink } from "./link.ts";
import { type Screen, TOAST_MS } from "./screen.ts";

export async function tui(api: TuiPluginApi, loader: TuiLoader): Promise<void> {
  const { agent } = parseArgs({ options: { agent: { type: "string" } }, strict: false }).values;
  const screen: Screen = {
    startAgent: typeof agent === "string" ? agent : undefined,
    place() {
      const route = api.route.current;
      const sessionID = route.name === "session" ? String(route.params?.sessionID) : undefined;
      const session = sessionID ? api.state.session.get(sessionID) : undefined;
      return { directory: session?.directory ?? api.state.path.directory, sessionID };
    },
    colors() {
      const { text, textMuted, warning, diffAdded, diffRemoved, primary, selectedListItemText } = api.theme.current;
      return {
        text,
        muted: textMuted,
        warning,
        added: diffAdded,
        removed: diffRemoved,
        selected: primary,
        onSelected: selectedListItemText,
      };
    },
    openDialog(render, onClose) {
      api.ui.dialog.replace(render, onClose);
      api.ui.dialog.setSize("large");
    },
    fillSlots: ({ sidebar, footer }) =>
      api.slots.register({
        slots: {
          sidebar_content: (_: unknown, slot: { session_id: string }) => sidebar(() => slot.session_id),
          session_prompt_right: (_: unknown, slot: { session_id: string }) => footer(() => slot.session_id),
        },
      }),
    closeDialog: () => api.ui.dialog.clear(),
    select: (title, options) =>
      new Promise((resolve) => {
        const onSelect = ({ value }: { value: number }): void => {
          resolve(value);
          api.ui.dialog.clear();
        };
        api.ui.dialog.replace(
          () => api.ui.DialogSelect({ title, options, onSelect }),
          () => resolve(undefined),
        );
      }),
    focused: () => api.renderer.currentFocusedRenderable,
    toast: (message) => api.ui.toast({ title: "jumpseat", message, variant: "info", duration: TOAST_MS }),
    send: (directory, message) =>
      api.client.tui.publish({
        directory,
        body: { type: COMMAND_EVENT, properties: { command: toCommand("server", message) } },
      }),
    listen: (receive) =>
      api.event.on(COMMAND_EVENT, ({ properties }) => {
        const message = fromCommand<ToTui>("tui", properties.command);
        if (message) receive(message);
      }),
  };
  api.lifecycle.onDispose(await startLink(screen, loader));
}
