// Agents that work together: coordinators, subagents' limits, memory, drafts and names.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { agent, deny, hooks, markdown, when } from "./harness/files.js";
import { openTui } from "./harness/tui.js";
import { turnEnds } from "./harness/turns.js";
import { scenario, until } from "./harness/world.js";

const memory = (command, path, more) => ({ name: "memory", args: { command, path, ...more } });
const PLAN = "/memories/session/plan.md";
const SPECIALIST = { "user-invocable": false, "disable-model-invocation": true };
const TEAM = {
  ".github/agents/lead.agent.md": agent({ tools: ["agent"], agents: ["The Planner", "builder"] }, "LEAD-BODY"),
  ".github/agents/planner.agent.md": agent(
    { ...SPECIALIST, name: "The Planner", tools: ["read", "vscode/memory"] },
    "PLANNER-BODY",
  ),
  ".github/agents/builder.agent.md": agent(
    { "disable-model-invocation": true, tools: ["edit", "vscode/memory"] },
    "BUILDER-BODY",
  ),
  ".github/agents/other.agent.md": agent({}),
};
const SPEC = {
  ".github/agents/specify.agent.md": agent(
    { handoffs: [{ label: "Build the plan", agent: "design", prompt: "I am building with..." }] },
    "SPECIFY-BODY",
  ),
  ".github/agents/design.agent.md": agent({ tools: ["read"] }, "DESIGN-BODY"),
};

async function turn(world, tui, text, script = []) {
  const requests = await world.record(script, async () => {
    const [ends, from] = [turnEnds(world), world.model.requests.length];
    await tui.submit(text);
    const isOver = () => world.model.requests.length > from && !world.model.script.length && turnEnds(world) > ends;
    await until(isOver, tui.screen);
  });
  return requests;
}

scenario("a built-in subagent inherits limits and guards, also when it is resumed", async (world) => {
  const { subagent, shell, write } = world.calls;
  world.write({
    ".github/agents/careful.agent.md": agent({
      tools: ["edit", "agent"],
      hooks: hooks({ preToolUse: when("forbidden", deny("NOT-HERE")) }).hooks,
    }),
    ".github/agents/runner.agent.md": agent({ tools: ["execute"] }),
  });
  const first = await world.open();
  const attempts = [shell("touch ran"), write(world.path("forbidden"), "x"), write(world.path("fine"), "x"), "done"];
  const script = [subagent("general", "work"), ...attempts, subagent("runner", "work"), shell("touch own"), "done"];
  const requests = await first.say("go", script, { agent: "careful" });
  assert.ok(!(world.host.shellTool in requests[1].tools));
  assert.match(requests[3].last, /NOT-HERE/);
  assert.deepEqual(["ran", "forbidden", "fine", "own"].filter(world.exists), ["fine", "own"]);
  await first.server.stop();

  const [child] = requests[5].last.match(/ses_\w+/);
  const resume = subagent("general", "more");
  resume.args[world.host.major === 1 ? "task_id" : "sessionID"] = child;
  const session = await (await world.serve()).session(first.id);
  const again = [resume, shell("touch ran"), "done", subagent("general", "new"), shell("touch free"), "done"];
  const resumed = await session.say("go on", again, { agent: "build" });
  assert.match(resumed[1].conversation, /NOT-HERE/);
  assert.deepEqual(["ran", "free"].filter(world.exists), ["free"]);
});

scenario("a built-in subagent inherits a prompt's limits", async (world) => {
  world.write({
    "~/.config/opencode/jumpseat.json": { enforcePromptTools: true },
    ".github/prompts/look.prompt.md": markdown({ tools: ["read", "agent"] }, "Look."),
  });
  const { requests } = await world.run("/look", [
    world.calls.subagent("general", "SUB"),
    world.calls.shell("touch ran"),
  ]);
  assert.match(requests[1].last, /SUB/);
  assert.ok(requests[1].tools.read && !world.exists("ran"));
});

scenario("only its coordinator sees and starts a specialist, and only a lister has memory", async (world) => {
  const { subagent } = world.calls;
  world.write(TEAM);
  const server = await world.serve();
  for (const name of ["build", "other"]) {
    const script = [subagent("planner", "work"), memory("view", "/memories"), subagent("general", "work"), "done"];
    const requests = await (await server.session()).say("go", script, { agent: name });
    const listed = requests[0].tools[world.host.subagentTool].description;
    assert.match(listed, /- lead:/);
    assert.doesNotMatch(listed, /- (planner|builder):/);
    assert.match(requests[1].last, /an agent that lists it in `agents`/);
    assert.ok(!requests[0].tools.memory);
    assert.doesNotMatch(requests[2].last, /There are no files/);
    // The rules that hide a specialist must not give a subagent the subagent tool.
    assert.ok(!requests[3].tools[world.host.subagentTool]);
  }
});

