// Bundles the plugin into the one file that the binary embeds. With --check, fails if that file is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const bundle = new URL("dist/jumpseat.js", import.meta.url);
const { outputFiles } = buildSync({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["src/index.ts"],
  bundle: true,
  format: "esm",
  platform: "node",
  write: false,
  // `jumpseat install` knows its own file by the first sentence.
  banner: {
    js: "// jumpseat plugin for OpenCode. Generated: `jumpseat install` overwrites it, and `jumpseat uninstall` removes it.",
  },
});

if (!process.argv.includes("--check")) {
  writeFileSync(bundle, outputFiles[0].text);
} else if (readFileSync(bundle, "utf8") !== outputFiles[0].text) {
  console.error("plugin/dist/jumpseat.js is stale; run `npm run build`");
  process.exitCode = 1;
}
