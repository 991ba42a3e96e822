// Generates src/protocol.ts from the binary's schema, then bundles the plugin into the one file that the binary embeds.
// With --check, fails if either is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { compile } from "json-schema-to-typescript";

const SCHEMA = "docs/schemas/opencode-moments.schema.json";
const checkout = new URL("..", import.meta.url);

function emit(path, text) {
  const file = new URL(path, checkout);
  if (!process.argv.includes("--check")) {
    writeFileSync(file, text);
  } else if (readFileSync(file, "utf8") !== text) {
    console.error(`${path} is stale; run \`npm run build\``);
    process.exitCode = 1;
  }
}

async function protocol() {
  const schema = JSON.parse(readFileSync(new URL(SCHEMA, checkout), "utf8"));
  const types = await compile(schema, "Protocol", {
    // So that a field which the binary does not have fails `tsc`.
    additionalProperties: false,
    bannerComment: `// Generated from ${SCHEMA} by \`npm run build\`.`,
    style: { printWidth: 120 },
  });
  return `${types}\nexport const PROTOCOL = ${schema.properties.version.const};\n`;
}

function bundle() {
  const { outputFiles } = buildSync({
    absWorkingDir: fileURLToPath(new URL("plugin", checkout)),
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
  return outputFiles[0].text;
}

emit("plugin/src/protocol.ts", await protocol());
emit("plugin/dist/jumpseat.js", bundle());
