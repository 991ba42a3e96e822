// The real TUI, in a tmux server of its own.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "./world.js";

export async function openTui(world) {
  const socket = join(world.base, "tmux.sock");
  const env = { ...world.env, PWD: world.cwd, TERM: "xterm-256color" };
  const tmux = (...args) => execFileSync("tmux", ["-S", socket, ...args], { env, encoding: "utf8" });
  if (world.exists(".opencode")) world.skipPluginDownload(".opencode");
  tmux("new-session", "-d", "-x", "110", "-y", "60", "-c", world.cwd, world.host.binary, ...world.host.standalone);
  tmux("set-option", "remain-on-exit", "on");
  world.cleanups.push(async () => {
    tmux("kill-server");
    await sleep(500);
  });

  const screen = () => tmux("capture-pane", "-p");
  const tui = {
    screen,
    shows: (pattern) =>
      until(
        () => pattern.test(screen()),
        () => `${pattern} in\n${screen()}`,
      ),
    async press(...keys) {
      tmux("send-keys", ...keys);
      await sleep(400);
    },
    type: (text) => tui.press("-l", text),
    async submit(text) {
      await tui.type(text);
      await tui.press("Enter");
    },
  };
  await tui.shows(/Build.*m1/);
  return tui;
}
