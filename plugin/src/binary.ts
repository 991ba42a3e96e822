// Running one of the binary's subcommands.
import { spawn, spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import type { Loader } from "./loader.ts";
import { hasBinaryAnswered, noteAnswer } from "./run.ts";

const IS_WINDOWS = process.platform === "win32";
const NEWLINE = 10;
const WHOLE_ANSWER = /^\n*\{"output":[^\n]*\n$/;

export class MissingBinary extends Error {}

/** The run failed after it had begun to run hooks, so it must not be repeated. */
export class FailedInHooks extends Error {}

export interface RunOptions {
  /** Until its first output. The binary prints an empty line before hooks, and enforces their timeouts itself. */
  timeoutMs?: number;
  /** The run outlives OpenCode, and its output is dropped. */
  detached?: boolean;
  /** Ends the run, and the binary then ends the hook that it is running. */
  signal?: AbortSignal;
}

/** The binary that the loader finds. */
export class Binary {
  constructor(readonly loader: Loader) {}

  /** Once the binary has answered in this process, any session may have guards. */
  get hasAnswered(): boolean {
    return hasBinaryAnswered();
  }

  /** Resolves to stdout. */
  async run(args: string[], request: object, options: RunOptions): Promise<string> {
    const stdout = await runProgram(this.find(), args, request, options);
    noteAnswer();
    return stdout;
  }

  runAtExit(args: string[], request: object, waitMs: number): void {
    try {
      runProgramAtExit(this.find(), args, request, waitMs);
    } catch {
      // There is no one left to tell that the binary is missing.
    }
  }

  private find(): string {
    try {
      return this.loader.findBinary();
    } catch (error) {
      throw new MissingBinary((error as Error).message);
    }
  }
}

/** Half a surrogate pair, as left by a cut emoji, is not valid in the JSON that Rust reads. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

/** What a failed MCP server has printed may hold a secret. */
function withoutFailures(key: string, value: unknown): unknown {
  return key === "failures" ? "(not logged)" : value;
}

/** So may a server's config, the variables for a shell call, and the diff in a question. */
function loggable(response: string): string {
  if (!/"(servers|env|question)":/.test(response)) return response;
  try {
    return JSON.stringify(JSON.parse(response), (key, value) => {
      if (key === "question" && value) return { id: value.id, title: value.title };
      return key === "servers" || key === "env" ? "(not logged)" : value;
    });
  } catch {
    return "(not logged)";
  }
}

function log(args: string[], request: object, response: string, started: number): void {
  const file = process.env.JUMPSEAT_LOG;
  const ms = Math.round((performance.now() - started) * 10) / 10;
  try {
    if (file)
      appendFileSync(
        file,
        `${JSON.stringify({ args, request, response: loggable(response), ms }, withoutFailures)}\n`,
        { mode: 0o600 },
      );
  } catch {
    // A log that cannot be written must not cost the answer.
  }
}

function runProgram(binary: string, args: string[], request: object, options: RunOptions): Promise<string> {
  const { timeoutMs, detached } = options;
  return new Promise((resolve, reject) => {
    const started = performance.now();
    const output = detached ? "ignore" : "pipe";
    const child = spawn(binary, args, { cwd: "/", detached, windowsHide: true, stdio: ["pipe", output, output] });
    const timer = timeoutMs === undefined ? undefined : setTimeout(() => child.kill(), timeoutMs);
    const end = () => child.kill();
    options.signal?.addEventListener("abort", end);
    child.stdout?.once("data", () => clearTimeout(timer));
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout?.on("data", (chunk) => {
      stdout.push(chunk);
      // The binary answers last, and waiting for it to exit as well would slow each call by a tenth.
      if (chunk.at(-1) === NEWLINE && WHOLE_ANSWER.test(Buffer.concat(stdout).toString())) finish(0, null);
    });
    child.stderr?.on("data", (chunk) => stderr.push(chunk));
    child.on("error", reject);
    child.on("close", finish);

    function finish(code: number | null, signal: string | null): void {
      child.off("close", finish);
      clearTimeout(timer);
      options.signal?.removeEventListener("abort", end);
      const response = Buffer.concat(stdout).toString();
      log(args, request, response, started);
      if (code === 0) resolve(response);
      else reject(options.signal?.aborted ? options.signal.reason : failure(response, signal ?? `exit code ${code}`));
    }

    function failure(response: string, cause: string): Error {
      const said = Buffer.concat(stderr).toString().trim();
      const ending = child.killed ? "took too long" : `ended with ${cause}`;
      const Failure = response.startsWith("\n") ? FailedInHooks : Error;
      return new Failure(said.replace(/^jumpseat: /, "") || `jumpseat ${args.join(" ")} ${ending}`);
    }

    // The exit code tells why it did not read its request.
    child.stdin?.on("error", () => {});
    child.stdin?.end(JSON.stringify(request, wellFormed));
    if (detached) child.unref();
  });
}

/**
 * For a process that is exiting, where nothing asynchronous runs any more. After `waitMs` only the shell is killed, and
 * the binary goes on. Windows has no such shell, so there the binary and its hook end then.
 */
function runProgramAtExit(binary: string, args: string[], request: object, waitMs: number): void {
  // A job in the background would otherwise get no input.
  const script = 'exec 3<&0; "$@" <&3 3<&- & wait';
  const options = { cwd: "/", detached: true, input: JSON.stringify(request, wellFormed), timeout: waitMs };
  spawnSync(IS_WINDOWS ? binary : "/bin/sh", IS_WINDOWS ? args : ["-c", script, "sh", binary, ...args], {
    ...options,
    windowsHide: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
}
