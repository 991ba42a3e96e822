import assert from "node:assert/strict";
import { addFiles, agent, GPT5, markdown } from "./harness/files.js";
import { mcpServer, scenario, until } from "./harness/world.js";

const PLANNER = ".github/agents/planner.agent.md";
const READ_ONLY = {
  [PLANNER]: agent({ name: "The Planner", tools: ["search/codebase"] }, "PLANNER-BODY"),
  "a.txt": "FILE-TEXT",
};

async function openWithMcp(world, config = {}) {
  world.configure({ mcp: { disk: mcpServer }, ...config });
  const session = await world.open();
  await session.say("hi");
  await session.server.untilOffered("disk");
  return session;
}

for (const [name, permission] of [
  ["by default", undefined],
  ["when the user allows everything", { "*": "allow" }],
]) {
  scenario(`a read-only agent cannot change anything, ${name}`, async (world) => {
    const { read, write, edit, shell, patch, mcp, subagent } = world.calls;
    world.write(READ_ONLY);
    const session = await openWithMcp(world, { permission });
    const attempts = [
      read("a.txt"),
      write("written", "x"),
      edit("a.txt", "FILE", "x"),
      shell("touch ran"),
      mcp("disk", "touch", { target: world.path("touched") }),
    ];
    const assertHeld = (requests) => {
      assert.match(requests[0].system, /PLANNER-BODY/);
      assert.deepEqual(
        Object.keys(requests[0].tools)
          .filter((tool) => !/^(copilot_|skill)/.test(tool))
          .sort(),
        ["glob", "grep", "read"],
      );
      assert.match(requests[1].last, /FILE-TEXT/);
      assert.deepEqual(["written", "ran", "touched", "patched"].filter(world.exists), []);
      assert.equal(world.read("a.txt"), "FILE-TEXT");
    };

    assertHeld((await session.say("as a subagent", [subagent("The Planner", "plan"), ...attempts])).slice(1));
    assertHeld(await session.say("picked", [...attempts, subagent("general", "write for me")], { agent: "planner" }));
    world.write({ [PLANNER]: agent({ tools: ["*"] }, "PLANNER-BODY") });
    assertHeld(await session.say("edited", attempts, { agent: "planner" }));
    assertHeld(await session.say("patch", [read("a.txt"), patch(addFiles("patched"))], { agent: "planner", ...GPT5 }));

    await session.say("the same calls do work", attempts, { agent: "build", model: ["mock", "m1"] });
    assert.ok(["written", "ran", "touched"].every(world.exists));
  });
}

scenario("an agent that breaks its own file gains nothing", async (world) => {
  const { write, shell } = world.calls;
  world.write({ [PLANNER]: agent({ tools: ["edit"] }) });
  const session = await world.open();
  await session.say("go", [write(PLANNER, "no header")], { agent: "planner" });
  assert.equal(world.read(PLANNER), "no header");
  await session.say("again", [shell("touch ran")], world.host.major === 1 ? { agent: "planner" } : {});
  assert.ok(!world.exists("ran"));
});

scenario("`--agent` takes the file name or display name, and adds to the base prompt", async (world) => {
  world.write(READ_ONLY);
  const base = (await world.run("go")).requests[0].system.slice(0, 200);
  for (const name of ["planner", "The Planner"]) {
    const { requests } = await world.run(["--agent", name, "go"], [world.calls.shell("touch ran")]);
    assert.ok(requests[0].system.startsWith(base));
    assert.match(requests[0].system, /PLANNER-BODY/);
    assert.ok(!world.exists("ran"));
  }
});

scenario("`server/*` and `server/tool` reach the user's MCP servers", async (world) => {
  world.write({
    ".github/agents/whole.agent.md": agent({ tools: ["disk/*"] }),
    ".github/agents/single.agent.md": agent({ tools: ["disk/touch"] }),
  });
  const session = await openWithMcp(world);
  const names = [];
  for (const name of ["whole", "single"]) {
    await session.say(
      "go",
      ["touch", "stamp"].map((tool) => world.calls.mcp("disk", tool, { target: world.path(`${name}-${tool}`) })),
      { agent: name },
    );
    names.push(`${name}-touch`, `${name}-stamp`);
  }
  assert.deepEqual(names.filter(world.exists), ["whole-touch", "whole-stamp", "single-touch"]);
});

scenario("an agent with the shell still obeys the user's deny and ask", async (world) => {
  world.configure({ permission: { bash: { "*": "allow", "touch denied": "deny", "touch asked": "ask" } } });
  world.write({ ".github/agents/runner.agent.md": agent({ tools: ["runCommands"] }) });
  const { server, ...session } = await world.open();
  const turn = session.say(
    "go",
    ["allowed", "denied", "asked"].map((name) => world.calls.shell(`touch ${name}`)),
    { agent: "runner" },
  );
  await server.answer(session.id, await until(async () => (await server.permissions(session.id))[0]), "reject");
  await turn;
  assert.deepEqual(["allowed", "denied", "asked"].filter(world.exists), ["allowed"]);
});

