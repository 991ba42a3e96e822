// An agent gets what it was granted, and is promised nothing else.
import assert from "node:assert/strict";
import { agent, markdown } from "./harness/files.js";
import { mcpServer, scenario, until } from "./harness/world.js";

const [command, ...args] = mcpServer.command;
const has = (request, ...tools) => tools.filter((tool) => tool in request.tools);

scenario("an agent gets `question` and the to-do list, unless the user denies them", async (world) => {
  const todo = world.host.major === 2 ? { experimental: { todo: true } } : {};
  world.configure(todo);
  world.write({
    ".github/agents/asker.agent.md": agent({ tools: ["todo", "vscode/askQuestions", "agent"] }),
    ".github/agents/lister.agent.md": agent({ tools: ["todo"] }),
    ".github/agents/reader.agent.md": agent({ tools: ["read"] }),
  });
  const offered = (request) => has(request, "question", "todowrite");
  const session = await world.open();
  const list = { name: "todowrite", args: { todos: [{ content: "A-TASK", status: "pending", priority: "high" }] } };
  const requests = await session.say("go", [world.calls.subagent("lister", "list"), list], { agent: "asker" });
  assert.deepEqual(requests.slice(0, 2).map(offered), [["question", "todowrite"], ["todowrite"]]);
  assert.doesNotMatch(requests[2].last, /not allowed|denied|unavailable/i);
  assert.deepEqual(offered((await session.say("go", [], { agent: "reader" }))[0]), []);
  await session.server.stop();

  world.configure({ ...todo, permission: { question: "deny" } });
  const [denied] = await (await world.open()).say("go", [], { agent: "asker" });
  assert.deepEqual(offered(denied), ["todowrite"]);
});

scenario("an agent reads the resources of its own servers, and of no other", async (world) => {
  const server = (RESOURCE) => ({ command, args, env: { RESOURCE } });
  world.write({
    ".mcp.json": { mcpServers: { docs: server("DOCS-TEXT"), vault: server("VAULT-TEXT") } },
    ".github/agents/keeper.agent.md": agent({ tools: ["docs/*"] }),
    "a.txt": "FILE-TEXT",
  });
  const { resource, read } = world.calls;
  const script = [resource("docs", "note://a"), resource("vault", "note://a"), read(world.path("a.txt"))];
  const { requests } = await world.run(["--agent", "keeper", "go"], script);
  assert.deepEqual(requests[3].conversation.match(/[A-Z]+-TEXT/g), ["DOCS-TEXT"], requests[3].conversation);
  assert.deepEqual(has(requests[0], "read"), []);
});

scenario("in code mode an agent calls its own MCP tools, and no other", async (world) => {
  world.env.OPENCODE_EXPERIMENTAL_CODE_MODE = "1";
  world.configure({ mcp: { disk: mcpServer } });
  world.write({ ".github/agents/keeper.agent.md": agent({ tools: ["disk/touch"] }) });
  const call = (tool) => ({
    name: "execute",
    args: { code: `return await tools.disk.${tool}({ target: "${tool}" })` },
  });
  const session = await world.open();
  await session.server.untilOffered("disk");
  await session.say("go", [call("touch"), call("stamp")], { agent: "keeper" });
  assert.deepEqual(["touch", "stamp"].filter(world.exists), ["touch"]);
});

scenario("`general-purpose` is OpenCode's `general`", async (world) => {
  world.write({ ".github/agents/lead.agent.md": agent({ agents: ["general-purpose"] }) });
  const script = [world.calls.subagent("general-purpose", "SUBTASK"), world.calls.shell("touch ran")];
  const { requests } = await world.run(["--agent", "lead", "go"], script);
  assert.match(requests[0].tools[world.host.subagentTool].description, /- general:/);
  assert.match(requests[1].last, /SUBTASK/);
  assert.ok(world.exists("ran"));
});

scenario("copilot_agent promises no tool that the picked agent refuses", async (world) => {
  world.write({
    ".github/agents/reader.agent.md": agent({ tools: ["read"] }),
    ".github/agents/writer.agent.md": agent({ tools: ["read", "edit"] }),
  });
  const { requests } = await world.run(
    ["--agent", "reader", "go"],
    [{ name: "copilot_agent", args: { name: "writer" } }],
  );
  assert.match(requests[1].last, /OpenCode tools: read, /);
  assert.doesNotMatch(requests[1].last, /\b(write|edit)\b/);
});

scenario(
  "/review runs under an agent that may start no subagent",
  async (world) => {
    world.write({ ".github/agents/reader.agent.md": agent({ tools: ["read"] }) });
    const { requests, stderr } = await world.run(
      ["--agent", "reader", "--command", "review"],
      [world.calls.shell("touch ran")],
    );
    assert.match(requests[0].last, /review/i, stderr);
    assert.match(requests[0].system, /AGENT-BODY/);
    assert.ok(!world.exists("ran"));
  },
  { only: 1 },
);

scenario("what is attached to a message survives its slash command", async (world) => {
  world.write({
    ".github/prompts/p.prompt.md": "THE-PROMPT",
    ".agents/skills/tidy/SKILL.md": markdown({ name: "tidy", description: "Tidies" }, "SKILL-BODY"),
  });
  const { id, server } = await world.open();
  const [request] = await world.record([], async () => {
    if (world.host.major === 1)
      return server.http("POST", `/session/${id}/message`, {
        parts: [
          { type: "text", text: "/p" },
          { type: "agent", name: "explore" },
        ],
      });
    await server.http("POST", `/api/session/${id}/command`, {
      name: "p",
      text: "",
      skills: [{ id: "tidy" }],
      agents: [{ name: "explore" }],
    });
    await server.http("POST", `/api/experimental/session/${id}/wait`);
  });
  assert.match(request.last, /THE-PROMPT/);
  assert.match(request.last, world.host.major === 1 ? /explore/ : /SKILL-BODY/);
  if (world.host.major === 2)
    assert.match(
      JSON.stringify(await server.http("GET", `/api/session/${id}/context`)),
      /"agents":\[\{"name":"explore"/,
    );
});

scenario("an agent with `user-invokable: false` is not in the picker", async (world) => {
  world.write({ ".github/agents/helper.agent.md": agent({ "user-invokable": false }) });
  const { server } = await world.open();
  const helper = await until(async () => (await server.agents()).find(({ name }) => name === "helper"));
  assert.equal(helper.mode, "subagent");
});
