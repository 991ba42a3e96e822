import assert from "node:assert/strict";
import { agent, answer, hooks, when } from "./harness/files.js";
import { count } from "./harness/model.js";
import { mcpServer, scenario, until } from "./harness/world.js";

const LOG = "cat >> seen.jsonl";
const context = (additionalContext) => answer({ additionalContext });
const block = (reason) => ({ decision: "block", reason });
const seen = (world, event) => world.jsonLines("seen.jsonl").filter((input) => input.hook_event_name === event);

scenario("all eleven events fire, with their fields", async (world) => {
  const events =
    "sessionStart userPromptSubmitted preToolUse postToolUse postToolUseFailure agentStop subagentStart subagentStop preCompact errorOccurred sessionEnd";
  world.write({ ".github/hooks/log.json": hooks(Object.fromEntries(events.split(" ").map((event) => [event, LOG]))) });
  const { shell, read, subagent } = world.calls;
  const session = await world.open();
  await session.say("hello", [
    read("missing"),
    subagent("general", "work"),
    shell("echo inner"),
    "sub answer",
    "final",
  ]);
  await session.compact();
  await session.say("fail", [{ status: 400 }]);
  await until(() => seen(world, "ErrorOccurred").length);
  await session.server.remove(session.id);
  await until(() => seen(world, "SessionEnd").length);

  const inputs = world.jsonLines("seen.jsonl");
  assert.equal(
    inputs.map((input) => input.hook_event_name).join(" "),
    "SessionStart UserPromptSubmit PreToolUse PostToolUseFailure PreToolUse SubagentStart PreToolUse PostToolUse SubagentStop PostToolUse Stop PreCompact UserPromptSubmit ErrorOccurred SessionEnd",
  );
  const [start, prompt, , failure, task, subStart, inner, innerDone, subStop, , stop, compact, , error] = inputs;
  assert.deepEqual(
    [start.source, start.initialPrompt, start.sessionId, start.cwd, prompt.prompt],
    ["new", "hello", session.id, world.project, "hello"],
  );
  assert.deepEqual([failure.toolName, failure.toolArgs.path], ["view", world.path("missing")]);
  assert.match(failure.error, /not found/i);
  assert.deepEqual(
    [task.toolName, task.toolArgs.agent_type, subStart.agentName, subStart.sessionId],
    ["task", "general", "general", session.id],
  );
  assert.deepEqual(
    [inner.agentType, inner.parentAgentId, innerDone.toolResult.textResultForLlm],
    ["general", session.id, "inner\n"],
  );
  assert.deepEqual([subStop.response, stop.stop_hook_active, compact.trigger], ["sub answer", false, "manual"]);
  assert.match(error.error.message, /scripted failure/);
});

scenario("context reaches the model where it belongs, once", async (world) => {
  const events = {
    sessionStart: "START",
    userPromptSubmitted: "PROMPT",
    preToolUse: "PRE",
    postToolUse: "POST",
    postToolUseFailure: "FAILED",
    subagentStart: "SUB",
  };
  world.write({
    ".github/hooks/h.json": hooks(
      Object.fromEntries(Object.entries(events).map(([event, name]) => [event, context(`CTX-${name}`)])),
    ),
  });
  const { shell, read, subagent } = world.calls;
  const session = await world.open();
  const [first, ran, failed, child] = await session.say("go", [
    shell("echo out"),
    read("missing"),
    subagent("general", "work"),
  ]);
  assert.deepEqual([count(first.conversation, "CTX-START"), count(first.conversation, "CTX-PROMPT")], [1, 1]);
  assert.match(ran.last, /out.*CTX-PRE.*CTX-POST/s);
  assert.match(failed.last, /CTX-FAILED/);
  assert.deepEqual([count(child.conversation, "CTX-SUB"), count(child.conversation, "CTX-START")], [1, 0]);
  const [later] = await session.say("again");
  assert.deepEqual(
    ["START", "PROMPT", "FAILED"].map((name) => count(later.conversation, `CTX-${name}`)),
    [1, 2, 1],
  );
});

scenario("a result can be replaced or blocked, an MCP tool's too", async (world) => {
  world.configure({ mcp: { disk: mcpServer } });
  const replace = (matcher, text) => ({
    matcher,
    bash: when(text, { modifiedResult: { textResultForLlm: "REDACTED" }, additionalContext: "CTX-POST" }),
  });
  world.write({
    a: "SECRET-A",
    b: "SECRET-B",
    ".github/hooks/h.json": {
      hooks: {
        postToolUse: [
          replace("bash", "SECRET-A"),
          replace("disk-touch", "created"),
          { bash: when("SECRET-B", block("LEAK")) },
        ],
      },
    },
  });
  const session = await world.open();
  const requests = await session.say("go", [world.calls.shell("cat a"), world.calls.read("b")]);
  assert.match(requests[2].conversation, /REDACTED.*Tool result blocked: LEAK/s);
  assert.doesNotMatch(requests[2].conversation, /SECRET/);
  await session.server.untilOffered("disk");
  const [, mcp] = await session.say("mcp", [world.calls.mcp("disk", "touch", { target: world.path("t") })]);
  assert.match(mcp.last, /REDACTED.*CTX-POST/s);
  assert.doesNotMatch(mcp.last, /created/);
});

