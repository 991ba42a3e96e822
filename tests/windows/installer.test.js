// install.ps1, run by PowerShell for Linux against a release on loopback.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { checkout } from "../e2e/harness/hosts.js";
import { startRegistry } from "../e2e/harness/registry.js";
import { TOOLS } from "./wine.js";

test("the PowerShell installer installs an archive only if it has its checksum", async (context) => {
  const home = fs.mkdtempSync(join(tmpdir(), "jumpseat installer-"));
  context.after(() => fs.rmSync(home, { recursive: true }));
  const [release, installed] = [join(home, "release"), join(home, "bin/jumpseat.exe")];
  const archive = join(release, "jumpseat-win32-x64.tar.gz");
  fs.cpSync(join(checkout, "scripts/install.ps1"), join(release, "install.ps1"));
  fs.writeFileSync(join(home, "jumpseat.exe"), "BINARY");
  execFileSync("tar", ["-czf", archive, "-C", home, "jumpseat.exe"]);
  execFileSync("bash", [join(checkout, "scripts/list-checksums"), release]);

  async function install() {
    const server = await startRegistry(release);
    const env = {
      HOME: home,
      PATH: process.env.PATH,
      DOTNET_ROOT: join(TOOLS, "linux/lib/dotnet"),
      POWERSHELL_UPDATECHECK: "Off",
      POWERSHELL_TELEMETRY_OPTOUT: "1",
      JUMPSEAT_RELEASE: server.url,
      JUMPSEAT_INSTALL_DIR: join(home, "bin"),
    };
    const args = ["-NoProfile", "-Command", `irm ${server.url}/install.ps1 | iex`];
    return promisify(execFile)(join(TOOLS, "linux/bin/pwsh"), args, { cwd: home, env }).finally(server.stop);
  }

  await install();
  assert.equal(fs.readFileSync(installed, "utf8"), "BINARY");
  fs.rmSync(installed);
  fs.appendFileSync(archive, "\0");
  await assert.rejects(install, /checksum/);
  assert.ok(!fs.existsSync(installed));
});
