// Plays each guard in each client and reports the differences. scripts/compare-guards starts this.
import fs from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { jumpseat, makeClients } from "./clients.js";
import { play } from "./play.js";

const GUARDS = fileURLToPath(new URL("guards", import.meta.url));

function stop(message) {
  console.error(`compare-guards: ${message}`);
  process.exit(2);
}

function loadGuard(name) {
  const folder = join(GUARDS, name);
  return { name, folder, ...JSON.parse(fs.readFileSync(join(folder, "calls.json"), "utf8")) };
}

const oneLine = (text) => text.replace(/\s+/g, " ").trim();
const sameDecision = (call, outcome) => outcome?.decision === call.expect;
const sameRuns = (call, outcome) => outcome?.runs === (call.runs ?? 1);

function judge(guard, client, { outcomes, error }) {
  const all = (same) => !error && guard.calls.every((call, index) => same(call, outcomes[index]));
  return { client, outcomes, error, decisions: all(sameDecision), runs: all(sameRuns) };
}

const matches = (result) => result.decisions && result.runs;

function verdict({ error, decisions, runs }) {
  if (error) return "FAILED";
  if (!decisions) return runs ? "DECISIONS" : "DECISIONS+RUNS";
  return runs ? "ok" : "RUNS";
}

function printDetails(guard, { client, outcomes, error }) {
  for (const [index, outcome] of outcomes.entries()) {
    const call = guard.calls[index];
    if (!verbose && sameDecision(call, outcome) && sameRuns(call, outcome)) continue;
    const kind = ["shell", "read", "write", "edit"].find((key) => call[key]);
    console.log(
      `    ${client.name}, call ${index + 1} (${kind} ${call[kind]}): ${outcome.decision}, runs ${outcome.runs};`,
      `expected ${call.expect}, runs ${call.runs ?? 1}`,
    );
    if (verbose || !sameDecision(call, outcome)) console.log(`      told: ${oneLine(outcome.told).slice(0, 200)}`);
  }
  if (error) console.log(`    ${client.name}: ${oneLine(error).slice(0, 500)}`);
}

async function compare(guard) {
  const results = [];
  for (const client of clients) results.push(judge(guard, client, await play(guard, client)));
  const columns = results.map((result) => `${result.client.name}: ${verdict(result).padEnd(14)}`);
  console.log([guard.name.padEnd(20), ...columns].join(" ").trimEnd());
  for (const result of results) printDetails(guard, result);
  return results;
}

const verbose = process.argv.includes("--verbose");
const known = fs.readdirSync(GUARDS).sort();
const chosen = process.argv.slice(2).filter((arg) => arg !== "--verbose");
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) stop(`no guard is named ${unknown}. The guards are: ${known.join(", ")}`);
if (!process.env.COPILOT_BIN) stop("start this with scripts/compare-guards");
if (!fs.existsSync(jumpseat)) stop(`${jumpseat} does not exist`);

const cache = fs.mkdtempSync(join(tmpdir(), "jumpseat-comparison-"));
process.on("exit", () => fs.rmSync(cache, { recursive: true, force: true }));
const clients = makeClients(cache);
const waiting = (chosen.length ? chosen : known).map(loadGuard);
const compared = [];
const started = Date.now();

async function work() {
  while (waiting.length) compared.push(await compare(waiting.shift()));
}
await Promise.all(Array.from({ length: Math.min(availableParallelism(), 4) }, work));

const share = (test) => `${compared.filter(test).length} of ${compared.length}`;
console.log();
for (const [index, { name }] of clients.entries()) {
  const decisions = share((results) => results[index].decisions);
  const runs = share((results) => results[index].runs);
  console.log(`${name}: decisions as expected for ${decisions} guards, runs for ${runs}`);
}
const seconds = Math.round((Date.now() - started) / 1000);
console.log(`${share((results) => results.every(matches))} guards are the same in all three clients (${seconds} s)`);
process.exitCode = compared.flat().every(matches) ? 0 : 1;
