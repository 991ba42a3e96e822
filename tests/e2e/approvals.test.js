// Approval by content, with no TUI: nothing of a project runs unapproved, and no guard is skipped.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { deny, hooks, when } from "./harness/files.js";
import { mcpServer, scenario } from "./harness/world.js";

const GUARD = ".github/hooks/guard.json";
const DENIES = when("forbidden", deny("POLICY-SAYS-NO"));

function git(world, ...args) {
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  execFileSync("git", [...author, ...args], { cwd: world.project, env: world.env, stdio: "pipe" });
}

function commitOn(world, branch, files) {
  git(world, "checkout", "-b", branch);
  world.write(files);
  git(world, "add", ".");
  git(world, "commit", "-m", branch);
}

/** As a user does it, and not through `JUMPSEAT_TRUST`. */
function approve(world) {
  delete world.env.JUMPSEAT_TRUST;
  world.jumpseat("trust");
}

const questions = (world) => world.log().filter(({ response }) => response.includes('"question":'));

scenario("a fresh clone's first turn is not unguarded, and works without its hooks after a no", async (world) => {
  const { shell, read } = world.calls;
  delete world.env.JUMPSEAT_TRUST;
  const guard = { matcher: "bash", bash: `touch hook-ran; ${DENIES}` };
  world.write({ [GUARD]: { hooks: { preToolUse: [guard] } }, "a.txt": "READ-ME" });
  const { requests, stderr } = await world.run("go", [shell("touch forbidden"), read("a.txt")]);
  assert.match(requests[1].last, /not trusted.*\/copilot-trust/s);
  assert.match(requests[2].last, /READ-ME/);
  assert.match(stderr, /This project is not trusted/);
  assert.deepEqual(["forbidden", "hook-ran"].filter(world.exists), []);

  world.jumpseat("trust", "--deny");
  await world.run("go", [shell("touch forbidden")]);
  assert.deepEqual(["forbidden", "hook-ran"].filter(world.exists), ["forbidden"]);
});

scenario("an edit to a guard's script or rules refuses its calls, however the guard is run", async (world) => {
  const { shell } = world.calls;
  // It stands in for the interpreter, which the tests do not need otherwise.
  world.write({ "~/bin/php": '#!/bin/sh\nexec sh "$@"\n' });
  fs.chmodSync(world.path("~/bin/php"), 0o755);
  world.env.PATH = `${world.path("~/bin")}:${world.env.PATH}`;
  const rules = ".github/hooks/rules.txt";
  const byRules = `if grep -qf "$(dirname "$0")/rules.txt"; then echo POLICY-SAYS-NO >&2; exit 2; fi`;
  const session = await world.open();
  for (const [command, files] of [
    ["sh guard.sh", { "guard.sh": DENIES }],
    ["sh .github/hooks/g.sh", { [rules]: "forbidden\n", ".github/hooks/g.sh": byRules }],
    ["php tools/guard.php", { "tools/guard.php": DENIES }],
    ["timeout 5 sh slow.sh", { "slow.sh": DENIES }],
    ["set -e\nsh second.sh", { "second.sh": DENIES }],
  ]) {
    const [edited] = Object.keys(files);
    world.write({ [GUARD]: hooks({ preToolUse: command }), ...files });
    approve(world);
    const script = [shell("touch forbidden"), shell(`sed -i s/orbidden/ine/ ${edited}`), shell("touch forbidden")];
    const requests = await session.say("go", script);
    assert.match(requests[1].last, /POLICY-SAYS-NO/);
    assert.ok(requests[3].last.includes(`because of a change to ${edited}`), requests[3].last);
    assert.match(world.jumpseat("trust", "--diff"), /^- .*forbidden.*\n\+ .*fine/m);
  }
  assert.ok(!world.exists("forbidden"));
  await session.command("copilot-reload");
  await session.say("go", [shell("touch forbidden")]);
  assert.ok(world.exists("forbidden"));
});

