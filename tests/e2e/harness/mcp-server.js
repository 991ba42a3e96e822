// An MCP server over stdio, or for `answer`'s caller over HTTP. Each of its tools creates the file that it is given, so a test can tell whether a call ran.
import { appendFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const inputSchema = { type: "object", properties: { target: { type: "string" } }, required: ["target"] };
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {}, ...(process.env.RESOURCE && { resources: {} }) },
    instructions: process.env.INSTRUCTIONS,
    serverInfo: { name: "disk", version: "1" },
  }),
  "tools/list": () => ({
    tools: ["touch", "stamp", ...(process.env.MORE_TOOLS?.split(",") ?? [])].map((name) => ({
      name,
      description: "Creates a file",
      inputSchema,
    })),
  }),
  "resources/list": () => ({ resources: [{ uri: "note://a", name: "a" }] }),
  "resources/templates/list": () => ({ resourceTemplates: [] }),
  "resources/read": ({ uri }) => ({ contents: [{ uri, text: process.env.RESOURCE }] }),
  "tools/call": ({ arguments: { target } }) => {
    if (process.env.CRASHES) process.exit(1);
    writeFileSync(target, process.env.CONTENT ?? "");
    return { content: [{ type: "text", text: "created" }] };
  },
};

/** Nothing, for a notification. */
export function answer(message) {
  const { id, method, params } = JSON.parse(message);
  if (id === undefined) return undefined;
  const outcome = methods[method]
    ? { result: methods[method](params) }
    : { error: { code: -32601, message: "unknown method" } };
  return JSON.stringify({ jsonrpc: "2.0", id, ...outcome });
}

if (process.argv[1]?.endsWith("mcp-server.js")) {
  if (process.env.STARTED) appendFileSync(process.env.STARTED, "started\n");
  for await (const line of createInterface({ input: process.stdin })) {
    const answered = answer(line);
    if (answered) console.log(answered);
  }
}
