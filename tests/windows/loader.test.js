import assert from "node:assert/strict";
import { installBuild, lastBuild } from "../e2e/harness/builds.js";
import { JUMPSEAT, scenario } from "./wine.js";

scenario("a restart runs a replaced binary's plugin, and a missing binary refuses writes", async (world) => {
  const binary = world.path("~/jumpseat.exe");
  world.write({ ".github/copilot-instructions.md": "ALWAYS-ON" });
  installBuild(JUMPSEAT, binary, "older");
  world.execute(binary, ["install"]);
  await world.run("go");
  assert.equal(lastBuild(world), "older");

  installBuild(JUMPSEAT, binary, "newer");
  assert.match((await world.run("go")).requests[0].system, /ALWAYS-ON/);
  assert.equal(lastBuild(world), "newer");

  world.remove("~/jumpseat.exe");
  world.write({ ".github/hooks/guard.json": { version: 1, hooks: {} } });
  const { requests } = await world.run("go", [world.calls.write("new.txt", "x")]);
  assert.match(requests[1].last, /Refused.*binary was not found\. Install jumpseat/);
  assert.ok(!world.exists("new.txt"));
});
