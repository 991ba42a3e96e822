const fs = require("node:fs");

fs.appendFileSync(process.env.GUARD_RUNS, "\n");

const maxLines = Number(process.argv[2]);
let raw = "";
process.stdin.on("data", (chunk) => {
  raw += chunk;
});
process.stdin.on("end", () => {
  const { path, view_range: [first, last] = [1, -1] } = JSON.parse(raw).toolArgs;
  if (!path.endsWith(".log")) return;
  const end = last === -1 ? fs.readFileSync(path, "utf8").split("\n").length : last;
  if (end - first + 1 <= maxLines) return;
  const permissionDecisionReason = `Read logs at most ${maxLines} lines at a time.`;
  process.stdout.write(JSON.stringify({ permissionDecision: "deny", permissionDecisionReason }));
});
