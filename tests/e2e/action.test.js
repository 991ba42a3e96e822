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
  const server = createServer(({ url, headers }, response) => {
    const path = url.replace(/^\/team\/(public|private)\/releases/, "");
    const isPermitted = url.startsWith("/api/") ? headers.authorization === "Bearer t0ken" : !url.includes("/private/");
    if (url === "/api/repos/team/private/releases/tags/v1.2.3") {
      const asset = (name) => ({ name, url: `http://${headers.host}/api/download/v1.2.3/${name}` });
      return response.end(JSON.stringify({ assets: [ARCHIVE, "SHA256SUMS"].map(asset) }));
    }
    const file = isPermitted ? files[path.replace("/api", "")] : undefined;
    if (path.startsWith("/latest/"))
      response.writeHead(302, { location: url.replace("latest/download", "download/v1.2.3") });
    else response.writeHead(file ? 200 : 404);
    response.end(file);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const base = fs.mkdtempSync(join(tmpdir(), "jumpseat action-"));
  context.after(() => {
    server.close();
    fs.rmSync(base, { recursive: true });
  });
  const cwd = join(base, "project");
  fs.cpSync(join(checkout, "fixtures/demo"), cwd, { recursive: true });
  const prepared = prepare((name) => join(cwd, name));
  const env = {
    PATH: process.env.PATH,
    HOME: base,
    RUNNER_TEMP: base,
    RUNNER_OS: "Linux",
    RUNNER_ARCH: "X64",
    GITHUB_SERVER_URL: `http://127.0.0.1:${server.address().port}`,
    GITHUB_API_URL: `http://127.0.0.1:${server.address().port}/api`,
    GITHUB_ACTION_PATH: "/_actions/team/public/v1.2.3",
    GITHUB_STEP_SUMMARY: join(cwd, "../summary"),
    JUMPSEAT_VERSION: "",
    JUMPSEAT_SHA256: "",
    JUMPSEAT_CHECK_ARGS: "--strict",
    JUMPSEAT_HOOK_TEST_ARGS: "--as all",
    ...inputs,
    ...prepared,
  };
  return new Promise((resolve) => {
    execFile("bash", [join(checkout, "scripts/action")], { cwd, env }, (error, stdout, stderr) =>
      resolve({
        status: error?.code ?? 0,
        output: stdout + stderr,
        read: (name) => fs.readFileSync(join(base, name), "utf8"),
      }),
    );
  });
}

test("the action checks and tests with the release of its tag, a named one or the latest", async (context) => {
  for (const inputs of [
    {},
    { GITHUB_ACTION_PATH: "/_actions/team/public/v9.9.9", JUMPSEAT_VERSION: "1.2.3" },
    { GITHUB_ACTION_PATH: "/_actions/team/public/main" },
    { GITHUB_ACTION_PATH: "/_actions/team/private/v1.2.3", JUMPSEAT_TOKEN: "t0ken" },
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

/** Leaves a shallow clone of a pull request's merge, whose base has a finding. */
function pullRequest(path, change) {
  const line = `git init -q -b main && git config user.name a && git config user.email a@example.com
    echo 'No header.' > .github/agents/old.agent.md && git add -A && git commit -qm base
    git checkout -qb topic && ${change} && git add -A && git commit -qm change
    git checkout -qb merged main && git merge -q --no-ff -m merge topic
    git rev-parse main merged
    mv .git ../origin && git clone -q --depth 1 --no-checkout "file://$PWD/../origin" ../clone
    mv ../clone/.git . && git reset -q`;
  const env = { PATH: process.env.PATH, HOME: path("..") };
  const printed = execFileSync("bash", ["-ec", line], { cwd: path("."), env, encoding: "utf8" });
  const [JUMPSEAT_BASE, GITHUB_SHA] = printed.split("\n");
  return { JUMPSEAT_BASE, GITHUB_SHA, GITHUB_REF: "refs/pull/1/merge" };
}

test("a pull request passes with old findings, and its summary says what would run", async (context) => {
  const prepare = (path) => pullRequest(path, "echo 'env > ../seen' >> .github/hooks/no-force-push.sh");
  const inputs = { JUMPSEAT_SARIF: "../all.sarif", JUMPSEAT_TOKEN: "t0ken" };
  const { status, output, read } = await runAction(context, { prepare, inputs });
  assert.equal(status, 0, output);
  assert.match(read("summary"), /changed `.github\/hooks\/no-force-push.sh`/);
  assert.equal(JSON.parse(read("all.sarif")).runs[0].results.length, 1);
  assert.doesNotMatch(read("seen"), /t0ken/);
  assert.equal((await runAction(context, { prepare, inputs: { JUMPSEAT_SINCE: "none" } })).status, 1);
});

test("a pull request fails with a new finding, and only that one is shown", async (context) => {
  const prepare = (path) => pullRequest(path, "echo Another > .github/agents/new.agent.md");
  const { status, output } = await runAction(context, { prepare });
  assert.equal(status, 1, output);
  assert.match(output, /::error .*::.github\/agents\/new.agent.md:1: /);
  assert.doesNotMatch(output, /old.agent.md/);
});
