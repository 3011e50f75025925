// Takes timings and prints them beside their targets. With --check, a row over its target fails the process.
import { parseArgs } from "node:util";
import { answers } from "../support/check.mjs";

export const { values: options, positionals } = parseArgs({
  options: { check: { type: "boolean" }, minutes: { type: "string", default: "10" } },
  allowPositionals: true,
});

if (!(Number(options.minutes) > 0)) {
  // A soak of no time would lose nothing, and pass.
  console.error(`--minutes takes a number above 0, not "${options.minutes}".`);
  process.exit(1);
}

const line = (name, cells, end = "") =>
  console.log(name.padEnd(44) + cells.map((cell) => cell.padStart(11)).join("") + end);

export function heading(title, ...columns) {
  console.log();
  line(title, [...columns, "target"]);
}

/** The last of `figures` is the one that `target` limits. */
export function row(name, target, ...figures) {
  const over = !(figures.at(-1) <= target);
  line(
    name,
    [...figures, target].map((figure) => figure.toFixed(2)),
    over ? "  OVER" : "",
  );
  if (over && options.check) process.exitCode = 1;
}

export const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

/** How long `job` takes to give its reply, or replies. Each has to be a 200. */
export async function timed(job) {
  const began = performance.now();
  const replies = [await job()].flat();
  const took = performance.now() - began;
  for (const reply of replies) await answers(reply, 200);
  return took;
}

/** Times two jobs turn by turn, so that a busy machine slows both. Both are given what `prepare` made. */
export async function compare(name, target, runs, { prepare, job, against }) {
  const [ours, theirs] = [[], []];
  const warmUps = Math.min(5, runs >> 2);
  for (let run = 0; run < warmUps + runs; run++) {
    const prepared = await prepare?.(run);
    ours.push(await timed(() => job(prepared)));
    theirs.push(await timed(() => against(prepared)));
  }
  const [took, measure] = [ours, theirs].map((times) => median(times.slice(warmUps)));
  row(name, target, took, measure, took / measure);
}
