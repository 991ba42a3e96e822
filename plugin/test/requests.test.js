import assert from "node:assert/strict";
import { test } from "node:test";
import { SplitRequests } from "../src/opencode1/requests.ts";
import { Requests } from "../src/requests.ts";
import { stepOf } from "../src/steps.ts";
import { stage } from "./stage.js";

const FILE_TOOLS = [
  { names: ["write"], keys: ["filePath", "path"] },
  { names: ["patch"], keys: ["patchText"], linePrefix: "***" },
];

test("a step holds only what names a file", () => {
  const step = (tool, args) => stepOf({ tool, args }, FILE_TOOLS);
  assert.deepEqual(step("write", { path: "a", content: "TEXT" }), { tool: "write", args: { path: "a" } });
  const patchText = "*** Add File: a\r\n+*** TEXT\n\uFEFF\t*** Delete File: b\n-TEXT";
  assert.equal(step("patch", { patchText }).args.patchText, "*** Add File: a\r\n\uFEFF\t*** Delete File: b");
  for (const args of [undefined, null, "text", { path: 1 }]) assert.equal(step("write", args), undefined);
  assert.equal(step("shell", { path: "a" }), undefined);
});

test("a delivery reaches its step, past the calls that are left out", async () => {
  const { project } = stage(() => ({ output: { deliveries: [{ step: 1, text: "RULE" }] } }));
  const appended = [];
  const item = (tool, path) => ({ tool, args: { path }, append: (text) => appended.push(`${path} ${text}`) });
  const transcript = [item("read", "a"), item("shell", "b"), item("read", "c")];
  await new Requests(project).prepare(await project.session("main"), { transcript });
  assert.deepEqual(appended, ["c RULE"]);
});

test("OpenCode 1's second hook reuses the first one's answer once, and only for the same input", async () => {
  const { project, calls } = stage((_handler, { input: { prompt } }) => ({
    output: { system: [`${prompt.system} ${calls.length}`], isChat: prompt.system[0] !== "title" },
  }));
  const session = await project.session("main");
  const split = new SplitRequests(new Requests(project));
  const system = async (text, id = "m") => (await split.onSystem(session, { model: { id }, system: [text] }))[0];

  await split.onMessages(session, []);
  assert.equal(await system("chat"), "chat 1");
  await split.onMessages(session, []);
  assert.equal(await system("title"), "title 3");
  assert.equal(await system("chat"), "chat 2");
  assert.equal(await system("chat"), "chat 4");

  await split.onMessages(session, []);
  assert.equal(await system("chat", "other model"), "chat 6");
  await split.onMessages(session, []);
  session.agent = "planner";
  assert.equal(await system("chat", "other model"), "chat 8");
});
