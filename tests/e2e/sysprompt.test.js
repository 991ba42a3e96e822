import assert from "node:assert/strict";
import { count } from "./harness/model.js";
import { scenario, until } from "./harness/world.js";

const CONFIG = ".opencode/system-prompts.json";
const LOG = ".opencode/system-prompt-override.log";
const on = (id, provider = "mock") => ({ model: [provider, id] });
const FILES = { "AGENTS.md": "FROM-AGENTS-MD", ".github/copilot-instructions.md": "FROM-COPILOT" };

scenario("each model gets its own prompt, subagents too, and titles still work", async (world) => {
  const rules = [
    { match: { modelID: "m1" }, mode: "replace", prompt: "ONLY-M1" },
    {
      match: { providerID: "mock", modelIDGlob: "m?", modelID: "m2" },
      mode: "replace",
      preserveDynamic: true,
      prompt: "ONLY-M2",
    },
  ];
  world.write({ ...FILES, [CONFIG]: { default: { mode: "append", prompt: "BY-DEFAULT" }, rules } });
  const session = await world.open();
  const [replaced, child] = await session.say("go", [world.calls.subagent("general", "work")], on("m1"));
  for (const { system } of [replaced, child]) {
    assert.match(system, /^ONLY-M1\s+Follow these instructions.*FROM-COPILOT/s);
    assert.ok(!system.includes("FROM-AGENTS-MD") && !system.includes(world.project));
  }
  await until(async () => (await session.server.title(session.id)) === "Scripted title");
  assert.doesNotMatch(world.model.titles[0].system, /ONLY-M1/);

  const [preserved] = await session.say("go", [], on("m2"));
  const [appended] = await session.say("go", [], on("sonnet"));
  assert.match(preserved.system, /^ONLY-M2.*FROM-AGENTS-MD.*FROM-COPILOT/s);
  assert.ok(preserved.system.includes(world.project));
  assert.ok(!preserved.system.includes(appended.system.slice(0, 60)));
  assert.match(appended.system, /FROM-AGENTS-MD.*BY-DEFAULT.*FROM-COPILOT/s);
  assert.deepEqual(
    [replaced, preserved, appended].map(({ system }) => system.match(/ONLY-M\d|BY-DEFAULT/g).length),
    [1, 1, 1],
  );
  assert.ok(world.model.requests.every((request) => request.systemMessages.length === 1));
  assert.doesNotMatch((await session.say("go", [], on("m1")).then(session.compact))[0].system, /ONLY-M1/);
});

scenario("an edit to the config or a promptFile shows in the next request", async (world) => {
  const config = (prompt) => ({
    [CONFIG]: {
      rules: [
        { mode: "append", promptFile: "p.md" },
        { mode: "append", prompt },
      ],
    },
  });
  const editing = (files) => () => {
    world.write(files);
    return world.calls.shell("true");
  };
  world.write({ ...config("INLINE-1"), ".opencode/p.md": "FILE-1" });
  const { requests } = await world.run("go", [editing({ ".opencode/p.md": "FILE-2" }), editing(config("INLINE-2"))]);
  assert.deepEqual(
    requests.map(({ system }) => system.match(/FILE-\d|INLINE-\d/g).join()),
    ["FILE-1,INLINE-1", "FILE-2,INLINE-1", "FILE-2,INLINE-2"],
  );
});

scenario("a missing promptFile is loud in every request, and reported once", async (world) => {
  const rules = [
    { mode: "append", promptFile: "./prompts/missing.md" },
    { mode: "replace", prompt: "PRIVATE-POLICY" },
  ];
  world.write({ [CONFIG]: { rules } });
  const session = await world.open();
  const busy = () => session.say("go", Array(3).fill(world.calls.shell("true")));
  const line = `[opencode-sysprompt-override] error code=promptfile-error ruleIndex=0 path=${world.path(CONFIG)} msg="ENOENT: ./prompts/missing.md"\n`;
  for (const { system } of [...(await busy()), ...(await busy())]) {
    assert.match(
      system,
      /^<SYSTEM POLICY ERROR: promptfile-error: ENOENT: \.\/prompts\/missing\.md>\n.*system-prompt-override\.log.*PRIVATE-POLICY/s,
    );
  }
  assert.deepEqual([world.jsonLines(LOG).length, count(session.server.stderr(), line)], [1, 1]);

  world.write({ [CONFIG]: { lenient: true, rules } });
  for (const { system } of await busy()) assert.equal(system, "PRIVATE-POLICY");
  assert.deepEqual([world.jsonLines(LOG).length, count(session.server.stderr(), line)], [2, 2]);
  assert.doesNotMatch(world.read(LOG) + session.server.stderr(), /PRIVATE-POLICY/);
});

scenario("with Anthropic, append leaves the first block as it was", async (world) => {
  const session = await world.open();
  const [plain] = await session.say("go", [], on("claude-x", "claude"));
  world.write({
    ".github/copilot-instructions.md": "FROM-COPILOT",
    "~/.config/opencode/system-prompts.json": { rules: [{ mode: "append", prompt: "APPENDED" }] },
  });
  const [appended] = await session.say("go", [], on("claude-x", "claude"));
  assert.deepEqual(appended.body.system[0], plain.body.system[0]);
  assert.match(appended.systemMessages.slice(1).join(), /APPENDED.*FROM-COPILOT/s);
});