scenario("a prompt can be rewritten or blocked", async (world) => {
  world.write({
    ".github/hooks/h.json": hooks({
      userPromptSubmitted: [when("rough", { modifiedPrompt: "POLISHED" }), when("PASSWORD", block("NO-SECRETS"))],
    }),
  });
  const blocked = await world.run("my PASSWORD");
  assert.deepEqual([blocked.requests.length, blocked.status], [0, 1]);
  assert.match(blocked.stdout + blocked.stderr, /Prompt blocked by a hook: NO-SECRETS/);
  const { requests } = await world.run(["--continue", "rough"]);
  assert.equal(requests[0].conversation, "POLISHED");
  assert.doesNotMatch(JSON.stringify(world.model.titles), /PASSWORD/);
});

for (const model of ["mock/m1", "claude/claude-x"]) {
  scenario(`under \`run\` on ${model}, a stop hook continues the turn with the same agent, 8 times`, async (world) => {
    world.write({
      ".github/agents/writer.agent.md": agent({}),
      ".github/hooks/h.json": hooks({ agentStop: `${LOG}; ${answer(block("KEEP-GOING"))}`, sessionEnd: LOG }),
    });
    // The hook is pinned, also across OpenCode 1's reload at exit.
    const { requests, status } = await world.run(
      ["--model", model, "--agent", "writer", "go"],
      [["Let me look.", world.calls.shell("rm -r .github/hooks")]],
    );
    assert.equal(status, 0);
    assert.deepEqual(
      requests.map((request) => count(request.conversation, "KEEP-GOING")),
      [0, 0, 1, 2, 3, 4, 5, 6, 7, 8],
    );
    assert.ok(requests.every((request) => request.system.includes("AGENT-BODY")));
    assert.deepEqual(
      seen(world, "Stop").map((input) => input.stop_hook_active),
      [false, ...Array(8).fill(true)],
    );
    await until(() => seen(world, "SessionEnd").length === 1);
  });

  scenario(`on ${model}, a subagent's stop hook continues the subagent`, async (world) => {
    world.write({
      ".github/hooks/h.json": hooks({ subagentStop: when('"stop_hook_active":false', block("CHECK-AGAIN")) }),
    });
    const { requests } = await world.run(
      ["--model", model, "go"],
      [world.calls.subagent("general", "work"), "first try", "second try"],
    );
    assert.match(requests[2].last, /CHECK-AGAIN/);
    assert.match(requests[3].last, /second try/);
  });
}

scenario("`run` prints the continued answer, and a slow sessionEnd outlives it", async (world) => {
  world.write({
    ".github/hooks/h.json": hooks({
      Stop: when('"stop_hook_active":false', block("again")),
      sessionEnd: "until [ -e exited ]; do sleep 0.1; done; touch ended",
    }),
  });
  const { stdout } = await world.run("go", ["first", "SECOND-ANSWER"]);
  assert.match(stdout, /SECOND-ANSWER/);
  world.write({ exited: "" });
  await until(() => world.exists("ended"));
});

scenario("an agent's hooks fire only while it is active", async (world) => {
  const logging = (name) => agent({ hooks: { PreToolUse: [{ matcher: "bash", command: `echo ${name} >> fired` }] } });
  world.write({
    ".github/agents/one.agent.md": logging("one"),
    ".github/agents/two.agent.md": logging("two"),
    fired: "",
  });
  const { shell, subagent } = world.calls;
  const load = (name) => ({ name: "copilot_agent", args: { name } });
  const session = await world.open();
  const fired = async (script, options) => {
    world.write({ fired: "" });
    await session.say("go", script, options);
    return world.read("fired").trim().replaceAll("\n", " ");
  };
  assert.equal(await fired([shell("true")]), "");
  assert.equal(await fired([subagent("two", "work"), shell("true"), "done", shell("true")]), "two");
  assert.equal(await fired([load("one"), shell("true"), load("two"), shell("true")]), "one two");
  assert.equal(await fired([shell("true")]), "two");
  assert.equal(await fired([shell("true"), load("two"), shell("true")], { agent: "one" }), "one one two");
  assert.equal(await fired([shell("true")], { agent: "build" }), "");
});
