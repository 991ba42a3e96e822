// Times a later turn of a session, with five reads and five guarded shell calls, in both real OpenCode versions, with
// and without the plugin, on the demo project.
//   cargo build --release && node benches/turn.js
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { checkout, hosts } from "../tests/e2e/harness/hosts.js";
import { startModel } from "../tests/e2e/harness/model.js";
import { until, World } from "../tests/e2e/harness/world.js";

const WARM_UP = 5;
const ROUNDS = 30;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** `setup` is "plain", "plugin", or "logged" for the plugin with JUMPSEAT_LOG, which users do not have on. */
async function start(host, setup) {
  const world = new World(host, await startModel());
  world.copyFixture("demo");
  world.env.JUMPSEAT_BIN = join(checkout, "target/release/jumpseat");
  if (setup !== "logged") delete world.env.JUMPSEAT_LOG;
  if (setup !== "plain") execFileSync(world.env.JUMPSEAT_BIN, ["install"], { cwd: world.cwd, env: world.env });
  const server = await world.serve();
  const script = [1, 2, 3, 4, 5].flatMap((index) => [
    world.calls.read("src/api/user.ts"),
    world.calls.shell(`echo ${index}`),
  ]);
  const log = () => (setup === "logged" ? world.log() : []);

  async function laterTurn() {
    const session = await server.session();
    await session.say("hello");
    await until(async () => (await server.title(session.id)) === "Scripted title");
    const before = log().length;
    const started = performance.now();
    await session.say("go", script);
    const ms = performance.now() - started;
    return { ms, spawns: log().slice(before) };
  }
  return { laterTurn, close: () => world.close() };
}

async function time(host) {
  const plain = await start(host, "plain");
  const plugin = await start(host, "plugin");
  const without = [];
  const added = [];
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    const base = (await plain.laterTurn()).ms;
    const { ms } = await plugin.laterTurn();
    if (round < 0) continue;
    without.push(base);
    added.push(ms - base);
  }
  await Promise.all([plain.close(), plugin.close()]);
  return { without: median(without), added: median(added) };
}

async function profile(host) {
  const logged = await start(host, "logged");
  for (let round = 0; round < WARM_UP; round++) await logged.laterTurn();
  const { spawns } = await logged.laterTurn();
  await logged.close();
  return { count: spawns.length, ms: spawns.reduce((sum, spawn) => sum + spawn.ms, 0) };
}

for (const host of hosts) {
  const { without, added } = await time(host);
  const spawns = await profile(host);
  const percent = Math.round((added / without) * 100);
  console.log(
    `OpenCode ${host.major}: ${Math.round(without)} ms without, ${Math.round(added)} ms added (${percent}%), ` +
      `${spawns.count} spawns taking ${Math.round(spawns.ms)} ms`,
  );
}
