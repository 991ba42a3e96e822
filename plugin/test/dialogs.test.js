import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { beforeTool } from "../src/calls.ts";
import { receive } from "../src/messages.ts";
import { askAboutCall } from "../src/opencode1/ask.ts";
import { attachTui, stage, subscriptions } from "./stage.js";

const CALL = { id: "call", tool: "bash", args: { command: "ls" } };
const MESSAGE = { text: "go", files: [], isResumed: async () => false };
const question = (id) => ({ id, title: `title ${id}`, text: "text" });

/** A binary whose open question is the first of `ids`, and a TUI that shows the session "main". */
async function asking(...ids) {
  const staged = stage((handler, { input }) => {
    if (handler === "answer") ids.shift();
    const awaitsAnswer = handler === "user-message" && input.canAsk && ids.length > 0;
    const output = { text: "go", awaitsAnswer, report: "REPORT" };
    return { output, question: ids[0] && question(ids[0]) };
  });
  const tui = attachTui(staged.project, ["main"]);
  await settled();
  const handlers = () => staged.calls.map(({ handler }) => handler);
  return { ...staged, tui, handlers, main: await staged.project.session("main") };
}

test("a call waits for the dialog, and is judged by the guards that the answer brings", async () => {
  const { project, tui, main, handlers } = await asking("first");
  main.subscriptions = subscriptions();
  const judged = beforeTool(project, await project.session("child"), CALL);
  await settled();
  assert.deepEqual(handlers(), ["start"]);
  tui.choose("yes");
  await judged;
  assert.deepEqual(handlers(), ["start", "answer", "before-tool"]);
  assert.deepEqual([main.subscriptions, tui.reports], [undefined, ["REPORT"]]);
});

test("after Esc no answer is sent, and only the next message asks again", async () => {
  const { project, tui, main, calls } = await asking("first");
  tui.choose("dismissed");
  await beforeTool(project, main, CALL);
  assert.equal(tui.shown, 1);
  const sent = receive(project, main, MESSAGE);
  await settled();
  tui.choose("dismissed");
  assert.equal((await sent).text, "go");
  assert.deepEqual([tui.shown, tui.dialogs], [2, []]);
  assert.deepEqual(
    calls.slice(2).map(({ input }) => input.canAsk),
    [true, false],
  );
});

test("a change during a dialog is a second dialog, which the waiting message also waits for", async () => {
  const { project, tui, main, calls, handlers } = await asking("first", "second");
  const sent = receive(project, main, MESSAGE);
  tui.choose("yes");
  await settled();
  assert.equal(tui.dialogs[0].title, "title second");
  tui.choose("no");
  await sent;
  assert.deepEqual(handlers(), ["start", "answer", "answer", "user-message"]);
  assert.deepEqual(calls[2].input, { id: "second", isApproved: false });
});

test("a session that no TUI shows does not wait, and an interrupt ends the wait of one that does", async () => {
  const { project, tui, main } = await asking("first");
  const other = await project.session("other");
  await receive(project, other, MESSAGE);
  await beforeTool(project, other, CALL);
  const judged = beforeTool(project, main, CALL);
  project.interrupt(main);
  await assert.rejects(judged, /Interrupted/);
  tui.say({ type: "gone" });
  assert.deepEqual([tui.shown, tui.dialogs], [1, []]);
});

test("a second TUI neither waits for a dialog that it does not show, nor can answer it", async () => {
  const { project, tui, main, calls, handlers } = await asking();
  project.tuis.receive({ type: "here", tui: "second", sessions: ["other"] });
  await settled();
  project.approvals.show(question("first"), main);
  project.tuis.receive({ type: "chosen", tui: "second", id: tui.dialogs[0].id, choice: "yes" });
  await beforeTool(project, await project.session("other"), CALL);
  await beforeTool(project, await project.session("run"), CALL);
  assert.deepEqual([tui.dialogs.length, handlers().includes("answer")], [1, false]);
  assert.deepEqual(
    calls.slice(-2).map(({ session }) => session.isInTui),
    [true, false],
  );
  tui.choose("dismissed");
});

test("a dialog stays open for as long as its TUI replies", async (context) => {
  context.mock.timers.enable({ apis: ["setInterval"] });
  const { project, tui, main } = await asking();
  const refusal = askAboutCall(project, main, CALL, "why", main.inTurn.signal);
  context.mock.timers.tick(60_000);
  assert.equal(tui.dialogs.length, 1);
  tui.isAlive = false;
  context.mock.timers.tick(6_000);
  assert.match(await refusal, /did not answer/);
  assert.ok(!project.tuis.canAsk());
});

test("only yes runs a call, and its arguments cannot hide anything", async () => {
  const { project, tui, main } = await asking();
  const call = { ...CALL, args: { command: "ls\u001b[2K\r\u202e\n-rf" } };
  for (const choice of ["yes", "no", "dismissed", "interrupt"]) {
    const refusal = askAboutCall(project, main, call, "why", main.inTurn.signal);
    assert.equal(tui.dialogs[0].text, "why\n\nbash\n  command: ls\\u{1b}[2K\\u{d}\\u{202e}\n    -rf");
    if (choice === "interrupt") project.interrupt(main);
    else tui.choose(choice);
    assert.equal((await refusal) === undefined, choice === "yes");
  }
});
