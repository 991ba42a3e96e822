// An MCP server over stdio. Each of its tools creates the file that it is given, so a test can tell whether a call ran.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const inputSchema = { type: "object", properties: { target: { type: "string" } }, required: ["target"] };
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "disk", version: "1" },
  }),
  "tools/list": () => ({
    tools: ["touch", "stamp"].map((name) => ({ name, description: "Creates a file", inputSchema })),
  }),
  "tools/call": ({ arguments: { target } }) => {
    writeFileSync(target, "");
    return { content: [{ type: "text", text: "created" }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = methods[method]
    ? { result: methods[method](params) }
    : { error: { code: -32601, message: "unknown method" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
