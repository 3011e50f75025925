/** `npm start`: builds what is out of date, then runs the standalone host with the given arguments. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import path from "node:path";
import { buildPackage } from "./build.ts";
import { installDependencies, standalone } from "./shell.mjs";

export async function main(args: string[]): Promise<void> {
  const has = (option: string) => args.some((arg) => arg === option || arg.startsWith(`${option}=`));
  if (!has("--help") && !has("-h")) {
    if (!has("--package")) await buildPackage("release");
    installDependencies(standalone);
  }
  const tsx = import.meta.resolve("tsx");
  const host = spawn(process.execPath, ["--import", tsx, path.join(standalone, "src/main.ts"), ...args], {
    // npm moves to the root, and the folders in the arguments are relative to where it was called.
    cwd: process.env.INIT_CWD,
    stdio: "inherit",
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => host.kill(signal));
  const [code, signal] = (await once(host, "exit")) as [number | null, NodeJS.Signals];
  process.exitCode = code ?? 128 + constants.signals[signal];
}
