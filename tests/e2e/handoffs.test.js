// From one agent to the next.
import assert from "node:assert/strict";
import { agent, deny, hooks, when } from "./harness/files.js";
import { openTui } from "./harness/tui.js";
import { turnEnds } from "./harness/turns.js";
import { scenario, until } from "./harness/world.js";

const CHAIN = {
  ".github/agents/planner.agent.md": agent(
    {
      tools: ["read"],
      handoffs: [
        { label: "Think again", agent: "planner", prompt: "THINK" },
        { label: "🔨 Start building", agent: "The Builder", prompt: "BUILD-IT", send: true },
      ],
    },
    "PLANNER-BODY",
  ),
  ".github/agents/builder.agent.md": agent(
    {
      name: "The Builder",
      tools: ["read", "edit"],
      hooks: hooks({ preToolUse: when("forbidden", deny("NOT-HERE")) }).hooks,
      handoffs: [{ label: "Review", agent: "reviewer", prompt: "/look area: the change", send: true }],
    },
    "BUILDER-BODY",
  ),
  ".github/agents/reviewer.agent.md": agent(
    { tools: ["execute"], handoffs: [{ label: "Finish", agent: "agent", send: true }] },
    "REVIEWER-BODY",
  ),
  // biome-ignore lint/suspicious/noTemplateCurlyInString: VS Code's placeholder
  ".github/prompts/look.prompt.md": "Look at ${input:area}.",
};

/** The agents' bodies and the main tools that a request has. */
function roleOf(world, request) {
  const tools = ["read", "write", world.host.shellTool].filter((tool) => tool in request.tools);
  return [...(request.system.match(/[A-Z]+-BODY/g) ?? []), ...tools].join(" ").replace("bash", "shell");
}

scenario("in the TUI, three agents run through two handoffs, and the picker follows", async (world) => {
  world.write(CHAIN);
  const tui = await openTui(world);
  async function turn(text) {
    const before = turnEnds(world);
    await tui.submit(text);
    await until(() => turnEnds(world) > before, tui.screen);
    return world.model.requests.at(-1);
  }
  async function dismissPickList(name) {
    await tui.shows(new RegExp(`Stay with ${name}`));
    await tui.press("Escape");
  }
  await tui.press("C-x", "a");
  await tui.submit("planner");
  assert.equal(roleOf(world, await turn("plan it")), "PLANNER-BODY read");
  await dismissPickList("planner");
  await tui.shows(/1\. Think again.*2\. .*Start building/s);

  const building = await turn("/copilot-handoff 2 and be quick");
  assert.equal(roleOf(world, building), "BUILDER-BODY read write");
  assert.match(building.last, /BUILD-IT\n\nand be quick/);
  await dismissPickList("builder");
  assert.equal(roleOf(world, await turn("more")), "BUILDER-BODY read write");

  const reviewing = await turn("/copilot-handoff review");
  assert.equal(roleOf(world, reviewing), "REVIEWER-BODY shell");
  assert.match(reviewing.last, /Look at the change\./);
  await dismissPickList("reviewer");
  assert.equal(roleOf(world, await turn("more")), "REVIEWER-BODY shell");

  await tui.press("C-x", "a");
  await tui.submit("planner");
  assert.equal(roleOf(world, await turn("plan again")), "PLANNER-BODY read");
});

scenario("a handoff brings the agent's hooks, outlasts a restart, and can lead to the default agent", async (world) => {
  world.write(CHAIN);
  const first = await world.open();
  await first.say("plan it", [], { agent: "planner" });
  const building = await first.command("copilot-handoff", "start building", [
    world.calls.write(world.path("forbidden"), "x"),
  ]);
  assert.match(building[1].last, /NOT-HERE/);
  await first.server.stop();

  const session = await (await world.serve()).session(first.id);
  assert.equal(roleOf(world, (await session.say("more"))[0]), "BUILDER-BODY read write");
  await session.command("copilot-handoff", "1");
  const [finishing] = await session.command("copilot-handoff", "Finish");
  assert.equal(roleOf(world, finishing), "read write shell");
  assert.equal(roleOf(world, (await session.say("more"))[0]), "read write shell");
});

scenario(
  "where the picker cannot be moved, messages are redirected until the user goes back",
  async (world) => {
    world.write(CHAIN);
    const session = await world.open();
    const say = async (text) => roleOf(world, (await session.say(text, [], { agent: "planner" }))[0]);
    await say("plan it");
    await say("/copilot-handoff 2");
    assert.equal(await say("more"), "BUILDER-BODY read write");
    assert.match(session.server.stderr(), /Messages now go to `builder`/);
    await say("/copilot-handoff back");
    assert.equal(await say("more"), "PLANNER-BODY read");
  },
  { only: 1 },
);
