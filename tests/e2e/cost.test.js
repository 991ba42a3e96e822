// What the plugin spawns and sends, as JUMPSEAT_LOG shows it.
import assert from "node:assert/strict";
import { agent, GPT5, rule } from "./harness/files.js";
import { scenario, until } from "./harness/world.js";

const times = (list, item) => list.filter((each) => each === item).length;

scenario("a later turn of five reads and five guarded shell calls takes 18 spawns, after 300 calls", async (world) => {
  world.copyFixture("demo");
  for (let index = 0; index < 300; index++) world.write({ [`file-${index}`]: "text" });
  const session = await world.open();
  const reads = (batch) => Array.from({ length: 30 }, (_, index) => world.calls.read(`file-${batch * 30 + index}`));
  await session.say(
    "hello",
    Array.from({ length: 10 }, (_, batch) => reads(batch)),
  );
  await until(async () => (await session.server.title(session.id)) === "Scripted title");

  const before = world.log().length;
  const script = [1, 2, 3, 4, 5].flatMap((index) => [
    world.calls.read("src/api/user.ts"),
    world.calls.shell(`touch ran-${index}`),
  ]);
  const requests = await session.say("go", script);
  assert.ok(world.exists("ran-5"));
  assert.ok(requests.every(({ system }) => /Keep answers short.*Prices are whole cents/s.test(system)));
  assert.match(requests.at(-1).conversation, /Validate every request body/);

  const spawns = world.spawns().slice(before);
  const counts = ["user-message", "model-request", "before-tool", "event"].map((name) =>
    times(spawns, `opencode ${name}`),
  );
  assert.deepEqual([spawns.length, ...counts], [18, 1, 11, 5, 1]);
  assert.equal(JSON.parse(world.log()[before].response).registration, null);
});

scenario("the text of a past write is not sent again, and its rules still arrive", async (world) => {
  const { write, edit, patch, shell } = world.calls;
  world.write({
    ".github/instructions/ts.instructions.md": rule("*.ts", "TS-RULE"),
    ".github/instructions/py.instructions.md": rule("*.py", "PY-RULE"),
  });
  const session = await world.open();
  await session.say("go", [write("a.ts", "BODY-1"), edit("a.ts", "BODY-1", "BODY-2"), shell("echo BODY-3")]);
  const adding = patch("*** Begin Patch\n*** Add File: b.py\n+*** BODY-4\n*** End Patch");
  const requests = await session.say("go", [adding, { name: "copilot_inspect", args: {} }], GPT5);
  assert.deepEqual([world.read("a.ts"), world.read("b.py")], ["BODY-2", "*** BODY-4\n"]);
  assert.match(requests[1].conversation, /TS-RULE.*PY-RULE/s);
  // The report is made from the steps that the plugin has kept.
  assert.match(requests[2].last, /Touched files +a\.ts, b\.py/);
  // Each of the three changes, and the command, is sent once, before it runs, for `protectHooks`.
  const withText = world.log().filter((entry) => /BODY-\d/.test(JSON.stringify(entry)));
  assert.deepEqual(
    withText.map(({ args }) => args[1]),
    ["before-tool", "before-tool", "before-tool", "before-tool"],
  );
});

scenario("a call carries the limits of its own agent only", async (world) => {
  world.write({
    ".github/agents/one.agent.md": agent({ tools: ["read"] }),
    ".github/agents/two.agent.md": agent({ tools: ["read"] }),
  });
  await world.run(["--agent", "one", "go"], [world.calls.shell("touch ran")]);
  const sent = JSON.stringify(world.log().map(({ request }) => request));
  assert.match(sent, /one\.agent\.md/);
  assert.doesNotMatch(sent, /two\.agent\.md/);
});
