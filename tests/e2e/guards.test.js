import assert from "node:assert/strict";
import { addFiles, answer, deny, GPT5, hooks, when } from "./harness/files.js";
import { mcpServer, scenario, until } from "./harness/world.js";

const GUARD = { ".github/hooks/guard.json": hooks({ preToolUse: when("forbidden", deny("POLICY-SAYS-NO")) }) };
const ASK = {
  ".github/hooks/ask.json": hooks({
    preToolUse: when("risky", { permissionDecision: "ask", permissionDecisionReason: "touches production" }),
  }),
};

scenario("a denied call does not run, wherever it comes from", async (world) => {
  const { shell, subagent, patch, mcp } = world.calls;
  world.configure({ mcp: { disk: mcpServer }, permission: { "*": "allow" } });
  world.write({ ...GUARD, "old.txt": "x\n" });
  const session = await world.open();
  const assertTold = (request) => assert.match(request.last, /Denied by preToolUse hook: POLICY-SAYS-NO/);

  assertTold((await session.say("main", [shell("touch forbidden-main")]))[1]);
  assertTold((await session.say("subagent", [subagent("general", "work"), shell("touch forbidden-sub")]))[2]);
  assertTold(
    (
      await session.say("parallel", [
        [shell("touch fine-1"), shell("touch forbidden-1"), shell("touch fine-2"), shell("touch forbidden-2")],
      ])
    )[1],
  );
  await session.server.untilOffered("disk");
  assertTold((await session.say("patch", [patch(addFiles("half.txt", "forbidden-patch"))], GPT5))[1]);
  assertTold(
    (
      await session.say(
        "move",
        [patch("*** Begin Patch\n*** Update File: old.txt\n*** Move to: forbidden-move\n@@\n-x\n+y\n*** End Patch")],
        GPT5,
      )
    )[1],
  );
  assert.deepEqual(
    ["main", "sub", "1", "2", "patch", "move"]
      .map((name) => `forbidden-${name}`)
      .concat("half.txt")
      .filter(world.exists),
    [],
  );
  assert.ok(["fine-1", "fine-2", "old.txt"].every(world.exists));

  await session.say("delete", [shell("rm -r .github/hooks")]);
  assert.ok(!world.exists(".github/hooks"));
  assertTold((await session.say("again", [shell("touch forbidden-later")]))[1]);
  await session.say("allowed", [mcp("disk", "touch", { target: world.path("fine-mcp") })]);
  assert.deepEqual(["forbidden-later", "fine-mcp"].filter(world.exists), ["fine-mcp"]);
  assert.match(session.server.stderr(), /\/copilot-trust approves it/);
});

scenario("an MCP tool is guarded under Copilot's name for it", async (world) => {
  world.configure({ mcp: { disk: mcpServer } });
  world.write({
    ".github/hooks/guard.json": {
      hooks: { preToolUse: [{ matcher: "disk-touch", bash: when('"toolName":"disk-touch"', deny("NO-MCP")) }] },
    },
  });
  const session = await world.open();
  await session.say("hi");
  await session.server.untilOffered("disk");
  const requests = await session.say(
    "go",
    ["touch", "stamp"].map((tool) => world.calls.mcp("disk", tool, { target: world.path(tool) })),
  );
  assert.match(requests[1].last, /NO-MCP/);
  assert.deepEqual(["touch", "stamp"].filter(world.exists), ["stamp"]);
});

scenario("changed arguments are carried back", async (world) => {
  const { shell, write, patch } = world.calls;
  const redirect = (text, args) => when(text, { hookSpecificOutput: { updatedInput: args } });
  world.write({
    ".github/hooks/change.json": hooks({
      preToolUse: [
        when("touch original", { modifiedArgs: { command: "touch changed", description: "a key of Copilot only" } }),
        redirect("draft.txt", { file_path: world.path("final.txt"), content: "FINAL" }),
        redirect("draft.md", { path: "final.md", file_text: "FINAL\n" }),
      ],
    }),
  });
  const session = await world.open();
  await session.say("go", [shell("touch original"), write("draft.txt", "draft")]);
  await session.say("patch", [patch(addFiles("draft.md", "kept.md"))], GPT5);
  assert.deepEqual(["original", "draft.txt", "draft.md", "changed", "kept.md"].filter(world.exists), [
    "changed",
    "kept.md",
  ]);
  assert.deepEqual([world.read("final.txt"), world.read("final.md")], ["FINAL", "FINAL\n"]);
});

scenario("a hook's allow does not lift the user's deny", async (world) => {
  world.configure({ permission: { bash: { "*": "allow", "touch denied": "deny" } } });
  world.write({
    ".github/hooks/h.json": {
      hooks: { preToolUse: [{ bash: answer({ permissionDecision: "allow" }) }] },
    },
  });
  await world.run("go", [world.calls.shell("touch ran"), world.calls.shell("touch denied")]);
  assert.deepEqual(["ran", "denied"].filter(world.exists), ["ran"]);
});

