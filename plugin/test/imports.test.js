import assert from "node:assert/strict";
import fs from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const SOURCE = new URL("../src/", import.meta.url);

/** Type-only imports and re-exports count too. */
function importsOf(file) {
  const text = fs.readFileSync(new URL(file, SOURCE), "utf8");
  const imports = [];
  for (const [, path] of text.matchAll(/(?:from |import[ (])"(\.[^"]*)"/g))
    imports.push(posix.join(posix.dirname(file), path));
  return imports;
}

test("no file of the plugin imports itself through others", () => {
  const checked = new Set();
  function visit(file, importers) {
    const chain = [...importers, file];
    assert.ok(!importers.includes(file), `an import circle: ${chain.join(" -> ")}`);
    if (checked.has(file)) return;
    for (const imported of importsOf(file)) visit(imported, chain);
    checked.add(file);
  }
  visit("index.ts", []);
  visit("tui/index.ts", []);
  const files = fs.readdirSync(SOURCE, { recursive: true }).filter((file) => file.endsWith(".ts"));
  assert.deepEqual([...checked].sort(), files.sort());
});