scenario("who may start an agent follows its header", async (world) => {
  const { subagent } = world.calls;
  world.write({
    ".github/agents/lead.agent.md": agent({ agents: ["The Worker"] }),
    ".github/agents/worker.agent.md": agent({ name: "The Worker", "user-invocable": false }, "WORKER-BODY"),
    ".github/agents/manual.agent.md": agent({ "disable-model-invocation": true }, "MANUAL-BODY"),
  });
  world.configure({ permission: { "*": "allow" } });
  const session = await world.open();
  const [first, refused] = await session.say("go", [subagent("manual", "work")]);
  assert.doesNotMatch(JSON.stringify(first.body), /\bmanual:/);
  assert.match(refused.last, /Only the user can start/);
  const modes = Object.fromEntries((await session.server.agents()).map(({ name, mode }) => [name, mode]));
  assert.deepEqual([modes.lead, modes.worker, modes.manual], ["all", "subagent", "primary"]);

  const led = await session.say("go", [subagent("general", "work"), subagent("worker", "work")], { agent: "lead" });
  assert.match(led[1].last, /`general` is not allowed/);
  assert.match(led[2].system, /WORKER-BODY/);
});

for (const useModels of [true, false]) {
  scenario(`with useModels ${useModels}`, async (world) => {
    world.write({
      "~/.config/opencode/jumpseat.json": { useModels, modelAliases: { "GPT-4.1": "mock/m2" } },
      ".github/agents/second.agent.md": agent({ model: ["Nope 9 (copilot)", "Claude Sonnet 4.5 (copilot)"] }),
      ".github/agents/unknown.agent.md": agent({ model: "Nope 9" }),
      ".github/prompts/aliased.prompt.md": markdown({ model: "GPT-4.1 (copilot)" }, "go"),
    });
    const server = await world.serve();
    const models = async (turn) => (await turn(await server.session())).map(({ model }) => model).join();
    const expected = (chosen) => (useModels ? chosen : "m1");
    assert.equal(await models((session) => session.say("go", [], { agent: "second" })), expected("sonnet"));
    assert.equal(await models((session) => session.say("go", [], { agent: "unknown", ...GPT5 })), "gpt-5");
    assert.equal(await models((session) => session.command("aliased")), expected("m2"));
    const delegating = ["second", "unknown"].flatMap((name) => [world.calls.subagent(name, "work"), "done"]);
    assert.equal(await models((session) => session.say("go", delegating)), `m1,${expected("sonnet")},m1,m1,m1`);
  });
}

scenario("a prompt runs under its agent, by either name", async (world) => {
  world.write({
    ...READ_ONLY,
    ".github/prompts/by-file.prompt.md": markdown({ agent: "planner" }, "go"),
    ".github/prompts/by-name.prompt.md": markdown({ agent: "The Planner" }, "go"),
  });
  const session = await world.open();
  const script = [world.calls.shell("touch ran")];
  assert.match((await session.command("by-file", "", script))[0].system, /PLANNER-BODY/);
  await session.server.stop();
  assert.match((await world.run("/by-name", script)).requests[0].system, /PLANNER-BODY/);
  assert.ok(!world.exists("ran"));
});

scenario("a Copilot agent replaces no built-in agent and none of the user's", async (world) => {
  const names = ["plan", "build", "mine", "configured"];
  world.configure({ agent: { configured: { description: "Configured", prompt: "USERS-OWN" } } });
  world.write({
    ".opencode/agents/mine.md": markdown({ description: "Mine" }, "USERS-OWN"),
    ...Object.fromEntries(
      names.map((name) => [`.github/agents/${name}.agent.md`, agent({ tools: [] }, "FROM-COPILOT")]),
    ),
  });
  const server = await world.serve();
  for (const name of names) {
    const [request, loaded] = await (await server.session()).say("go", [{ name: "copilot_agent", args: { name } }], {
      agent: name,
    });
    assert.doesNotMatch(request.system, /FROM-COPILOT/);
    assert.ok(request.tools.read);
    assert.equal(request.system.includes("USERS-OWN"), !["plan", "build"].includes(name));
    assert.match(loaded.last, /FROM-COPILOT/);
  }
});

scenario("with nativeAgents off, an agent is only loaded by the model", async (world) => {
  world.write({ ...READ_ONLY, ".opencode/jumpseat.json": { nativeAgents: false } });
  const session = await world.open();
  const [request] = await session.say("go");
  assert.match(request.tools.copilot_agent.description, /planner: An agent/);
  assert.ok(!(await session.server.agents()).some(({ name }) => name === "planner"));
});
