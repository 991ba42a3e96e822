import assert from "node:assert/strict";
import { test } from "node:test";
import { afterTool, beforeTool } from "../src/calls.ts";
import { registration, stage, subscriptions } from "./stage.js";

const call = (tool) => ({ id: tool, tool, args: {} });

async function spawnsFor({ project, calls }, session, tool) {
  const before = calls.length;
  await beforeTool(project, session, call(tool));
  return calls.length > before;
}

test("only the calls that the binary named go without a spawn", async () => {
  const staged = stage();
  const session = await staged.project.session("main");
  session.subscriptions = subscriptions({ beforeTool: { except: ["read"] } });
  assert.equal(await spawnsFor(staged, session, "read"), false);
  for (const tool of ["shell", "server_tool", "constructor"]) assert.ok(await spawnsFor(staged, session, tool));
});

test("every call spawns under another agent, or after a new registration", async () => {
  const staged = stage((handler) => (handler === "start" ? { registration: registration() } : {}));
  const session = await staged.project.session("main");
  Object.assign(session, { isKnown: true, agent: "plan", subscriptions: subscriptions({ agent: "build" }) });
  assert.ok(await spawnsFor(staged, session, "read"));
  session.agent = "build";
  assert.equal(await spawnsFor(staged, session, "read"), false);
  await staged.project.refresh();
  assert.ok(await spawnsFor(staged, session, "read"));
});

test("a session with no answer yet needs every call, since its record may hold guards", async () => {
  const staged = stage();
  const session = await staged.project.session("main");
  session.agent = "build";
  assert.ok(await spawnsFor(staged, session, "read"));
});

test("a call whose spawn fails is refused", async () => {
  const { project } = stage(() => {
    throw new Error("crashed");
  });
  const session = await project.session("main");
  session.subscriptions = subscriptions({ beforeTool: { only: ["shell"] } });
  await assert.rejects(beforeTool(project, session, call("shell")), /could not be run.*crashed/);
});

test("if the binary has never answered, the loader decides a call, and otherwise every call is refused", async () => {
  const checkCall = (_directory, tool, why) => assert.equal(tool, "read", `LOADER ${why}`);
  const { project } = stage(() => assert.fail("crashed"), { advice: () => "ADVICE", checkCall });
  project.registration = undefined;
  const session = await project.session("main");
  await beforeTool(project, session, call("read"));
  await assert.rejects(beforeTool(project, session, call("shell")), /LOADER crashed\. ADVICE/);
  project.binary.hasAnswered = true;
  await assert.rejects(beforeTool(project, session, call("read")), /could not be run/);
});

test("one confirmation clears one of two calls made at once", async () => {
  const { project } = stage((_handler, { memory }) =>
    memory.root.token ? { remember: { root: { token: null } } } : { output: { ask: "sure?" } },
  );
  const sessions = [await project.session("main"), await project.session("main")];
  for (const session of sessions) session.isKnown = true;
  sessions[0].family.memory.apply({ token: "confirmed" });
  const verdicts = await Promise.all(sessions.map((session) => beforeTool(project, session, call("shell"))));
  assert.deepEqual(
    verdicts.map(({ ask }) => ask),
    [undefined, "sure?"],
  );
});

test("a guard's context waits for the result, which needs no spawn for that", async () => {
  const { project, calls } = stage(() => ({ output: { context: "BEFORE" } }));
  const session = await project.session("main");
  session.subscriptions = subscriptions({ beforeTool: { only: ["shell"] }, afterFailure: { except: [] } });
  await beforeTool(project, session, call("shell"));
  assert.equal((await afterTool(project, session, call("shell"), { text: "" })).context, "BEFORE");
  assert.deepEqual([calls.length, session.calls.size], [1, 0]);
});

test("an interrupt refuses the waiting calls without a notice, and leaves a subagent's and later ones alone", async () => {
  const { project, calls, told } = stage(() => {
    if (calls.length === 1) main.inTurn.interrupt();
    return {};
  });
  const [main, child] = [await project.session("main"), await project.session("child")];
  const results = await Promise.allSettled(
    [main, main, child].map((session) => beforeTool(project, session, call("shell"))),
  );
  assert.deepEqual(
    results.map(({ reason }) => reason?.message.split(" ")[0]),
    ["Interrupted", "Interrupted", undefined],
  );
  assert.deepEqual([calls.map(({ session }) => session.id), told], [["main", "child"], []]);
  await beforeTool(project, main, call("shell"));
});
