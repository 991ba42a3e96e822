// Counting the plugin's calls while it runs. Its log is searched as text, since the last line may be half written.
import { count } from "./model.js";

function logged(world, text) {
  const file = world.env.JUMPSEAT_LOG;
  return world.exists(file) ? count(world.read(file), text) : 0;
}

export const turnEnds = (world) => logged(world, '"input":{"type":"turnEnd"');
export const starts = (world) => logged(world, '{"args":["opencode","start"]');
