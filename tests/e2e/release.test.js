// Each release's plugin file, as a team committed it, against today's binary. See tests/releases/README.md.
import assert from "node:assert/strict";
import fs from "node:fs";
import { delimiter, join } from "node:path";
import { checkout } from "./harness/hosts.js";
import { jumpseatBinary, scenario } from "./harness/world.js";

const RELEASES = join(checkout, "tests/releases");

function checkOutTeamProject(world, release) {
  fs.cpSync(join(release, "demo"), world.project, { recursive: true });
  world.write({ ".opencode/plugins/jumpseat.js": fs.readFileSync(join(release, "jumpseat.js"), "utf8") });
  const bin = world.path("~/bin");
  fs.mkdirSync(bin);
  fs.symlinkSync(jumpseatBinary, join(bin, "jumpseat"));
  world.env.PATH = bin + delimiter + world.env.PATH;
}

async function assertInstructionsAndRules(world, session) {
  const [first, afterRead] = await session.say("go", [world.calls.read("src/api/user.ts")]);
  assert.match(first.system, /Keep answers short\..*Prices are whole cents/s);
  assert.doesNotMatch(first.system + first.conversation, /Validate every request body/);
  assert.match(afterRead.last, /findUser.*Validate every request body/s);
  assert.doesNotMatch(afterRead.system + afterRead.conversation, /Write keywords in lower case/);
}

async function assertPromptAndSkill(session) {
  const [prompt] = await session.command("fix-ticket", "TICKET=T-4711");
  assert.match(prompt.last, /Fix ticket T-4711\..*The changelog has a line/s);
  const [byUser] = await session.command("migrations", "add a column");
  assert.match(byUser.last, /Never edit a merged migration.*add a column/s);
  const [, byModel] = await session.say("go", [{ name: "copilot_skill", args: { name: "migrations" } }]);
  assert.match(byModel.last, /Never edit a merged migration/);
}

async function assertGuard(world, session) {
  const { shell } = world.calls;
  const [, refused] = await session.say("go", [shell("touch denied # git push --force"), shell("touch allowed")]);
  assert.match(refused.last, /Force pushes are not allowed/);
  assert.deepEqual(["denied", "allowed"].filter(world.exists), ["allowed"]);
}

async function assertReport(session) {
  const [report] = await session.say("/copilot-inspect --all");
  assert.match(report.last, /Prompts +1 active.*This session.*src\/api\/user\.ts/s);
}

async function assertAgentLimit(world, session) {
  const { read, write, shell } = world.calls;
  const script = [read("docs/done.md"), write("written", "x"), shell("touch ran")];
  const [first, afterRead] = await session.say("plan", script, { agent: "planner" });
  assert.match(first.system, /answer with a numbered plan/);
  assert.ok(!(world.host.shellTool in first.tools));
  assert.match(afterRead.last, /The tests pass/);
  assert.deepEqual(["written", "ran"].filter(world.exists), []);
}

for (const entry of fs.readdirSync(RELEASES, { withFileTypes: true })) {
  if (!entry.isDirectory()) continue;
  scenario(
    `the committed plugin file of ${entry.name} works with today's binary`,
    async (world) => {
      checkOutTeamProject(world, join(RELEASES, entry.name));
      const session = await world.open();
      await assertInstructionsAndRules(world, session);
      await assertPromptAndSkill(session);
      await assertGuard(world, session);
      await assertReport(session);
      await assertAgentLimit(world, session);
    },
    { install: false },
  );
}
