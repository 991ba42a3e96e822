// What the TUIs show of a session: the sidebar, the footer, and the reports that need no model.
import assert from "node:assert/strict";
import { hooks } from "./harness/files.js";
import { openTui } from "./harness/tui.js";
import { turnEnds } from "./harness/turns.js";
import { scenario, until } from "./harness/world.js";

async function turn(world, tui, script) {
  const ended = turnEnds(world);
  world.model.script = script;
  await tui.submit("go");
  await until(() => turnEnds(world) > ended);
}

scenario("the sidebar has the rules, guards and servers, and what waits", async (world) => {
  world.copyFixture("demo");
  world.write({ ".mcp.json": { mcpServers: { gone: { command: "no-such" } } } });
  const tui = await openTui(world, [], { columns: 170 });
  await turn(world, tui, [world.calls.read("src/api/user.ts"), world.calls.shell("git push origin --force")]);
  await tui.shows(
    /Always on.*copilot-instructions\.md.*Applied to files.* api *\n.*guard\.json: 1 denied.*gone: not started/s,
  );
  await tui.shows(/jumpseat: 1 MCP server down, rule api/);
  assert.doesNotMatch(tui.screen(), / sql\b/);
  assert.equal(world.model.requests.length, 3);

  await turn(world, tui, [world.calls.write(".github/hooks/new.json", JSON.stringify(hooks({ agentStop: "true" })))]);
  await tui.choose("dismiss");
  await tui.shows(/Waiting for approval.*new\.json.*jumpseat: approval needed/s);
});

scenario("at 110 columns the footer names the rule, and the reports need no model", async (world) => {
  world.copyFixture("demo");
  const tui = await openTui(world, [], { columns: 110 });
  await tui.submit("/copilot-inspect ");
  await tui.shows(/No problems.*Prompts +1 active/s);
  if (world.host.major === 1) await tui.press("Escape");
  assert.equal(world.model.requests.length, 0);

  await turn(world, tui, [world.calls.read("src/api/user.ts")]);
  await tui.shows(/jumpseat: rule api/);
  await tui.submit("/copilot-context ");
  await tui.shows(/█ +OpenCode's base prompt/);
  assert.equal(world.model.requests.length, 2);
});

scenario("with no Copilot files, nothing is shown", async (world) => {
  world.write({ "AGENTS.md": "Ours.", "a.ts": "" });
  const tui = await openTui(world, [], { columns: 170 });
  await turn(world, tui, [world.calls.read("a.ts")]);
  await tui.shows(/done/);
  assert.doesNotMatch(tui.screen(), /jumpseat(?!-e2e)/);
});
