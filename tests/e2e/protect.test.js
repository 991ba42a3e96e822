// protectHooks: the user is asked before the model's tools change one of jumpseat's own files.
import assert from "node:assert/strict";
import { addFiles, GPT5 } from "./harness/files.js";
import { scenario, until } from "./harness/world.js";

const SETTINGS = ".opencode/jumpseat.json";
const FILES = { [SETTINGS]: '{"rulesBeforeWrite": true}' };
const NEW_SETTINGS = "sub/.opencode/jumpseat.json";
const USERS_SETTINGS = "~/.config/opencode/jumpseat.json";

scenario(
  "a change to jumpseat's settings waits for the dialog",
  async (world) => {
    const { write, edit, patch, subagent } = world.calls;
    world.configure({ permission: { "*": "allow" } });
    world.write(FILES);
    const { server, ...session } = await world.open();
    const pending = async () => (await server.http("GET", "/api/permission/request")).data[0];
    async function answering(decision, script, options) {
      const turn = session.say("go", script, options);
      const request = await until(pending);
      await server.answer(request.sessionID, request, decision);
      await turn;
      return request.action;
    }

    const asked = await answering("reject", [write("plain.txt", "x"), edit(SETTINGS, "true", "false")]);
    assert.match(asked, /\.opencode\/jumpseat\.json, jumpseat's settings/);
    await answering("reject", [subagent("general", "work"), write(USERS_SETTINGS, "{}")]);
    assert.deepEqual([world.read(SETTINGS), world.read("plain.txt")], [FILES[SETTINGS], "x"]);
    assert.ok(!world.exists(USERS_SETTINGS));

    await answering("once", [patch(addFiles(NEW_SETTINGS))], GPT5);
    assert.ok(world.exists(NEW_SETTINGS));
  },
  { only: 2 },
);

scenario(
  "a change to jumpseat's settings waits for the user's answer",
  async (world) => {
    const { write, edit, patch, subagent } = world.calls;
    world.write(FILES);
    const session = await world.open();
    const change = edit(SETTINGS, "true", "false");
    const script = [write("plain.txt", "x"), change, change, subagent("general", "work"), write(NEW_SETTINGS, "{}")];
    const requests = await session.say("go", script);
    assert.match(requests[3].last, /confirmation: this changes \.opencode\/jumpseat\.json.*Ask the user/s);
    assert.deepEqual([world.read(SETTINGS), world.read("plain.txt")], [FILES[SETTINGS], "x"]);

    await session.say("/copilot-allow", [change]);
    assert.match(world.read(SETTINGS), /false/);
    await session.say("go", [patch(addFiles(NEW_SETTINGS))], GPT5);
    assert.ok(!world.exists(NEW_SETTINGS));
  },
  { only: 1 },
);
