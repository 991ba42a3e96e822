// A world whose OpenCode and jumpseat are the Windows builds, in the Wine prefix of `scripts/test-windows`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkout, hosts } from "../e2e/harness/hosts.js";
import { startModel } from "../e2e/harness/model.js";
import { World } from "../e2e/harness/world.js";

export const TOOLS = join(checkout, "target/windows-tools");
export const JUMPSEAT = join(checkout, "target/x86_64-pc-windows-gnu/debug/jumpseat.exe");
const PACKAGES = { 1: "opencode-windows-x64", 2: "@opencode/cli-windows-x64-baseline" };

export const onWindows = (path) => `Z:${path.replaceAll("/", "\\")}`;

export class WineWorld extends World {
  constructor(host, model) {
    super({ ...host, binary: "wine" }, model);
    const { WINEPREFIX, WINEDEBUG, WINEDLLOVERRIDES } = process.env;
    Object.assign(this.env, { WINEPREFIX, WINEDEBUG, WINEDLLOVERRIDES });
    delete this.env.JUMPSEAT_TRUST;
    const folders = [
      "C:\\windows\\system32",
      ...["windows", "hosts/node_modules/@vscode/ripgrep-win32-x64/bin"].map((name) => onWindows(join(TOOLS, name))),
      onWindows(this.path("~/bin")),
    ];
    this.windowsEnv = {
      HOME: "",
      USERPROFILE: onWindows(this.home),
      APPDATA: onWindows(this.path("~/AppData/Roaming")),
      LOCALAPPDATA: onWindows(this.path("~/AppData/Local")),
      JUMPSEAT_LOG: onWindows(this.env.JUMPSEAT_LOG),
      PATH: folders.join(";"),
    };
  }

  /** Wine's arguments for a program. It sets some variables itself, so a batch file sets them again. */
  starting(program, args) {
    const lines = Object.entries(this.windowsEnv).map(([name, value]) => `@set "${name}=${value}"`);
    this.write({ "~/start.cmd": [...lines, "@%*"].join("\r\n") });
    return ["cmd", "/c", onWindows(this.path("~/start.cmd")), onWindows(program), ...args];
  }

  /** Node.js under Wine cannot write to a pipe of Linux's, so the output goes through a file. */
  execute(program, args, input = "") {
    const output = fs.openSync(this.path("~/output"), "w");
    const options = { cwd: this.cwd, env: this.env, input, stdio: ["pipe", output, output] };
    const { status } = spawnSync("wine", this.starting(program, args), options);
    fs.closeSync(output);
    assert.equal(status, 0, this.read("~/output"));
    return this.read("~/output");
  }

  jumpseat(...args) {
    return this.execute(JUMPSEAT, args);
  }

  spawnHost(args, env) {
    const opencode = join(TOOLS, "hosts/node_modules", PACKAGES[this.host.major], "bin/opencode.exe");
    return super.spawnHost(this.starting(opencode, args), { ...env, PWD: onWindows(this.cwd) });
  }
}

export async function openWorld(context, host = hosts[0]) {
  const world = new WineWorld(host, await startModel());
  context.after(() => world.close());
  return world;
}

export function scenario(name, body) {
  for (const host of hosts)
    test(`OpenCode ${host.major} under Wine: ${name}`, { timeout: 240_000 }, async (context) =>
      body(await openWorld(context, host)),
    );
}
