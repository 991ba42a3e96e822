// Times a turn with 10 tool calls in both real OpenCode versions, with and without the plugin, on the demo project.
//   cargo build --release && node benches/turn.js
import { join } from "node:path";
import { checkout, hosts } from "../tests/e2e/harness/hosts.js";
import { startModel } from "../tests/e2e/harness/model.js";
import { World } from "../tests/e2e/harness/world.js";

const WARM_UP = 5;
const ROUNDS = 30;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function start(host, withPlugin) {
  const world = new World(host, await startModel());
  world.copyFixture("demo");
  world.env.JUMPSEAT_BIN = join(checkout, "target/release/jumpseat");
  if (withPlugin) world.jumpseat("install");
  const server = await world.serve();
  const script = Array.from({ length: 5 }, (_, index) => [
    world.calls.read("src/api/user.ts"),
    world.calls.shell(`echo ${index}`),
  ]).flat();
  async function turn() {
    const session = await server.session();
    const [before, started] = [world.spawns().length, performance.now()];
    await session.say("go", script);
    const ms = performance.now() - started;
    const spawns = world.jsonLines(world.env.JUMPSEAT_LOG).slice(before);
    return { ms, spawns: spawns.length, inSpawns: spawns.reduce((sum, spawn) => sum + spawn.ms, 0) };
  }
  return { turn, close: () => world.close() };
}

for (const host of hosts) {
  const [plain, withPlugin] = [await start(host, false), await start(host, true)];
  const pairs = [];
  for (let round = 0; round < WARM_UP + ROUNDS; round++) pairs.push([await plain.turn(), await withPlugin.turn()]);
  const of = (pick) => Math.round(median(pairs.slice(WARM_UP).map(([a, b]) => pick(a, b))));
  console.log(
    `OpenCode ${host.major}: ${of((a) => a.ms)} ms without, ${of((a, b) => b.ms - a.ms)} ms added, ${of((_, b) => b.spawns)} spawns taking ${of((_, b) => b.inSpawns)} ms`,
  );
  await Promise.all([plain.close(), withPlugin.close()]);
}