scenario("in the TUI, a coordinator's planner leaves its plan in memory for the builder", async (world) => {
  const { subagent, write } = world.calls;
  world.write(TEAM);
  const tui = await openTui(world, [], { firstShows: /m1/ });
  await tui.press("C-x", "a");
  await tui.submit("lead");
  const requests = await turn(world, tui, "ship it", [
    subagent("The Planner", "plan"),
    memory("create", PLAN, { file_text: "STEP-ONE" }),
    "planned",
    subagent("builder", "build"),
    memory("view", PLAN),
    (request) => write(world.path("built"), request.last),
    "built",
    "ALL-DONE",
  ]);
  await tui.shows(/ALL-DONE/);
  assert.match(requests[0].tools[world.host.subagentTool].description, /- planner: The Planner: An agent/);
  assert.ok(!requests[0].tools.memory && requests[1].tools.memory);
  assert.match(requests[1].system, /PLANNER-BODY/);
  assert.match(requests[4].system, /BUILDER-BODY/);
  assert.match(world.read("built"), /STEP-ONE/);
});

scenario("in the TUI, a picked handoff leaves a draft that waits for the user's words", async (world) => {
  world.write(SPEC);
  const tui = await openTui(world);
  await tui.press("C-x", "a");
  await tui.submit("specify");
  await turn(world, tui, "a shop");
  await tui.shows(/Stay with specify/);
  await tui.press("Enter");
  await turn(world, tui, "with books");
  await sleep(1000);
  assert.doesNotMatch(tui.screen(), /Stay with specify/);

  await tui.submit("/copilot-handoff ");
  await tui.shows(/Stay with specify/);
  await tui.press("Down", "Enter");
  await tui.shows(/┃ +I am building with\.\.\. *\n(.*\n){0,2}.*Design/);
  await sleep(1500);
  assert.equal(world.model.requests.length, 2);
  const [request] = await turn(world, tui, "Rust");
  assert.match(request.system, /DESIGN-BODY/);
  assert.match(request.last, /^I am building with\.\.\. Rust$/m);
  assert.doesNotMatch(request.conversation, /copilot-handoff/);
});

scenario("without a TUI, a draft is a notice, and never reaches the model", async (world) => {
  world.write(SPEC);
  await world.run(["--agent", "specify", "a shop"]);
  const handed = await world.run(["--continue", "--agent", "specify", "/copilot-handoff 1"]);
  assert.equal(handed.status, 0);
  assert.match(handed.stdout + handed.stderr, /Finish this draft and send it: I am building with\.\.\./);
  assert.doesNotMatch(handed.requests[0].conversation, /I am building/);
  // Each message in OpenCode 1 names an agent, and another than the old one would end the handoff.
  const same = world.host.major === 1 ? ["--agent", "specify"] : [];
  assert.match((await world.run(["--continue", ...same, "Rust"])).requests[0].system, /DESIGN-BODY/);
});

scenario("a prompt's agent lasts for the conversation", async (world) => {
  world.write({ ...SPEC, ".github/prompts/draw.prompt.md": markdown({ agent: "design" }, "Draw.") });
  const tui = await openTui(world);
  await turn(world, tui, "/draw it");
  const [request] = await turn(world, tui, "more");
  assert.match(request.system, /DESIGN-BODY/);
  assert.ok(!(world.host.shellTool in request.tools));
});

scenario("--agent takes a bare file name, and a missing server is told of", async (world) => {
  world.write({
    ".github/agents/team/filer.agent.md": agent({ name: "Ticket Filer", tools: ["read", "github/*"] }, "FILER-BODY"),
  });
  const { requests, stdout, stderr } = await world.run(["--agent", "filer", "go"]);
  assert.match(requests[0].system, /FILER-BODY/);
  assert.ok(!(world.host.shellTool in requests[0].tools));
  assert.match(stdout + stderr, /needs? the MCP server github.*api\.githubcopilot\.com/);
  const listed = (await (await world.open()).server.agents()).filter(({ hidden }) => !hidden);
  assert.ok(listed.some(({ description }) => description === "Ticket Filer: An agent"));

  // OpenCode 2's TUI has no `--agent`.
  if (world.host.major === 2) return;
  const tui = await openTui(world, ["--agent", "filer"], { firstShows: /filer.*m1/i });
  const [inTui] = await turn(world, tui, "go");
  assert.match(inTui.system, /FILER-BODY/);
});
