// The script of action.yml, against a release on loopback.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { checkout } from "./harness/hosts.js";
import { jumpseatBinary } from "./harness/world.js";

const ARCHIVE = "jumpseat-linux-x64.tar.gz";
const archive = execFileSync("tar", ["-czf", "-", "-C", dirname(jumpseatBinary), "jumpseat"], { maxBuffer: 1 << 30 });
const checksum = createHash("sha256").update(archive).digest("hex");

async function runAction(context, { inputs = {}, sums = `${checksum}  ${ARCHIVE}\n`, prepare = () => {} } = {}) {
  const files = { [`/download/v1.2.3/${ARCHIVE}`]: archive, "/download/v1.2.3/SHA256SUMS": sums };
  const server = createServer(({ url }, response) => {
    if (url.startsWith("/latest/"))
      response.writeHead(302, { location: url.replace("latest/download", "download/v1.2.3") });
    else response.writeHead(files[url] ? 200 : 404);
    response.end(files[url]);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const base = fs.mkdtempSync(join(tmpdir(), "jumpseat action-"));
  context.after(() => {
    server.close();
    fs.rmSync(base, { recursive: true });
  });
  const cwd = join(base, "project");
  fs.cpSync(join(checkout, "fixtures/demo"), cwd, { recursive: true });
  prepare((name) => join(cwd, name));
  const env = {
    PATH: process.env.PATH,
    HOME: base,
    RUNNER_TEMP: base,
    RUNNER_OS: "Linux",
    RUNNER_ARCH: "X64",
    JUMPSEAT_RELEASES: `http://127.0.0.1:${server.address().port}`,
    JUMPSEAT_ACTION_REF: "v1.2.3",
    JUMPSEAT_VERSION: "",
    JUMPSEAT_SHA256: "",
    JUMPSEAT_CHECK_ARGS: "--strict",
    JUMPSEAT_HOOK_TEST_ARGS: "--as all",
    ...inputs,
  };
  return new Promise((resolve) => {
    execFile("bash", [join(checkout, "scripts/action")], { cwd, env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    );
  });
}

test("the action checks and tests with the release of its tag, a named one or the latest", async (context) => {
  for (const inputs of [
    {},
    { JUMPSEAT_ACTION_REF: "v9.9.9", JUMPSEAT_VERSION: "1.2.3" },
    { JUMPSEAT_ACTION_REF: "main" },
  ]) {
    const { status, output } = await runAction(context, { inputs });
    assert.equal(status, 0, output);
    assert.match(output, /Checked 8 files.*0 failed/s);
  }
});

test("a finding fails the action, and the hooks are still tested", async (context) => {
  const prepare = (path) => fs.writeFileSync(path(".github/agents/bad.agent.md"), "No header.");
  const { status, output } = await runAction(context, { prepare });
  assert.equal(status, 1);
  assert.match(output, /::error file=.github\/agents\/bad.agent.md.*0 failed/s);
});

test("a repository without cases passes, and is told that no hook was tested", async (context) => {
  const { status, output } = await runAction(context, {
    prepare: (path) => fs.rmSync(path(".github/hooks"), { recursive: true }),
  });
  assert.equal(status, 0, output);
  assert.match(output, /No hook was tested/);
});

test("nothing runs from an archive that is missing, or whose checksum is wrong or not listed", async (context) => {
  for (const options of [
    { sums: `${"0".repeat(64)}  ${ARCHIVE}\n` },
    { sums: `${checksum}  other.tar.gz\n` },
    { inputs: { JUMPSEAT_SHA256: "0".repeat(64) } },
    { inputs: { JUMPSEAT_VERSION: "v0.0.1" } },
  ]) {
    const { status, output } = await runAction(context, options);
    assert.equal(status, 2);
    assert.match(output, /::error::jumpseat: .*(nothing was run|cannot fetch)/);
    assert.doesNotMatch(output, /Checked/);
  }
});
