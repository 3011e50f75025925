/** Starts a host that belongs to no terminal. */
import { spawn } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { BIN } from "../common/home.ts";
import { hostFiles } from "../common/places.ts";
import { Stopping } from "../common/rpc.ts";

const START_MS = 30_000;
const POLL_MS = 20;
const LOG_BYTES = 1 << 20;

/** Gives what `reach` does once a host answers: this one, or one that was started at the same time. */
export async function startHost<T>(data: string, reach: () => Promise<T | undefined>): Promise<T> {
  const { log } = hostFiles(data);
  fs.mkdirSync(data, { recursive: true, mode: 0o700 });
  const isFull = (fs.statSync(log, { throwIfNoEntry: false })?.size ?? 0) > LOG_BYTES;
  const output = fs.openSync(log, isFull ? "w" : "a", 0o600);
  const args = [BIN, "--background", "--data", data];
  const child = spawn(process.execPath, args, { cwd: "/", detached: true, stdio: ["ignore", output, output] });
  fs.closeSync(output);
  child.on("error", () => {}).unref();
  for (const deadline = Date.now() + START_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const { exitCode } = child;
    const reached = await reach();
    if (reached) return reached;
    if (exitCode === 0) throw new Stopping("The host stopped as soon as it had started.");
    if (exitCode !== null) throw new Error(fs.readFileSync(log, "utf8").trim().split("\n").at(-1));
  }
  throw new Error(`No host started in ${START_MS / 1000} seconds: ${log} may say why.`);
}
