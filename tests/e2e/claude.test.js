// Hooks and permission rules in Claude's settings.
import assert from "node:assert/strict";
import { count } from "./harness/model.js";
import { scenario } from "./harness/world.js";

const SETTINGS = ".claude/settings.json";
const group = (matcher, entry) => [{ matcher, hooks: [{ type: "command", ...entry }] }];

scenario("Claude's start-up hook sets variables, and its context returns after a compaction", async (world) => {
  const command = `echo 'export STAGE=staging PATH="$PATH:/added"' >> "$CLAUDE_ENV_FILE"; echo "STARTED-BY-$(jq -r .source)"`;
  world.write({ [SETTINGS]: { hooks: { SessionStart: group("startup|compact", { command }) } } });
  const session = await world.open();
  const [first] = await session.say("go", [world.calls.shell('echo "$STAGE $PATH" > seen')]);
  assert.match(first.conversation, /STARTED-BY-startup/);
  assert.match(world.read("seen"), /^staging .*:\/added\n$/);
  await session.compact();
  const [later] = await session.say("again");
  assert.equal(count(later.system + later.conversation, "STARTED-BY-compact"), 1);
});

scenario("Claude's `if` spares other commands, and exit code 2 after a tool keeps the result", async (world) => {
  const hooks = {
    PreToolUse: group("Bash", { if: "Bash(touch pushed*)", command: "echo NO-PUSH >&2; exit 2" }),
    PostToolUse: group("Bash", { command: 'echo "LINT $(jq -r .tool_response.stdout)" >&2; exit 2' }),
  };
  world.write({ [SETTINGS]: { hooks } });
  const { shell } = world.calls;
  const session = await world.open();
  const requests = await session.say("go", [shell("true && touch pushed"), shell("echo OUTPUT")]);
  assert.match(requests[1].last, /NO-PUSH \(from .claude\/settings.json\)/);
  assert.ok(!world.exists("pushed"));
  assert.match(requests[2].last, /OUTPUT.*LINT OUTPUT/s);
});

scenario("deny rules hold in an untrusted project, also after the model deletes them", async (world) => {
  delete world.env.JUMPSEAT_TRUST;
  world.write({ [SETTINGS]: { permissions: { deny: ["Read(./.env)", "Bash(touch:*)"] } }, ".env": "KEY=PRIVATE" });
  const { shell, read } = world.calls;
  const session = await world.open();
  const requests = await session.say("go", [shell(`rm ${SETTINGS}`), read(".env"), shell("true && touch made")]);
  assert.ok(!world.exists(SETTINGS) && !world.exists("made"));
  assert.match(requests[2].last, /Denied by the rule `Read\(.\/.env\)`/);
  assert.match(requests[3].last, /Denied by the rule `Bash\(touch:\*\)`/);
  assert.doesNotMatch(requests[3].conversation, /PRIVATE/);
});
