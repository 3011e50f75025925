/** Runs programs side by side, for the lints and the tests. */
import { spawn } from "node:child_process";
import { announce, root, Stop } from "./shell.mjs";

const JOB_LIMIT_MS = 60 * 60_000;
/** The summary repeats the end of a failed job's output, which is far up in a long log. */
const REPEATED_LINES = 30;

export interface Job {
  name: string;
  command: [string, ...string[]];
  env?: Record<string, string>;
}

/** The output is held back until the job ends, so that two jobs never mix theirs. */
async function runJob({ name, command: [program, ...args], env }: Job) {
  const began = Date.now();
  const child = spawn(program, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: JOB_LIMIT_MS,
  });
  const output: (Buffer | string)[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => output.push(chunk));
  child.on("error", (error) => output.push(`${error.message}\n`));
  const passed = await new Promise<boolean>((resolve) => child.on("close", (status) => resolve(status === 0)));
  announce(name);
  for (const chunk of output) process.stdout.write(chunk);
  const line = `${passed ? "ok    " : "FAILED"} ${name} (${Math.round((Date.now() - began) / 1000)} s)`;
  const lastLines = output.join("").trimEnd().split("\n").slice(-REPEATED_LINES);
  return { passed, line: passed ? line : [line, ...lastLines].join("\n    ") };
}

/**
 * Starts the jobs in their order, also after one has failed, and ends with how each went, the failures last.
 * The jobs of an inner array run one after another.
 */
export async function runJobs(jobs: (Job | Job[])[], atOnce: number): Promise<void> {
  const waiting = jobs.values();
  const passed: string[] = [];
  const failed: string[] = [];
  async function work() {
    for (const next of waiting) {
      for (const job of [next].flat()) {
        const result = await runJob(job);
        (result.passed ? passed : failed).push(result.line);
      }
    }
  }
  await Promise.all(Array.from({ length: atOnce }, work));
  const summary = ["", ...passed.sort(), ...failed.sort()].join("\n");
  if (failed.length > 0) throw new Stop(summary);
  console.error(summary);
}
