import assert from "node:assert/strict";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { importLoader, importTuiLoader, loadedPlugin, newFolder, printsPlugin, useBinary, write } from "./installed.js";

const HOOKS = '{"hooks": {}}';
const inCheckout = (path) => fs.readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

function projectWith(files) {
  const project = newFolder();
  fs.mkdirSync(join(project, ".git"));
  for (const [name, text] of Object.entries(files)) write(join(project, name), text);
  return project;
}

/** The message with which OpenCode 1's call is refused, if it is. */
async function refusal(directory, tool = "bash", script = "exit 1") {
  useBinary(script);
  globalThis[Symbol.for("jumpseat.claims")]?.delete(directory);
  const hooks = await (await importLoader()).server({ directory });
  return hooks["tool.execute.before"]({ tool }).catch((error) => error.message);
}

test("each load runs the binary's plugin, and the last one if the binary is gone or fails", async () => {
  const { server, file } = await importLoader();
  const input = { directory: newFolder() };
  for (const build of ["first", "second"]) {
    useBinary(printsPlugin(build));
    const loaded = await server(input);
    assert.deepEqual([loaded.build, loaded.loader.file], [build, file]);
  }
  fs.rmSync(process.env.JUMPSEAT_BIN);
  assert.equal((await server(input)).build, "second");
  useBinary("exit 1");
  assert.equal((await server(input)).build, "second");
});

test("a second copy does nothing, even if it has no binary", async () => {
  const input = { directory: projectWith({ ".github/hooks/guard.json": HOOKS }) };
  useBinary(printsPlugin("first"));
  assert.equal((await (await importLoader()).server(input)).build, "first");
  useBinary("exit 1");
  assert.deepEqual(await (await importLoader()).server(input), {});
});

test("a binary that is too old, fails or prints something else counts as missing", async () => {
  const project = projectWith({ ".github/hooks/guard.json": HOOKS });
  for (const script of ["exit 2", "kill -KILL $$", "true", "echo 1", `${printsPlugin("cut")}; exit 1`]) {
    const expected =
      /jumpseat is too old for this plugin, or fails\. Install jumpseat.*cargo install.*delete \/.*\.mjs/;
    assert.match(await refusal(project, "bash", script), expected);
  }
});

test("without a binary, only tools that cannot run a command or write are allowed", async () => {
  const project = projectWith({ ".github/hooks/guard.json": HOOKS });
  const shellAndWrite = ["bash", "shell", "write", "edit", "patch", "apply_patch", "execute"];
  for (const tool of [...shellAndWrite, "opencode_schedule_create", "files_read_and_write"])
    assert.match(await refusal(project, tool), /^Refused/, tool);
  for (const tool of ["read", "grep", "glob", "question"]) assert.equal(await refusal(project, tool), undefined);
});

