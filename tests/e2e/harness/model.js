// A scripted model on loopback. It speaks OpenAI's chat completions and Anthropic's messages, and records every request.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

// OpenCode 2 rejects a summary that lacks its template's headings.
const SUMMARY = ["Objective", "Requirements", "Decisions", "Work State", "Next Move", "Relevant Files"]
  .map((heading) => `## ${heading}\n- summary`)
  .join("\n\n");

export const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? textOf(part.content)).join("\n");

export const count = (text, needle) => text.split(needle).length - 1;

class Recorded {
  constructor(body) {
    this.body = body;
    this.model = body.model;
    this.systemMessages = (body.system ?? body.messages.filter((message) => message.role === "system")).map(
      (message) => message.text ?? textOf(message.content),
    );
    this.system = this.systemMessages.join("\n");
    this.messages = body.messages.filter((message) => message.role !== "system");
    this.conversation = this.messages.map((message) => textOf(message.content)).join("\n");
    // All that came after the model last spoke. OpenCode 2 may add a reminder of its own there.
    const fresh = this.messages.slice(this.messages.findLastIndex((message) => message.role === "assistant") + 1);
    this.last = fresh.map((message) => textOf(message.content)).join("\n");
    this.tools = Object.fromEntries(
      (body.tools ?? []).map((tool) => [(tool.function ?? tool).name, tool.function ?? tool]),
    );
    this.isTitle = !body.tools && /title generator|Reply with only the title/.test(this.system + this.last);
  }
}

function* openaiEvents({ text, calls }) {
  const chunk = (delta, finish_reason = null) => ({ id: "c", choices: [{ index: 0, delta, finish_reason }] });
  if (text) yield chunk({ role: "assistant", content: text });
  for (const [index, { id, name, args }] of calls.entries()) {
    yield chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: JSON.stringify(args) } }] });
  }
  const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
  yield { ...chunk({}, calls.length ? "tool_calls" : "stop"), usage };
}

function* anthropicEvents({ text, calls }) {
  const usage = { input_tokens: 10, output_tokens: 5 };
  yield {
    type: "message_start",
    message: { id: "m", type: "message", role: "assistant", model: "m", content: [], usage },
  };
  const blocks = calls.map(({ id, name, args }) => [
    { type: "tool_use", id, name, input: {} },
    { type: "input_json_delta", partial_json: JSON.stringify(args) },
  ]);
  if (text)
    blocks.unshift([
      { type: "text", text: "" },
      { type: "text_delta", text },
    ]);
  for (const [index, [content_block, delta]] of blocks.entries()) {
    yield { type: "content_block_start", index, content_block };
    yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index };
  }
  yield { type: "message_delta", delta: { stop_reason: calls.length ? "tool_use" : "end_turn" }, usage };
  yield { type: "message_stop" };
}

/**
 * `script` holds the next replies. A reply is text, a call `{name, args}`, a list of those sent together,
 * `{status}` for an HTTP error, or a function that returns one. With the script empty the model says "done".
 */
export async function startModel() {
  const model = { script: [], requests: [], titles: [], compacting: false };
  let callCount = 0;

  async function nextReply(request) {
    (request.isTitle ? model.titles : model.requests).push(request);
    if (request.isTitle) return "Scripted title";
    if (model.compacting) return SUMMARY;
    const reply = model.script.shift() ?? "done";
    return typeof reply === "function" ? await reply(request) : reply;
  }

  const server = createServer(async (incoming, response) => {
    if (incoming.method === "GET") return response.end("a page on loopback");
    const reply = await nextReply(new Recorded(await json(incoming)));
    if (reply.status) return response.writeHead(reply.status).end('{"error":{"message":"scripted failure"}}');
    const items = [reply].flat();
    const text = items.find((item) => typeof item === "string");
    const calls = items.filter((item) => item.name).map((call) => ({ id: `call_${++callCount}`, ...call }));
    const anthropic = incoming.url.includes("/messages");
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of (anthropic ? anthropicEvents : openaiEvents)({ text, calls })) {
      response.write(`${anthropic ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
      // A real model ends its text well before its tool call arrives.
      if (text && calls.length) await sleep(60);
    }
    response.end(anthropic ? "" : "data: [DONE]\n\n");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  model.url = `http://127.0.0.1:${server.address().port}/v1`;
  model.stop = () => server.close().closeAllConnections();
  return model;
}
