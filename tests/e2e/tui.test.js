import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { answer, hooks, when } from "./harness/files.js";
import { openTui } from "./harness/tui.js";
import { scenario, until } from "./harness/world.js";

scenario("the TUI shows the commands, the report, the agents and a notice", async (world) => {
  world.copyFixture("demo");
  world.jumpseat("install", "--project");
  world.jumpseat("trust", "--revoke");
  delete world.env.JUMPSEAT_TRUST;
  const tui = await openTui(world);
  await tui.type("/fix-t");
  await tui.shows(/\/fix-ticket +Fix a ticket \(TICKET=<id>\)/);
  assert.doesNotMatch(tui.screen(), /plugin failed/i);
  await tui.press("Tab");
  await tui.submit("TICKET=T1");
  await tui.shows(/not trusted/);
  await until(() => world.model.requests[0]?.last.includes("Fix ticket T1."));
  await tui.shows(/done/);

  await tui.submit("/copilot-inspect ");
  await tui.shows(/Prompts +1 active.*This session/s);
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
