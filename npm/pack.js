// Packs opencode-jumpseat, and a package for each binary given:
//   node npm/pack.js OUT_FOLDER linux-x64=target/release/jumpseat [PLATFORM=BINARY ...]
import { execSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const NAME = "opencode-jumpseat";
const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"];

const inCheckout = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const fromCargo = (key) =>
  fs.readFileSync(inCheckout("Cargo.toml"), "utf8").match(new RegExp(`^${key} = "(.*)"`, "m"))[1];
const [version, description, license] = ["version", "description", "license"].map(fromCargo);

// npm's provenance needs it to be the repository that the workflow runs in.
const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;
const repository = GITHUB_REPOSITORY && { type: "git", url: `git+${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}.git` };

const [out, ...given] = process.argv.slice(2);
const binaries = given.map((pair) => pair.split(/=(.*)/));
if (!binaries.length || binaries.some(([platform, file]) => !PLATFORMS.includes(platform) || !fs.existsSync(file))) {
  console.error(
    `usage: node npm/pack.js OUT_FOLDER PLATFORM=BINARY...\nwhere BINARY exists, and PLATFORM is one of ${PLATFORMS.join(", ")}`,
  );
  process.exit(2);
}

function pack(manifest, files) {
  const folder = fs.mkdtempSync(join(tmpdir(), "jumpseat-pack-"));
  for (const [name, source] of Object.entries({ ...files, LICENSE: inCheckout("LICENSE") })) {
    fs.cpSync(source, join(folder, name));
    fs.chmodSync(join(folder, name), name.startsWith("bin/") ? 0o755 : 0o644);
  }
  fs.writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ version, description, license, repository, ...manifest }, null, 2),
  );
  // Through a shell, since npm is a .cmd file on Windows.
  const env = { ...process.env, npm_config_pack_destination: resolve(out) };
  execSync("npm pack --silent", { cwd: folder, env, stdio: "inherit" });
  fs.rmSync(folder, { recursive: true });
}

fs.mkdirSync(out, { recursive: true });
for (const [platform, file] of binaries) {
  const [os, cpu] = platform.split("-");
  pack(
    { name: `${NAME}-${platform}`, os: [os], cpu: [cpu] },
    { [os === "win32" ? "bin/jumpseat.exe" : "bin/jumpseat"]: file },
  );
}
pack(
  {
    name: NAME,
    type: "module",
    // OpenCode 1 reads `main`, and OpenCode 2 `exports`.
    main: "./jumpseat.js",
    exports: { ".": "./jumpseat.js", "./tui": "./jumpseat-tui/tui.js" },
    bin: { jumpseat: "bin/jumpseat.js" },
    optionalDependencies: Object.fromEntries(PLATFORMS.map((platform) => [`${NAME}-${platform}`, version])),
  },
  {
    // The same layout as `jumpseat install` writes, since the second file imports the first.
    "jumpseat.js": inCheckout("plugin/loader.js"),
    "jumpseat-tui/tui.js": inCheckout("plugin/tui-loader.js"),
    "bin/jumpseat.js": inCheckout("npm/jumpseat.js"),
    "system-prompts.schema.json": inCheckout("docs/schemas/system-prompts.schema.json"),
    "jumpseat.schema.json": inCheckout("docs/schemas/jumpseat.schema.json"),
    "README.md": inCheckout("README.md"),
  },
);
