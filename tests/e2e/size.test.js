// How large a request is: what `cost` and `context` say, and what a rule can cut.
import assert from "node:assert/strict";
import { markdown } from "./harness/files.js";
import { mcpServer, scenario } from "./harness/world.js";

const sizeOf = (request) => Buffer.byteLength(JSON.stringify(request.body));

scenario(
  "`cost` is within 5% of what the plugin adds to the demo's first request",
  async (world) => {
    world.copyFixture("demo");
    const [plain] = (await world.run("go")).requests;
    world.jumpseat("install");
    const added = sizeOf((await world.run("go")).requests[0]) - sizeOf(plain);
    const { bytes } = JSON.parse(
      world.jumpseat("cost", "--model", "mock/m1", "--host", `opencode-${world.host.major}`),
    ).everyRequest;
    assert.ok(Math.abs(bytes - added) < 0.05 * added, `${bytes} for ${added}`);
  },
  { install: false },
);

scenario("`context` is within 5% of the demo's first request, and of a later one", async (world) => {
  world.copyFixture("demo");
  const [command, ...args] = mcpServer.command;
  world.write({ "AGENTS.md": "AGENTS-TEXT", "big.txt": "A line of text.\n".repeat(1000) });
  world.write({ ".mcp.json": { mcpServers: { srv: { command, args } } } });
  const { read } = world.calls;
  for (const script of [[], [read("src/api/user.ts"), read("big.txt")]]) {
    const sent = sizeOf((await world.run("go", script)).requests.at(-1));
    const { bytes, items, notices } = JSON.parse(world.jumpseat("context"));
    assert.ok(Math.abs(bytes - sent) < 0.05 * sent, `${bytes} for ${sent}`);
    const names = items.map(({ name }) => name);
    for (const name of ["OpenCode's base prompt", "the environment", "AGENTS.md", "the tool read"])
      assert.ok(names.includes(name), `${name} in ${names}`);
    assert.equal(names.includes(".github/instructions/api.instructions.md"), script.length > 0);
    if (world.host.major === 1) assert.match(notices.join(), /not counted: srv_/);
    else assert.equal(items.find(({ name }) => name === "the MCP server srv").items.length, 2);
  }
});

scenario("`sysprompt base` as a `replace` rule gives the same request", async (world) => {
  world.write({ "AGENTS.md": "AGENTS-TEXT" });
  const [usual] = (await world.run("go")).requests;
  const base = world.jumpseat("sysprompt", "base", "--model", "mock/m1");
  assert.ok(base.length > 1000 && usual.system.startsWith(base.trimEnd()));
  assert.doesNotMatch(base, /AGENTS-TEXT|Working directory/);

  const rule = { match: { agent: "build" }, mode: "replace", preserveDynamic: true, promptFile: "mine.md" };
  const described = { toolDescriptions: { bash: "RUNS-IT" } };
  world.write({ ".opencode/mine.md": `MINE ${base}`, ".opencode/system-prompts.json": { rules: [rule, described] } });
  const [replaced] = (await world.run("go")).requests;
  const words = (text) => text.split(/\s+/);
  assert.deepEqual(words(replaced.system), ["MINE", ...words(usual.system)]);
  assert.equal(replaced.tools[world.host.shellTool].description, "RUNS-IT");
  assert.deepEqual(replaced.tools.read, usual.tools.read);
  assert.doesNotMatch((await world.run(["--agent", "plan", "go"])).requests[0].system, /MINE/);
});

scenario("a rule brings a small model's first request to 25%, and no other model's", async (world, context) => {
  for (let index = 0; index < 20; index++) {
    const description = `Does task ${index} the team's way. Use it when the user asks to plan, change or review that part of the service, or names one of its files.`;
    const [folder, name] = [index % 2 ? ".claude" : ".github", `task-${index}`];
    world.write({ [`${folder}/skills/${name}/SKILL.md`]: markdown({ name, description }, "Steps") });
  }
  const small = {
    match: { modelID: "m2" },
    mode: "replace",
    preserveDynamic: true,
    prompt: "Be brief.",
    toolDescriptions: "short",
    hideTools: ["web*", "task", "execute", "todowrite", "skill", "question"],
    budgets: { catalog: 0 },
  };
  world.write({ ".opencode/system-prompts.json": { rules: [small] }, "a.txt": "OLD", "AGENTS.md": "AGENTS-TEXT" });
  const server = await world.serve();
  const { read, edit, shell } = world.calls;
  const script = [read(world.path("a.txt")), edit(world.path("a.txt"), "OLD", "NEW"), shell("touch ran")];
  const requests = await (await server.session()).say("go", script, { model: ["mock", "m2"] });
  const [usual] = await (await server.session()).say("go", [], { model: ["mock", "m1"] });

  const sizes = `${sizeOf(requests[0])} of ${sizeOf(usual)} bytes`;
  context.diagnostic(sizes);
  assert.ok(sizeOf(requests[0]) <= 0.25 * sizeOf(usual), sizes);
  const types = ({ parameters }) => Object.entries(parameters.properties).map(([name, { type }]) => [name, type]);
  for (const { system, tools } of requests) {
    assert.match(system, /AGENTS-TEXT/);
    assert.match(system, /Working directory/);
    assert.doesNotMatch(system, /available_skills|Code Mode/);
    assert.match(tools.copilot_skill.description, /Names: task-0.*task-19/);
    for (const [name, tool] of Object.entries(tools)) assert.deepEqual(types(tool), types(usual.tools[name]));
  }
  assert.match(usual.tools.copilot_skill.description, /Does task 18/);
  assert.match(usual.system, /Does task 19/);
  assert.match(requests[1].last, /OLD/);
  assert.deepEqual([world.read("a.txt"), world.exists("ran")], ["NEW", true]);
});
