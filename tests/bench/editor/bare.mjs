// An editor by itself on an empty page. `ours.js` and `milkdown.js` each give the page a `subject`.
import assert from "node:assert/strict";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { installDependencies } from "../../../hosts/scripts/shell.mjs";
import { LAZY_STYLES } from "../../../web-client/build.ts";
import { installClock, KEYS, quiet, time, timeKeys, timeScrolling, VIEWPORT } from "./clock.mjs";
import { LANDMARK } from "./texts.mjs";

const here = path.dirname(fileURLToPath(import.meta.url));
const TYPES = { "": "text/html", ".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2" };
const PAGE = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="subject.css">
  <script type="module" src="subject.js"></script><style>:root { --fg: 24 24 27; --line: 226 226 231 }</style>
  <body style="margin: 0; font-family: sans-serif"><div id="scroller" style="height: 100vh; overflow-y: auto">
  <div id="column" style="max-width: 44rem; margin: auto"></div></div>`;

/** Never asked for: the page's requests are answered from the bundle. */
const ORIGIN = "http://editor.invalid";

/** Bundles a subject in chunks, as the page is. Gives its files by their addresses. */
export async function bundle(subject) {
  if (subject === "milkdown") installDependencies(here);
  const { outputFiles } = await build({
    entryPoints: { subject: path.isAbsolute(subject) ? subject : path.join(here, `${subject}.js`), ...LAZY_STYLES },
    absWorkingDir: here,
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
    chunkNames: "chunks/[name]-[hash]",
    format: "esm",
    splitting: true,
    bundle: true,
    minify: true,
    write: false,
    outdir: "/",
  });
  return new Map([["/", PAGE], ...outputFiles.map((file) => [file.path, Buffer.from(file.contents)])]);
}

export async function openSubject(browser, files, markdown) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.route("**", (route) => {
    const { origin, pathname } = new URL(route.request().url());
    const body = origin === ORIGIN && files.get(pathname);
    return body ? route.fulfill({ body, contentType: TYPES[path.extname(pathname)] }) : route.abort();
  });
  await page.goto(ORIGIN);
  await page.evaluate(installClock);
  await page.evaluate((text) => void (globalThis.text = text), markdown);
  return page;
}

/** Gives the function that measures one round. */
export function bareEditor(browser, files, markdown) {
  return async () => {
    const page = await openSubject(browser, files, markdown);
    await quiet();
    const open = await time(page, "subject.open(column, text)");
    await time(page, `subject.focusOn("${LANDMARK}")`);
    await quiet();
    const keys = await timeKeys(page);
    const save = await page.evaluate(
      "{ const start = performance.now(); text = subject.save(); performance.now() - start }",
    );
    assert.ok(
      await page.evaluate(`text.includes("${KEYS}${LANDMARK}")`),
      "The typed letters are not in the saved text",
    );
    const scrolling = await timeScrolling(page, "#scroller");
    await page.close();
    return { open, ...keys, ...scrolling, save };
  };
}
