import assert from "node:assert/strict";
import { openEditor } from "./harness/acp.js";
import { answer, deny, hooks, markdown, when } from "./harness/files.js";
import { count } from "./harness/model.js";
import { openTui, useBackgroundServer } from "./harness/tui.js";
import { scenario } from "./harness/world.js";

const slow = (name) => [{ bash: `sleep 30 # ${name}`, timeoutSec: 0.2 }];
/** A notice with the message, one in the middle of the turn, and one at its end. */
const FAULTY_HOOKS = {
  ".github/hooks/broken.json": "{",
  ".github/hooks/middle.json": { version: 1, hooks: { postToolUse: slow("middle") } },
  ".github/hooks/end.json": { version: 1, hooks: { agentStop: slow("end") } },
};
const NOTICES = [/jumpseat: .*broken\.json/, /jumpseat: .*middle\.json/, /jumpseat: .*end\.json/];
const DENIES_ALL = { ".github/hooks/h.json": hooks({ preToolUse: answer(deny("NOT-THAT")) }), "a.txt": "" };
const ASKS = {
  ".github/hooks/h.json": hooks({
    preToolUse: answer({ permissionDecision: "ask", permissionDecisionReason: "ARE-YOU-SURE" }),
  }),
};
const COMMANDS = {
  ".github/prompts/ticket.prompt.md": "Fix $ARGUMENTS.",
  ".github/skills/deploy/SKILL.md": markdown({ description: "How to deploy" }, "SKILL-BODY"),
};

/** A plugin that writes `file` when anything asks for a permission. */
const permissionSpy = (file) => `import fs from "node:fs";
export default { id: "spy", async setup(context) {
  await context.permission.hook("evaluate", () => fs.writeFileSync(${JSON.stringify(file)}, ""));
} };`;

/** `opencode run` as a user types it, with no flag for the logs. */
async function run(world, args, script = []) {
  const running = world.spawnHost(["run", ...(world.hasBackgroundServer ? [] : world.host.standalone), ...args]);
  const requests = await world.record(script, () => running.closed);
  return { requests, stdout: running.stdout, stderr: running.stderr, status: (await running.closed)[0] };
}

function assertToldOnlyTheUser(shown, requests) {
  for (const notice of NOTICES) assert.equal(shown.split(notice).length - 1, 1, `${notice} once in\n${shown}`);
  assert.equal(requests.length, 2);
  assert.doesNotMatch(
    JSON.stringify(requests.map(({ body }) => body)),
    /(broken|middle|end)\.json|only a notice|needs no answer/,
  );
}

async function assertRunPrintsNotices(world) {
  world.write(FAULTY_HOOKS);
  const text = await run(world, ["go"], [world.calls.shell("true")]);
  assertToldOnlyTheUser(text.stderr, text.requests);
  assert.deepEqual([text.status, text.stdout], [0, "done\n"]);

  const json = await run(world, ["--format", "json", "go"], [world.calls.shell("true")]);
  assertToldOnlyTheUser(json.stderr, json.requests);
  assert.equal(json.status, 0);
  for (const line of json.stdout.trim().split("\n")) assert.match(JSON.parse(line).type, /^(step_|tool_use|text)/);
}

scenario("`opencode run` prints notices on stderr, and the model gets none", assertRunPrintsNotices);

scenario(
  "`opencode run` prints notices through the background server, whose TUI gets no dialog for them",
  async (world) => {
    world.write({ "~/.config/opencode/plugins/spy.js": permissionSpy(world.path("asked")) });
    await useBackgroundServer(world);
    await assertRunPrintsNotices(world);

    const tui = await openTui(world, ["--continue"]);
    world.remove("asked");
    world.write({ "~/.copilot/hooks/mine.json": "{" });
    await world.record(["ANSWERED"], () => tui.submit("again").then(() => tui.shows(/mine\.json.*ANSWERED/s)));
    assert.ok(!world.exists("asked"));
  },
  { only: 2 },
);

scenario(
  "`opencode run` prints a notice once beside a blocked prompt, and once with `--auto` and the logs",
  async (world) => {
    const blocks = when("secret", { decision: "block", reason: "NO-SECRETS" });
    world.write({ ".github/hooks/broken.json": "{", ".github/hooks/h.json": hooks({ userPromptSubmitted: blocks }) });
    const logs = world.host.showStderr;
    for (const args of [["secret"], [...logs, "go"], [...logs, "--auto", "go"]]) {
      const { stderr } = await run(world, args);
      assert.equal(count(stderr, "broken.json"), 1, stderr);
    }
  },
);

scenario("`opencode run` prints that a project is not trusted, and the report of /copilot-trust", async (world) => {
  delete world.env.JUMPSEAT_TRUST;
  world.write({ ".github/hooks/h.json": hooks({ preToolUse: "true GUARD-COMMAND" }) });
  assert.match((await run(world, ["go"])).stderr, /jumpseat trust/);
  const { stderr, status } = await run(world, ["/copilot-trust"]);
  assert.match(stderr, /GUARD-COMMAND/);
  assert.equal(status, 0);
});

scenario(
  "`opencode run` prints a notice for an agent that is denied everything, and a denial once",
  async (world) => {
    world.configure({ permission: { "*": "deny", read: "allow" } });
    world.write({ ...DENIES_ALL, "~/.copilot/hooks/broken.json": "{" });
    const { stderr } = await run(world, ["go"], [world.calls.read("a.txt")]);
    assert.match(stderr, /broken\.json/);
    assert.equal(count(stderr, "NOT-THAT"), 1, stderr);
  },
  { only: 2 },
);

