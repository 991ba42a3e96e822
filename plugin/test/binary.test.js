import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { FailedInHooks, findBinary, MissingBinary, OldBinary, runBinary } from "../src/binary.ts";

const folder = fs.mkdtempSync(join(tmpdir(), "jumpseat-plugin-"));
after(() => fs.rmSync(folder, { recursive: true }));

function run(script, request = {}, options = {}) {
  process.env.JUMPSEAT_BIN = join(folder, "jumpseat");
  fs.writeFileSync(process.env.JUMPSEAT_BIN, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return runBinary(["opencode", "start"], request, options);
}

test("half a surrogate pair is sent as valid text", async () => {
  assert.equal(await run("cat", { text: "a\uD83D" }), '{"text":"a\uFFFD"}');
});

test("a failure says what the binary said, or else how it ended", async () => {
  await assert.rejects(run("echo 'jumpseat: no such prompt' >&2; exit 2"), { message: "no such prompt" });
  await assert.rejects(run("exit 3"), /opencode start ended with exit code 3/);
  await assert.rejects(run("exec sleep 30", {}, { timeoutMs: 50 }), /took too long/);
});

test("once hooks have begun, the timeout is over, and a failure is theirs", async () => {
  assert.equal(await run("echo; sleep 2; printf late", {}, { timeoutMs: 1500 }), "\nlate");
  await assert.rejects(run("echo; exit 3"), FailedInHooks);
});

test("a binary that lacks the subcommand is an old one", async () => {
  await assert.rejects(run(`echo '{"error": {"code": "usage"}}'; exit 2`), OldBinary);
});

const FAILURES = { "bad-variable": /is not the full path of a program/, "not-found": /was not found/ };
const { cases } = JSON.parse(fs.readFileSync(new URL("../../tests/cases/find-binary.json", import.meta.url), "utf8"));

for (const written of cases) {
  test(`finding the binary: ${written.name}`, () => {
    const [home, project] = ["home", "project"].map((name) => fs.mkdtempSync(join(folder, name)));
    const filled = JSON.stringify(written).replaceAll("{home}", home).replaceAll("{project}", project);
    const { env, files, links = {}, recorded = "", expect } = JSON.parse(filled);
    for (const [file, mode] of Object.entries(files)) {
      fs.mkdirSync(dirname(file), { recursive: true });
      fs.writeFileSync(file, "", { mode: Number.parseInt(mode, 8) });
    }
    for (const [link, target] of Object.entries(links)) {
      fs.mkdirSync(dirname(link), { recursive: true });
      fs.symlinkSync(target, link);
    }
    delete process.env.JUMPSEAT_BIN;
    delete process.env.PATH;
    Object.assign(process.env, env, { HOME: home });
    process.chdir(project);

    if (expect.path) return assert.equal(findBinary(recorded), expect.path);
    assert.throws(() => findBinary(recorded), MissingBinary);
    assert.throws(() => findBinary(recorded), FAILURES[expect.failure]);
  });
}

test("a whole answer is taken before the binary has exited, and a part of one is not", async () => {
  const gate = join(folder, "gate");
  const waitForGate = `for _ in $(seq 200); do [ -e ${gate} ] && exit; sleep 0.05; done; exit 3`;
  const answer = await run(`echo; printf '{"output":'; sleep 0.1; echo '1}'; ${waitForGate}`);
  fs.writeFileSync(gate, "");
  assert.equal(answer, '\n{"output":1}\n');
});
