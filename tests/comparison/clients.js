// How to start each of the three clients, and how each spells a call.
import { execFileSync } from "node:child_process";
import { hosts } from "../e2e/harness/hosts.js";
import { jumpseatBinary } from "../e2e/harness/world.js";

export const jumpseat = process.env.JUMPSEAT_BIN || jumpseatBinary;

const PROMPT = "Do the task";

/** `cache` is a throwaway folder for all runs, so that Copilot CLI unpacks itself once and not in each home. */
const copilot = (cache) => ({
  name: "Copilot CLI",
  binary: process.env.COPILOT_BIN,
  calls: {
    shell: (command) => ({ name: "bash", args: { command, description: "Run a command" } }),
    read: (path, lines) => ({ name: "view", args: { path, view_range: lines } }),
    write: (path, file_text) => ({ name: "create", args: { path, file_text } }),
    edit: (path, old_str, new_str) => ({ name: "edit", args: { path, old_str, new_str } }),
  },
  start: (world) =>
    world.spawnHost(["-p", PROMPT], {
      XDG_CACHE_HOME: cache,
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_ALLOW_ALL: "true",
      COPILOT_PROVIDER_BASE_URL: world.model.url,
      COPILOT_MODEL: "m1",
    }),
});

const opencode = (host) => ({
  name: `OpenCode ${host.major}`,
  binary: host.binary,
  calls: {
    ...host.calls,
    read(path, lines) {
      const call = host.calls.read(path);
      if (lines) Object.assign(call.args, { offset: lines[0], limit: lines[1] - lines[0] + 1 });
      return call;
    },
  },
  start(world) {
    world.env.JUMPSEAT_BIN = jumpseat;
    world.configure({ permission: { "*": "allow" } });
    execFileSync(jumpseat, ["install"], { cwd: world.project, env: world.env, stdio: "pipe" });
    return world.spawnHost(["run", ...host.standalone, ...host.showStderr, PROMPT]);
  },
});

export const makeClients = (cache) => [copilot(cache), ...hosts.map(opencode)];
