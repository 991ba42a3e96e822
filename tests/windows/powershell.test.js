// PowerShell does not run under Wine. So what jumpseat.exe starts it with is recorded, and given to PowerShell for Linux.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkout } from "../e2e/harness/hosts.js";
import { JUMPSEAT, openWorld, TOOLS } from "./wine.js";

const COMMAND = `echo "a \\"b\\"" 'c' $HOME \`x\` é 日本語 😀\n${"long ".repeat(40_000)}`;
const ANSWER = "[Console]::Out.Write(($call | ConvertFrom-Json).toolArgs.command); [Console]::Error.Write('é'); exit 2";
const FILES = {
  "console.ps1": `$call = [Console]::In.ReadToEnd()\r\n${ANSWER}`,
  "my tools/pipe.ps1": `$call = $input | Out-String\r\n${ANSWER}`,
  "guard.js": `process.stdout.write(JSON.parse(require("fs").readFileSync(0)).toolArgs.command); process.stderr.write("é"); process.exitCode = 2;`,
  "echo.ps1": "$args -join '|'",
};

async function run(context, entry) {
  const world = await openWorld(context);
  world.write({ ...FILES, "~/bin/.keep": "", ".github/hooks/h.json": { hooks: { preToolUse: [entry] } } });
  execFileSync("x86_64-w64-mingw32-gcc", [
    "-municode",
    "-o",
    world.path("~/bin/pwsh.exe"),
    join(checkout, "tests/windows/recorder.c"),
  ]);
  world.execute(
    JUMPSEAT,
    ["hook", "run", "preToolUse"],
    JSON.stringify({ toolName: "bash", toolArgs: { command: COMMAND } }),
  );

  const args = fs.readFileSync(world.path("arguments.bin"), "utf16le").split("\0").slice(0, -1);
  const env = {
    ...world.env,
    COPILOT_PROJECT_DIR: world.project,
    DOTNET_ROOT: join(TOOLS, "linux/lib/dotnet"),
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
  };
  return spawnSync(join(TOOLS, "linux/bin/pwsh"), args, {
    cwd: world.project,
    env,
    encoding: "utf8",
    input: world.read("stdin.bin"),
  });
}

for (const entry of [
  { powershell: `$call = [Console]::In.ReadToEnd(); $null = "quoted \`"text\`" \\"; ${ANSWER} # a comment` },
  { powershell: ".\\console.ps1" },
  { powershell: '"./my tools/pipe.ps1"' },
  { powershell: "& './my tools/pipe.ps1'" },
  { windows: "node guard.js" },
  { command: "./guard.js" },
  { command: "$COPILOT_PROJECT_DIR/console.ps1" },
  { exec: "./console.ps1" },
  { command: 'node "$COPILOT_PROJECT_DIR"/guard.js' },
  { command: '"$COPILOT_PROJECT_DIR"/console.ps1' },
  { powershell: `$call = $input | Out-String; ${ANSWER}` },
]) {
  test(`a guard gets its stdin whole, and its answer comes back: ${JSON.stringify(entry).slice(0, 60)}`, async (context) => {
    const { status, stdout, stderr } = await run(context, entry);
    assert.deepEqual([status, stderr], [2, "é"]);
    assert.ok(stdout === COMMAND, stdout.slice(0, 200));
  });
}

test("arguments stay text", async (context) => {
  const args = ["a b", "it's ‘so’", "$(exit 3)", '"q"'];
  const { status, stdout } = await run(context, { powershell: "./echo.ps1", args });
  assert.deepEqual([status, stdout.trim()], [0, args.join("|")]);
});

test("a script that is missing fails", async (context) => {
  const { status, stderr } = await run(context, { powershell: "./gone.ps1" });
  assert.equal(status, 1);
  assert.match(stderr, /gone\.ps1/);
});
