import assert from "node:assert/strict";
import { addFiles, GPT5, rule } from "./harness/files.js";
import { count, textOf } from "./harness/model.js";
import { scenario } from "./harness/world.js";

const FILES = {
  ".github/copilot-instructions.md": "ALWAYS-ON",
  ".github/instructions/ts.instructions.md": rule("src/**/*.ts", "TS-RULE"),
  ".github/instructions/py.instructions.md": rule("*.py", "PY-RULE"),
  "src/a.ts": "a",
  "src/b.ts": "b",
};

const times = (requests, text) => requests.map((request) => count(request.conversation, text));

function assertEachExtendsTheLast(requests) {
  for (const [index, request] of requests.entries()) {
    assert.equal(request.systemMessages.length, 1);
    const previous = requests[index - 1]?.body.messages ?? [];
    assert.deepEqual(request.body.messages.slice(0, previous.length), previous);
  }
}

scenario("the demo project reaches the model", async (world) => {
  world.copyFixture("demo");
  const { requests, status } = await world.run("hello", [
    world.calls.read("src/api/user.ts"),
    world.calls.shell("git push --force; touch pushed"),
  ]);
  assert.equal(status, 0);
  assert.match(
    requests[0].system,
    /Keep answers short.*Prices are whole cents.*api\.instructions\.md \| Conventions for HTTP/s,
  );
  assert.match(requests[0].tools.copilot_skill.description, /migrations: Write a database migration/);
  assert.match(requests[1].last, /Validate every request body/);
  assert.match(requests[2].last, /Force pushes are not allowed/);
  assert.ok(!world.exists("pushed"));
});

scenario("a path rule arrives once, survives a resume and returns after compaction", async (world) => {
  const { read } = world.calls;
  world.write(FILES);
  const first = await world.open();
  const requests = await first.say("go", [read("src/a.ts"), read("src/b.ts"), "done"]);
  assert.deepEqual(times(requests, "TS-RULE"), [0, 1, 1]);
  assert.match(requests[1].last, /TS-RULE/);
  assert.match(requests[0].system, /ALWAYS-ON/);
  assert.doesNotMatch(requests[2].system + requests[2].conversation, /PY-RULE/);
  await first.server.stop();

  const resumed = await (await world.serve()).session(first.id);
  requests.push(...(await resumed.say("again")));
  assert.deepEqual(times(requests, "TS-RULE"), [0, 1, 1, 1]);
  assertEachExtendsTheLast(requests);

  await resumed.compact();
  const after = await resumed.say("more", [read("src/a.ts")]);
  assert.equal(times(after, "TS-RULE")[1], 1);
});

scenario("a new file, a patch and an attachment each bring their rules", async (world) => {
  world.write(FILES);
  const server = await world.serve();
  const written = await (await server.session()).say("go", [world.calls.write("src/new.ts", "x")]);
  assert.deepEqual(times(written, "TS-RULE"), [0, 1]);

  const patched = await (await server.session()).say("go", [world.calls.patch(addFiles("src/c.ts", "tool.py"))], GPT5);
  assert.match(patched[1].last, /PY-RULE.*TS-RULE/s);
  assertEachExtendsTheLast(patched);

  const attached = await (await server.session()).say("look", [world.calls.read("src/b.ts")], {
    file: world.path("src/a.ts"),
  });
  assert.deepEqual(times(attached, "TS-RULE"), [1, 1]);
  assertEachExtendsTheLast(attached);
});

scenario("a file attached to `opencode run` brings its rule", async (world) => {
  world.write({ ...FILES, "tool.py": "x" });
  const { requests } = await world.run(["look", "--file", "tool.py"]);
  assert.deepEqual(times(requests, "PY-RULE"), [1]);
});

for (const inGit of [true, false]) {
  scenario(`started in a subfolder ${inGit ? "of a repository" : "outside git"}`, async (world) => {
    world.write(FILES);
    if (!inGit) world.remove(".git");
    world.cwd = world.path("src");
    const { requests } = await world.run("go", [world.calls.read("a.ts")]);
    assert.match(requests[0].system, /ALWAYS-ON/);
    assert.deepEqual(times(requests, "TS-RULE"), [0, 1]);
  });
}

scenario("a subagent gets the instructions, and a title does not", async (world) => {
  world.write(FILES);
  const session = await world.open();
  const requests = await session.say("go", [
    world.calls.subagent("general", "look"),
    world.calls.read("src/a.ts"),
    "found",
  ]);
  assert.match(requests[1].system, /ALWAYS-ON/);
  assert.deepEqual(times(requests, "TS-RULE"), [0, 0, 1, 0]);
  assert.doesNotMatch(world.model.titles[0].system, /ALWAYS-ON/);
});

scenario(
  "a request beside the turn is treated as the others are",
  async (world) => {
    world.write({
      ...FILES,
      ".github/hooks/bad.json": "{",
      ".opencode/system-prompts.json": { rules: [{ mode: "replace", prompt: "BY-RULE" }] },
    });
    const session = await world.open();
    const turn = await session.say("go", [world.calls.read("src/a.ts")]);
    assert.match(session.server.stderr(), /bad\.json/);
    const [aside] = await world.record([], () =>
      session.server.http("POST", `/api/session/${session.id}/generate`, { prompt: "by the way" }),
    );
    assert.match(aside.system, /^BY-RULE.*ALWAYS-ON/s);
    assert.match(aside.last, /by the way/);
    assert.deepEqual(times([aside], "TS-RULE"), [1]);
    assertEachExtendsTheLast([...turn, aside]);
    assert.ok(aside.messages.every(({ role, content }) => role !== "user" || textOf(content)));
  },
  { only: 2 },
);

scenario("an edit shows in the next request, in every scope", async (world) => {
  const editor = process.platform === "darwin" ? "~/Library/Application Support" : "~/.config";
  const files = [
    ".github/copilot-instructions.md",
    "~/.copilot/instructions/u.instructions.md",
    `${editor}/Code/User/prompts/v.instructions.md`,
  ];
  const save = (version) =>
    world.write(Object.fromEntries(files.map((file, index) => [file, `SCOPE-${index}-${version}`])));
  save("old");
  const session = await world.open();
  const saveThenCall = () => {
    save("new");
    return world.calls.shell("true");
  };
  const [before, after] = await session.say("go", [saveThenCall]);
  assert.match(before.system, /SCOPE-0-old.*SCOPE-1-old.*SCOPE-2-old/s);
  assert.match(after.system, /SCOPE-0-new.*SCOPE-1-new.*SCOPE-2-new/s);
});

scenario("a file past a budget is named, and the user is told once", async (world) => {
  world.write({
    ...FILES,
    ".github/instructions/big.instructions.md": rule("**", "BIG-RULE ".repeat(20)),
    ".opencode/jumpseat.json": { budgets: { always: 50, delivery: 3 } },
  });
  const { requests, stderr } = await world.run("go", [world.calls.read("src/a.ts"), world.calls.read("src/b.ts")]);
  assert.equal(requests.length, 3);
  assert.match(requests[0].system, /ALWAYS-ON.*too large.*big\.instructions\.md/s);
  assert.match(requests[1].last, /too large.*ts\.instructions\.md/s);
  assert.doesNotMatch(requests[2].system + requests[2].conversation, /BIG-RULE|TS-RULE/);
  assert.equal((await world.run("a notice causes no request of its own")).requests.length, 1);
  assert.deepEqual([count(stderr, "budgets.always"), count(stderr, "budgets.delivery")], [1, 1]);
  assertEachExtendsTheLast(requests);
});