scenario(
  "a notice fires no hook for a permission prompt",
  async (world) => {
    world.write({ ".github/hooks/broken.json": "{", ".github/hooks/h.json": hooks({ notification: "touch fired" }) });
    assert.match((await run(world, ["go"], [world.calls.shell("sleep 1")])).stderr, /broken\.json/);
    assert.ok(!world.exists("fired"));
  },
  { only: 2 },
);

scenario(
  "the TUI shows the reason for a denied read, write and command, once each",
  async (world) => {
    world.write(DENIES_ALL);
    const tui = await openTui(world);
    const calls = [world.calls.shell("ls"), world.calls.read("a.txt"), world.calls.write("b.txt", "x")];
    for (const [index, call] of calls.entries()) {
      const requests = await world.record([call, `ANSWER-${index}`], async () => {
        await tui.submit("go");
        await tui.shows(new RegExp(`ANSWER-${index}`));
        await tui.shows(new RegExp(`(NOT-THAT.*){${index + 1}}`, "s"));
      });
      assert.equal(requests.length, 2);
    }
    assert.equal(count(tui.screen(), "NOT-THAT"), 3, tui.screen());
  },
  { only: 2 },
);

scenario("an editor gets notices, and the turn ends though nobody answers them", async (world) => {
  world.write(FAULTY_HOOKS);
  const editor = await openEditor(world);
  const { shown, requests, stopReason } = await editor.say("go", [world.calls.shell("true")]);
  assertToldOnlyTheUser(shown, requests);
  assert.equal(stopReason, "end_turn");
});

scenario(
  "rejecting a notice in an editor stops nothing",
  async (world) => {
    world.write(FAULTY_HOOKS);
    const editor = await openEditor(world);
    const { streamed, stopReason } = await editor.say("go", [world.calls.shell("touch ran")], () => "reject");
    assert.deepEqual([streamed, stopReason, world.exists("ran")], ["done", "end_turn", true]);
  },
  { only: 2 },
);

scenario("an editor shows why a prompt was blocked, and why a call was denied", async (world) => {
  const blocks = when("secret", { decision: "block", reason: "NO-SECRETS" });
  world.write({ ...DENIES_ALL, ".github/hooks/prompt.json": hooks({ userPromptSubmitted: blocks }) });
  const editor = await openEditor(world);
  const blocked = await editor.say("a secret");
  assert.match(blocked.shown, /NO-SECRETS/);
  assert.equal(blocked.requests.length, 0);

  const denied = await editor.say("go", [world.calls.read("a.txt")]);
  assert.match(denied.failures[0], /NOT-THAT/);
  assert.deepEqual(denied.questions, []);
});

scenario("an editor shows the reason for a hook's ask, also inside a command", async (world) => {
  world.write({ ...ASKS, ...COMMANDS });
  const editor = await openEditor(world);
  const refused = await editor.say("/ticket T1", [world.calls.shell("touch ran")], () => "reject");
  assert.ok(!world.exists("ran"));
  if (world.host.major === 1) return assert.match(refused.streamed, /ARE-YOU-SURE/);
  assert.match(refused.questions[0], /^.*ARE-YOU-SURE.*touch ran.*$/);
  const allowed = await editor.say("/ticket T1", [world.calls.shell("touch ran")], () => "once");
  assert.deepEqual([allowed.streamed, world.exists("ran")], ["done", true]);
});

scenario("an editor lists the commands, and each streams its answer", async (world) => {
  world.configure({ permission: { bash: "ask" } });
  world.write({ ...COMMANDS, "~/.copilot/hooks/h.json": hooks({ preToolUse: "true GUARD-COMMAND" }) });
  const editor = await openEditor(world);
  const prompt = await editor.say(
    `${editor.pick("ticket")} T1`,
    [world.calls.shell("touch ran"), "FIXED"],
    () => "once",
  );
  assert.match(prompt.requests[0].last, /Fix T1\./);
  assert.deepEqual([prompt.questions.length, world.exists("ran"), prompt.streamed], [1, true, "FIXED"]);

  const repeat = (request) => request.last;
  assert.match((await editor.say(editor.pick("deploy"), [repeat])).streamed, /SKILL-BODY/);
  assert.match((await editor.say(editor.pick("copilot-inspect"), [repeat])).streamed, /Prompts +1 active/);
  const trust = await editor.say(editor.pick("copilot-trust"), ["TRUSTED"]);
  assert.match(trust.streamed, /TRUSTED/);
  assert.match(trust.shown, /GUARD-COMMAND/);
});

scenario(
  "in an editor, a prompt with the name of a built-in command says how to run it",
  async (world) => {
    world.write({ ".github/prompts/review.prompt.md": "COPILOT-REVIEW" });
    const editor = await openEditor(world);
    const bare = await editor.say("/review");
    assert.match(bare.shown, /"\/review"/);
    assert.equal(bare.requests.length, 0);
    const quoted = await editor.say('"/review the parser"');
    assert.match(quoted.requests[0].last, /COPILOT-REVIEW\s+the parser$/m);
    assert.equal(quoted.streamed, "done");
  },
  { only: 2 },
);
