// Claude's files, sub-projects, and the hooks for permissions and notifications.
import assert from "node:assert/strict";
import { answer, hooks, markdown, rule, when } from "./harness/files.js";
import { scenario, until } from "./harness/world.js";

const times = (request, word) => JSON.stringify(request.body).split(word).length - 1;

scenario("CLAUDE.md arrives once, with and without an AGENTS.md beside it", async (world) => {
  world.write({ "CLAUDE.md": "CLAUDE-RULE @docs/more.md", "docs/more.md": "IMPORTED-RULE" });
  const counts = async () => {
    const [request] = (await world.run("go")).requests;
    return ["CLAUDE-RULE", "IMPORTED-RULE", "AGENTS-RULE"].map((word) => times(request, word));
  };
  assert.deepEqual(await counts(), [1, 1, 0]);
  world.write({
    "AGENTS.md": "AGENTS-RULE",
    "CLAUDE.md": "CLAUDE-RULE @docs/more.md @AGENTS.md",
    "GEMINI.md": "AGENTS-RULE",
  });
  assert.deepEqual(await counts(), [1, 1, 1]);
});

scenario("a sub-project's instructions arrive once, with its first file", async (world) => {
  world.write({
    "shop/.github/copilot-instructions.md": "SHOP-RULE",
    "shop/.github/instructions/web.instructions.md": rule("src/*.ts", "WEB-RULE"),
    "shop/CLAUDE.md": "SHOP-CLAUDE",
    "node_modules/a/.github/copilot-instructions.md": "STRANGERS-RULE",
  });
  const files = ["src/a.ts", "node_modules/a/a.ts", "shop/a.ts", "shop/src/a.ts", "shop/src/b.ts"];
  world.write(Object.fromEntries(files.map((file) => [file, "x"])));
  const session = await world.open();
  const requests = await session.say(
    "go",
    files.map((file) => world.calls.read(world.path(file))),
  );
  const counts = (word) => requests.map((request) => times(request, word)).join("");
  assert.deepEqual(["SHOP-RULE", "SHOP-CLAUDE", "WEB-RULE", "STRANGERS-RULE"].map(counts), [
    "000111",
    "000111",
    "000011",
    "000000",
  ]);
});

scenario("Claude's command, agent and hook work", async (world) => {
  world.write({
    ".claude/commands/pr.md": "Review $1 at depth $2. !`touch expanded`",
    ".claude/agents/planner.md": markdown({ description: "Plans", permissionMode: "plan" }, "PLAN-BODY"),
    ".claude/settings.json": {
      hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ command: "echo NO-SHELL >&2; exit 2" }] }] },
    },
  });
  const session = await world.open();
  const requests = await session.command("pr", "456 deep", [world.calls.shell("touch ran")]);
  assert.match(requests[0].last, /Review 456 at depth deep. !`touch expanded`/);
  assert.match(requests[1].last, /NO-SHELL/);
  const [planned] = await session.say("go", [world.calls.write(world.path("written"), "x")], { agent: "planner" });
  assert.deepEqual(
    ["read", "write", world.host.shellTool].filter((tool) => tool in planned.tools),
    ["read"],
  );
  assert.deepEqual(["expanded", "ran", "written"].filter(world.exists), []);
});

scenario("a permissionRequest hook's deny holds, and its allow lifts nothing", async (world) => {
  world.configure({ permission: { bash: "ask" } });
  world.write({
    ".github/hooks/h.json": hooks({
      permissionRequest: [
        when('"toolName":"edit"', { behavior: "deny", message: "NO-EDITS" }),
        answer({ behavior: "allow" }),
      ],
    }),
  });
  const { requests } = await world.run("go", [world.calls.write(world.path("a"), "x"), world.calls.shell("touch b")]);
  assert.match(requests[1].last, /Permission denied by a PermissionRequest hook: NO-EDITS/);
  assert.deepEqual(["a", "b"].filter(world.exists), []);
});

for (const [type, call] of [
  ["permission_prompt", (calls) => calls.shell("touch b")],
  [
    "elicitation_dialog",
    () => ({
      name: "question",
      args: { questions: [{ question: "Which?", header: "Which", options: [{ label: "A", description: "a" }] }] },
    }),
  ],
]) {
  scenario(`a notification hook hears of a ${type}`, async (world) => {
    world.configure({ permission: { bash: "ask" } });
    world.write({ ".github/hooks/h.json": hooks({ notification: "cat >> heard" }) });
    const session = await world.open();
    session.say("go", [call(world.calls)]).catch(() => {});
    const [heard] = await until(() => world.jsonLines("heard").length && world.jsonLines("heard"));
    assert.equal(heard.notification_type, type);
    if (type === "elicitation_dialog") assert.equal(heard.message, "Which?");
  });
}
