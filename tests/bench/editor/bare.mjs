// An editor by itself on an empty page. `ours.js` and `milkdown.js` each give the page a `subject`.
import assert from "node:assert/strict";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { installDependencies } from "../../../hosts/scripts/shell.mjs";
import { installClock, KEYS, quiet, time, timeKeys, timeScrolling, VIEWPORT } from "./clock.mjs";
import { LANDMARK } from "./texts.mjs";

const here = path.dirname(fileURLToPath(import.meta.url));
const PAGE = `<style>:root { --fg: 24 24 27; --line: 226 226 231 }</style>
  <body style="margin: 0; font-family: sans-serif"><div id="scroller" style="height: 100vh; overflow-y: auto">
  <div id="column" style="max-width: 44rem; margin: auto"></div></div>`;

/** Gives the function that measures one round. */
export async function bareEditor(browser, name, markdown) {
  if (name === "milkdown") installDependencies(here);
  const entryPoints = [path.join(here, `${name}.js`)];
  const { outputFiles } = await build({
    entryPoints,
    loader: { ".woff2": "empty", ".woff": "empty", ".ttf": "empty" },
    bundle: true,
    minify: true,
    write: false,
    outdir: "out",
  });
  const built = (extension) => ({ content: outputFiles.find((file) => file.path.endsWith(extension)).text });

  return async () => {
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.route("**", (route) => route.abort());
    await page.setContent(PAGE);
    await page.addStyleTag(built(".css"));
    await page.addScriptTag(built(".js"));
    await page.evaluate(installClock);
    await page.evaluate((text) => void (globalThis.text = text), markdown);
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
