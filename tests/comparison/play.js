// Plays one guard's calls in one client, and notes what became of each.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { count, startModel } from "../e2e/harness/model.js";
import { World } from "../e2e/harness/world.js";

const TIME_LIMIT_SECONDS = 180;

function toolCall(world, call) {
  if (call.shell) return world.calls.shell(call.shell);
  if (call.read) return world.calls.read(world.path(call.read), call.lines);
  if (call.write) return world.calls.write(world.path(call.write), call.text);
  return world.calls.edit(world.path(call.edit), call.old, call.new);
}

/** Starts to watch a call. Returns a function that gives its outcome, from what the model was told about it. */
function watch(world, call) {
  const contents = (file) => (file && world.exists(file) ? world.read(file) : undefined);
  const runsSoFar = () => count(contents(world.env.GUARD_RUNS) ?? "", "\n");
  const file = call.write ?? call.edit ?? call.changes;
  const before = { contents: contents(file), runs: runsSoFar() };
  return (told) => {
    const happened = file ? contents(file) !== before.contents : told.includes(call.shows);
    const refused = told.includes("Denied by preToolUse hook");
    let decision = "unclear";
    if (happened && !refused) decision = "allow";
    if (refused && !happened) decision = "deny";
    return { decision, runs: runsSoFar() - before.runs, told };
  };
}

/** Returns `outcomes`, one for each call that was reached, and `error` if the client did not finish well. */
export async function play(guard, client) {
  const world = new World(client, await startModel());
  try {
    world.env.GUARD_RUNS = join(world.base, "guard-runs");
    execFileSync("git", ["symbolic-ref", "HEAD", "refs/heads/main"], { cwd: world.project, env: world.env });
    fs.cpSync(join(guard.folder, "hooks"), world.path(".github/hooks"), { recursive: true });
    world.write(guard.files ?? {});

    // The model makes one call a reply, so all that happens between two requests belongs to that call.
    const outcomes = [];
    let outcomeOf;
    world.model.script = [...guard.calls, undefined].map((call) => (request) => {
      if (outcomeOf) outcomes.push(outcomeOf(request.last));
      if (!call) return "done";
      world.write(call.userWrites ?? {});
      outcomeOf = watch(world, call);
      return toolCall(world, call);
    });

    const running = client.start(world);
    const timeout = sleep(TIME_LIMIT_SECONDS * 1000, ["timeout"], { ref: false });
    const [status] = await Promise.race([running.closed, timeout]);
    if (status === 0 && outcomes.length === guard.calls.length) return { outcomes };
    return { outcomes, error: `ended with status ${status} after ${outcomes.length} calls: ${running.stderr}` };
  } catch (error) {
    return { outcomes: [], error: error.message };
  } finally {
    await world.close();
  }
}
