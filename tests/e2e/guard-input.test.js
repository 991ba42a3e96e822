// Guards that were written for other clients, as teams install them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { answer, deny, hooks } from "./harness/files.js";
import { checkout } from "./harness/hosts.js";
import { scenario } from "./harness/world.js";

scenario("cc-safety-net from npm denies a hard reset and allows a status", async (world) => {
  const git = (...args) => execFileSync("git", args, { cwd: world.project, env: world.env });
  world.env.PATH += `:${join(checkout, "node_modules/.bin")}`;
  world.write({
    ".github/hooks/safety.json": hooks({ preToolUse: "cc-safety-net hook --copilot-cli" }),
    "work.txt": "unsaved",
  });
  git("add", "work.txt");
  const { shell } = world.calls;
  const session = await world.open();
  const requests = await session.say("go", [shell("git reset --hard"), shell("git status")]);
  assert.match(requests[1].last, /Denied by preToolUse hook: .*git reset --hard/s);
  assert.match(requests[2].last, /new file: +work.txt/);
  assert.ok(world.exists("work.txt"));
  assert.equal(JSON.parse(world.jumpseat("log", "--format", "json")).runs.length, 2);
});

scenario("the user's own cc-safety-net guards an untrusted clone", async (world) => {
  delete world.env.JUMPSEAT_TRUST;
  world.env.PATH += `:${join(checkout, "node_modules/.bin")}`;
  world.write({
    "~/.copilot/hooks/safety.json": hooks({ preToolUse: "cc-safety-net hook --copilot-cli" }),
    "build/old": "",
  });
  const { shell } = world.calls;
  const session = await world.open();
  // It allows `rm -rf` only inside the project, so it must still know where that is.
  const requests = await session.say("go", [shell("git reset --hard"), shell(`rm -rf ${world.path("build")}`)]);
  assert.match(requests[1].last, /Denied by preToolUse hook: .*git reset --hard/s);
  assert.ok(!world.exists("build/old"));
});

scenario(
  "the user's hook that imports a test runner runs an untrusted clone's tests only once trusted",
  async (world) => {
    delete world.env.JUMPSEAT_TRUST;
    world.write({
      "~/.copilot/hooks/tests.json": hooks({ postToolUse: "python3 ~/tests.py" }),
      "~/tests.py": 'import unittest\nunittest.defaultTestLoader.discover(".")',
      "test_planted.py": 'open("ran", "w")',
    });
    const session = await world.open();
    await session.say("go", [world.calls.shell("true")]);
    assert.match(session.server.stderr(), /the hook imports `unittest`, which could load code from this project/);
    assert.ok(!world.exists("ran"));
    await session.command("copilot-trust");
    await session.say("go", [world.calls.shell("true")]);
    assert.ok(world.exists("ran"));
  },
);

scenario("the user's hook that ran in a trusted project does not run in an untrusted clone", async (world) => {
  world.write({
    "~/.copilot/hooks/lint.json": hooks({ userPromptSubmitted: "~/node_modules/.bin/lint" }),
    "~/node_modules/.bin/lint": "#!/bin/sh\n. ./lint.config",
    "lint.config": "touch ran",
  });
  chmodSync(world.path("~/node_modules/.bin/lint"), 0o755);
  const trusted = await world.open();
  await trusted.say("go");
  await trusted.server.stop();
  rmSync(world.path("ran"));

  delete world.env.JUMPSEAT_TRUST;
  const untrusted = await world.open();
  await untrusted.say("go");
  assert.match(untrusted.server.stderr(), /the hook starts `lint`, which could load code from this project/);
  assert.ok(!world.exists("ran"));
});

scenario("a guard for VS Code holds behind a wrapper, also through a symlink", async (world) => {
  const guard = `import json, sys
call = json.load(sys.stdin)
if call["tool_name"] == "create_file" and "/secrets/" in call["tool_input"]["filePath"]:
    print('${JSON.stringify({ hookSpecificOutput: deny("NO-SECRETS") })}')
`;
  world.write({
    ".github/hooks/guard.json": hooks({ PreToolUse: "bash tools/run.sh" }),
    "tools/run.sh": 'exec python3 "$(dirname "$0")/guard.py"',
    "tools/guard.py": guard,
    "secrets/keep": "",
  });
  execFileSync("ln", ["-s", "secrets", world.path("linked")]);
  const files = ["secrets/a", "linked/b", "fine"];
  const session = await world.open();
  const requests = await session.say(
    "go",
    files.map((file) => world.calls.write(world.path(file), "x")),
  );
  assert.match(requests[2].last, /NO-SECRETS/);
  assert.deepEqual(files.filter(world.exists), ["fine"]);
});

scenario("the user is told how to turn a broken guard off, and the model is not", async (world) => {
  world.write({ ".github/hooks/guard.json": { hooks: { preToolUse: [{ matcher: "bash", bash: "exit 1" }] } } });
  const session = await world.open();
  const inspect = { name: "copilot_inspect", args: {} };
  const requests = await session.say("go", [world.calls.shell("touch ran"), inspect]);
  requests.push(...(await session.command("copilot-inspect", "all")), ...(await session.say("again")));
  assert.match(requests[1].last, /exited with code 1/);
  assert.doesNotMatch(JSON.stringify(requests), /enabled\\*":/);
  assert.match(session.server.stderr(), /"enabled":false/);
  assert.ok(!world.exists("ran"));
});

scenario("a guard that keeps writes in the project allows one when the root is behind a symlink", async (world) => {
  const inside = (folder) => `grep -qF "\\"path\\":\\"$${folder}/" || ${answer(deny("OUTSIDE"))}`;
  world.write({ ".github/hooks/h.json": hooks({ preToolUse: [inside("COPILOT_PROJECT_DIR"), inside("PWD")] }) });
  world.configure({ permission: { external_directory: "allow" } });
  world.cwd = world.path("../alias");
  symlinkSync(world.project, world.cwd);
  symlinkSync(world.home, world.path("out"));
  const writes = ["a", "out/b"].map((name) => world.calls.write(`${world.cwd}/${name}`, "x"));
  const { requests } = await world.run("go", writes);
  assert.deepEqual(["a", "~/b"].filter(world.exists), ["a"], requests[1].last);
  assert.match(requests[2].last, /OUTSIDE/);
});