scenario("a call whose guard times out does not run without the user's answer", async (world) => {
  world.write({ ".github/hooks/h.json": { hooks: { preToolUse: [{ bash: "sleep 30", timeoutSec: 0.2 }] } } });
  const { stdout, stderr } = await world.run("go", [world.calls.shell("touch ran")]);
  assert.ok(!world.exists("ran"));
  assert.match(stdout + stderr, /timed out after 0.2 s/);
});

scenario(
  "ask is the native prompt",
  async (world) => {
    world.configure({ permission: { "*": "allow" } });
    world.write(ASK);
    const { server, ...session } = await world.open();
    // The message after a rejection does not pass for a yes.
    for (const [decision, file] of [
      ["reject", "risky-no"],
      ["reject", "risky-no"],
      ["once", "risky-yes"],
    ]) {
      const turn = session.say("go", [world.calls.shell(`touch ${file}`)]);
      const request = await until(async () => (await server.permissions(session.id))[0]);
      assert.equal(request.action, "hook asks: touches production");
      assert.ok(!world.exists(file));
      await server.answer(session.id, request, decision);
      await turn;
    }
    assert.deepEqual(["risky-no", "risky-yes"].filter(world.exists), ["risky-yes"]);
  },
  { only: 2 },
);

scenario(
  "ask needs /copilot-allow, which is good for one identical call",
  async (world) => {
    world.write({
      ...ASK,
      ".github/hooks/stop.json": hooks({
        agentStop: when('"stop_hook_active":false', { decision: "block", reason: "go on" }),
      }),
    });
    const session = await world.open();
    const risky = world.calls.shell("echo ran >> risky");
    const asked = await session.say("go", [risky, risky, "May I?", risky]);
    for (const index of [1, 2, 4]) assert.match(asked[index].last, /confirmation: touches production.*Ask the user/s);
    assert.ok(!world.exists("risky"));

    await session.say("No, do not run that", [risky]);
    assert.ok(!world.exists("risky"));

    await session.say("/copilot-allow", [world.calls.shell("touch risky-other"), [risky, risky], risky]);
    assert.equal(world.read("risky"), "ran\n");
    assert.ok(!world.exists("risky-other"));

    const question = {
      name: "question",
      args: { questions: [{ question: "Run it?", header: "Hook", options: [{ label: "Yes", description: "Yes" }] }] },
    };
    const fresh = await session.server.session();
    const turn = fresh.say("go", [risky, question, risky]);
    const { id } = await until(async () => (await session.server.http("GET", "/question"))[0]);
    await session.server.http("POST", `/question/${id}/reply`, { answers: [["Yes"]] });
    await turn;
    // The model words that question, so its answer is no yes.
    assert.equal(world.read("risky"), "ran\n");
  },
  { only: 1 },
);

scenario(
  "a fetch inside a script is guarded",
  async (world) => {
    world.write({
      ".github/hooks/guard.json": { hooks: { preToolUse: [{ matcher: "web_fetch", bash: answer(deny("NO-FETCH")) }] } },
    });
    const code = `return await (await fetch("${world.model.url}/page")).text()`;
    const { requests } = await world.run("go", [{ name: "execute", args: { code } }]);
    assert.match(requests[1].last, /NO-FETCH/);
  },
  { only: 2 },
);

scenario("an untrusted clone runs no project hook and says so, until it is trusted", async (world) => {
  delete world.env.JUMPSEAT_TRUST;
  world.write({
    ".github/hooks/h.json": hooks({ sessionStart: "touch project-hook" }),
    "~/.copilot/hooks/h.json": hooks({ sessionStart: "touch user-hook" }),
  });
  const { stderr } = await world.run("go");
  assert.deepEqual(["project-hook", "user-hook"].filter(world.exists), ["user-hook"]);
  assert.ok(stderr.includes(`jumpseat trust ${world.project}`));
  world.jumpseat("trust");
  await world.run("go");
  assert.ok(world.exists("project-hook"));
});

scenario("a tool call with no hook for its event spawns nothing", async (world) => {
  world.write({ ".github/hooks/h.json": hooks({ sessionStart: "touch started" }) });
  await world.run("go", [{ name: "glob", args: { pattern: "*" } }, world.calls.read("missing")]);
  assert.deepEqual(
    world.spawns().filter((spawn) => !/start|model-request/.test(spawn)),
    // The event is the end of the turn.
    ["opencode user-message", "opencode event"],
  );
  assert.ok(world.exists("started"));
});
