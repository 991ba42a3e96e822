import assert from "node:assert/strict";
import { test } from "node:test";
import { MissingBinary } from "../src/binary.ts";
import { receive } from "../src/messages.ts";
import { runID } from "../src/run.ts";
import { subscriptionsOf } from "../src/subscriptions.ts";
import { loadedPlugin } from "./installed.js";
import { registered, registration, stage, subscriptions } from "./stage.js";

const message = (fields) => ({
  text: "hi",
  files: [],
  models: async () => [],
  isResumed: async () => false,
  ...fields,
});

test("memory goes back to the binary by scope, and null forgets a key", async () => {
  const { project, calls } = stage((_handler, { input }) => ({ remember: input }));
  const [main, child, other] = await Promise.all(["main", "child", "other"].map((id) => project.session(id)));
  await project.call("stop", main, { directory: { a: 1 }, root: { b: 2, gone: 0 }, session: { c: 3 } });
  await project.call("stop", child, { root: { gone: null } });
  for (const session of [main, child, other]) await project.call("stop", session, {});
  assert.deepEqual(
    calls.slice(2).map(({ memory }) => memory),
    [
      { directory: { a: 1 }, root: { b: 2 }, session: { c: 3 } },
      { directory: { a: 1 }, root: { b: 2 }, session: {} },
      { directory: { a: 1 }, root: {}, session: {} },
    ],
  );
  assert.deepEqual(calls[3].session, { id: "child", parentId: "main", rootId: "main", runId: runID(), isInTui: false });
});

test("calls that overlap keep each other's changes, and the later one's subscriptions are not believed", async () => {
  const waiting = [];
  const { project } = stage(() => new Promise((resolve) => waiting.push(resolve)));
  const session = await project.session("main");
  const [slow, fast] = [project.call("stop", session, {}), project.call("own-tool", session, {})];
  waiting[1]({ remember: { session: { fast: 1 } }, needs: subscriptions({ beforeTool: { only: ["shell"] } }) });
  await fast;
  waiting[0]({ remember: { session: { slow: 1 } }, needs: subscriptions() });
  await slow;
  assert.deepEqual(session.memory.contents(), { fast: 1, slow: 1 });
  assert.deepEqual(subscriptionsOf(project, session).beforeTool, { except: [] });
});

test("a request has the first and the latest memo of its own agent, and no other's", async () => {
  const { project, calls } = stage();
  const register = (memo) => {
    const agents = [registered("__proto__", memo), registered("other", "OTHER")];
    project.registration = registration({ agents });
    project.agents = new Map(agents.map((agent) => [agent.entry.name, agent]));
  };
  register("FIRST");
  await project.call("stop", await project.session("main"), {});
  register("LATEST");
  const child = await project.session("child");
  child.agent = "__proto__";
  await project.call("stop", child, {});
  assert.deepEqual([calls[1].session.firstMemo, calls[1].session.latestMemo], ["FIRST", "LATEST"]);
  assert.doesNotMatch(JSON.stringify(calls), /OTHER/);
});

test("a notice is told once for a session and its subagents", async () => {
  const { project, told } = stage(() => ({ notices: ["same", "same"] }));
  for (const id of ["main", "child", "other"]) await project.call("stop", await project.session(id), {});
  assert.deepEqual(told, ["same", "same"]);
});

test("a start or a message that fails is made again with the cause", async () => {
  const { project, calls } = stage((_handler, { input }) => {
    if (!input.failure) throw new Error("crashed");
    return { output: { text: "changed" } };
  });
  await project.refresh();
  assert.equal((await receive(project, await project.session("main"), message())).text, "changed");
  assert.deepEqual(
    calls.map(({ handler, input }) => `${handler} ${input.failure}`),
    ["start undefined", "start crashed", "user-message undefined", "user-message crashed"],
  );
});

test("without a binary a message goes on as it is, and the user is told", async () => {
  const { loader } = await loadedPlugin();
  const { project, calls, told } = stage(() => {
    throw new MissingBinary("not found");
  }, loader);
  project.registration = undefined;
  assert.deepEqual(await receive(project, await project.session("main"), message()), { text: "hi" });
  assert.equal(calls.length, 1);
  assert.match(told.join(), /guards included: not found\. Install jumpseat/);
});

test("a message names models without their keys", async () => {
  const { project, calls } = stage();
  project.registration = registration({ wantsModels: true });
  const models = async () => [{ providerID: "p", id: "m", name: "M", settings: { apiKey: "SECRET" } }];
  await receive(project, await project.session("main"), message({ models }));
  assert.deepEqual(calls[0].input.models, [{ providerID: "p", id: "m", name: "M" }]);
});
