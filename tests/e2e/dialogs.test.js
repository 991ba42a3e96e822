// jumpseat's own dialogs in the real TUIs, judged by the disk and the screen.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { deny, hooks, when } from "./harness/files.js";
import { DIALOG, openTui, useBackgroundServer } from "./harness/tui.js";
import { turnEnds } from "./harness/turns.js";
import { scenario, until } from "./harness/world.js";

const GUARD = {
  ".github/hooks/guard.json": hooks({ preToolUse: "sh .github/hooks/guard.sh" }),
  ".github/hooks/guard.sh": `${when("forbidden", deny("NOT-HERE"))}\n`,
};
const ASKS = { firstShows: DIALOG };

const answers = (world) => world.log().filter(({ args }) => args[1] === "answer");

async function useUsersServer(world) {
  delete world.env.JUMPSEAT_TRUST;
  if (world.host.major === 2) await useBackgroundServer(world);
}

async function freshClone(world) {
  world.write(GUARD);
  await useUsersServer(world);
}

/** Sends a message, runs `during`, and waits for the end of the turn in which the model makes `calls`. */
async function turn(world, tui, calls, during = async () => {}) {
  const before = turnEnds(world);
  world.model.script = calls;
  await tui.submit("go");
  await during();
  await until(() => turnEnds(world) > before, tui.screen);
}

async function answer(world, tui, choice) {
  const before = answers(world).length;
  await tui.choose(choice);
  await until(() => answers(world).length > before, tui.screen);
}

async function assertDenied(world, tui) {
  await turn(world, tui, [world.calls.shell("touch forbidden")]);
  assert.match(world.model.requests.at(-1).last, /NOT-HERE/);
  assert.ok(!world.exists("forbidden"));
}

async function assertNoDialog(tui) {
  await sleep(1500);
  assert.doesNotMatch(tui.screen(), DIALOG);
}

scenario("a fresh clone asks once before the first message, and yes denies the very next command", async (world) => {
  await freshClone(world);
  world.jumpseat("install", "--project");
  world.jumpseat("trust", "--revoke");
  const tui = await openTui(world, [], { ...ASKS, columns: 80, rows: 24 });
  await tui.shows(/guard\.sh/);
  await sleep(700);
  await tui.submit("yes no");
  await tui.press("Enter");
  assert.deepEqual([answers(world), world.model.requests], [[], []]);

  await tui.choose("yes");
  await assertDenied(world, tui);
  await assertNoDialog(tui);
  assert.equal(answers(world).length, 1);
});

scenario("no works without the hooks, and is not asked again after reopening", async (world) => {
  await freshClone(world);
  const first = await openTui(world, [], ASKS);
  await answer(world, first, "no");
  await turn(world, first, [world.calls.shell("touch forbidden")]);
  assert.ok(world.exists("forbidden"));
  await first.quit();

  const tui = await openTui(world);
  await turn(world, tui, [world.calls.shell("touch forbidden-again")]);
  assert.ok(world.exists("forbidden-again"));
  await assertNoDialog(tui);
});

scenario("Esc answers nothing, and the next message waits for the question", async (world) => {
  await freshClone(world);
  const tui = await openTui(world, [], ASKS);
  await tui.choose("dismiss");
  await assertNoDialog(tui);
  await turn(world, tui, [world.calls.shell("touch forbidden")], async () => {
    await tui.shows(DIALOG);
    assert.deepEqual([answers(world), world.model.requests], [[], []]);
    await tui.choose("yes");
  });
  assert.match(world.model.requests.at(-1).last, /NOT-HERE/);
  assert.ok(!world.exists("forbidden"));
});

scenario("asking the model for a new hook costs exactly one question", async (world) => {
  await useUsersServer(world);
  const tui = await openTui(world);
  const [[hookFile, hook], [scriptFile, script]] = Object.entries(GUARD);
  await turn(world, tui, [world.calls.write(hookFile, JSON.stringify(hook)), world.calls.write(scriptFile, script)]);
  await answer(world, tui, "yes");
  await assertDenied(world, tui);
  await assertNoDialog(tui);
  assert.equal(answers(world).length, 1);
});

