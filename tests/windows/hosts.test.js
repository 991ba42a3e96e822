import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { agent, markdown, rule } from "../e2e/harness/files.js";
import { checkout } from "../e2e/harness/hosts.js";
import { startRegistry } from "../e2e/harness/registry.js";
import { JUMPSEAT, onWindows, openWorld, scenario, TOOLS } from "./wine.js";

const crlf = (text) => text.replaceAll("\n", "\r\n");
const GUARD_FILE = { version: 1, hooks: { preToolUse: [{ exec: "node", args: ["tools\\guard.js"] }] } };
const GUARD = `const { toolArgs } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
if (toolArgs.path.endsWith("/Keys/.env")) console.log('{"permissionDecision":"deny","permissionDecisionReason":"NO-KEYS é"}');`;

scenario("instructions, rules and prompts reach the model, and an agent's limit holds", async (world) => {
  world.write({
    ".github/copilot-instructions.md": "ALWAYS-ON\r\n",
    ".github/instructions/ts.instructions.md": crlf(rule("src/**/*.ts", "TS-RULE")),
    ".github/prompts/fix.prompt.md": crlf(markdown({ description: "d" }, "Fix ticket $TICKET.")),
    ".github/agents/reader.agent.md": crlf(agent({ tools: ["read"] })),
    "src/api/a.ts": "SOURCE",
  });
  world.jumpseat("install");
  const { requests } = await world.run("/fix TICKET=T1", [world.calls.read("SRC\\api\\a.ts")]);
  assert.match(requests[0].system, /ALWAYS-ON/);
  assert.match(requests[0].last, /Fix ticket T1/);
  assert.doesNotMatch(requests[0].system, /TS-RULE/);
  assert.match(requests[1].last, /SOURCE.*TS-RULE/s);

  const limited = await world.run(["--agent", "reader", "go"], [world.calls.write("new.txt", "x")]);
  assert.match(limited.requests[0].system, /AGENT-BODY/);
  assert.ok(limited.requests[0].tools.read && !limited.requests[0].tools.write);
  assert.ok(!world.exists("new.txt"));
});

scenario("a guard denies a write once the project is trusted", async (world) => {
  world.write({
    ".github/hooks/guard.json": GUARD_FILE,
    "tools/guard.js": crlf(GUARD),
    "Keys/readme.txt": "",
  });
  world.jumpseat("install");
  const untrusted = await world.run("go", [world.calls.write("Keys\\.env", "x")]);
  assert.match(untrusted.requests[1].last, /not trusted/);

  world.jumpseat("trust");
  const paths = ["keys\\.env", onWindows(world.path("KEYS/.env")).toLowerCase(), "fine.txt"];
  const { requests } = await world.run(
    "go",
    paths.map((path) => world.calls.write(path, "x")),
  );
  assert.match(requests[1].last, /NO-KEYS é/);
  assert.match(requests[2].last, /NO-KEYS é/);
  assert.deepEqual([world.exists("Keys/.env"), world.exists("fine.txt")], [false, true]);
});

test("a guard that looks for backslashes is asked with them too", async (context) => {
  const world = await openWorld(context);
  world.write({
    ".github/hooks/guard.json": GUARD_FILE,
    "tools/guard.js": GUARD.replace("/Keys/.env", "\\\\Keys\\\\.env"),
  });
  const [denied, allowed] = ["Keys/.env", "Keys/other"].map((path) =>
    JSON.parse(world.jumpseat("hook", "run", "preToolUse", "--tool", "view", "--arg", `path=${path}`)),
  );
  assert.deepEqual([denied.decision, denied.reason, allowed.decision], ["deny", "NO-KEYS é", "allow"]);
});

scenario("the npm package brings its own binary", async (world) => {
  const packed = world.path("~/packed");
  await promisify(execFile)(process.execPath, [join(checkout, "npm/pack.js"), packed, `win32-x64=${JUMPSEAT}`], {
    env: world.env,
  });
  const registry = await startRegistry(packed);
  world.cleanups.push(registry.stop);
  world.write({
    "~/.npmrc": `registry=${registry.url}\naudit=false\n`,
    ".github/copilot-instructions.md": "ALWAYS-ON",
  });
  Object.assign(world.env, { npm_config_offline: "false", npm_config_registry: registry.url });
  world.configure({ plugin: ["opencode-jumpseat"] });
  // OpenCode 1's own installer leaves its folder empty under Wine.
  if (world.host.major === 1) {
    const folder = world.path("~/.cache/opencode/packages/opencode-jumpseat@latest");
    const args = ["install", "--prefix", folder, "--os", "win32", "--cpu", "x64", "--force", "opencode-jumpseat"];
    await promisify(execFile)("npm", args, { env: world.env });
  }
  assert.match((await world.run("go")).requests[0].system, /ALWAYS-ON/);

  const command = fs
    .readdirSync(world.home, { recursive: true })
    .find((file) => file.endsWith("opencode-jumpseat/bin/jumpseat.js"));
  assert.match(
    world.execute(join(TOOLS, "windows/node.exe"), [onWindows(join(world.home, command)), "check"]),
    /0 errors/,
  );
});
