import assert from "node:assert/strict";
import { answer, deny, hooks, markdown, when } from "./harness/files.js";
import { scenario, until } from "./harness/world.js";

/** Runs until it is ended, if the file `hold-NAME` is there. Its child's id shows that the whole group is ended. */
const held = (name) => `if rm hold-${name} 2>/dev/null; then sleep 200 & echo $! > pid; mv pid held-${name}; wait; fi`;
const BLOCK_ONCE = when('"stop_hook_active":false', { decision: "block", reason: "KEEP-GOING" });

function isRunning(world, pid) {
  try {
    process.kill(pid, 0);
    // A container may have no process that collects an orphan.
    return !world.exists(`/proc/${pid}/stat`) || !world.read(`/proc/${pid}/stat`).includes(") Z ");
  } catch {
    return false;
  }
}

function interrupt(world, { server, id }) {
  return server.http("POST", world.host.major === 2 ? `/api/session/${id}/interrupt` : `/session/${id}/abort`);
}

/** Whether the binary has every turn of the session as closed. */
function isClosed(world, { id }) {
  const latest = new Map();
  for (const { request, response } of world.log()) {
    if (request.session?.rootId === id && response.trim()) latest.set(request.session.id, JSON.parse(response).isBusy);
  }
  return ![...latest.values()].includes(true);
}

/** Sends a message, and interrupts it while the hook `name` runs. Returns the requests that it caused. */
function interruptIn(world, session, name, script, options = {}) {
  world.write({ [`hold-${name}`]: "" });
  return world.record(script, async () => {
    // OpenCode 1 answers an interrupted prompt with an error.
    const sent = session.server.send(session.id, `in ${name}`, options).catch(() => {});
    await until(() => world.exists(`held-${name}`));
    const pid = Number(world.read(`held-${name}`));
    world.remove(`held-${name}`);
    await interrupt(world, session);
    await until(() => !isRunning(world, pid));
    await sent;
    await until(() => isClosed(world, session));
  });
}

function assertNoFailure(world, session) {
  assert.doesNotMatch(session.server.stderr(), /not being applied|could not be run|plugin failed/);
  // A turn's end can come late enough to see `new.json` before it is approved. Nothing else has changed.
  assert.doesNotMatch(session.server.stderr(), /Not approved yet: (?!the hooks of \S+new\.json were added\.)/);
  assert.ok(!world.log().some(({ request }) => request.input.failure));
}

scenario("an interrupt ends a tool call's hook, and its call and result go no further", async (world) => {
  const { shell, write, subagent } = world.calls;
  world.write({
    ".github/hooks/h.json": hooks({
      preToolUse: `echo >> judged; ${held("pre")}`,
      postToolUse: `${held("post")}; ${answer({ modifiedResult: { resultType: "success", textResultForLlm: "X" } })}`,
    }),
    "secret.txt": "TOP-SECRET",
  });
  const session = await world.open();
  const writes = (...names) => names.map((name) => write(world.path(name), "x"));

  assert.equal((await interruptIn(world, session, "pre", [writes("first", "queued")])).length, 1);
  assert.equal(world.read("judged"), "\n");
  const nested = await interruptIn(world, session, "pre", [subagentThatHolds, writes("inner")]);
  // OpenCode 1 cancels the subagent first, and its parent may get one request out before it is cancelled too.
  assert.equal(nested.filter(({ last }) => last !== "Task cancelled").length, 2);
  assert.equal((await interruptIn(world, session, "post", [shell("cat secret.txt")])).length, 1);

  // What a command has printed by the time that it is interrupted has passed no hook either.
  const printing = session.say("print", [shell("cat secret.txt; sleep 0.3; touch printed; sleep 200")]);
  await until(() => world.exists("printed"));
  await interrupt(world, session);
  await printing;
  await until(() => isClosed(world, session));

  world.write({ ".github/hooks/new.json": hooks({ preToolUse: when("forbidden", deny("NEW-GUARD")) }) });
  await session.say("/copilot-trust");
  const [, last] = await session.say("go on", [shell("touch forbidden")]);
  assert.match(last.last, /NEW-GUARD/);
  assert.doesNotMatch(JSON.stringify(last.body), /TOP-SECRET|could not be run/);
  assert.deepEqual(["first", "queued", "inner", "forbidden"].filter(world.exists), []);
  assertNoFailure(world, session);

  /** Lets the call for the subagent pass, so that the hook holds the subagent's own. */
  function subagentThatHolds() {
    world.remove("hold-pre");
    const inner = world.model.script.shift();
    world.model.script.unshift(() => {
      world.write({ "hold-pre": "" });
      return inner;
    });
    return subagent("general", "work");
  }
});

