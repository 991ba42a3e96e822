#!/usr/bin/env node
// The `jumpseat` command of the npm package: runs the binary from this platform's package.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";

const platformPackage = `opencode-jumpseat-${process.platform}-${process.arch}`;

function fail(cause) {
  console.error(
    `jumpseat: ${cause}; reinstall opencode-jumpseat with its optional dependencies, or build it with cargo`,
  );
  process.exit(2);
}

function binary() {
  try {
    return createRequire(import.meta.url).resolve(
      `${platformPackage}/bin/jumpseat${process.platform === "win32" ? ".exe" : ""}`,
    );
  } catch {
    return fail(`${platformPackage} is not installed`);
  }
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
// Passed on, so that a running hook ends too.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(error.message));
child.on("exit", (code, signal) => {
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  else process.exitCode = code;
});
