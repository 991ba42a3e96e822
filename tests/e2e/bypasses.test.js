// Ways around a guard or a limit that OpenCode's own features would open.
import assert from "node:assert/strict";
import { agent, deny, when } from "./harness/files.js";
import { scenario } from "./harness/world.js";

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