scenario("an interrupted stop or prompt hook does not start the agent again", async (world) => {
  world.write({
    ".github/hooks/h.json": hooks({
      agentStop: `test -e hold-stop || exit 0; ${held("stop")}; ${BLOCK_ONCE}`,
      subagentStart: held("start"),
      subagentStop: `${held("substop")}; ${BLOCK_ONCE}`,
      userPromptSubmitted: held("prompt"),
    }),
  });
  const session = await world.open();
  const task = world.calls.subagent("general", "work");
  // On OpenCode 1 a stop hook runs within the turn for the first provider, and after it for the second.
  const claude = { model: ["claude", "claude-x"] };
  const caused = [
    await interruptIn(world, session, "stop", ["answer"]),
    await interruptIn(world, session, "start", [task]),
    await interruptIn(world, session, "stop", ["answer"], claude),
    await interruptIn(world, session, "substop", [task, "answer"], claude),
  ];
  assert.deepEqual(
    caused.map((requests) => requests.length),
    [1, 1, 1, 2],
  );

  // OpenCode 2 takes an interrupt only while a turn runs.
  const from = world.model.requests.length;
  let running;
  if (world.host.major === 2) {
    running = session.say("long", [() => new Promise(() => {})]);
    await until(() => world.model.requests.length > from);
  }
  assert.deepEqual(await interruptIn(world, session, "prompt", []), []);
  await running;

  const requests = await session.say("go on");
  assert.equal(world.model.requests.length, running ? 7 : 6);
  assert.doesNotMatch(JSON.stringify([requests[0].body, world.model.titles]), /KEEP-GOING|in prompt/);
  assertNoFailure(world, session);
});

scenario("one subagent's slow hook does not hold up another's calls", async (world) => {
  const { shell, subagent } = world.calls;
  const wait = "touch waiting; until [ -e quick ]; do sleep 0.05; done";
  world.write({ ".github/hooks/h.json": hooks({ preToolUse: `if grep -q 'touch slow'; then ${wait}; fi` }) });
  const session = await world.open();
  const quick = async () => {
    await until(() => world.exists("waiting"));
    return shell("test -e slow || touch quick");
  };
  await session.say("go", [[subagent("general", "one"), subagent("general", "two")], shell("touch slow"), quick]);
  assert.ok(["slow", "quick"].every(world.exists));
});

scenario("a blocked prompt's attached skills and agents do not reach the model", async (world) => {
  world.write({
    ".github/hooks/h.json": hooks({ userPromptSubmitted: when("PASSWORD", { decision: "block", reason: "no" }) }),
    ".agents/skills/deploy/SKILL.md": markdown({ name: "deploy", description: "Deploys" }, "SKILL-BODY"),
  });
  const { server, id, say } = await world.open();
  async function sendAttached(text) {
    if (world.host.major === 2) {
      const attached = { skills: [{ id: "deploy" }], agents: [{ name: "explore" }] };
      await server.http("POST", `/api/session/${id}/prompt`, { text, ...attached });
      return server.http("POST", `/api/experimental/session/${id}/wait`);
    }
    const parts = [
      { type: "text", text },
      { type: "agent", name: "explore" },
    ];
    await Promise.allSettled([
      server.http("POST", `/session/${id}/message`, { parts }),
      server.command(id, "deploy", text),
    ]);
  }
  assert.deepEqual(await world.record([], () => sendAttached("PASSWORD")), []);
  const [later] = await say("hello");
  assert.doesNotMatch(later.conversation + JSON.stringify(world.model.titles), /SKILL-BODY|explore|PASSWORD/);
  const allowed = await world.record([], () => sendAttached("fine"));
  assert.match(allowed.at(-1).conversation, /SKILL-BODY/);
});

scenario(
  "an unload or a reload ends no session, and stopping the server ends each once",
  async (world) => {
    const { shell } = world.calls;
    const log = "cat >> seen.jsonl";
    world.write({
      ".github/hooks/h.json": hooks({ sessionStart: log, sessionEnd: log, preToolUse: when("forbidden", deny("NO")) }),
    });
    const seen = () => world.jsonLines("seen.jsonl").map((input) => `${input.hook_event_name} ${input.sessionId}`);
    const session = await world.open();
    const { server } = session;
    const [unused, deleted] = [await server.session(), await server.session()];
    await unused.say("hello");
    await deleted.say("hello");
    await session.say("delete", [shell("rm -r .github/hooks")]);

    // This unloads a project as being idle does, which OpenCode looks for only once a minute.
    await server.http("DELETE", `/api/debug/location?location[directory]=${encodeURIComponent(world.project)}`);
    await session.say("after the unload", [shell("touch forbidden")]);
    await server.http("POST", "/api/location/reload");
    await session.say("after the reload", [shell("touch forbidden")]);
    assert.ok(world.spawns().filter((spawn) => spawn === "opencode start").length >= 3);
    assert.ok(!world.exists("forbidden"));
    const starts = [unused, deleted, session].map(({ id }) => `SessionStart ${id}`);
    assert.deepEqual(seen(), starts);

    await server.remove(deleted.id);
    await until(() => seen().length > 3);
    await server.stop();
    await until(() => seen().length > 5);
    assert.deepEqual(seen().sort(), [...starts, ...starts.map((line) => line.replace("Start", "End"))].sort());
  },
  { only: 2 },
);
