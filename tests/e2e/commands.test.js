import assert from "node:assert/strict";
import { agent, markdown, rule } from "./harness/files.js";
import { scenario, until } from "./harness/world.js";

const FILES = {
  ".github/prompts/ticket.prompt.md": markdown(
    { description: "Fix a ticket", "argument-hint": "TICKET=<id>" },
    "Fix [$TICKET] as [$TICKET_ID]. See [notes](../../notes.md).",
  ),
  ".github/skills/deploy/SKILL.md": markdown({ description: "How to deploy" }, "SKILL-BODY !`touch from-skill`"),
  ".github/skills/deploy/run.sh": "",
  ".github/skills/secret/SKILL.md": markdown(
    { description: "By hand", "disable-model-invocation": true },
    "SECRET-BODY",
  ),
  ".github/agents/helper.agent.md": agent({ handoffs: [{ label: "Ship it", agent: "helper", prompt: "Go" }] }),
  "notes.md": "LINKED-TEXT",
};
const RESOLVED = /Fix \[T1\] as \[77\]\. See \[notes\].*<referenced_file path="notes.md">\nLINKED-TEXT/s;
const tool = (name, args = {}) => ({ name, args });

scenario("a prompt is a command from the first start, and its arguments stay text", async (world) => {
  world.write(FILES);
  const session = await world.open();
  assert.match((await session.command("ticket", "TICKET=T1 TICKET_ID=77"))[0].last, RESOLVED);
  const { description } = (await session.server.commands()).find(({ name }) => name === "ticket");
  assert.equal(description, "Fix a ticket (TICKET=<id>)");

  const [hostile] = await session.command(
    "ticket",
    'TICKET="!`touch x` $TICKET_ID" TICKET_ID=@notes.md don\'t !`touch y`',
  );
  assert.match(hostile.last, /Fix \[!`touch x` \$TICKET_ID\] as \[@notes.md\].*don't !`touch y`/s);
  assert.match((await session.command("deploy", "to staging"))[0].last, /run\.sh.*SKILL-BODY.*to staging/s);
  assert.deepEqual(["x", "y", "from-skill"].filter(world.exists), []);
  assert.match((await session.command("copilot-prompt", "ticket TICKET=T1 TICKET_ID=77"))[0].last, RESOLVED);
});

scenario("a command works under `opencode run`, quoted or not", async (world) => {
  world.write(FILES);
  assert.match((await world.run("/ticket TICKET=T1 TICKET_ID=77")).requests[0].last, RESOLVED);
  assert.match(
    (await world.run(["/ticket", 'TICKET=say "hi" now', "77"])).requests[0].last,
    /Fix \[say "hi" now\] as \[77\]/,
  );
});

scenario("the four tools answer the model", async (world) => {
  world.write({ ...FILES, "a.ts": "" });
  const script = [
    tool("copilot_skill", { name: "deploy" }),
    tool("copilot_skill", { name: "secret" }),
    tool("copilot_skill"),
    tool("copilot_agent", { name: "helper" }),
    tool("copilot_prompt", { name: "ticket", args: "TICKET=T1 TICKET_ID=77" }),
    tool("copilot_prompt", { name: "tiket" }),
    world.calls.read("a.ts"),
    tool("copilot_inspect"),
  ];
  const [first, ...rest] = (await world.run("go", script)).requests;
  assert.doesNotMatch(first.tools.copilot_skill.description, /secret/);
  const expected = [
    /SKILL-BODY/,
    /only the user/,
    /deploy: How to deploy/,
    /AGENT-BODY.*Suggested Next Steps.*Ship it/s,
    RESOLVED,
    /did you mean `ticket`/,
    /./,
    /Active agent +helper\n +Touched files +a\.ts/,
  ];
  for (const [index, pattern] of expected.entries()) assert.match(rest[index].last, pattern);
});

scenario("new and edited files are seen with no restart", async (world) => {
  const session = await world.open();
  assert.deepEqual(
    Object.keys((await session.say("hi"))[0].tools)
      .filter((name) => name.startsWith("copilot"))
      .sort(),
    ["copilot_inspect", "copilot_prompt"],
  );
  world.write({ ...FILES, "~/.copilot/prompts/mine.prompt.md": "MINE-1" });
  const [request, loaded] = await session.say("again", [tool("copilot_skill", { name: "deploy" })]);
  assert.match(request.tools.copilot_skill.description, /deploy: How to deploy/);
  assert.match(loaded.last, /SKILL-BODY/);
  assert.match((await session.command("copilot-prompt", "mine"))[0].last, /MINE-1/);
  world.write({ "~/.copilot/prompts/mine.prompt.md": "MINE-2" });
  assert.match((await session.command("copilot-prompt", "mine"))[0].last, /MINE-2/);
});

scenario(
  "the pickers follow files as they come and go",
  async (world) => {
    const session = await world.open();
    await session.say("hi");
    const listed = async () =>
      [...(await session.server.commands()), ...(await session.server.agents())].filter(({ name }) =>
        ["ticket", "deploy", "helper"].includes(name),
      );
    world.write(FILES);
    await until(async () => (await listed()).length === 3);
    assert.match((await session.command("ticket", "TICKET=T1 TICKET_ID=77"))[0].last, RESOLVED);
    for (const file of ["prompts/ticket.prompt.md", "skills/deploy/SKILL.md", "agents/helper.agent.md"])
      world.remove(`.github/${file}`);
    await until(async () => (await listed()).length === 0);
  },
  { only: 2 },
);

scenario("the user's command keeps its name, and a built-in one does not", async (world) => {
  world.write({
    ".opencode/commands/ticket.md": markdown({ description: "Mine" }, "USERS-OWN"),
    ".github/prompts/review.prompt.md": "COPILOT-REVIEW",
    ".github/skills/review/SKILL.md": markdown({ description: "A skill" }, "SKILL-REVIEW"),
    ...FILES,
  });
  const session = await world.open();
  assert.match((await session.command("review"))[0].last, /COPILOT-REVIEW/);
  assert.match((await session.command("ticket"))[0].last, /USERS-OWN/);
  assert.match((await session.command("copilot-prompt", "ticket T1"))[0].last, /Fix \[T1\]/);
});

scenario("a linked rule is not sent again, and a linked or imported secret not at all", async (world) => {
  world.write({
    "CLAUDE.md": "Never open @.env.local.",
    ".env.local": "KEY=hunter2",
    ".github/instructions/ts.instructions.md": rule("*.ts", "TS-RULE"),
    ".github/prompts/p.prompt.md": "Follow [it](../instructions/ts.instructions.md), and [this](../../.env.local).",
    "a.ts": "",
  });
  const read = world.calls.read("a.ts");
  const typed = await (await world.open()).say("/p", [read]);
  const loaded = await (await world.open()).say("go", [tool("copilot_prompt", { name: "p" }), read]);
  for (const requests of [typed, loaded]) assert.equal(requests.at(-1).conversation.split("TS-RULE").length, 2);
  assert.match(typed[0].system, /Never open @\.env\.local/);
  assert.doesNotMatch(JSON.stringify(world.model.requests), /hunter2/);
});

scenario("Claude's skills and commands run by their own names, and no shell text in them does", async (world) => {
  const body = "Ship $0 with $" + "{CLAUDE_SKILL_DIR}/run.sh !`touch ran`";
  world.write({
    ".claude/skills/ship/SKILL.md": markdown(
      { name: "ship", description: "SHIP-LISTED", "disable-model-invocation": true },
      body,
    ),
    ".agents/skills/off/SKILL.md": markdown({ name: "off", description: "OFF-LISTED" }, "OFF-BODY"),
    ".agents/skills/on/SKILL.md": markdown({ name: "on", description: "ON-LISTED" }, "ON-BODY"),
    ".github/copilot/settings.json": { disabledSkills: ["off"] },
    ".claude/commands/spec/apply.md": "APPLY $1",
  });
  const { requests } = await world.run("/ship v2", ["ship", "off", "on"].map(world.calls.skill));
  assert.match(requests[0].last, /Ship v2 with .*skills\/ship\/run\.sh.*have not been run/s);
  const seen = JSON.stringify(requests.at(-1).body);
  assert.doesNotMatch(seen, /SHIP-LISTED|OFF-LISTED|OFF-BODY/);
  assert.deepEqual([seen.split("ON-LISTED").length, seen.includes("ON-BODY")], [2, true]);

  const session = await world.open();
  assert.match((await session.command("ship", "v3"))[0].last, /Ship v3/);
  assert.match((await session.say("/spec:apply now"))[0].last, /APPLY now/);
  assert.ok(!world.exists("ran"));
});
