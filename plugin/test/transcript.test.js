import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "../src/session.ts";
import { transcriptOf } from "../src/transcript.ts";

const fetchWith = (messagesOf) => transcriptOf(new Session("main", undefined), { messagesOf });

test("messages that cannot be fetched, or would not fit in a request, give a failure", async () => {
  assert.deepEqual(await fetchWith(() => Promise.reject(new Error("gone"))), { failure: "gone" });
  const huge = await fetchWith(async () => [{ text: "é".repeat(30 * 2 ** 20) }]);
  assert.match(huge.failure, /over the limit/);
});

test("a deleted subagent costs only its own messages", async () => {
  const messages = [{ calls: [{ subagentId: "deleted" }] }];
  const { conversations } = await fetchWith(async (id) =>
    id === "main" ? messages : Promise.reject(new Error("gone")),
  );
  assert.deepEqual(conversations[0], { id: "main", messages });
});
