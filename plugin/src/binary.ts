// Finding the jumpseat binary, and running one of its subcommands.
import { spawn } from "node:child_process";
import { accessSync, appendFileSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { IS_PACKAGE, OWN_FILE, RECORDED_BINARY } from "./copy.ts";

const TIMEOUT_MS = 30_000;

export class MissingBinary extends Error {}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Where npm may have put the platform's package. Asking Bun to resolve it could make Bun download it. */
function* packagedBinaries(): Generator<string> {
  const inPackage = `node_modules/opencode-jumpseat-${process.platform}-${process.arch}/bin/jumpseat`;
  if (!IS_PACKAGE) return;
  for (let folder = dirname(realpathSync(OWN_FILE)); folder !== dirname(folder); folder = dirname(folder))
    yield join(folder, inPackage);
}

function findBinary(): string {
  const named = process.env.JUMPSEAT_BIN;
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder: string): string => join(folder, "jumpseat"));
  const candidates = named
    ? [named]
    : [...packagedBinaries(), RECORDED_BINARY, ...onPath, join(homedir(), ".cargo/bin/jumpseat")];
  // A relative entry in PATH would run a file from whichever project is open.
  const found = candidates.filter(isAbsolute).find(isExecutable);
  if (found) return found;
  throw new MissingBinary(
    named ? `JUMPSEAT_BIN is ${named}, which is not the full path of a program` : "the jumpseat binary was not found",
  );
}

/** Half a surrogate pair, as left by a cut emoji, is not valid in the JSON that Rust reads. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

function log(args: string[], request: object, response: string, started: number): void {
  const file = process.env.JUMPSEAT_LOG;
  const ms = Math.round((performance.now() - started) * 10) / 10;
  try {
    if (file) appendFileSync(file, `${JSON.stringify({ args, request, response, ms })}\n`, { mode: 0o600 });
  } catch {
    // A log that cannot be written must not cost the answer.
  }
}

/** Resolves to stdout. A `detached` run outlives OpenCode, and its output is dropped. */
export function runBinary(args: string[], request: object, detached: boolean = false): Promise<string> {
  return new Promise((resolve: (stdout: string) => void, reject: (error: Error) => void): void => {
    const started = performance.now();
    const output = detached ? "ignore" : "pipe";
    // Hooks have their own timeouts, which the binary enforces.
    const timeout = args[0] === "hook" ? undefined : TIMEOUT_MS;
    const child = spawn(findBinary(), args, { cwd: "/", detached, timeout, stdio: ["pipe", output, output] });
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    child.stdout?.on("data", (chunk: Buffer): number => stdout.push(chunk));
    child.stderr?.on("data", (chunk: Buffer): number => stderr.push(chunk));
    child.on("error", reject);
    child.on("close", (code: number | null, signal: string | null): void => {
      const response = Buffer.concat(stdout).toString();
      const said = Buffer.concat(stderr)
        .toString()
        .trim()
        .replace(/^jumpseat: /, "");
      log(args, request, response, started);
      if (code === 0) resolve(response);
      else reject(new Error(said || `jumpseat ${args.join(" ")} ended with ${signal ?? `exit code ${code}`}`));
    });
    // The exit code tells why it did not read its request.
    child.stdin?.on("error", (): void => {});
    child.stdin?.end(JSON.stringify(request, wellFormed));
    if (detached) child.unref();
  });
}
