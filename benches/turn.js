// Times a later turn of a session, with five reads and five guarded shell calls, in both real OpenCode versions, with
// and without the plugin, on the demo project: early in a session, and after 300 calls. With a FOLDER, also with
// the agents, skills and prompts of its `.github`.
//   cargo build --release && node benches/turn.js [FOLDER]
// JUMPSEAT_BIN names another build, by its full path.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { checkout, hosts } from "../tests/e2e/harness/hosts.js";
import { startModel } from "../tests/e2e/harness/model.js";
import { until, World } from "../tests/e2e/harness/world.js";

const WARM_UP = 5;
const ROUNDS = 30;
/** A long session takes long to make, so its turns follow each other, and it grows by ten calls with each. */
const LONG_ROUNDS = 15;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** `setup` is "plain", "plugin", or "logged" for the plugin with JUMPSEAT_LOG, which users do not have on. */
async function start(host, setup, { otherFiles = 0, config } = {}) {
  const world = new World(host, await startModel());
  world.copyFixture("demo");
  for (const kind of config ? ["agents", "skills", "prompts"] : [])
    cpSync(join(config, ".github", kind), join(world.cwd, ".github", kind), { recursive: true });
  for (let index = 0; index < otherFiles; index++) world.write({ [`src/api/${index % 2000}/${index}.ts`]: "" });
  world.env.JUMPSEAT_BIN = process.env.JUMPSEAT_BIN ?? join(checkout, "target/release/jumpseat");
  if (setup !== "logged") delete world.env.JUMPSEAT_LOG;
  if (setup !== "plain") execFileSync(world.env.JUMPSEAT_BIN, ["install"], { cwd: world.cwd, env: world.env });
  const server = await world.serve();
  const script = [1, 2, 3, 4, 5].flatMap((index) => [
    world.calls.read("src/api/user.ts"),
    world.calls.shell(`echo ${index}`),
  ]);
  const log = () => (setup === "logged" ? world.log() : []);

  /** After `batches` of ten calls. */
  async function newSession(batches = 0) {
    const session = await server.session();
    await session.say("hello", Array(batches).fill(script));
    await until(async () => (await server.title(session.id)) === "Scripted title");
    return session;
  }

  async function laterTurn(given) {
    const session = given ?? (await newSession());
    const before = log().length;
    const started = performance.now();
    await session.say("go", script);
    const ms = performance.now() - started;
    return { ms, spawns: log().slice(before) };
  }
  return { newSession, laterTurn, close: () => world.close() };
}

/** `turns` gives a turn without the plugin and then one with it. */
async function compare(rounds, turns) {
  const without = [];
  const added = [];
  for (let round = -WARM_UP; round < rounds; round++) {
    const [plain, plugin] = await turns();
    if (round < 0) continue;
    without.push(plain.ms);
    added.push(plugin.ms - plain.ms);
  }
  const percent = Math.round((median(added) / median(without)) * 100);
  return `${Math.round(median(without))} ms without, ${Math.round(median(added))} ms added (${percent}%)`;
}

async function time(host) {
  const plain = await start(host, "plain");
  const plugin = await start(host, "plugin");
  const early = await compare(ROUNDS, async () => [await plain.laterTurn(), await plugin.laterTurn()]);
  const long = [await plain.newSession(30), await plugin.newSession(30)];
  const late = await compare(LONG_ROUNDS, async () => [
    await plain.laterTurn(long[0]),
    await plugin.laterTurn(long[1]),
  ]);
  await Promise.all([plain.close(), plugin.close()]);
  return { early, late };
}

async function timeWithConfig(host, config) {
  const plain = await start(host, "plain", { config });
  const plugin = await start(host, "plugin", { config });
  const result = await compare(ROUNDS, async () => [await plain.laterTurn(), await plugin.laterTurn()]);
  await Promise.all([plain.close(), plugin.close()]);
  return result;
}

async function profile(host, project) {
  const logged = await start(host, "logged", project);
  const turns = [];
  for (let round = -WARM_UP; round < LONG_ROUNDS; round++) turns.push((await logged.laterTurn()).spawns);
  await logged.close();
  const times = turns.slice(WARM_UP).map((spawns) => spawns.reduce((sum, spawn) => sum + spawn.ms, 0));
  return `${median(turns.map(({ length }) => length))} spawns taking ${Math.round(median(times))} ms`;
}

for (const host of hosts) {
  const { early, late } = await time(host);
  console.log(`OpenCode ${host.major}: ${early}, ${await profile(host)}`);
  console.log(`  after 300 calls: ${late}`);
  console.log(`  among 200,000 files: ${await profile(host, { otherFiles: 200_000 })}`);
  const config = process.argv[2];
  if (config)
    console.log(`  with that config: ${await timeWithConfig(host, config)}, ${await profile(host, { config })}`);
}
