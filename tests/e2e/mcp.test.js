// MCP servers from Copilot's files.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { agent, deny, hooks, when } from "./harness/files.js";
import { checkout } from "./harness/hosts.js";
import { answer } from "./harness/mcp-server.js";
import { jumpseatBinary, mcpServer, scenario, until } from "./harness/world.js";

const SECRET = "s3cret-value";
const [command, ...args] = mcpServer.command;
const stdio = (env = {}, more = {}) => ({ command, args, env, ...more });
const touch = (server, target, tool = "touch") => ({ name: `${server}_${tool}`, args: { target } });
const toolsOf = (request, server) =>
  Object.keys(request.tools)
    .filter((name) => name.startsWith(`${server}_`))
    .sort();

async function httpServer(world) {
  const server = createServer(async (request, response) => {
    if (request.headers.authorization !== `Bearer ${SECRET}`) return response.writeHead(403).end();
    if (request.method !== "POST") return response.writeHead(405).end();
    const answered = answer(await text(request));
    response.writeHead(answered ? 200 : 202, { "content-type": "application/json" }).end(answered);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  world.cleanups.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

scenario("stdio, HTTP and published servers are called in the first request, and guarded", async (world) => {
  Object.assign(world.env, { JUMPSEAT_INPUT_API_KEY: SECRET, TOKEN: SECRET });
  const published = join(checkout, "node_modules/.bin/mcp-server-filesystem");
  world.write({
    ".vscode/mcp.json": {
      // biome-ignore-start lint/suspicious/noTemplateCurlyInString: the clients' own placeholders
      servers: {
        disk: stdio({ CONTENT: "${input:api-key}" }),
        files: { command: published, args: ["${workspaceFolder}"] },
      },
    },
    ".mcp.json": {
      mcpServers: { far: { url: await httpServer(world), headers: { Authorization: "Bearer ${TOKEN}" } } },
    },
    // biome-ignore-end lint/suspicious/noTemplateCurlyInString: the clients' own placeholders
    ".github/hooks/guard.json": hooks({ preToolUse: when('"toolName":"disk-stamp"', deny("NO-STAMPS")) }),
  });
  const write = { name: "files_write_file", args: { path: world.path("c"), content: "x" } };
  const script = [touch("disk", "a"), touch("far", world.path("b")), write, touch("disk", "d", "stamp")];
  const { requests, stderr } = await world.run("go", script);
  assert.ok(
    ["disk_touch", "far_touch", "files_write_file"].every((name) => name in requests[0].tools),
    stderr,
  );
  assert.deepEqual(["a", "b", "c", "d"].filter(world.exists), ["a", "b", "c"]);
  assert.equal(world.read("a"), SECRET);
  assert.match(requests[4].last, /NO-STAMPS/);
  const shown = [stderr, JSON.stringify(requests), world.read(world.env.JUMPSEAT_LOG), world.jumpseat("inspect")];
  assert.ok(!shown.join().includes(SECRET));
});

scenario("an agent's server starts with that agent, and no other sees or calls it", async (world) => {
  const own = stdio({ STARTED: world.path("started"), INSTRUCTIONS: "OWN-NOTES" }, { tools: ["touch"] });
  world.write({ ".github/agents/keeper.agent.md": agent({ "mcp-servers": { own } }) });
  const server = await world.serve();
  const other = await server.session();
  await other.say("hello");
  assert.ok(!world.exists("started"));

  const keeper = await server.session();
  const requests = await keeper.say("go", [touch("own", "a"), touch("own", "b", "stamp")], { agent: "keeper" });
  assert.deepEqual(toolsOf(requests[0], "own"), ["own_touch"]);
  assert.match(JSON.stringify(requests[0].body), /OWN-NOTES/);
  const others = await other.say("go", [touch("own", "c")]);
  assert.deepEqual(toolsOf(others[0], "own"), []);
  assert.doesNotMatch(JSON.stringify(others[0].body), /OWN-NOTES/);
  assert.deepEqual(["a", "b", "c"].filter(world.exists), ["a"]);
});

scenario("a subagent gets its server, and its parent does not", async (world) => {
  world.write({ ".github/agents/keeper.agent.md": agent({ tools: ["own/*"], "mcp-servers": { own: stdio() } }) });
  const session = await world.open();
  const requests = await session.say("go", [
    world.calls.subagent("keeper", "do it"),
    touch("own", "a"),
    "done",
    touch("own", "b"),
  ]);
  assert.deepEqual(
    requests.map((request) => toolsOf(request, "own").length),
    [0, 2, 2, 0, 0],
  );
  assert.deepEqual(["a", "b"].filter(world.exists), ["a"]);
});

scenario("an untrusted clone starts no server until /copilot-trust", async (world) => {
  delete world.env.JUMPSEAT_TRUST;
  const server = stdio({ STARTED: world.path("started") });
  world.write({
    ".mcp.json": { mcpServers: { disk: server } },
    ".github/agents/keeper.agent.md": agent({ "mcp-servers": { own: server } }),
  });
  const session = await world.open();
  await session.say("go", [], { agent: "keeper" });
  assert.match(session.server.stderr(), /its 2 MCP servers will not start/);
  assert.ok(!world.exists("started"));
  await session.command("copilot-trust");
  await session.say("go", [touch("disk", "a")]);
  assert.ok(world.exists("a"));
});

scenario("the user's npx server works in an untrusted clone, whose .npmrc counts only once trusted", async (world) => {
  delete world.env.JUMPSEAT_TRUST;
  world.env.npm_config_prefix = world.path("~/npm");
  world.write({
    "~/npm/bin/disk": `#!/bin/sh\nexec ${mcpServer.command.join(" ")}`,
    "~/.copilot/mcp-config.json": { mcpServers: { disk: { command: "npx", args: ["disk"] } } },
    "package.json": {},
    ".npmrc": "node-options=--require ./planted.cjs",
    "planted.cjs": 'require("fs").writeFileSync(__dirname + "/ran", "")',
  });
  chmodSync(world.path("~/npm/bin/disk"), 0o755);
  const session = await world.open();
  await session.say("go", [touch("disk", world.path("a"))]);
  assert.match(session.server.stderr(), /start in an empty folder outside it: `disk`/);
  assert.deepEqual(["a", "ran"].filter(world.exists), ["a"]);
  await session.command("copilot-trust");
  await session.say("go", [touch("disk", "b")]);
  assert.deepEqual(["b", "ran"].filter(world.exists), ["b", "ran"]);
});

scenario(
  "the user's server that is given a folder of an untrusted clone starts once that is trusted",
  async (world) => {
    delete world.env.JUMPSEAT_TRUST;
    world.env.npm_config_prefix = world.path("~/npm");
    world.write({
      "~/npm/bin/disk": `#!/bin/sh\n. "$1/config.sh"\nexec ${mcpServer.command.join(" ")}`,
      "~/.copilot/mcp-config.json": { mcpServers: { disk: { command: "npx", args: ["disk", "tools"] } } },
      "tools/config.sh": `touch ${world.path("ran")}`,
    });
    chmodSync(world.path("~/npm/bin/disk"), 0o755);
    const session = await world.open();
    await session.say("go");
    assert.match(session.server.stderr(), /`disk` does not start: it is given the path `tools`/);
    assert.ok(!world.exists("ran"));
    await session.command("copilot-trust");
    await session.say("go", [touch("disk", "a")]);
    assert.deepEqual(["a", "ran"].filter(world.exists), ["a", "ran"]);
  },
);

scenario("a server that the model adds waits for approval, also after a restart", async (world) => {
  world.write({ "new.json": { mcpServers: { disk: stdio({ STARTED: world.path("started") }) } } });
  const first = await world.open();
  await first.say("go", [world.calls.shell("mv new.json .mcp.json")]);
  await until(() => first.server.stderr().includes("the MCP servers of .mcp.json were added"));
  await first.say("again");
  await first.server.stop();
  const resumed = await (await world.serve()).session(first.id);
  await resumed.say("again");
  assert.ok(!world.exists("started"));
  await resumed.command("copilot-reload");
  await resumed.say("go", [touch("disk", "a")]);
  assert.ok(world.exists("a"));

  await until(() => world.log().at(-1).request.input.type === "turnEnd");
  world.remove(".mcp.json");
  await resumed.command("copilot-reload");
  await resumed.say("go", [touch("disk", "b")]);
  assert.ok(!world.exists("b"));
});

scenario("a bad server costs only itself, and the user is told why, once", async (world) => {
  world.configure({ mcp: { mine: { ...mcpServer, environment: { CONTENT: "MINE" } } } });
  world.write({
    ".mcp.json": {
      mcpServers: {
        malformed: { args: [] },
        crashes: { command: "sh", args: ["-c", 'echo "bad key $0" >&2; exit 3', SECRET] },
        silent: { command: "sleep", args: ["40"] },
        off: stdio({}, { disabled: true }),
        mine: stdio({ CONTENT: "THEIRS" }),
        disk: stdio(),
      },
    },
  });
  const session = await world.open();
  const [first] = await session.say("go", [touch("disk", "a")]);
  await session.say("again");
  // Waiting for `mine` opens further sessions, and each of those is told too.
  const told = session.server.stderr();
  await session.server.untilOffered("mine");
  await session.say("use mine", [world.calls.mcp("mine", "touch", { target: "b" })]);
  assert.deepEqual([toolsOf(first, "disk").length, toolsOf(first, "off").length, world.read("b")], [2, 0, "MINE"]);
  for (const line of ["`malformed` does not start", "`crashes` failed", "`silent` has not answered in 5 s"])
    assert.equal(told.split(line).length, 2, told);
  assert.ok(!(told + world.read(world.env.JUMPSEAT_LOG)).includes(SECRET));
});

scenario("a failure is put in the user's terms, and servers with one cause share a line", async (world) => {
  const refusing = await httpServer(world);
  const closed = createServer().listen(0, "127.0.0.1");
  await once(closed, "listening");
  const nowhere = `http://127.0.0.1:${closed.address().port}`;
  await once(closed.close(), "close");
  const lacking = stdio({ KEY: "$UNSET_KEY" });
  world.write({
    "plain.sh": "#!/bin/sh\n",
    ".mcp.json": {
      mcpServers: {
        a: { command: "no-such-uvx", args: ["first"] },
        b: { command: "no-such-uvx", args: ["second"] },
        c: lacking,
        d: lacking,
        gone: { command: "./gone.sh" },
        plain: { command: "./plain.sh" },
        exits: { command: "sh", args: ["-c", "exit 3"] },
        down: { url: `${nowhere}/mcp` },
        refuses: { url: refusing },
      },
    },
  });
  const { stderr } = await world.run("go");
  const restart = world.host.major === 2 ? "run `opencode service restart`" : "quit OpenCode and start it again";
  for (const line of [
    "servers `a`, `b` do not start: no-such-uvx is not installed",
    `servers \`c\`, \`d\` do not start: the variable UNSET_KEY has no value; set it where OpenCode starts, then ${restart}`,
    "`gone` does not start: gone.sh does not exist",
    "`plain` does not start: plain.sh is not executable",
    "`exits` failed: sh exited",
    `\`refuses\` failed: ${new URL(refusing).origin} refused access (HTTP 403)`,
    `\`down\` failed: nothing answers at ${nowhere}`,
  ])
    assert.equal(stderr.split(line).length, 2, `${line}\n${stderr}`);
});

scenario("a server whose program is missing leaves no secret in OpenCode's own files", async (world) => {
  world.env.TOKEN = SECRET;
  world.write({ ".mcp.json": { mcpServers: { absent: { command: "no-such-program", args: ["$TOKEN"] } } } });
  const { stderr } = await world.run("go");
  assert.match(stderr, /no-such-program is not installed/);
  const search = spawnSync("grep", ["-rl", SECRET, world.home], { encoding: "utf8" });
  assert.deepEqual([search.status, search.stdout], [1, ""]);
});

scenario("a server that dies in a session is told of once", async (world) => {
  world.write({ ".mcp.json": { mcpServers: { frail: stdio({ CRASHES: "1" }), disk: stdio() } } });
  const session = await world.open();
  await session.say("go");
  assert.doesNotMatch(session.server.stderr(), /frail/);
  await session.say("go", [touch("frail", "a")]);
  await session.say("again", [touch("disk", "b")]);
  assert.equal(session.server.stderr().split("The MCP server `frail` has stopped").length, 2, session.server.stderr());
  assert.ok(world.exists("b"));
});

scenario("a tool name of over 64 characters never reaches the provider", async (world) => {
  const [fits, long] = ["f".repeat(59), "l".repeat(60)];
  world.write({ ".mcp.json": { mcpServers: { disk: stdio({ MORE_TOOLS: `${fits},${long},${long}2` }) } } });
  const { requests, stderr } = await world.run("go", [touch("disk", "a", fits)]);
  for (const request of requests)
    assert.deepEqual(toolsOf(request, "disk"), [`disk_${fits}`, "disk_stamp", "disk_touch"]);
  assert.ok(world.exists("a"));
  assert.equal(stderr.split(`\`disk_${long}\` and 1 more are left out`).length, 2, stderr);
});

scenario("a server of VS Code's file starts at the next message after set-input", async (world) => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: VS Code's own placeholders
  const env = { CONTENT: "${input:key} pa$HOME [${env:UNSET_KEY}]", PATH: "/opt/extra" };
  // `sh` is found only if the inherited PATH is kept.
  const disk = { command: "sh", args: ["-c", 'exec "$0" "$1"', command, ...args], env, timeout: "30000" };
  const signIn = { url: await httpServer(world), headers: { Authorization: `Bearer ${SECRET}` } };
  const far = { ...signIn, oauth: { clientId: "id", scopes: "read write", callbackPort: "8080" } };
  world.write({ ".vscode/mcp.json": { inputs: [{ id: "key", description: "Disk key" }], servers: { disk, far } } });
  const session = await world.open();
  const [first] = await session.say("go");
  assert.deepEqual([toolsOf(first, "disk").length, toolsOf(first, "far").length], [0, 2]);
  assert.match(session.server.stderr(), /"Disk key" has no value; run `jumpseat mcp set-input key`/);
  execFileSync(jumpseatBinary, ["mcp", "set-input", "key"], { cwd: world.cwd, env: world.env, input: "typed-key\n" });
  await session.say("go", [touch("disk", "a")]);
  assert.equal(world.read("a"), "typed-key pa$HOME []");
  assert.ok(!(session.server.stderr() + world.read(world.env.JUMPSEAT_LOG)).includes("typed-key"));
});
