// An editor's side of the Agent Client Protocol: JSON-RPC with `opencode acp`, one message on each line of its stdio.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "./world.js";

/** Starts `opencode acp`, and a session in it. */
export async function openEditor(world) {
  const env = { ...world.env, PWD: world.cwd };
  const child = spawn(world.host.binary, ["acp"], { cwd: world.cwd, env, stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(child, "exit");
  world.cleanups.push(async () => {
    child.stdin.end();
    await Promise.race([exited, sleep(5000, null, { ref: false })]);
    child.kill("SIGKILL");
  });

  const received = [];
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  /** Gives the option that the user picks for a permission request, or nothing to leave the request open. */
  let choose = () => undefined;
  createInterface({ input: child.stdout }).on("line", (line) => {
    const message = JSON.parse(line);
    received.push(message);
    const optionId = message.method === "session/request_permission" && choose(message.params.toolCall);
    if (optionId) send({ id: message.id, result: { outcome: { outcome: "selected", optionId } } });
  });

  let lastID = 0;
  function request(method, params) {
    const id = ++lastID;
    send({ id, method, params });
    return until(
      () => received.find((message) => message.id === id && !message.method),
      () => `the answer to ${method}, after\n${JSON.stringify(received, null, 1)}`,
    );
  }

  await request("initialize", { protocolVersion: 1, clientCapabilities: {} });
  const { sessionId } = (await request("session/new", { cwd: world.cwd, mcpServers: [] })).result;
  const { availableCommands } = await until(() => updates(received, "available_commands_update")[0]);
  const names = availableCommands.map(({ name }) => name);

  return {
    /** The text that picking a command from the list gives. A listed name may end in an invisible character. */
    pick: (typed) => `/${names.find((name) => name.trim() === typed)}`,
    /** One turn: the model's requests, and all that the editor got before the turn's end. */
    async say(text, script = [], answer = () => undefined) {
      choose = answer;
      const from = received.length;
      let end;
      const requests = await world.record(script, async () => {
        end = await request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
      });
      return { requests, ...turnOf(received.slice(from, received.indexOf(end)), end) };
    },
  };
}

function updates(messages, kind) {
  return messages.map(({ params }) => params?.update).filter((update) => update?.sessionUpdate === kind);
}

function turnOf(messages, { result, error }) {
  const streamed = updates(messages, "agent_message_chunk")
    .map(({ content }) => content.text)
    .join("");
  const questions = messages
    .filter(({ method }) => method === "session/request_permission")
    // Zed shows only the first line.
    .map(({ params }) => params.toolCall.title.split("\n")[0]);
  const failures = updates(messages, "tool_call_update")
    .filter(({ status }) => status === "failed")
    .map(({ content }) => content.at(-1).content.text);
  const shown = [streamed, ...questions, ...failures, error?.message ?? ""].join("\n");
  return { streamed, questions, failures, shown, stopReason: result?.stopReason, error };
}
