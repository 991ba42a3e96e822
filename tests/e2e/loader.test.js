import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { installBuild, lastBuild } from "./harness/builds.js";
import { addFiles, deny, GPT5, hooks, when } from "./harness/files.js";
import { count } from "./harness/model.js";
import { openTui } from "./harness/tui.js";
import { jumpseatBinary, scenario, until } from "./harness/world.js";

const GLOBAL = "~/.config/opencode/plugins/jumpseat.js";
const GUARD = { ".github/hooks/guard.json": hooks({ preToolUse: when("forbidden", deny("NOT-HERE")) }) };
const NO_INSTALL = { install: false };

/** Installs from a copy of the binary, and returns that copy's path. */
function installCopy(world) {
  const binary = world.path("~/jumpseat");
  world.hideJumpseatFromPath();
  installBuild(jumpseatBinary, binary, "older");
  execFileSync(binary, ["install"], { cwd: world.cwd, env: world.env });
  return binary;
}

/** A clone of a project that has committed the loader, on a machine with no binary. */
function cloneWithoutBinary(world) {
  world.write(GUARD);
  world.jumpseat("install", "--project");
  world.hideJumpseatFromPath();
}

async function reload(world, server) {
  if (world.host.major === 1) await server.http("POST", "/instance/dispose");
  else execFileSync("sh", ["-c", server.reloadLine], { cwd: world.cwd, env: world.env, timeout: 60_000 });
}

scenario(
  "a replaced binary keeps the guard, and a restart runs its plugin with no install",
  async (world) => {
    const { shell } = world.calls;
    world.write(GUARD);
    const binary = installCopy(world);
    const loader = world.read(GLOBAL);
    const session = await world.open();
    await session.say("hi");
    installBuild(jumpseatBinary, binary, "newer");
    const requests = await session.say("go", [shell("touch forbidden"), shell("touch fine")]);
    assert.match(requests[1].last, /NOT-HERE/);
    assert.equal(lastBuild(world), "older");
    await session.server.stop();

    const restarted = await world.run("go", [shell("touch forbidden")]);
    assert.match(restarted.requests[1].last, /NOT-HERE/);
    assert.equal(lastBuild(world), "newer");
    assert.equal(world.read(GLOBAL), loader);
    assert.deepEqual(["forbidden", "fine"].filter(world.exists), ["fine"]);
  },
  NO_INSTALL,
);

scenario(
  "a reload while the binary is absent loses no guard, and calls go on when it is back",
  async (world) => {
    const { shell, read } = world.calls;
    // The loader lets a read through, so only the plugin can refuse that.
    world.write({ "~/.copilot/hooks/guard.json": GUARD[".github/hooks/guard.json"], "forbidden.txt": "SECRET" });
    const binary = installCopy(world);
    const session = await world.open();
    await session.say("hi");
    fs.rmSync(binary);
    await reload(world, session.server);
    const absent = await session.say("go", [shell("touch forbidden"), read("forbidden.txt")]);
    for (const { last } of absent.slice(1)) assert.match(last, /Refused.*binary was not found\. Install jumpseat/);

    installBuild(jumpseatBinary, binary, "newer");
    const back = await session.say("go", [shell("touch forbidden"), shell("touch fine")]);
    assert.match(back[1].last, /NOT-HERE/);
    assert.deepEqual(["forbidden", "fine"].filter(world.exists), ["fine"]);

    await reload(world, session.server);
    await session.say("hi");
    assert.equal(lastBuild(world), "newer");
  },
  NO_INSTALL,
);

for (const trigger of ["a reload", "a new plugin file"]) {
  scenario(
    `no call slips past the guard while a slow binary prints the plugin after ${trigger}`,
    async (world) => {
      const { shell } = world.calls;
      const loading = world.path("loading");
      world.write(GUARD);
      world.wrapBinary(`if [ "$2" = plugin ]; then touch '${loading}'; sleep 4; fi; exec "$REAL" "$@"`);
      const session = await world.open();
      await session.say("hi");
      world.remove("loading");
      const waits = shell("touch waiting; for _ in $(seq 300); do [ -e loading ] && break; sleep 0.1; done");
      const turn = session.say("go", [waits, shell("touch forbidden")]);
      await until(() => world.exists("waiting"));
      if (trigger === "a reload") await reload(world, session.server);
      else world.write({ [GLOBAL]: `${world.read(GLOBAL)}// another version\n` });
      const requests = await turn;
      assert.ok(world.exists("loading") && !world.exists("forbidden"));
      assert.match(requests.at(-1).last, /NOT-HERE/);
    },
    { only: 2 },
  );
}

scenario(
  "with no binary, a project that has hooks gets no shell or write call",
  async (world) => {
    const { shell, write, edit, patch, read, subagent, mcp } = world.calls;
    cloneWithoutBinary(world);
    world.write({ "a.txt": "ORIGINAL" });
    const session = await world.open();
    const calls = [shell("touch ran"), write("written", "x"), edit("a.txt", "ORIGINAL", "x")];
    if (world.host.major === 2) calls.push(mcp("opencode", "worktree_create", { name: "x" }));
    const requests = await session.say("go", [read("a.txt"), ...calls]);
    assert.match(requests[1].last, /ORIGINAL/);
    assert.equal(requests.length, calls.length + 2);
    for (const { last } of requests.slice(2))
      assert.match(last, /Refused.*not found\. Install jumpseat.*cargo install.*delete \S+\/plugins\/jumpseat\.js/);
    assert.equal(count(session.server.stderr(), "There are hooks here, so shell and write calls are refused"), 1);

    assert.match((await session.say("go", [patch(addFiles("patched"))], GPT5))[1].last, /Refused/);
    const delegated = await session.say("go", [subagent("general", "work"), shell("touch delegated")]);
    assert.match(delegated[2].last, /Refused/);
    assert.deepEqual(["ran", "written", "patched", "delegated"].filter(world.exists), []);
    assert.equal(world.read("a.txt"), "ORIGINAL");
  },
  NO_INSTALL,
);

scenario("a binary that prints the plugin and then always fails counts as missing", async (world) => {
  world.wrapBinary('[ "$2" = plugin ] && exec "$REAL" "$@"; exit 3');
  const session = await world.open();
  await session.say("go", [world.calls.shell("touch unguarded")]);
  world.write(GUARD);
  const requests = await session.say("go", [world.calls.shell("touch guarded")]);
  assert.match(requests[1].last, /Refused.*exit code 3\. Install jumpseat/);
  assert.deepEqual(["unguarded", "guarded"].filter(world.exists), ["unguarded"]);
});

scenario(
  "the TUI says that the binary is missing",
  async (world) => {
    cloneWithoutBinary(world);
    const tui = await openTui(world);
    world.model.script = [world.calls.shell("touch ran")];
    await tui.submit("go");
    await tui.shows(/There are hooks here/);
    await tui.shows(/touch ran.*done/s);
    assert.ok(!world.exists("ran"));
  },
  NO_INSTALL,
);
