// Cutting the descriptions of tools.
import assert from "node:assert/strict";
import { test } from "node:test";
import { firstSentences, withShortDescriptions } from "../src/descriptions.ts";

test("a description keeps whole sentences of its first paragraph, and at least one", () => {
  const cases = [
    ["One. Two is here. Three is too long.", 20, "One. Two is here."],
    ["A first sentence that is too long. Two.", 5, "A first sentence that is too long."],
    ["Finds files (e.g. *.ts) fast. More.", 5, "Finds files (e.g. *.ts) fast."],
    ["- Fast search\n- Any size\n- A third line", 26, "- Fast search\n- Any size"],
    ["Runs it.\n\nUsage: long.", 100, "Runs it."],
    ["", 10, ""],
  ];
  for (const [text, maxLength, short] of cases) assert.equal(firstSentences(text, maxLength), short);
});

test("a schema keeps its types, also of a parameter that is named `description`", () => {
  const schema = (description) => ({ properties: { description: { type: "string", description } } });
  assert.deepEqual(withShortDescriptions(schema("One. Two.")), schema("One."));
});
