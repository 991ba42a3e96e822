// The real TUI, in a tmux server of its own.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "./world.js";

/** What each of jumpseat's dialogs shows. */
export const DIALOG = /←→ choose/;

let opened = 0;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/**
 * From here on OpenCode 2's TUI starts and uses a background server, as it does for a user. That server has a
 * port of its own, and is stopped with the world. Returns a function that gives its process id.
 */
export async function useBackgroundServer(world) {
  const options = { cwd: world.cwd, env: world.env, stdio: "pipe", timeout: 60_000 };
  const service = (...args) => execFileSync(world.host.binary, ["service", ...args], options);
  service("set", "hostname", "127.0.0.1");
  service("set", "port", String(await freePort()));
  world.cleanups.push(() => service("stop"));
  world.hasBackgroundServer = true;
  world.restartServer = () => service("restart");
  return () => JSON.parse(world.read("~/.local/state/opencode/service.json")).pid;
}

/** `firstShows` is what to wait for, when a dialog may cover the prompt. */
export async function openTui(world, args = [], { columns = 110, rows = 60, firstShows = /Build.*m1/ } = {}) {
  const socket = join(world.base, `tmux-${++opened}.sock`);
  const command = [world.host.binary, ...(world.hasBackgroundServer ? [] : world.host.standalone), ...args];
  const env = { ...world.env, PWD: world.cwd, TERM: "xterm-256color" };
  const tmux = (...args) => execFileSync("tmux", ["-S", socket, ...args], { env, encoding: "utf8" });
  if (world.exists(".opencode")) world.skipPluginDownload(".opencode");
  tmux("new-session", "-d", "-x", String(columns), "-y", String(rows), "-c", world.cwd, ...command);
  tmux("set-option", "remain-on-exit", "on");
  world.cleanups.push(async () => {
    tmux("kill-server");
    await sleep(500);
  });

  const screen = () => tmux("capture-pane", "-p");
  const tui = {
    screen,
    screenInColour: () => tmux("capture-pane", "-p", "-e", "-N"),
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
    /** Answers jumpseat's dialog, which takes no key in its first half second. */
    async choose(choice) {
      await tui.shows(DIALOG);
      await sleep(700);
      await tui.press(...{ yes: ["Left", "Enter"], no: ["Right", "Enter"], dismiss: ["Escape"] }[choice]);
    },
    /** Ends the TUI with no chance to say goodbye. */
    kill: () => process.kill(Number(tmux("display-message", "-p", "#{pane_pid}")), "SIGKILL"),
    async quit() {
      await tui.press("C-x", "q");
      await until(() => tmux("display-message", "-p", "#{pane_dead}").trim() === "1", screen);
    },
  };
  await tui.shows(firstShows);
  return tui;
}
