// Opens, types in and saves the same texts with our editor and with Milkdown, in one Chromium.
// The text is made of DOCS_CORPUS's files, or else of our fixtures.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { installDependencies } from "../../../hosts/scripts/shell.mjs";
import { findChromium } from "../../support/chromium.mjs";

const here = path.dirname(fileURLToPath(import.meta.url));
const { values } = parseArgs({ options: { rounds: { type: "string", default: "3" }, ours: { type: "boolean" } } });
const KEYS = "thequickbrownfoxjumpsoverthelazydogagain";
const LANDMARK = "Typing happens here.";
const PAGE = `<style>:root { --fg: 24 24 27; --line: 226 226 231 } .commented { background: #fe9 }</style>
  <body style="margin: 0; font-family: sans-serif"><div id="scroller" style="height: 100vh; overflow-y: auto">
  <div id="column" style="max-width: 44rem; margin: auto"></div></div>`;

function textOf(size) {
  const folder = process.env.DOCS_CORPUS
    ? path.join(process.env.DOCS_CORPUS, "files")
    : path.join(here, "../../../fixtures/markdown");
  const all = fs
    .readdirSync(folder)
    .sort()
    .map((name) => fs.readFileSync(path.join(folder, name), "utf8"))
    .filter((text) => text.length < size / 4);
  const parts = [];
  for (let length = 0; length < size; length += parts.at(-1).length) parts.push(all[parts.length % all.length]);
  return parts.toSpliced(parts.length >> 1, 0, LANDMARK).join("\n\n");
}

async function bundle(name) {
  const { outputFiles } = await build({
    entryPoints: [path.join(here, `${name}.js`)],
    bundle: true,
    minify: true,
    write: false,
    outdir: "out",
  });
  const [script, style] = [".js", ".css"].map(
    (extension) => outputFiles.find((file) => file.path.endsWith(extension)).text,
  );
  return { script, style };
}

/** Runs in the page. Each time ends once the next frame has been drawn. */
function installClock() {
  globalThis.timed = async (action, start = performance.now()) => {
    await action();
    await new Promise(requestAnimationFrame);
    globalThis.subject.eachFrame?.();
    await new Promise((resolve) => scheduler.postTask(resolve, { priority: "user-blocking" }));
    return performance.now() - start;
  };
  addEventListener("keydown", () => (globalThis.keyStart = performance.now()), true);
  addEventListener("input", () => (globalThis.keyTime = globalThis.timed(() => {}, globalThis.keyStart)), true);
}

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];

async function measure(browser, { script, style }, markdown, marks) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.route("**", (route) => route.abort());
  await page.setContent(PAGE);
  await page.addStyleTag({ content: style });
  await page.addScriptTag({ content: script });
  await page.evaluate(installClock);
  const time = (action) => page.evaluate(`timed(() => ${action})`);
  await page.evaluate((text) => void (globalThis.text = text), markdown);
  const open = await time("subject.open(column, text)");
  const mark = marks && (await time(`subject.mark(${marks})`));
  await time(`subject.focusOn("${LANDMARK}")`);
  await page.waitForTimeout(500);
  const keys = [];
  for (const key of KEYS) {
    await page.keyboard.press(key);
    keys.push(await page.evaluate("keyTime"));
  }
  const save = await page.evaluate(
    "{ const start = performance.now(); text = subject.save(); performance.now() - start }",
  );
  assert.ok(await page.evaluate(`text.includes("${KEYS}${LANDMARK}")`), "The typed letters are not in the saved text");
  const scrolls = [];
  for (let step = 0; step < 40; step++) scrolls.push(await time("scroller.scrollBy(0, 200)"));
  await page.close();
  return {
    open,
    key: quantile(keys, 0.5),
    "key p95": quantile(keys, 0.95),
    save,
    "scroll p95": quantile(scrolls, 0.95),
    ...(mark && { mark }),
  };
}

async function medians(...settings) {
  const runs = [];
  for (let round = 0; round < Number(values.rounds); round++) runs.push(await measure(...settings));
  return Object.fromEntries(
    Object.keys(runs[0]).map((name) => [
      name,
      Math.round(
        quantile(
          runs.map((run) => run[name]),
          0.5,
        ),
      ),
    ]),
  );
}

if (!values.ours) installDependencies(here);
const [ours, milkdown] = [await bundle("ours"), !values.ours && (await bundle("milkdown"))];
const browser = await chromium.launch({ executablePath: findChromium() });
const rows = {};
try {
  console.log(
    `Chromium ${browser.version()}, ${os.availableParallelism()} cores, load ${os.loadavg()[0].toFixed(1)}. Milliseconds, medians of ${values.rounds}.`,
  );
  for (const [label, size] of [
    ["100 KB", 100_000],
    ["1 MB", 1_000_000],
  ]) {
    const markdown = textOf(size);
    rows[`ours, ${label}`] = await medians(browser, ours, markdown);
    rows[`ours, ${label}, 1000 marks`] = await medians(browser, ours, markdown, 1000);
    if (milkdown) rows[`Milkdown, ${label}`] = await medians(browser, milkdown, markdown);
  }
} finally {
  await browser.close();
}
console.table(rows);

for (const [label, figure] of milkdown
  ? [
      ["100 KB", "open"],
      ["1 MB", "open"],
      ["1 MB", "key"],
      ["1 MB", "key p95"],
    ]
  : []) {
  const ratio = rows[`Milkdown, ${label}`][figure] / rows[`ours, ${label}`][figure];
  console.log(`${figure} at ${label}: ${ratio.toFixed(1)} times as fast as Milkdown (target 5)`);
  if (ratio < 5) process.exitCode = 1;
}
