// The oldest OpenCode versions that jumpseat accepts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { hooks } from "./harness/files.js";
import { checkout } from "./harness/hosts.js";
import { scenario, until } from "./harness/world.js";

const OLDEST_1 = join(checkout, "target/oldest-opencode/node_modules/opencode/bin/opencode");

scenario("on the oldest version, a rule, a skill, a guard and the hooks at the end all work", async (world) => {
  if (world.host.major === 1) world.host = { ...world.host, binary: OLDEST_1 };
  world.copyFixture("demo");
  world.write({ ".github/hooks/end.json": hooks({ agentStop: "touch stopped", sessionEnd: "touch ended" }) });
  const { read, shell } = world.calls;
  const script = [
    read("src/api/user.ts"),
    { name: "copilot_skill", args: { name: "migrations" } },
    shell("git push --force"),
  ];
  const { requests, stderr } = await world.run("go", script);

  assert.match(requests[1].last, /Validate every request body/);
  assert.ok(requests[0].tools.copilot_skill.parameters.properties.name);
  assert.match(requests[2].last, /template\.sql/);
  assert.match(requests[3].last, /Force pushes are not allowed/);
  await until(() => world.exists("stopped") && world.exists("ended"));
  // The plugin has told the binary of the version, and the binary has accepted it.
  const printed = execFileSync(world.host.binary, ["--version"], { env: world.env, encoding: "utf8" });
  assert.equal(world.log()[0].request.input.version, printed.match(/\d+\.\d+\.\d+/)[0]);
  assert.doesNotMatch(stderr, /too old/);
});
