// What a prompt sends and allows, and rules before a write.
import assert from "node:assert/strict";
import { addFiles, agent, GPT5, markdown, rule } from "./harness/files.js";
import { count } from "./harness/model.js";
import { turnEnds } from "./harness/turns.js";
import { scenario, until } from "./harness/world.js";

scenario("a prompt takes `name: value`, and repeats nothing of the system prompt", async (world) => {
  world.write({
    ".github/copilot-instructions.md": "MAIN-RULE",
    "AGENTS.md": "AGENTS-RULE",
    "notes.md": "NOTES [a](AGENTS.md)",
    ".github/prompts/p.prompt.md": "Test $CLS. [a](../copilot-instructions.md) [b](../../notes.md) [c](../../notes.md)",
  });
  const [request] = (await world.run(["/p", "CLS: Big Basket"])).requests;
  assert.match(request.last, /Test Big Basket\./);
  assert.deepEqual(
    ["MAIN-RULE", "AGENTS-RULE", "NOTES"].map((word) => count(JSON.stringify(request.body), word)),
    [1, 1, 1],
  );
});

scenario("with enforcePromptTools, a prompt's tools limit its turn and no later one", async (world) => {
  world.write({
    ".opencode/jumpseat.json": { enforcePromptTools: true },
    ".github/prompts/look.prompt.md": markdown({ tools: ["read"] }, "Look"),
  });
  const session = await world.open();
  const [limited] = await session.command("look", "", [world.calls.shell("touch first")]);
  await until(() => turnEnds(world));
  const [later] = await session.say("go", [world.calls.shell("touch second")]);
  assert.deepEqual(
    [limited, later].map(({ tools }) => ["read" in tools, "write" in tools]),
    [
      [true, false],
      [true, true],
    ],
  );
  assert.deepEqual(["first", "second"].filter(world.exists), ["second"]);
});

scenario("a prompt whose agent did not load is not run", async (world) => {
  world.write({
    ".github/agents/careful.agent.md": agent({ target: "github-copilot", tools: ["read"] }),
    ".github/prompts/p.prompt.md": markdown({ agent: "careful" }, "THE-PROMPT"),
  });
  const { requests, stderr } = await world.run("/p");
  assert.equal(requests.length, 0);
  assert.match(stderr, /was not run, because its agent .*careful/);
});

scenario("with rulesBeforeWrite, a first write is turned back once, with its rule", async (world) => {
  world.write({
    ".opencode/jumpseat.json": { rulesBeforeWrite: true },
    ...Object.fromEntries(
      ["ts", "py", "sql"].map((kind) => [
        `.github/instructions/${kind}.instructions.md`,
        rule(`*.${kind}`, `RULE-${kind}`),
      ]),
    ),
    "old.py": "x",
  });
  const write = (file, text = "x") => world.calls.write(world.path(file), text);
  const first = await world.open();
  const requests = await first.say("go", [
    write("blind.ts"),
    write("a.ts"),
    world.calls.read(world.path("old.py")),
    write("a.py"),
    write("a.txt"),
  ]);
  assert.match(requests[1].last, /Not written yet.*RULE-ts/s);
  assert.deepEqual(
    ["RULE-ts", "RULE-py"].map((word) => count(requests.at(-1).conversation, word)),
    [1, 1],
  );
  await first.server.stop();

  const resumed = await (await world.serve()).session(first.id);
  await resumed.say(
    "go",
    ["b.ts", "blind.sql", "a.sql"].map((file) => world.calls.patch(addFiles(file))),
    GPT5,
  );
  const files = ["blind.ts", "a.ts", "a.py", "a.txt", "b.ts", "blind.sql", "a.sql"];
  assert.deepEqual(
    files.filter((file) => !world.exists(file)),
    ["blind.ts", "blind.sql"],
  );
});
