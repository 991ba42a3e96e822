// protectHooks: the user is asked before the model's tools change a file that guards depend on.
import assert from "node:assert/strict";
import { addFiles, GPT5, hooks } from "./harness/files.js";
import { scenario, until } from "./harness/world.js";

const FILES = { ".github/hooks/stop.json": hooks({ agentStop: "sh tools/stop.sh" }), "tools/stop.sh": "true" };
const NEW_HOOK = ".github/hooks/new.json";

scenario(
  "a change to a guard's file waits for the dialog",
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

    const asked = await answering("reject", [write("plain.txt", "x"), edit("tools/stop.sh", "true", "false")]);
    assert.match(asked, /tools\/stop\.sh, a script that a hook runs/);
    await answering("reject", [subagent("general", "work"), write("~/.copilot/hooks/new.json", "{}")]);
    assert.deepEqual([world.read("tools/stop.sh"), world.read("plain.txt")], ["true", "x"]);
    assert.ok(!world.exists("~/.copilot/hooks/new.json"));

    await answering("once", [patch(addFiles(NEW_HOOK))], GPT5);
    assert.ok(world.exists(NEW_HOOK));
  },
  { only: 2 },
);

scenario(
  "a change to a guard's file waits for the user's answer",
  async (world) => {
    const { write, edit, patch, subagent } = world.calls;
    world.write(FILES);
    const session = await world.open();
    const change = edit("tools/stop.sh", "true", "true # changed");
    const script = [write("plain.txt", "x"), change, change, subagent("general", "work"), write(NEW_HOOK, "{}")];
    const requests = await session.say("go", script);
    assert.match(requests[3].last, /confirmation: this changes tools\/stop\.sh.*Ask the user/s);
    assert.deepEqual([world.read("tools/stop.sh"), world.read("plain.txt")], ["true", "x"]);

    await session.say("/copilot-allow", [change]);
    assert.equal(world.read("tools/stop.sh"), "true # changed");
    await session.say("go", [patch(addFiles(NEW_HOOK))], GPT5);
    assert.ok(!world.exists(NEW_HOOK));
  },
  { only: 1 },
);
