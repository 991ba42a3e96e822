// Stand-ins for other builds of jumpseat.
import assert from "node:assert/strict";
import fs from "node:fs";

/** Text of the plugin's code that each request to the binary shows, and that appears nowhere else in the binary. */
const RUN_ID = "runId: runID(),";

/** Puts a copy of `binary` at `file`, whose plugin gives `mark` as each request's `runId`. A mark has five characters. */
export function installBuild(binary, file, mark) {
  const bytes = fs.readFileSync(binary);
  const patch = `runId: "${mark}",`;
  assert.equal(patch.length, RUN_ID.length);
  assert.ok(bytes.includes(RUN_ID));
  for (let at = bytes.indexOf(RUN_ID); at >= 0; at = bytes.indexOf(RUN_ID, at)) bytes.write(patch, at);
  fs.writeFileSync(`${file}.new`, bytes, { mode: 0o755 });
  fs.renameSync(`${file}.new`, file);
}

/** The mark of the plugin that made the last request for a session. */
export function lastBuild(world) {
  return world.log().findLast(({ request }) => request.session).request.session.runId;
}
