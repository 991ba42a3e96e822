// A session that goes on in another folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { agent, deny, hooks, when } from "./harness/files.js";
import { mcpServer, scenario, until } from "./harness/world.js";

const GUARD = { ".github/hooks/guard.json": hooks({ preToolUse: when("forbidden", deny("POLICY-SAYS-NO")) }) };
const execute = (code) => ({ name: "execute", args: { code } });
const moveTo = (directory) => execute(`return await tools.opencode.session_move(${JSON.stringify({ directory })})`);

function git(world, ...args) {
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  execFileSync("git", [...author, ...args], { cwd: world.project, env: world.env, stdio: "pipe" });
}

function commit(world, files) {
  world.write(files);
  git(world, "add", ...Object.keys(files));
  git(world, "commit", "-m", "Add files");
}

function addWorktree(world) {
  git(world, "worktree", "add", "../tree");
  return world.path("../tree");
}

scenario(
  "a deleted guard follows the model's move, until /copilot-reload",
  async (world) => {
    const { shell } = world.calls;
    world.configure({ mcp: { disk: mcpServer } });
    commit(world, { "a.txt": "x" });
    world.write(GUARD);
    const session = await world.open();
    await session.say("delete", [shell("rm -r .github")]);
    await session.server.untilOffered("disk");

    const script = execute(`
      const { directory } = await tools.opencode.worktree_create({ name: "side" });
      await tools.opencode.session_move({ directory });
      return await tools.disk.touch({ target: "${world.project}/forb" + "idden-script" });`);
    const touch = (name) => shell(`touch ${world.path(name)}`);
    const requests = await session.say("move", [script, touch("forbidden-turn"), shell("pwd")]);
    assert.match(requests[1].conversation, /POLICY-SAYS-NO/);
    assert.match(requests.at(-1).last, /opencode\/worktree\/.*side/);
    await session.say("next", [touch("forbidden-next")]);
    assert.deepEqual(["forbidden-script", "forbidden-turn", "forbidden-next"].filter(world.exists), []);
    assert.match(session.server.stderr(), /Not approved yet: the hooks of \S+ were removed/);

    await session.command("copilot-reload");
    await session.say("last", [touch("forbidden-last")]);
    assert.ok(world.exists("forbidden-last"));
  },
  { only: 2 },
);

scenario(
  "an agent's limits and a deleted guard follow the user's move",
  async (world) => {
    const { shell, write } = world.calls;
    const file = ".github/agents/runner.agent.md";
    commit(world, { [file]: agent({}) });
    const directory = addWorktree(world);
    world.write({ ...GUARD, [file]: agent({ tools: ["execute"] }) });
    const { server, ...session } = await world.open();
    await session.say("delete", [shell("rm -r .github/hooks")], { agent: "runner" });
    await server.http("POST", `/api/session/${session.id}/move`, { directory });
    await session.say("go", [shell("touch forbidden"), write("written", "x"), shell("touch fine")]);
    const made = ["forbidden", "written", "fine"].filter((name) => world.exists(`../tree/${name}`));
    assert.deepEqual(made, ["fine"]);
  },
  { only: 2 },
);

scenario(
  "where the plugin is not installed, the model's move is refused and the user is told of theirs",
  async (world) => {
    commit(world, { "a.txt": "x" });
    const directory = addWorktree(world);
    world.jumpseat("install", "--project");
    world.wrapBinary('exec "$REAL" "$@"');
    const { server, ...session } = await world.open();
    const requests = await session.say("go", [moveTo(directory), world.calls.shell("touch stayed")]);
    assert.match(requests[1].last, /was not moved.*jumpseat install/s);
    assert.ok(world.exists("stayed"));

    await server.http("POST", `/api/session/${session.id}/move`, { directory });
    const inbox = async () => JSON.stringify(await server.http("GET", `/api/session/${session.id}/inbox`));
    await until(async () => /installed\. No hook or/.test(await inbox()));
  },
  { only: 2, install: false },
);

scenario("a worktree has its main checkout's trust, and a session resumed from it keeps its guards", async (world) => {
  const { shell } = world.calls;
  commit(world, GUARD);
  const tree = addWorktree(world);
  world.cwd = tree;
  const fresh = await world.run("go", [shell("touch forbidden"), shell("rm -r .github")]);
  assert.match(fresh.requests[1].last, /POLICY-SAYS-NO/);

  world.cwd = world.project;
  await world.run("go", [shell("rm -r .github")]);
  const id = world.log().findLast(({ request }) => request.session).request.session.id;
  world.cwd = tree;
  // OpenCode 1's `run --session` never exits when the session is another folder's.
  const resumed = await (await world.serve()).session(id);
  const requests = await resumed.say("go", [shell("touch forbidden")]);
  assert.match(requests[1].last, /POLICY-SAYS-NO/);
  assert.deepEqual(["forbidden", "../tree/forbidden"].filter(world.exists), []);
});

scenario(
  "a deleted guard follows an experimental move",
  async (world) => {
    const { shell } = world.calls;
    commit(world, { "a.txt": "x" });
    const directory = addWorktree(world);
    world.write(GUARD);
    const { server, ...session } = await world.open();
    await session.say("delete", [shell("rm -r .github")]);
    const move = { sessionID: session.id, destination: { directory } };
    await server.http("POST", "/experimental/control-plane/move-session", move);
    await session.say("go", [shell("touch forbidden"), shell("touch fine")]);
    assert.deepEqual(["forbidden", "../tree/forbidden", "../tree/fine"].filter(world.exists), ["../tree/fine"]);
  },
  { only: 1 },
);
