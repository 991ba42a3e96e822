// Names from files that mean something to JavaScript, or that OpenCode already has.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { agent, markdown } from "./harness/files.js";
import { checkout } from "./harness/hosts.js";
import { openTui } from "./harness/tui.js";
import { jumpseatBinary, mcpServer, scenario, until } from "./harness/world.js";

const NAMES = ["constructor", "__proto__", "toString", "1"];
const PLUGINS = { "today's": "plugin/loader.js", "86c25ab's": "tests/releases/86c25ab/jumpseat.js" };

for (const [release, plugin] of Object.entries(PLUGINS)) {
  scenario(`with ${release} plugin, no name does harm, and each file can be used`, async (world) => {
    const { shell, subagent } = world.calls;
    world.env.JUMPSEAT_BIN = jumpseatBinary;
    world.write({
      "~/.config/opencode/plugins/jumpseat.js": fs.readFileSync(join(checkout, plugin), "utf8"),
      ".github/agents/aliased.agent.md": agent({ name: "valueOf" }, "ALIASED"),
      ".github/agents/numbered.agent.md": agent({ name: "2" }, "NUMBERED"),
      ".github/agents/*.agent.md": agent({}, "STAR"),
      ".github/agents/lead.agent.md": agent({ agents: ["general", ...NAMES] }),
      ".github/prompts/to-agent.prompt.md": markdown({ agent: "constructor" }, "go"),
      ".github/skills/hasOwnProperty/SKILL.md": markdown({ description: "A skill" }, "SKILL-BODY"),
    });
    for (const name of NAMES) {
      world.write({
        [`.github/agents/${name}.agent.md`]: agent({ tools: ["read"] }, `AGENT-${name}.`),
        [`.github/prompts/${name}.prompt.md`]: `PROMPT-${name}.`,
      });
    }
    const server = await world.serve();
    const session = await server.session();
    assert.doesNotMatch((await session.say("hi"))[0].system, /Act as this agent/);

    assert.match((await session.command("hasOwnProperty"))[0].last, /SKILL-BODY/);
    const commands = (await server.commands()).map(({ name }) => name);
    for (const name of NAMES) {
      const typed = name === "__proto__" && world.host.major === 1 ? ["copilot-prompt", name] : [name];
      assert.ok(commands.includes(typed[0]));
      assert.ok((await session.command(...typed))[0].last.includes(`PROMPT-${name}.`));
    }
    assert.match((await (await server.session()).command("to-agent"))[0].system, /AGENT-constructor/);

    for (const name of NAMES) {
      const picked = world.host.major === 1 ? `copilot/${name}` : name;
      const [request] = await session.say("go", [shell("touch ran")], { agent: picked });
      assert.ok(request.system.includes(`AGENT-${name}.`));
    }
    assert.match((await session.say("go", [], { agent: "1" }))[0].system, /AGENT-1\./);
    assert.match((await session.say("go", [], { agent: "2" }))[0].system, /NUMBERED/);

    const led = await session.say("go", [subagent("general", "work"), "done", subagent("*", "work")], {
      agent: "lead",
    });
    assert.match(led[1].last, /work/);
    assert.match(led[3].last, /`\*` is not allowed/);
    for (const name of NAMES) {
      const [, child] = await session.say("go", [subagent(name, "work"), shell("touch ran")], { agent: "lead" });
      assert.ok(child.system.includes(`AGENT-${name}.`));
    }
    assert.ok(!world.exists("ran"));
  });
}

scenario("the TUI starts on its default agent, and offers such names", async (world) => {
  for (const name of NAMES) {
    world.write({
      [`.github/agents/${name}.agent.md`]: agent({ agents: ["general"] }),
      [`.github/prompts/${name}.prompt.md`]: markdown({ description: "A prompt" }, `PROMPT-${name}.`),
    });
  }
  const tui = await openTui(world);
  await tui.type("/construct");
  await tui.shows(/\/constructor +A prompt/);
  await tui.press("Tab");
  await tui.submit("now");
  await until(() => world.model.requests[0]?.last.includes("PROMPT-constructor."), tui.screen);
  await tui.press("C-x", "a");
  await tui.shows(/Select agent.*constructor/is);
});

scenario("an MCP server may be named like a property of every object", async (world) => {
  world.configure({ mcp: { valueOf: mcpServer } });
  world.write({
    ".github/agents/with.agent.md": agent({ tools: ["valueOf/touch"] }),
    ".github/agents/without.agent.md": agent({ tools: ["read", "__proto__/*", "constructor"] }),
  });
  const session = await world.open();
  await session.say("hi");
  await session.server.untilOffered("valueOf");
  for (const name of ["with", "without"]) {
    await session.say("go", [world.calls.mcp("valueOf", "touch", { target: world.path(name) })], { agent: name });
  }
  assert.deepEqual(["with", "without"].filter(world.exists), ["with"]);
});

scenario("OpenCode's own copy of a skill does not get round the team's", async (world) => {
  const skill = (name, mark, header) => markdown({ name, description: `${mark}-LISTED`, ...header }, `${mark}-BODY`);
  const manual = { "disable-model-invocation": true };
  world.configure({ permission: { "*": "allow" } });
  world.write({
    ".github/skills/ship/SKILL.md": skill("ship", "SHIP", manual),
    ".claude/skills/ship/SKILL.md": skill("ship", "SHIP", manual),
    ".github/skills/wipe/SKILL.md": skill("wipe", "WIPE", manual),
    ".agents/skills/wipe/SKILL.md": skill("wipe", "OUTDATED"),
    ".github/skills/style/SKILL.md": skill("style", "TEAM"),
    "~/.claude/skills/style/SKILL.md": skill("style", "PERSONAL"),
    ".github/skills/lint/SKILL.md": skill("lint", "LINT"),
    "~/.agents/skills/lint/SKILL.md": skill("renamed", "RENAMED"),
    ".github/skills/plain/SKILL.md": skill("plain", "PLAIN"),
    ".claude/skills/plain/SKILL.md": skill("plain", "PLAIN"),
  });
  const session = await world.open();
  const requests = await session.say(
    "go",
    ["ship", "wipe", "style", "lint", "renamed", "plain"].map(world.calls.skill),
  );
  const seen = JSON.stringify(requests.map(({ body }) => body));
  assert.equal(seen.match(/.{0,80}(SHIP|WIPE|OUTDATED|PERSONAL|RENAMED)-(LISTED|BODY)/)?.[0], undefined);
  assert.match(requests[0].tools.copilot_skill.description, /TEAM-LISTED/);
  assert.match(requests[0].system, /PLAIN-LISTED/);
  assert.match(requests[1].last, /only the user can start it/);
  assert.match(requests.at(-1).last, /PLAIN-BODY/);

  for (const [name, mark] of Object.entries({ ship: "SHIP", wipe: "WIPE", style: "TEAM", plain: "PLAIN" })) {
    assert.match((await session.command(name))[0].last, new RegExp(`# Skill: ${name}.*${mark}-BODY`, "s"));
  }
});
