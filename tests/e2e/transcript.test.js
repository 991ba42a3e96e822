import assert from "node:assert/strict";
import { hooks } from "./harness/files.js";
import { scenario, until } from "./harness/world.js";

const ARCHIVE = `file=$(sed 's/.*"transcript_path":"\\([^"]*\\)".*/\\1/'); cp "$file" "$1.part"; mv "$1.part" "$1.jsonl"`;

/** What was said and done, with `>` before a subagent's part. */
function story(world, name) {
  const lines = [];
  for (const { type, data, agentId } of world.jsonLines(`${name}.jsonl`)) {
    const line = {
      "user.message": data.content?.split("\n").at(-1),
      "assistant.message": data.content,
      "tool.execution_start": data.toolName,
      "tool.execution_complete": data.success ? "ok" : "failed",
      "session.compaction_complete": "compacted",
    }[type];
    if (line) lines.push(agentId ? `>${line}` : line);
  }
  return lines.join(" ");
}

scenario("hooks get the session so far, which is fetched only for them", async (world) => {
  world.write({ "archive.sh": ARCHIVE, ".github/hooks/h.json": hooks({ preToolUse: "true" }) });
  const { shell, read, subagent } = world.calls;
  const session = await world.open();
  await session.say("first", [subagent("general", "idle"), "nothing", "one"]);
  assert.ok(!world.log().some(({ request }) => request.session?.transcript));

  world.write({
    ".github/hooks/h.json": hooks({
      // From a child that outlives the hook.
      agentStop: "cat > input; (sleep 0.2; sh archive.sh stop < input) > /dev/null 2>&1 &",
      subagentStart: "sh archive.sh subagent-start",
      subagentStop: "sh archive.sh subagent-stop",
      preCompact: "sh archive.sh compact",
    }),
  });
  const next = await session.server.session();
  await next.say("go", [read("missing"), subagent("general", "work"), shell("echo inner"), "found", "final"]);
  await until(() => world.exists("stop.jsonl"));
  assert.equal(story(world, "subagent-start"), "go view failed task");
  assert.equal(story(world, "subagent-stop"), "go view failed task >work >bash >ok >found");
  const turn = "go view failed task >work >bash >ok >found ok final";
  assert.equal(story(world, "stop"), turn);
  const events = world.jsonLines("stop.jsonl");
  const inner = events.find(({ type, agentId }) => type === "tool.execution_complete" && agentId).data;
  const started = events.find(({ type }) => type === "subagent.started").data;
  assert.deepEqual(
    [inner.result.content, inner.parentToolCallId, started.agentName],
    ["inner\n", started.toolCallId, "general"],
  );

  world.remove("stop.jsonl");
  await next.compact();
  assert.equal(story(world, "compact"), turn);
  await next.say("again", ["later"]);
  await until(() => world.exists("stop.jsonl"));
  assert.equal(story(world, "stop"), `${turn} compacted again later`);
});
