// Opens, types in and scrolls the same texts in one Chromium: our editor, its first release and Milkdown by themselves,
// then the whole page without comments and with the most that a document can have.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import { findChromium } from "../../support/chromium.mjs";
import { REPOSITORY } from "../../support/package.mjs";
import { bareEditor, bundle } from "./bare.mjs";
import { medians } from "./clock.mjs";
import { wholePage } from "./page.mjs";
import { firstScriptBytes, unpackReleased } from "./released.mjs";
import { KINDS, textOf } from "./texts.mjs";

const SIZES = { "100 KB": 100_000, "1 MB": 1_000_000 };
const THREADS = 1000;
const TIMES_AS_FAST = 5;
/** How many times the first release's each may be. */
const OF_RELEASED = { time: 1.1, script: 1.15 };
const COMPARED = [
  ["100 KB", "open"],
  ["1 MB", "open"],
  ["1 MB", "key"],
  ["1 MB", "key p95"],
];

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "3" } },
  allowPositionals: true,
});
const groups = positionals.length > 0 ? positionals : ["ours", "released", "milkdown", "page", "kinds"];
const rounds = Number(values.rounds);

const bundles = { ours: await bundle("ours") };
if (groups.includes("milkdown")) bundles.milkdown = await bundle("milkdown");
const scripts = {};
if (groups.includes("released")) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "released-"));
  bundles.released = await bundle(unpackReleased(folder));
  scripts.released = await firstScriptBytes(folder, path.join(folder, "released"));
  scripts.ours = await firstScriptBytes(REPOSITORY, path.join(folder, "ours"));
  fs.rmSync(folder, { recursive: true });
}

const rows = {};
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const machine = `${os.availableParallelism()} cores, load ${os.loadavg()[0].toFixed(1)}`;
  console.log(`Chromium ${browser.version()}, ${machine}. Milliseconds, medians of ${rounds}.`);
  for (const [size, bytes] of Object.entries(SIZES)) {
    const markdown = textOf(bytes);
    const editors = {};
    for (const name of groups.filter((group) => group in bundles))
      editors[`${name}, ${size}`] = bareEditor(browser, bundles[name], markdown);
    Object.assign(rows, await medians(rounds, editors));
    if (!groups.includes("page")) continue;
    await wholePage(browser, markdown, async ({ measure, addThreads }) => {
      Object.assign(rows, await medians(rounds, { [`page, ${size}`]: measure }));
      await addThreads(THREADS);
      Object.assign(rows, await medians(rounds, { [`page, ${size}, ${THREADS} threads`]: measure }));
    });
  }
  if (groups.includes("kinds")) {
    const editors = { prose: bareEditor(browser, bundles.ours, textOf(SIZES["1 MB"])) };
    for (const [name, { text }] of Object.entries(KINDS)) editors[name] = bareEditor(browser, bundles.ours, text());
    Object.assign(rows, await medians(rounds, editors));
  }
} finally {
  await browser.close();
}
console.table(rows);

for (const [size, figure] of groups.includes("ours") && groups.includes("milkdown") ? COMPARED : []) {
  const ratio = rows[`milkdown, ${size}`][figure] / rows[`ours, ${size}`][figure];
  console.log(`${figure} at ${size}: ${ratio.toFixed(1)} times as fast as Milkdown (target ${TIMES_AS_FAST})`);
  if (ratio < TIMES_AS_FAST) process.exitCode = 1;
}

function atMost(what, ratio, than, target) {
  console.log(`${what}: ${ratio.toFixed(2)} times ${than} (target ${target})`);
  if (!(ratio <= target)) process.exitCode = 1;
}

if (groups.includes("released")) {
  atMost(
    `The first script, ${scripts.ours} bytes`,
    scripts.ours / scripts.released,
    "the release's",
    OF_RELEASED.script,
  );
  for (const size of groups.includes("ours") ? Object.keys(SIZES) : [])
    for (const figure of ["open", "key"]) {
      const ratio = rows[`ours, ${size}`][figure] / rows[`released, ${size}`][figure];
      atMost(`${figure} at ${size}`, ratio, "as long as in the release", OF_RELEASED.time);
    }
}

for (const [name, { most }] of groups.includes("kinds") ? Object.entries(KINDS) : [])
  for (const [figure, target] of Object.entries(most))
    atMost(`${figure} in ${name}`, rows[name][figure] / rows.prose[figure], "as long as in 1 MB of prose", target);
