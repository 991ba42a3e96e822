import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { checkout } from "./harness/hosts.js";
import { startRegistry } from "./harness/registry.js";
import { DIALOG, openTui } from "./harness/tui.js";
import { jumpseatBinary, scenario } from "./harness/world.js";

scenario(
  "one `plugin` line installs the npm package, which brings its own binary",
  async (world) => {
    const run = (program, ...args) => promisify(execFile)(program, args, { cwd: world.project, env: world.env });
    const packed = world.path("~/packed");
    await run(
      process.execPath,
      join(checkout, "npm/pack.js"),
      packed,
      `${process.platform}-${process.arch}=${jumpseatBinary}`,
    );
    const registry = await startRegistry(packed);
    world.cleanups.push(registry.stop);
    world.write({ "~/.npmrc": `registry=${registry.url}\naudit=false\n` });
    Object.assign(world.env, { npm_config_offline: "false", npm_config_registry: registry.url });
    world.hideJumpseatFromPath();
    world.configure({ plugin: ["opencode-jumpseat"] });
    world.copyFixture("demo");

    const { requests } = await world.run("/fix-ticket TICKET=T1", [world.calls.shell("git push --force")]);
    assert.match(requests[0].system, /Prices are whole cents/);
    assert.match(requests[0].last, /Fix ticket T1/);
    assert.match(requests[1].last, /Force pushes are not allowed/);

    if (world.host.major === 1) world.write({ "~/.config/opencode/tui.json": { plugin: ["opencode-jumpseat"] } });
    delete world.env.JUMPSEAT_TRUST;
    world.jumpseat("trust", "--revoke");
    await openTui(world, [], { firstShows: DIALOG });

    await run("npm", "install", "--global", "--prefix", world.path("~/global"), "opencode-jumpseat");
    assert.match((await run(world.path("~/global/bin/jumpseat"), "check")).stdout, /0 errors/);
  },
  { install: false },
);
