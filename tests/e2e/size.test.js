// How large a request is: what `cost` says, and what a rule can cut.
import assert from "node:assert/strict";
import { markdown } from "./harness/files.js";
import { scenario } from "./harness/world.js";

const sizeOf = (request) => Buffer.byteLength(JSON.stringify(request.body));

scenario(
  "`cost` is within 5% of what the plugin adds to the demo's first request",
  async (world) => {
    world.copyFixture("demo");
    const [plain] = (await world.run("go")).requests;
    world.jumpseat("install");
    const added = sizeOf((await world.run("go")).requests[0]) - sizeOf(plain);
    const { bytes } = JSON.parse(
      world.jumpseat("cost", "--model", "mock/m1", "--host", `opencode-${world.host.major}`),
    ).everyRequest;
    assert.ok(Math.abs(bytes - added) < 0.05 * added, `${bytes} for ${added}`);
  },
  { install: false },
);

scenario("a rule brings a small model's first request under 40%, and no other model's", async (world) => {
  for (let index = 0; index < 20; index++) {
    const description = `Does task ${index} the team's way. Use it when the user asks to plan, change or review that part of the service, or names one of its files.`;
    world.write({ [`.github/skills/task-${index}/SKILL.md`]: markdown({ description }, "Steps") });
  }
  const small = {
    match: { modelID: "m2" },
    mode: "replace",
    prompt: "Be brief.",
    hideTools: ["web*", "task", "execute", "todowrite", "skill", "question"],
    budgets: { catalog: 0 },
  };
  world.write({ ".opencode/system-prompts.json": { rules: [small] }, "a.txt": "OLD" });
  const server = await world.serve();
  const { read, edit, shell } = world.calls;
  const script = [read(world.path("a.txt")), edit(world.path("a.txt"), "OLD", "NEW"), shell("touch ran")];
  const requests = await (await server.session()).say("go", script, { model: ["mock", "m2"] });
  const [usual] = await (await server.session()).say("go", [], { model: ["mock", "m1"] });

  assert.ok(sizeOf(requests[0]) < 0.4 * sizeOf(usual), `${sizeOf(requests[0])} of ${sizeOf(usual)}`);
  assert.ok(requests.every(({ tools }) => /Names: task-0/.test(tools.copilot_skill.description)));
  assert.match(usual.tools.copilot_skill.description, /Does task 19/);
  assert.match(requests[1].last, /OLD/);
  assert.deepEqual([world.read("a.txt"), world.exists("ran")], ["NEW", true]);
});
