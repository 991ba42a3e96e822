import { appendFileSync } from "node:fs";
import { hook } from "./lib/session.mjs";

appendFileSync(process.env.GUARD_RUNS, "\n");

hook((tool, { path }, fresh) => {
  if (tool === "view" || tool === "create") fresh[path] = true;
  if (tool !== "edit") return;
  if (!fresh[path]) return `Read ${path} before you edit it.`;
  fresh[path] = false;
});
