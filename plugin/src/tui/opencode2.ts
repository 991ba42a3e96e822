// The adapter for OpenCode 2's TUI.
import type { Context } from "@opencode/plugin/tui/context";
import { RPC, type ToTui } from "../channel.ts";
import type { TuiLoader } from "../loader.ts";
import { startLink } from "./link.ts";
import { type Screen, TOAST_MS } from "./screen.ts";

export function setup(context: Context, loader: TuiLoader): Promise<() => Promise<void>> {
  const { ui, data } = context;
  const rpc = context.client.rpc(RPC);
  const screen: Screen = {
    place() {
      const route = ui.router.current();
      const sessionID = route.type === "session" ? route.sessionID : undefined;
      const session = sessionID ? data.session.get(sessionID) : undefined;
      const { directory } = session?.location ?? context.location ?? data.location.default();
      return { directory, sessionID };
    },
    colors() {
      const { text, background } = context.theme;
      return {
        text: text.base,
        muted: text.muted,
        warning: text.feedback.warning.base,
        added: text.feedback.success.base,
        removed: text.feedback.error.base,
        selected: background.action.primary.focused,
        onSelected: text.action.primary.focused,
      };
    },
    openDialog(render, onClose) {
      ui.dialog.show(render, onClose);
      ui.dialog.set({ size: "large" });
    },
    fillSlots({ sidebar, footer }) {
      ui.slot({ append: "sidebar.content", render: (slot) => sidebar(() => slot.sessionID) });
      ui.slot({ append: "prompt.footer.status", render: (slot) => footer(() => slot.sessionID) });
    },
    closeDialog: () => ui.dialog.clear(),
    select: (title, options) => ui.dialog.select({ title, options }),
    focused: () => context.renderer.currentFocusedRenderable,
    toast: (message) => ui.toast.show({ title: "jumpseat", message, variant: "info", duration: TOAST_MS }),
    send: (directory, message) => rpc.send(message, { location: { directory } }),
    // A subscription through `rpc.events` ends for good when the server restarts.
    listen: (receive) =>
      data.listen(({ details }) => {
        if (details.type === `rpc.${RPC.id}.message`) receive(details.data as ToTui);
        // A restarted server may have loaded its half before the TUI was connected again.
        if (details.type === "server.connected") receive({ type: "loaded" });
      }),
  };
  return startLink(screen, loader);
}
