// Opens, types in and scrolls the same texts in one Chromium: our editor and Milkdown by themselves, then the whole
// page without comments and with the most that a document can have.
import os from "node:os";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import { findChromium } from "../../support/chromium.mjs";
import { bareEditor } from "./bare.mjs";
import { medians } from "./clock.mjs";
import { wholePage } from "./page.mjs";
import { KINDS, textOf } from "./texts.mjs";

const SIZES = { "100 KB": 100_000, "1 MB": 1_000_000 };
const THREADS = 1000;
const TIMES_AS_FAST = 5;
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
const groups = positionals.length > 0 ? positionals : ["ours", "milkdown", "page", "kinds"];
const rounds = Number(values.rounds);

const rows = {};
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const machine = `${os.availableParallelism()} cores, load ${os.loadavg()[0].toFixed(1)}`;
  console.log(`Chromium ${browser.version()}, ${machine}. Milliseconds, medians of ${rounds}.`);
  for (const [size, bytes] of Object.entries(SIZES)) {
    const markdown = textOf(bytes);
    const editors = {};
    for (const name of groups.filter((group) => group === "ours" || group === "milkdown"))
      editors[`${name}, ${size}`] = await bareEditor(browser, name, markdown);
    Object.assign(rows, await medians(rounds, editors));
    if (!groups.includes("page")) continue;
    await wholePage(browser, markdown, async ({ measure, addThreads }) => {
      Object.assign(rows, await medians(rounds, { [`page, ${size}`]: measure }));
      await addThreads(THREADS);
      Object.assign(rows, await medians(rounds, { [`page, ${size}, ${THREADS} threads`]: measure }));
    });
  }
  if (groups.includes("kinds")) {
    const editors = { prose: await bareEditor(browser, "ours", textOf(SIZES["1 MB"])) };
    for (const [name, { text }] of Object.entries(KINDS)) editors[name] = await bareEditor(browser, "ours", text());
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

for (const [name, { most }] of groups.includes("kinds") ? Object.entries(KINDS) : [])
  for (const [figure, target] of Object.entries(most)) {
    const ratio = rows[name][figure] / rows.prose[figure];
    console.log(`${figure} in ${name}: ${ratio.toFixed(1)} times as long as in 1 MB of prose (target ${target})`);
    if (ratio > target) process.exitCode = 1;
  }
