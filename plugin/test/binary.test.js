import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Binary, FailedInHooks, MissingBinary } from "../src/binary.ts";

const folder = fs.mkdtempSync(join(tmpdir(), "jumpseat-plugin-"));
after(() => fs.rmSync(folder, { recursive: true }));

function run(script, request = {}, options = {}) {
  const file = join(folder, "jumpseat");
  fs.writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return new Binary({ findBinary: () => file }).run(["opencode", "start"], request, options);
}

test("a binary that the loader no longer finds is a missing one", async () => {
  const findBinary = () => {
    throw new Error("not found");
  };
  await assert.rejects(new Binary({ findBinary }).run([], {}, {}), MissingBinary);
});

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

test("a whole answer is taken before the binary has exited, and a part of one is not", async () => {
  const gate = join(folder, "gate");
  const waitForGate = `for _ in $(seq 200); do [ -e ${gate} ] && exit; sleep 0.05; done; exit 3`;
  const answer = await run(`echo; printf '{"output":'; sleep 0.1; echo '1}'; ${waitForGate}`);
  fs.writeFileSync(gate, "");
  assert.equal(answer, '\n{"output":1}\n');
});

test("the log has a question's id and title, and not its diff", async () => {
  const file = join(folder, "log");
  process.env.JUMPSEAT_LOG = file;
  await run(`echo '{"output":null,"question":{"id":"ID","title":"TITLE","text":"+SECRET"}}'`);
  delete process.env.JUMPSEAT_LOG;
  const { response } = JSON.parse(fs.readFileSync(file, "utf8"));
  assert.deepEqual(JSON.parse(response).question, { id: "ID", title: "TITLE" });
});
