import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { answer, deny, hooks, when } from "./harness/files.js";
import { DIALOG, openTui, useBackgroundServer } from "./harness/tui.js";
import { turnEnds } from "./harness/turns.js";
import { scenario, until } from "./harness/world.js";

scenario("the TUI shows the commands, the report, the agents and a notice", async (world) => {
  world.copyFixture("demo");
  world.jumpseat("install", "--project");
  world.jumpseat("trust", "--revoke");
  delete world.env.JUMPSEAT_TRUST;
  const tui = await openTui(world, [], { firstShows: DIALOG });
  await tui.choose("dismiss");
  await tui.type("/fix-t");
  await tui.shows(/\/fix-ticket +Fix a ticket \(TICKET=<id>\)/);
  assert.doesNotMatch(tui.screen(), /plugin failed/i);
  await tui.press("Tab");
  await tui.submit("TICKET=T1");
  await tui.choose("dismiss");
  await tui.shows(/not trusted/);
  await until(() => world.model.requests[0]?.last.includes("Fix ticket T1."));
  await tui.shows(/done/);

  await tui.submit("/copilot-inspect ");
  // On OpenCode 1 a command is a message.
  if (world.host.major === 1) await tui.choose("dismiss");
  await tui.shows(/Prompts +1 active.*This session/s);
  if (world.host.major === 1) await tui.press("Escape");
  await tui.press("C-x", "a");
  await tui.shows(/Select agent.*planner +Plans a change/is);
});

scenario("the reason for a blocked prompt stays on the screen", async (world) => {
  world.write({
    ".github/hooks/h.json": hooks({ userPromptSubmitted: answer({ decision: "block", reason: "NO-SECRETS" }) }),
  });
  const tui = await openTui(world);
  await tui.submit("go");
  await tui.shows(/NO-SECRETS/);
  await sleep(1500);
  await tui.shows(/NO-SECRETS/);
  assert.equal(world.model.requests.length, 0);
});

scenario("sessionEnd fires when the TUI is closed", async (world) => {
  world.write({ ".github/hooks/end.json": hooks({ sessionEnd: "touch ended" }) });
  const tui = await openTui(world);
  await tui.submit("go");
  await tui.shows(/done/);
  assert.ok(!world.exists("ended"));
  await tui.press("C-x", "q");
  await until(() => world.exists("ended"), tui.screen);
});

scenario(
  "a hook's question is the TUI's own dialog",
  async (world) => {
    world.write({
      ".github/hooks/ask.json": hooks({
        preToolUse: when("risky", { permissionDecision: "ask", permissionDecisionReason: "touches production" }),
      }),
    });
    world.model.script = [world.calls.shell("touch risky")];
    const tui = await openTui(world);
    await tui.submit("go");
    await tui.shows(/hook asks: touches production.*Allow once/s);
    assert.ok(!world.exists("risky"));
    await tui.press("Enter");
    await until(() => world.exists("risky"));
  },
  { only: 2 },
);

const GUARD = ".github/hooks/guard.json";

/** `choice` answers the dialog that the message or its turn brings up. */
async function submitAndWait(world, tui, text, choice) {
  const before = turnEnds(world);
  await tui.submit(text);
  if (choice) await tui.choose(choice);
  await until(() => turnEnds(world) > before, tui.screen);
}

/** A turn in which the model runs one shell command. */
async function turn(world, tui, command, choice) {
  world.model.script = [world.calls.shell(command)];
  await submitAndWait(world, tui, "go", choice);
  assert.deepEqual(world.model.script, []);
}

/** On OpenCode 1 a command takes a turn. The space closes the list of commands. */
function slashCommand(world, tui, name) {
  return world.host.major === 1 ? submitAndWait(world, tui, `/${name} `) : tui.submit(`/${name} `);
}

/** The TUI in a clone whose guard is not trusted yet, after a first turn. Its user has put off the question. */
async function openUntrustedClone(world) {
  delete world.env.JUMPSEAT_TRUST;
  world.write({ [GUARD]: hooks({ preToolUse: "sh guard.sh" }), "guard.sh": when("forbidden", deny("NOT-HERE")) });
  const serverId = world.host.major === 2 ? await useBackgroundServer(world) : undefined;
  const tui = await openTui(world, [], { firstShows: DIALOG });
  await tui.choose("dismiss");
  await Promise.all([turn(world, tui, "touch forbidden-before", "dismiss"), tui.shows(/not trusted/)]);
  assert.ok(!world.exists("forbidden-before"));
  assert.doesNotMatch(world.model.requests.at(-1).last, /NOT-HERE/);
  return { tui, serverId };
}

async function assertDenied(world, tui, file, choice) {
  await turn(world, tui, `touch ${file}`, choice);
  assert.ok(!world.exists(file));
  assert.match(world.model.requests.at(-1).last, /NOT-HERE/);
}

scenario("trust from a shell guards the very next command, and a new session after quitting", async (world) => {
  const { tui, serverId } = await openUntrustedClone(world);
  const server = serverId?.();
  world.jumpseat("trust");
  await Promise.all([assertDenied(world, tui, "forbidden-next"), tui.shows(/NOT-HERE.*guard\.json/s)]);

  await tui.quit();
  await assertDenied(world, await openTui(world), "forbidden-reopened");
  assert.equal(serverId?.(), server, "quitting leaves the background server running");
});

scenario(
  "/copilot-trust guards the very next command, and a continued session until /copilot-reload",
  async (world) => {
    const { tui: first } = await openUntrustedClone(world);
    await slashCommand(world, first, "copilot-trust");
    await first.shows(/1 hook active/);
    await assertDenied(world, first, "forbidden-next");
    await turn(world, first, `rm ${GUARD}`, "dismiss");
    // On OpenCode 1 the denial's toast must not push the notice off the screen.
    await assertDenied(world, first, "forbidden-next-again", "dismiss");
    await first.shows(/Not approved yet.*NOT-HERE|NOT-HERE.*Not approved yet/s);

    await first.quit();
    const tui = await openTui(world, ["--continue"], { firstShows: DIALOG });
    await tui.choose("dismiss");
    await tui.shows(/forbidden-next/);
    await assertDenied(world, tui, "forbidden-reopened", "dismiss");
    await slashCommand(world, tui, "copilot-reload");
    await tui.shows(/is approved.*No hook is active/s);
    await turn(world, tui, "touch forbidden-no-more");
    assert.ok(world.exists("forbidden-no-more"));
  },
);

scenario(
  "without the TUI plugin, an ask shows its reason, and the call runs after /copilot-allow",
  async (world) => {
    const ask = { permissionDecision: "ask", permissionDecisionReason: "RISKY" };
    world.write({ [GUARD]: hooks({ preToolUse: when("risky", ask) }) });
    world.remove("~/.config/opencode/tui.json");
    const tui = await openTui(world);
    await Promise.all([turn(world, tui, "touch risky"), tui.shows(/RISKY.*copilot-allow/s)]);
    assert.ok(!world.exists("risky"));

    world.model.script = [world.calls.shell("touch risky")];
    await slashCommand(world, tui, "copilot-allow");
    assert.ok(world.exists("risky"));
  },
  { only: 1 },
);
