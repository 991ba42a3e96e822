// scripts/publish, with stand-ins for `gh` and `npm` that keep their state in files.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { checkout } from "./harness/hosts.js";

const GH = `#!/bin/bash
[[ $2 == view ]] && exec cat is-draft
echo "gh $*" >> calls
case $2 in
  create) echo true > is-draft ;;
  upload) [[ ! -e is-down ]] ;;
  edit) echo false > is-draft ;;
esac`;
const NPM = `#!/bin/bash
[[ $1 == view ]] && exec grep -s "/\${2/@/-}.tgz" published
echo "npm $*" | tee -a published >> calls`;

function release(context, version) {
  const cwd = fs.mkdtempSync(join(tmpdir(), "jumpseat-publish-"));
  context.after(() => fs.rmSync(cwd, { recursive: true }));
  const write = (name, text = "") => fs.writeFileSync(join(cwd, name), text, { mode: 0o755 });
  fs.mkdirSync(join(cwd, "dist"));
  write("gh", GH);
  write("npm", NPM);
  write("dist/install.sh");
  for (const name of ["opencode-jumpseat", "opencode-jumpseat-linux-x64"]) write(`dist/${name}-${version}.tgz`);
  const env = { PATH: `${cwd}:${process.env.PATH}`, PUBLISH_TO_NPM: "true" };
  const publish = (tag) => {
    write("calls");
    const { status } = spawnSync("bash", [join(checkout, "scripts/publish"), "dist", tag], { cwd, env });
    return { status, calls: fs.readFileSync(join(cwd, "calls"), "utf8") };
  };
  return { write, publish, remove: (name) => fs.rmSync(join(cwd, name)) };
}

test("a release that failed can be run again, and one that is complete stays as it is", (context) => {
  const { write, remove, publish } = release(context, "1.2.3");
  write("is-down");
  const failed = publish("v1.2.3");
  assert.equal(failed.status, 1);
  assert.match(failed.calls, /^gh release create .*--prerelease=false\ngh release upload .*\n$/);
  remove("is-down");
  const { status, calls } = publish("v1.2.3");
  assert.equal(status, 0);
  assert.match(
    calls,
    /^gh release upload .*SHA256SUMS.*\ngh release edit .*\nnpm .*linux-x64.*\nnpm .*--tag latest\n$/,
  );
  assert.deepEqual(publish("v1.2.3"), { status: 0, calls: "" });
});

test("a prerelease is marked as one, and a tag of another version publishes nothing", (context) => {
  const { publish } = release(context, "1.2.3-rc.1");
  assert.deepEqual(publish("v1.2.3"), { status: 1, calls: "" });
  assert.match(publish("v1.2.3-rc.1").calls, /--prerelease=true.*--tag next/s);
});

test("installers that have no address are not published", (context) => {
  const { write, publish } = release(context, "1.2.3");
  write("dist/install.sh", fs.readFileSync(join(checkout, "scripts/install.sh"), "utf8").replace("@RELEASE@", ""));
  assert.deepEqual(publish("v1.2.3"), { status: 1, calls: "" });
});
