import assert from "node:assert/strict";
import { deny, hooks, when } from "./harness/files.js";
import { starts, turnEnds } from "./harness/turns.js";
import { scenario, until } from "./harness/world.js";

const GUARD = ".github/hooks/guard.json";
const PARALLEL_CALLS = 8;

const log = (world, ...args) => JSON.parse(world.jumpseat("log", "--format", "json", ...args));
const outcomes = (world, id) => log(world, "--session", id).runs.map((run) => run.outcome);

scenario("sessions at once keep their own guards and logs, and parallel calls lose no entry", async (world) => {
  const { shell, subagent } = world.calls;
  world.write({ [GUARD]: hooks({ preToolUse: when("forbidden", deny("NOT-HERE")) }) });
  const server = await world.serve();
  const [first, second] = [await server.session(), await server.session()];

  // The first session stays in its turn while the guard changes and the second one starts.
  let secondTurn;
  let hasSecondAsked = false;
  const touches = (name) => Array.from({ length: PARALLEL_CALLS }, (_, index) => shell(`touch ${name}-${index}`));
  await first.say("go", [
    async () => {
      world.write({ [GUARD]: hooks({ preToolUse: when("other", deny("NOT-THERE")) }) });
      secondTurn = second.say("go", [
        () => {
          hasSecondAsked = true;
          return [shell("touch forbidden-second"), shell("touch other-second"), ...touches("second")];
        },
      ]);
      await until(() => hasSecondAsked);
      return [shell("touch forbidden-first"), shell("touch other-first"), ...touches("first")];
    },
  ]);
  await secondTurn;
  const made = ["forbidden-first", "other-first", "forbidden-second", "other-second"].filter(world.exists);
  assert.deepEqual(made, ["other-first", "forbidden-second"]);
  for (const [{ id }, reason] of [
    [first, "NOT-HERE"],
    [second, "NOT-THERE"],
  ]) {
    assert.deepEqual(outcomes(world, id).sort(), [...Array(PARALLEL_CALLS + 1).fill("allow"), "deny"]);
    const { runs, notices } = log(world, "--session", id, "--denied");
    assert.deepEqual(notices, []);
    assert.deepEqual(
      runs.map((run) => [run.session, run.event, run.tool, run.path, run.reason]),
      [[id, "preToolUse", world.host.shellTool, GUARD, reason]],
    );
  }
  const listed = log(world, "--list").sessions.map((session) => session.id);
  assert.deepEqual(listed.sort(), [first.id, second.id].sort());

  await until(() => turnEnds(world) >= 2);
  await second.say("go", [subagent("general", "work"), shell("touch other-child")]);
  const latest = log(world);
  assert.equal(latest.session, second.id);
  const child = latest.runs.at(-1).session;
  assert.notEqual(child, second.id);
  assert.deepEqual(outcomes(world, child), ["deny"]);

  world.write({ ".opencode/jumpseat.json": { log: false } });
  world.skipPluginDownload(".opencode");
  const unlogged = await server.session();
  const requests = await unlogged.say("go", [shell("touch other-unlogged")]);
  assert.match(requests.at(-1).last, /NOT-THERE/);
  assert.ok(!world.exists("other-unlogged"));
  assert.ok(!world.exists(`~/.local/state/jumpseat/sessions/${unlogged.id}/log.jsonl`));
  assert.match(world.jumpseat("log", "--session", unlogged.id), /The log is off/);
});

scenario(
  "install, an upgrade and uninstall reach a running server",
  async (world) => {
    const plugin = "~/.config/opencode/plugins/jumpseat.js";
    world.write({ [GUARD]: hooks({ preToolUse: when("forbidden", deny("NOT-HERE")) }) });
    const session = await world.open();
    const isGuarded = async () => {
      await session.say("go", [world.calls.shell("touch forbidden")]);
      if (!world.exists("forbidden")) return true;
      world.remove("forbidden");
      return false;
    };
    assert.ok(!(await isGuarded()));
    world.jumpseat("install");
    await until(isGuarded);

    const before = starts(world);
    world.write({ [plugin]: `${world.read(plugin)}// another version\n` });
    await until(() => starts(world) > before);
    assert.ok(await isGuarded());

    world.jumpseat("uninstall");
    await until(async () => !(await isGuarded()));
  },
  { only: 2, install: false },
);