test("the loader knows each place that the binary's table has for a project's hooks", async () => {
  const rows = [...inCheckout("src/sources/layout.rs").matchAll(/\(Hook, (.+?), "(.*?)", (\w+)/g)];
  for (const [, families, path, contents] of rows) {
    assert.match(families, /^(LIKE_GITHUB|LIKE_CLAUDE|&\[.*\])$/, "a new list of families");
    if (!/LIKE_|ProjectFolder|BesideGithub/.test(families)) continue;
    const place = /LIKE_GITHUB|ProjectFolder/.test(families) ? `.github/${path}` : path;
    const file = contents === "Files" ? `${place}/nested/GUARD.JSON` : place;
    assert.match(await refusal(projectWith({ [file]: HOOKS })), /^Refused/, file);
  }

  const [, setting] = inCheckout("src/sources/editor_locations.rs").match(/Kind::Hook => Some\("(.*)"\)/);
  const settings = JSON.stringify({ [setting]: { guards: true } });
  assert.match(await refusal(projectWith({ ".vscode/settings.json": settings })), /^Refused/);
});

test("without a binary, an agent's hooks, permission rules and the user's own guards count too", async () => {
  const agent = "---\nhooks:\n  PreToolUse: []\n---\n";
  for (const files of [
    { ".github/agents/a.agent.md": agent },
    { ".claude/settings.json": '{"permissions": {"deny": ["Bash"]}}' },
    { ".github/copilot/settings.json": '{"deniedUrls": ["a.example"]}' },
  ])
    assert.match(await refusal(projectWith(files)), /^Refused/);
  assert.equal(await refusal(projectWith({ ".github/agents/a.agent.md": "---\ndescription: d\n---\n" })), undefined);

  for (const [variable, file, text] of [
    ["COPILOT_HOME", "hooks/mine.json", HOOKS],
    ["COPILOT_HOME", "agents/a.agent.md", agent],
    ["COPILOT_HOME", "installed-plugins/market/safe/hooks/hooks.json", HOOKS],
    ["XDG_CONFIG_HOME", "Code/User/prompts/a.agent.md", agent],
    ["XDG_CONFIG_HOME", "Code - Insiders/User/hooks/mine.json", HOOKS],
    ["XDG_CONFIG_HOME", "opencode/jumpseat.json", '{"claudeHome": true}'],
    ["JUMPSEAT_POLICY_DIR", "company.json", HOOKS],
  ]) {
    process.env[variable] = projectWith({ [file]: text });
    assert.match(await refusal(projectWith({})), /^Refused/, file);
    delete process.env[variable];
  }
});

test("hook files count from the start folder up to the repository's root, and other files do not", async () => {
  const project = projectWith({ ".github/hooks/guard.json": HOOKS, "sub/a": "", "clone/.git": "" });
  assert.match(await refusal(join(project, "sub")), /^Refused/);
  assert.equal(await refusal(join(project, "clone")), undefined);
  const others = { ".github/hooks/README.md": "", ".claude/settings.json": "{}", ".vscode/settings.json": "{}" };
  assert.equal(await refusal(projectWith(others)), undefined);
});

const FAILURES = { "bad-variable": /is not the full path of a program/, "not-found": /was not found/ };

for (const written of JSON.parse(inCheckout("tests/cases/find-binary.json")).cases) {
  test(`finding the binary: ${written.name}`, async () => {
    const [home, project] = [newFolder(), newFolder()];
    const filled = JSON.stringify(written).replaceAll("{home}", home).replaceAll("{project}", project);
    const { env, files, links = {}, recorded = "", expect } = JSON.parse(filled);
    for (const [file, mode] of Object.entries(files)) write(file, "", Number.parseInt(mode, 8));
    for (const [link, target] of Object.entries(links)) {
      fs.mkdirSync(dirname(link), { recursive: true });
      fs.symlinkSync(target, link);
    }
    const { loader } = await loadedPlugin(recorded);
    delete process.env.JUMPSEAT_BIN;
    delete process.env.PATH;
    Object.assign(process.env, env, { HOME: home });
    process.chdir(project);

    if (expect.path) assert.equal(loader.findBinary(), expect.path);
    else assert.throws(loader.findBinary, FAILURES[expect.failure]);
  });
}

test("the refusal says why the binary failed", async () => {
  const project = projectWith({ ".github/hooks/guard.json": HOOKS });
  assert.match(await refusal(project, "bash", "echo 'libfoo missing' >&2; exit 127"), /fails \(libfoo missing\)/);
});

test("a plugin that throws at its start leaves no call unguarded", async () => {
  const project = projectWith({ ".github/hooks/guard.json": HOOKS });
  const script = `echo '// jumpseat server plugin.'; echo 'module.exports = { server() { throw new Error("boom"); } };'`;
  assert.match(await refusal(project, "bash", script), /^Refused.*failed to start \(Error: boom\)/);
});

test("the TUI's loader runs the binary's TUI plugin, and stays quiet with no binary", async () => {
  const code = "module.exports = { tui: (api, loader) => [api, Object.keys(loader)] };";
  useBinary(`[ "$3" = tui ] && echo '// jumpseat tui plugin.' && echo '${code}'`);
  assert.deepEqual(await (await importTuiLoader()).tui("api"), ["api", ["importSolid"]]);
  useBinary("exit 1");
  const { tui, setup } = await importTuiLoader();
  assert.deepEqual([await tui({}), await setup({})], [undefined, undefined]);
});
