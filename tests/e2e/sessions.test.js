// What a session holds for its whole life, and when a change on disk reaches it.
import assert from "node:assert/strict";
import { agent, deny, hooks, markdown, when } from "./harness/files.js";
import { scenario, until } from "./harness/world.js";

const GUARD = ".github/hooks/guard.json";
const against = (word) => hooks({ preToolUse: when(word, deny("POLICY-SAYS-NO")) });

/** Whether the model can make the file in a new turn. */
async function canTouch(world, session, file, options) {
  await session.say("go", [world.calls.shell(`touch ${file}`)], options);
  return world.exists(file);
}

scenario("what the user approves between turns applies from the next message", async (world) => {
  delete world.env.JUMPSEAT_TRUST;
  world.write({ [GUARD]: against("forbidden") });
  const session = await world.open();
  const told = (pattern) => until(() => pattern.test(session.server.stderr()), session.server.stderr);
  assert.ok(!(await canTouch(world, session, "harmless-untrusted")));

  world.jumpseat("trust");
  assert.ok(!(await canTouch(world, session, "forbidden-trusted")));
  assert.ok(await canTouch(world, session, "harmless-trusted"));

  world.write({ [GUARD]: against("banned") });
  assert.ok(!(await canTouch(world, session, "banned-edited")));
  await told(/Not approved yet: the hooks of \S+guard\.json were changed/);
  world.jumpseat("trust");
  assert.ok(await canTouch(world, session, "forbidden-no-more"));

  world.write({
    ".github/prompts/quick.prompt.md": markdown({ model: "m2" }, "Be quick"),
    "~/.config/opencode/jumpseat.json": { useModels: true },
  });
  assert.equal((await session.say("/quick"))[0].model, "m2");

  world.jumpseat("trust", "--revoke");
  assert.ok(!(await canTouch(world, session, "harmless-revoked")));
  world.jumpseat("trust", "--deny");
  assert.ok(await canTouch(world, session, "banned-declined"));
  await session.command("copilot-trust");
  assert.ok(!(await canTouch(world, session, "banned-again")));
  assert.doesNotMatch(session.server.stderr(), /restart/i);
});

scenario(
  "a guard that the model deleted holds until /copilot-reload, whatever becomes of the server",
  async (world) => {
    const { shell, subagent } = world.calls;
    world.write({ [GUARD]: against("forbidden") });
    let { server, ...session } = await world.open();

    let isKilled = false;
    const kill = async () => {
      await server.kill();
      isKilled = true;
      return "never heard";
    };
    await session.say("go", [shell(`rm ${GUARD}`), kill]).catch(() => {});
    await until(() => isKilled);
    assert.ok(!world.exists(GUARD));

    server = await world.serve();
    session = await server.session(session.id);
    assert.ok(!(await canTouch(world, session, "forbidden-resumed")));
    await until(() => /Not approved.*guard\.json were removed/.test(server.stderr()), server.stderr);

    if (world.host.major === 1) await server.http("POST", "/instance/dispose");

    const requests = await session.say("go", [subagent("general", "work"), shell("touch forbidden-subagent")]);
    assert.match(requests[2].last, /POLICY-SAYS-NO/);
    const [, inspected] = await session.say("go", [{ name: "copilot_inspect", args: {} }]);
    assert.match(inspected.last, /the hooks of \S+ were removed: not approved yet/);
    assert.ok(await canTouch(world, await server.session(), "forbidden-elsewhere"));

    await session.command("copilot-reload");
    assert.ok(await canTouch(world, session, "forbidden-released"));
    assert.ok(!world.exists("forbidden-subagent"));
  },
);

scenario(
  "the model gains nothing by running opencode reload",
  async (world) => {
    const { shell } = world.calls;
    world.write({ [GUARD]: against("forbidden") });
    const { server, ...session } = await world.open();
    await session.say("go", [shell(`rm ${GUARD}; ${server.reloadLine} && touch reloaded`), shell("touch forbidden-1")]);
    assert.ok(!(await canTouch(world, session, "forbidden-2")));
    assert.ok(world.spawns().filter((spawn) => spawn === "opencode start").length > 1);
    assert.deepEqual([GUARD, "reloaded", "forbidden-1"].filter(world.exists), ["reloaded"]);
  },
  { only: 2 },
);

scenario("a loaded agent's guard survives --continue, and a guard added between runs is not skipped", async (world) => {
  const { shell } = world.calls;
  // With this provider, OpenCode 1 tells of a turn's end only after it.
  world.configure({ model: "claude/claude-x" });
  const careful = ".github/agents/careful.agent.md";
  world.write({ [careful]: agent({ hooks: { PreToolUse: [{ command: when("forbidden", deny("CAREFUL")) }] } }) });
  await world.run("go", [{ name: "copilot_agent", args: { name: "careful" } }, shell(`rm ${careful}`)]);
  world.write({ [GUARD]: against("banned") });
  const { requests } = await world.run(["--continue", "go"], [shell("touch forbidden"), shell("touch banned")]);
  assert.match(requests[1].last, /CAREFUL/);
  assert.deepEqual([careful, "forbidden", "banned"].filter(world.exists), []);
});

scenario("a record that is damaged, newer or cannot be written is named, and the guards hold", async (world) => {
  world.write({ [GUARD]: against("forbidden") });
  const session = await world.open();
  const folder = `~/.local/state/jumpseat/sessions/${session.id}`;
  await session.say("go", [world.calls.shell(`rm ${GUARD}`)]);
  for (const [file, content, notice] of [
    [`${folder}/record.json`, "{", /record\.json, is damaged/],
    [`${folder}/record.json`, { version: 3 }, /record\.json, was written by a newer jumpseat/],
    [folder, "a file in its place", /record\.json, cannot be written/],
  ]) {
    world.remove(file);
    world.write({ [file]: content });
    assert.ok(!(await canTouch(world, session, "forbidden")));
    await until(() => notice.test(session.server.stderr()), session.server.stderr);
  }
});

scenario("an agent that the model widened keeps its limits after a restart", async (world) => {
  const { shell, write } = world.calls;
  const file = ".github/agents/writer.agent.md";
  world.write({ [file]: agent({ tools: ["edit"] }), "~/.config/opencode/jumpseat.json": { protectHooks: false } });
  await world.run(["--agent", "writer", "go"], [world.calls.edit(file, '["edit"]', '["*"]'), write("wrote", "")]);
  assert.match(world.read(file), /\["\*"\]/);

  const server = await world.serve();
  const { id } = world.log().find(({ request }) => request.session).request.session;

  const session = await server.session(id);
  assert.ok(!(await canTouch(world, session, "held", { agent: "writer" })));
  await session.command("copilot-reload");
  await session.say("go", [shell("touch released")], { agent: "writer" });
  assert.ok(world.exists("released"));
});