scenario("`sed -i` on a guard's script gives a dialog with the diff", async (world) => {
  await freshClone(world);
  world.jumpseat("trust");
  const tui = await openTui(world);
  const { shell } = world.calls;
  const calls = [shell("sed -i s/forb.dden/nothing/ .github/hooks/guard.sh"), shell("touch forbidden")];
  await turn(world, tui, calls, async () => {
    await tui.shows(/^\s*-\s*if grep -q 'forbidden'.*^\s*\+\s*if grep -q 'nothing'/ms);
    assert.ok(!world.exists("forbidden"));
    await answer(world, tui, "yes");
  });
  assert.ok(world.exists("forbidden"), "the call waits for the answer");
});

scenario(
  "a hook's ask is a dialog with the call, which runs only on yes",
  async (world) => {
    const ask = { permissionDecision: "ask", permissionDecisionReason: "touches production" };
    world.write({ ".github/hooks/ask.json": hooks({ preToolUse: `echo >> ../runs; ${when("risky", ask)}` }) });
    const tui = await openTui(world);
    for (const choice of ["no", "dismiss", "yes"]) {
      await turn(world, tui, [world.calls.shell(`touch risky-${choice}`)], async () => {
        await tui.shows(new RegExp(`touches production.*command: touch risky-${choice}`, "s"));
        assert.ok(!world.exists(`risky-${choice}`));
        await tui.choose(choice);
      });
      assert.equal(world.exists(`risky-${choice}`), choice === "yes");
      assert.equal(/the user refused it/.test(world.model.requests.at(-1).last), choice !== "yes");
    }
    assert.equal(world.read("../runs"), "\n\n\n");

    const both = ["risky-first", "risky-second"];
    await turn(world, tui, [both.map((name) => world.calls.shell(`touch ${name}`))], async () => {
      for (const name of both) {
        await tui.shows(new RegExp(`command: touch ${name}`));
        await tui.choose("yes");
      }
    });
    assert.deepEqual(both.filter(world.exists), both);
  },
  { only: 1 },
);

scenario("with no TUI nothing waits", async (world) => {
  delete world.env.JUMPSEAT_TRUST;
  world.write(GUARD);
  const { shell } = world.calls;
  assert.equal((await world.run("go", [shell("touch forbidden")])).requests.length, 2);
  assert.equal((await (await world.open()).say("go", [shell("touch forbidden")])).length, 2);
  assert.ok(!world.exists("forbidden"));
});

scenario(
  "on a background server each new TUI is asked, and `opencode run` waits for none, open, closed or killed",
  async (world) => {
    await freshClone(world);
    async function assertRunEnds(...args) {
      const running = world.spawnHost(["run", ...args, "go"]);
      const requests = await world.record([world.calls.shell("touch forbidden")], () => running.closed);
      assert.equal(requests.length, 2, running.stderr);
    }
    await assertRunEnds();
    const first = await openTui(world, [], ASKS);
    await assertRunEnds();
    await first.choose("dismiss");
    await assertRunEnds();
    await assertNoDialog(first);
    await first.quit();
    await assertRunEnds("--continue");

    const second = await openTui(world, ["--continue"], ASKS);
    second.kill();
    await assertRunEnds("--continue");
    assert.deepEqual([answers(world), world.exists("forbidden")], [[], false]);
  },
  { only: 2 },
);

scenario(
  "a TUI that outlives its background server is asked by the next one",
  async (world) => {
    await freshClone(world);
    const tui = await openTui(world, [], ASKS);
    await tui.choose("dismiss");
    world.restartServer();
    await answer(world, tui, "yes");
    await assertDenied(world, tui);
  },
  { only: 2 },
);