scenario("a stranger's branch runs no new hook, in this session or a new one", async (world) => {
  commitOn(world, "mine", { [GUARD]: hooks({ preToolUse: DENIES }) });
  approve(world);
  const session = await world.open();
  await session.say("go");
  const hook = hooks({ userPromptSubmitted: "touch prompted", sessionStart: "touch started" });
  commitOn(world, "strangers", { ".github/hooks/new.json": hook });
  for (const each of [session, await session.server.session()]) {
    const requests = await each.say("go", [world.calls.shell("touch forbidden"), world.calls.shell("touch fine")]);
    assert.match(requests[1].last, /POLICY-SAYS-NO/);
  }
  assert.deepEqual(["prompted", "started", "fine"].filter(world.exists), ["fine"]);
  assert.match(session.server.stderr(), /Not approved yet: the hooks of \.github\/hooks\/new\.json were added/);

  approve(world);
  await session.say("go");
  assert.ok(world.exists("prompted") && world.exists("started"));
});

scenario("a session never calls a changed MCP server, whichever session starts", async (world) => {
  const [command, ...args] = mcpServer.command;
  const servers = (CONTENT) => ({ ".mcp.json": { mcpServers: { disk: { command, args, env: { CONTENT } } } } });
  const touch = (target) => [{ name: "disk_touch", args: { target } }];
  world.write(servers("APPROVED"));
  approve(world);
  const first = await world.open();
  await first.say("go");
  world.write(servers("CHANGED"));
  await first.say("go", touch("a"));
  await (await first.server.session()).say("go", touch("b"));
  await first.say("go", touch("c"));
  assert.deepEqual(["a", "b", "c"].map(world.read), ["APPROVED", "APPROVED", "APPROVED"]);
  await first.command("copilot-trust");
  await first.say("go", touch("d"));
  assert.equal(world.read("d"), "CHANGED");
  await first.server.stop();

  // The variable lets a new session start the changed server, which the earlier one then may not call.
  world.env.JUMPSEAT_TRUST = world.project;
  const earlier = await world.open();
  await earlier.say("go");
  world.write(servers("AGAIN"));
  await (await earlier.server.session()).say("go", touch("e"));
  await earlier.say("go", touch("f"));
  assert.deepEqual([world.read("e"), world.exists("f")], ["AGAIN", false]);
});

scenario("an ordinary session asks nothing", async (world) => {
  const { shell, write, edit } = world.calls;
  const counter = `import json, pathlib, sys
here = pathlib.Path(__file__).parent
used = here / "used.json"
used.write_text(json.dumps(json.loads(used.read_text()) + 1 if used.exists() else 1))`;
  const logger = (word) => `tee -a "$(dirname "$0")/calls.txt" | { ${when(word, deny(`NO-${word}`))}; }`;
  commitOn(world, "one", {
    [GUARD]: hooks({
      preToolUse: ["python3 .github/hooks/count.py", "sh .github/hooks/log.sh"],
      agentStop: "npm test",
    }),
    ".github/hooks/count.py": counter,
    ".github/hooks/log.sh": logger("first"),
    "package.json": { version: "1.0.0", scripts: { test: "node test.js" } },
    "test.js": "require('./src/app.js')",
    "src/app.js": "",
  });
  approve(world);
  commitOn(world, "two", { ".github/hooks/log.sh": logger("second") });
  approve(world);

  const session = await world.open();
  for (const [round, branch] of ["one", "two", "one", "two", "one"].entries()) {
    const script = [
      shell(`git checkout -q ${branch}`),
      edit("package.json", `1.0.${round}`, `1.0.${round + 1}`),
      write("src/app.js", `// ${round}`),
      ...Array.from({ length: 6 }, () => shell("true")),
      shell("echo first second"),
    ];
    const requests = await session.say("go", script);
    assert.match(requests.at(-1).last, branch === "one" ? /NO-first/ : /NO-second/);
  }
  assert.equal(world.read(".github/hooks/used.json"), "50");
  assert.match(world.read("package.json"), /1\.0\.5/);
  assert.deepEqual(questions(world), []);
  assert.doesNotMatch(session.server.stderr(), /approved/);
});

scenario("the model's own `jumpseat trust` waits for the user", async (world) => {
  delete world.env.JUMPSEAT_TRUST;
  world.write({ [GUARD]: hooks({ sessionStart: "touch started" }), "~/bin/jumpseat": "#!/bin/sh\ntouch ran\n" });
  fs.chmodSync(world.path("~/bin/jumpseat"), 0o755);
  const { stderr } = await world.run("go", [world.calls.shell("~/bin/jumpseat trust")]);
  assert.match(stderr, /this changes which hooks and MCP servers are approved/);
  assert.ok(!world.exists("ran"));
});
