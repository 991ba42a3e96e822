import assert from "node:assert/strict";
import fs from "node:fs";
import { agent, answer, deny, hooks, markdown, rule, when } from "./harness/files.js";
import { count } from "./harness/model.js";
import { jumpseatBinary, scenario } from "./harness/world.js";

scenario("with one broken file of each kind, the rest works", async (world) => {
  const broken = "---\ndescription: never closed\n";
  world.write({
    ".github/instructions/bad.instructions.md": broken,
    ".github/prompts/bad.prompt.md": broken,
    ".github/skills/bad/SKILL.md": broken,
    ".github/agents/bad.agent.md": broken,
    ".github/hooks/bad.json": "{",
    ".github/instructions/good.instructions.md": rule("**", "GOOD-RULE"),
    ".github/prompts/good.prompt.md": "GOOD-PROMPT",
    ".github/skills/fine/SKILL.md": markdown({ description: "GOOD-SKILL" }, ""),
    ".github/agents/good.agent.md": agent({}, "GOOD-AGENT"),
    ".github/hooks/good.json": hooks({ preToolUse: answer(deny("GOOD-HOOK")) }),
  });
  const { requests, stderr } = await world.run(["--agent", "good", "/good"], [world.calls.shell("true")]);
  assert.match(requests[0].system, /GOOD-RULE.*GOOD-AGENT/s);
  assert.match(requests[0].last, /GOOD-PROMPT/);
  assert.match(requests[0].tools.copilot_skill.description, /GOOD-SKILL/);
  assert.match(requests[1].last, /GOOD-HOOK/);
  assert.match(stderr, /hooks\/bad\.json: not valid JSON.*4 Copilot files did not load/s);
});

scenario("with the binary gone, OpenCode works and each session is told", async (world) => {
  const plugin = "~/.config/opencode/plugins/jumpseat.js";
  world.write({
    [plugin]: world.read(plugin).replace(jumpseatBinary, world.path("gone")),
    ".github/copilot-instructions.md": "ALWAYS-ON",
  });
  world.hideJumpseatFromPath();
  const server = await world.serve();
  for (const name of ["one", "two"]) {
    const requests = await (await server.session()).say("go", [world.calls.shell(`touch ${name}`)]);
    assert.ok(world.exists(name));
    assert.doesNotMatch(requests[0].system, /ALWAYS-ON/);
  }
  assert.equal(count(server.stderr(), "guards included: the jumpseat binary was not found. Install jumpseat"), 2);
});

scenario("a call is refused when its pinned guards cannot be run", async (world) => {
  world.write({ ".github/hooks/guard.json": hooks({ preToolUse: "true" }) });
  world.env.JUMPSEAT_BIN = world.path("jumpseat");
  fs.symlinkSync(jumpseatBinary, world.env.JUMPSEAT_BIN);
  const { requests, status } = await world.run("go", [
    world.calls.shell(`rm ${world.env.JUMPSEAT_BIN}`),
    world.calls.shell("touch ran"),
  ]);
  assert.equal(status, 0);
  assert.match(requests[2].last, /preToolUse hooks could not be run/);
  assert.ok(!world.exists("ran"));
});

// No known file crashes the binary, so a wrapper does, for each call that would read the project while `poison` is there.
const CRASHING = `request=$(cat)
case "$2 $request" in
  *'"failure":'*) ;;
  start* | user-message* | model-request*) [ -e "$POISON" ] && kill -KILL $$ ;;
esac
printf %s "$request" | "$REAL" "$@"`;

scenario("a project that crashes the binary does not cost the user their hooks", async (world) => {
  const { shell } = world.calls;
  world.env.POISON = world.path("poison");
  world.wrapBinary(CRASHING);
  world.write({
    poison: "",
    ".github/hooks/h.json": hooks({ preToolUse: when("team", deny("TEAM-GUARD")) }),
    "~/.copilot/hooks/h.json": hooks({
      preToolUse: when("mine", deny("MY-GUARD")),
      userPromptSubmitted: "echo >> prompts",
    }),
  });
  const session = await world.open();
  const requests = await session.say("go", [shell("touch mine"), shell("touch team-unread")]);
  assert.match(requests[1].last, /MY-GUARD/);
  assert.match(
    session.server.stderr(),
    /could not be read: .*SIGKILL\. Your own hooks apply, and the project's do not/,
  );

  world.remove("poison");
  world.remove("~/.copilot/hooks");
  await session.say("mended", [shell("touch mine"), shell("touch team-mended")]);
  world.write({ poison: "" });
  await session.say("broken again", [shell("touch mine"), shell("touch team-pinned"), shell("touch fine")]);
  assert.deepEqual(["mine", "team-unread", "team-mended", "team-pinned", "fine"].filter(world.exists), [
    "team-unread",
    "fine",
  ]);
  assert.equal(world.read("prompts"), "\n\n\n");
});

scenario("with a binary that is older than the plugin, the user is told to upgrade", async (world) => {
  world.wrapBinary('exec "$REAL" not-yet');
  const { stderr } = await world.run("go", [world.calls.shell("touch ran")]);
  assert.ok(world.exists("ran"));
  assert.match(
    stderr,
    /guards included: .*wrapper is too old for this plugin, or fails \(error: unrecognized.*\)\. Install jumpseat's latest/,
  );
});

scenario("installed both globally and in the project, it acts once", async (world) => {
  world.jumpseat("install", "--project");
  assert.ok(!world.read(".opencode/plugins/jumpseat.js").includes(jumpseatBinary));
  world.write({
    ".github/copilot-instructions.md": "ALWAYS-ON",
    ".github/hooks/log.json": hooks({ preToolUse: "cat >> seen.jsonl" }),
  });
  const { requests } = await world.run("go", [world.calls.shell("true")]);
  assert.equal(count(requests[0].system, "ALWAYS-ON"), 1);
  assert.equal(world.jsonLines("seen.jsonl").length, 1);
});

scenario(
  "guards, agents and commands survive a reload of the instance",
  async (world) => {
    world.write({
      ".github/hooks/guard.json": hooks({ preToolUse: when("touch", deny("no")) }),
      ".github/agents/runner.agent.md": agent({}),
      ".github/prompts/good.prompt.md": "GOOD-PROMPT",
    });
    const session = await world.open();
    await session.say("hi");
    await session.server.http("POST", "/instance/dispose");
    const fresh = await session.server.session();
    const requests = await fresh.say("go", [world.calls.shell("touch ran")], { agent: "runner" });
    assert.match(requests[0].system, /AGENT-BODY/);
    assert.match(requests[1].last, /Denied/);
    assert.match((await fresh.command("good"))[0].last, /GOOD-PROMPT/);
  },
  { only: 1 },
);
