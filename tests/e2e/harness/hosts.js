// All that differs between the two OpenCode versions, so that a scenario is written once.
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const checkout = fileURLToPath(new URL("../../..", import.meta.url));

const call = (name, args) => ({ name, args });

const opencode2 = {
  major: 2,
  binary: join(checkout, "node_modules/opencode-2/bin/opencode.exe"),
  standalone: ["--standalone"],
  // Its private server's stderr shows only with the logs.
  showStderr: ["--print-logs", "--log-level", "error"],
  shellTool: "shell",
  subagentTool: "subagent",
  calls: {
    read: (path) => call("read", { path }),
    write: (path, content) => call("write", { path, content }),
    edit: (path, oldString, newString) => call("edit", { path, oldString, newString }),
    patch: (patchText) => call("patch", { patchText }),
    shell: (command) => call("shell", { command }),
    subagent: (agent, prompt) => call("subagent", { agent, prompt, description: "subtask" }),
    skill: (id) => call("skill", { id }),
    resource: (server, uri) =>
      call("execute", { code: `return await tools.opencode.read_mcp_resource(${JSON.stringify({ server, uri })})` }),
    mcp: (server, tool, args) =>
      call("execute", { code: `return await tools.${server}.${tool}(${JSON.stringify(args)})` }),
  },
  api(http, directory) {
    const here = `?location[directory]=${encodeURIComponent(directory)}`;
    const wait = (id) => http("POST", `/api/experimental/session/${id}/wait`);
    const list = async (what) => (await http("GET", `/api/${what}${here}`)).data;
    return {
      create: async () => (await http("POST", "/api/session", { location: { directory } })).data.id,
      async send(id, text, { agent, model, file }) {
        if (agent) await http("POST", `/api/session/${id}/agent`, { agent });
        if (model) await http("POST", `/api/session/${id}/model`, { model: { providerID: model[0], id: model[1] } });
        const files = file ? [{ uri: pathToFileURL(file).href, name: basename(file) }] : [];
        await http("POST", `/api/session/${id}/prompt`, { text, files });
        await wait(id);
      },
      async command(id, name, text) {
        await http("POST", `/api/session/${id}/command`, { name, text });
        await wait(id);
      },
      async compact(id) {
        await http("POST", `/api/session/${id}/compact`, {});
        await wait(id);
      },
      remove: (id) => http("DELETE", `/api/session/${id}`),
      title: async (id) => (await http("GET", `/api/session/${id}`)).data.title,
      commands: () => list("command"),
      agents: async () => (await list("agent")).map((agent) => ({ ...agent, name: agent.id })),
      permissions: async (id) => (await http("GET", `/api/session/${id}/permission`)).data,
      answer: (id, request, decision) =>
        http("POST", `/api/session/${id}/permission/${request.id}/reply`, { decision }),
    };
  },
};

const opencode1 = {
  major: 1,
  binary: join(checkout, "node_modules/opencode-1/bin/opencode.exe"),
  standalone: [],
  showStderr: [],
  shellTool: "bash",
  subagentTool: "task",
  calls: {
    read: (filePath) => call("read", { filePath }),
    write: (filePath, content) => call("write", { filePath, content }),
    edit: (filePath, oldString, newString) => call("edit", { filePath, oldString, newString }),
    patch: (patchText) => call("apply_patch", { patchText }),
    shell: (command) => call("bash", { command }),
    subagent: (subagent_type, prompt) => call("task", { subagent_type, prompt, description: "subtask" }),
    skill: (name) => call("skill", { name }),
    resource: (server, uri) => call("read_mcp_resource", { server, uri }),
    mcp: (server, tool, args) => call(`${server}_${tool}`, args),
  },
  api: (http) => ({
    create: async () => (await http("POST", "/session", {})).id,
    send(id, text, { agent, model, file }) {
      const files = file
        ? [{ type: "file", mime: "text/plain", url: pathToFileURL(file).href, filename: basename(file) }]
        : [];
      return http("POST", `/session/${id}/message`, {
        agent,
        model: model && { providerID: model[0], modelID: model[1] },
        parts: [{ type: "text", text }, ...files],
      });
    },
    command: (id, command, text) => http("POST", `/session/${id}/command`, { command, arguments: text }),
    compact: (id) => http("POST", `/session/${id}/summarize`, { providerID: "mock", modelID: "m1" }),
    remove: (id) => http("DELETE", `/session/${id}`),
    title: async (id) => (await http("GET", `/session/${id}`)).title,
    commands: () => http("GET", "/command"),
    agents: () => http("GET", "/agent"),
    permissions: () => http("GET", "/permission"),
    answer: (_id, request, reply) => http("POST", `/permission/${request.id}/reply`, { reply }),
  }),
};

// To run the scenarios on another build, name it in OPENCODE_1 or OPENCODE_2.
export const hosts = [opencode2, opencode1].map((host) => ({
  ...host,
  binary: process.env[`OPENCODE_${host.major}`] ?? host.binary,
}));
