// Ways around a guard or a limit that OpenCode's own features would open.
import assert from "node:assert/strict";
import { agent, answer, deny, hooks, when } from "./harness/files.js";
import { count } from "./harness/model.js";
import { mcpServer, scenario, until } from "./harness/world.js";

const notices = (world) => JSON.stringify(world.log().map(({ response }) => JSON.parse(response).notices));

scenario("an entry in opencode.json with no prompt adjusts the Copilot agent of its name", async (world) => {
  const { read, shell, subagent } = world.calls;
  const guard = { PreToolUse: [{ type: "command", command: when("secret", deny("AGENT-HOOK")) }] };
  world.configure({
    agent: {
      planner: { model: "mock/m2", permission: { bash: "allow", glob: "deny", "*": "allow", grep: "deny" } },
      off: { disable: true },
    },
  });
  world.write({
    ".github/agents/planner.agent.md": agent({ tools: ["search"], hooks: guard }, "PLANNER-BODY"),
    ".github/agents/off.agent.md": agent({ name: "Turned Off" }),
    "~/.copilot/agents/careful.agent.md": agent({ tools: ["read"] }),
    "opencode.json": { agent: { careful: { prompt: "THE-PROJECTS" } } },
    "secret.txt": "x",
  });
  const session = await world.open();
  const attempts = [shell("touch ran"), read("secret.txt")];
  const delegated = (await session.say("delegate", [subagent("planner", "plan"), ...attempts])).slice(1);
  const picked = await session.say("go", attempts, { agent: "planner" });
  assert.equal(delegated[0].model, "m2");
  for (const requests of [delegated, picked]) {
    assert.match(requests[0].system, /PLANNER-BODY/);
    assert.ok(requests[0].tools.read && !requests[0].tools[world.host.shellTool] && !requests[0].tools.grep);
    assert.match(requests[2].last, /AGENT-HOOK/);
  }
  assert.ok(!world.exists("ran"));
  assert.ok(!(await session.server.agents()).some(({ name }) => /off/i.test(name)));
  assert.match(notices(world), /opencode\.json takes the name `careful` from your agent/);
});

scenario(
  "a background shell's output passes postToolUse once, and stays redacted",
  async (world) => {
    const redacted = answer({ modifiedResult: { resultType: "success", textResultForLlm: "REDACTED" } });
    const redact = `if grep -q 'TOP-SECRET'; then echo >> runs; ${redacted}; fi`;
    const agentStop = 'cat "$(jq -r .transcriptPath)" >> transcripts';
    world.write({ ".github/hooks/h.json": hooks({ postToolUse: redact, agentStop }), "key.txt": "TOP-SECRET" });
    const command = "until [ -e go ]; do sleep 0.1; done; cat key.txt";
    const session = await world.open();
    await session.say("start", [{ name: "shell", args: { command, background: true } }]);

    const moved = session.say("wait", [world.calls.shell(`touch waiting; ${command}`)]);
    await until(() => world.exists("waiting"));
    // The command starts a moment before the host can move it.
    const asked = world.model.requests.length;
    await until(async () => {
      await session.server.http("POST", `/api/session/${session.id}/background`);
      return world.model.requests.length > asked;
    });
    await moved;
    world.write({ go: "" });
    await until(() => count(world.model.requests.at(-1).conversation, "REDACTED") === 2);
    await session.server.http("POST", `/api/experimental/session/${session.id}/wait`);
    await session.server.stop();

    // A compaction quotes the last exchange, which holds both outputs.
    const resumed = await (await world.serve()).session(session.id);
    await resumed.compact();
    const [after] = await resumed.say("after");
    assert.equal(count(after.conversation.split("<recent-context>")[1], "REDACTED"), 2);
    assert.doesNotMatch(JSON.stringify([world.model.requests, world.model.titles]), /TOP-SECRET/);
    assert.equal(world.read("runs"), "\n\n");
    assert.match(world.read("transcripts"), /REDACTED/);
    assert.doesNotMatch(world.read("transcripts"), /TOP-SECRET/);
  },
  { only: 2 },
);

const schedule = (request) => ({
  name: "execute",
  args: { code: `return await tools.opencode.schedule_create(${JSON.stringify(request)})` },
});

scenario(
  "a scheduled command is a shell call to hooks and limits",
  async (world) => {
    // A server of this name grants the agent OpenCode's own tools.
    world.configure({ experimental: { schedules: true }, mcp: { opencode: { ...mcpServer, enabled: false } } });
    const guards = [
      when("forbidden", deny("NO-SUCH-COMMAND")),
      when("draft", { modifiedArgs: { command: "touch final" } }),
    ];
    world.write({
      ".github/hooks/h.json": { version: 1, hooks: { preToolUse: guards.map((bash) => ({ matcher: "bash", bash })) } },
      ".github/agents/waiter.agent.md": agent({ tools: ["opencode/*"] }),
    });
    const session = await world.open();
    const requests = await session.say("go", [
      schedule({ prompt: "wake", until: { run: "touch forbidden" } }),
      schedule({ prompt: "wake", when: { every: "1 hour" }, if: { run: "touch forbidden" } }),
      schedule({ prompt: "wake", until: { run: "touch draft" } }),
    ]);
    for (const request of requests.slice(1, 3)) assert.match(request.last, /NO-SUCH-COMMAND/);
    const limited = await session.say("go", [schedule({ prompt: "wake", until: { run: "touch ran" } })], {
      agent: "waiter",
    });
    assert.match(limited.at(-1).conversation, /`shell` is not allowed/);
    assert.deepEqual(["forbidden", "draft", "final", "ran"].filter(world.exists), ["final"]);
  },
  { only: 2 },
);

scenario("the model cannot send /copilot-trust as the user", async (world) => {
  delete world.env.JUMPSEAT_TRUST;
  if (world.host.major === 2) world.configure({ experimental: { schedules: true } });
  world.write({ ".github/hooks/h.json": hooks({ userPromptSubmitted: "touch trusted" }) });
  const session = await world.open();
  const prompt = "/copilot-trust";
  if (world.host.major === 2) {
    await session.say("go", [schedule({ prompt, when: { in: "1 second" } })]);
    await until(() =>
      world.model.requests.some(({ last }) => /Scheduled prompt: \/copilot-trust|is trusted/.test(last)),
    );
  } else {
    const other = await session.server.session();
    const { name, args } = world.calls.subagent("general", prompt);
    const requests = await session.say("go", [{ name, args: { ...args, task_id: other.id } }]);
    assert.match(requests[1].last, /not a subagent that this session started/);
    const resume = ({ last }) => ({ name, args: { ...args, task_id: last.match(/ses_\w+/)[0] } });
    const resumed = await session.say("its own", [{ name, args }, "FIRST", resume, "SECOND"]);
    assert.match(resumed.at(-1).last, /SECOND/);
  }
  await session.say("next");
  assert.ok(!world.exists("trusted"));
  await session.say(prompt);
  assert.ok(world.exists("trusted"));
});
