// Each way to install without Rust, from the files of scripts/package.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { promisify } from "node:util";
import { checkout } from "./harness/hosts.js";
import { startRegistry } from "./harness/registry.js";
import { DIALOG, openTui } from "./harness/tui.js";
import { jumpseatBinary, scenario } from "./harness/world.js";

const PYTHON_PACKAGES = join(checkout, "target/python-packages");
const python = execFileSync("python3", ["-c", "import sys; print(sys.executable, end='')"], { encoding: "utf8" });
const base = fs.mkdtempSync(join(tmpdir(), "jumpseat-packages-"));
// A release's own files can be tested in place of the debug build's.
const packages = process.env.JUMPSEAT_PACKAGES ?? join(base, "dist");

before(() => {
  if (process.env.JUMPSEAT_PACKAGES) return;
  const JUMPSEAT_BINARY = join(base, "jumpseat");
  fs.copyFileSync(jumpseatBinary, JUMPSEAT_BINARY);
  execFileSync("strip", [JUMPSEAT_BINARY]);
  const env = { ...process.env, JUMPSEAT_BINARY, PIP_NO_INDEX: "1", PIP_FIND_LINKS: PYTHON_PACKAGES };
  execFileSync("bash", [join(checkout, "scripts/package"), packages], { env });
});
after(() => fs.rmSync(base, { recursive: true }));

/** Returns a function that runs a program there. */
function withoutRust(world) {
  world.hideJumpseatFromPath();
  const folders = world.env.PATH.split(":");
  world.env.PATH = folders.filter((folder) => !fs.existsSync(join(folder, "rustup"))).join(":");
  Object.assign(world.env, { PIP_NO_INDEX: "1", PIP_FIND_LINKS: `${packages} ${PYTHON_PACKAGES}` });
  world.copyFixture("demo");
  return (program, ...args) => promisify(execFile)(program, args, { cwd: world.project, env: world.env });
}

async function serve(world, folder = packages) {
  const registry = await startRegistry(folder);
  world.cleanups.push(registry.stop);
  return registry.url;
}

async function assertMainJob(world) {
  const { requests } = await world.run("/fix-ticket TICKET=T1", [world.calls.shell("git push --force")]);
  assert.match(requests[0].system, /Prices are whole cents/);
  assert.match(requests[0].last, /Fix ticket T1/);
  assert.match(requests[1].last, /Force pushes are not allowed/);
}

scenario(
  "one `plugin` line installs the npm package, which brings its own binary",
  async (world) => {
    const run = withoutRust(world);
    const url = await serve(world);
    world.write({ "~/.npmrc": `registry=${url}\naudit=false\n` });
    Object.assign(world.env, { npm_config_offline: "false", npm_config_registry: url });
    world.configure({ plugin: ["opencode-jumpseat"] });
    await assertMainJob(world);

    if (world.host.major === 1) world.write({ "~/.config/opencode/tui.json": { plugin: ["opencode-jumpseat"] } });
    delete world.env.JUMPSEAT_TRUST;
    world.jumpseat("trust", "--revoke");
    await openTui(world, [], { firstShows: DIALOG });

    await run("npm", "install", "--global", "--prefix", world.path("~/global"), "opencode-jumpseat");
    assert.match((await run(world.path("~/global/bin/jumpseat"), "check")).stdout, /0 errors/);
  },
  { install: false },
);

scenario(
  "pip installs the wheel",
  async (world) => {
    const run = withoutRust(world);
    await run(python, "-m", "venv", world.path("~/venv"));
    await run(world.path("~/venv/bin/pip"), "install", "jumpseat");
    await run(world.path("~/venv/bin/jumpseat"), "install");
    await assertMainJob(world);
  },
  { install: false },
);

scenario(
  "the shell installer installs an archive only if it has its checksum",
  async (world) => {
    const run = withoutRust(world);
    const damaged = world.path("~/damaged");
    fs.cpSync(packages, damaged, { recursive: true, filter: (file) => !/\.(tgz|whl)$/.test(file) });
    fs.appendFileSync(join(damaged, `jumpseat-${process.platform}-${process.arch}.tar.gz`), "\0");
    const install = () => run("sh", "-c", 'curl -fsSL "$JUMPSEAT_RELEASE/install.sh" | sh');

    world.env.JUMPSEAT_RELEASE = await serve(world, damaged);
    await assert.rejects(install, /nothing was installed/);
    assert.ok(!world.exists("~/.local/bin/jumpseat"));

    world.env.JUMPSEAT_RELEASE = await serve(world);
    await install();
    await run(world.path("~/.local/bin/jumpseat"), "install");
    await assertMainJob(world);
  },
  { install: false },
);

scenario(
  "pre-commit runs `check` from the wheel",
  async (world) => {
    const run = withoutRust(world);
    const source = world.path("~/source");
    for (const name of ["pyproject.toml", ".pre-commit-hooks.yaml"])
      fs.cpSync(join(checkout, name), join(source, name));
    const commit = "git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm a";
    await run("sh", "-c", `cd "$0" && ${commit} && git tag v1`, source);
    await run(python, "-m", "venv", world.path("~/venv"));
    await run(world.path("~/venv/bin/pip"), "install", "pre-commit");
    world.write({
      ".pre-commit-config.yaml": { repos: [{ repo: source, rev: "v1", hooks: [{ id: "jumpseat-check" }] }] },
    });
    const preCommit = () => run(world.path("~/venv/bin/pre-commit"), "run", "--all-files");

    assert.match((await preCommit()).stdout, /Passed/);
    world.write({ ".github/agents/bad.agent.md": "No header." });
    await assert.rejects(preCommit, ({ stdout }) => /agent-description-missing/.test(stdout));
  },
  { install: false, only: 2 },
);
