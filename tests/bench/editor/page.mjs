// The built page in the standalone host, on the real plugin.
import assert from "node:assert/strict";
import { answers, eventually } from "../../support/check.mjs";
import { withCleanUp } from "../../support/clean-up.mjs";
import { Host } from "../../support/host.mjs";
import { manifest } from "../../support/package.mjs";
import { installClock, KEYS, quiet, time, timeKeys, timeScrolling, VIEWPORT } from "./clock.mjs";
import { LANDMARK } from "./texts.mjs";

const STALL_WATCHED_MS = 1000;

/** Comments on words spread evenly over the text. */
async function addThreads(doc, count) {
  const { markdown, revision } = await doc.read();
  const words = [...markdown.matchAll(/(?<= )[a-z]{4,}(?= )/g)];
  for (let thread = 0; thread < count; thread++) {
    const { 0: quote, index: start } = words[Math.floor((thread * words.length) / count)];
    await answers(doc.ask("POST", "/threads", { base: revision, quote, start, body: "A note." }), 201);
  }
}

/** Runs in the page: from a click on the list's row until the text is there. */
async function openFromList() {
  document.querySelector(".pd-row-open").click();
  while (!document.querySelector(".pd-editor")) await new Promise(requestAnimationFrame);
}

/** The longest that the page does not answer, from the save's start until its comments have been placed again. */
async function timeSaveStall(page, doc) {
  await page.evaluate(() => {
    globalThis.stall = 0;
    const beat = (last) =>
      setTimeout(() => {
        globalThis.stall = Math.max(globalThis.stall, performance.now() - last);
        beat(performance.now());
      });
    beat(performance.now());
  });
  await page.keyboard.press("Control+s");
  await page.locator(".pd-status[data-state=saved]").waitFor();
  assert.ok(doc.text.includes(KEYS + LANDMARK), "The typed letters are not in the saved text");
  await doc.threads();
  await page.waitForTimeout(STALL_WATCHED_MS);
  return page.evaluate("stall");
}

async function measure(browser, host, doc, markdown) {
  await doc.rewrite(markdown);
  const threads = await doc.threads();
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.context().addCookies([{ ...host.running.cookie, url: host.origin }]);
  await page.goto(`${host.origin}/x/${manifest.name}/documents`);
  await page.locator(".pd-row-open").waitFor();
  await page.evaluate(installClock);
  await quiet();
  const open = await time(page, `(${openFromList})()`);

  await page.getByTitle("Find and replace").click();
  await page.keyboard.insertText(LANDMARK);
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowLeft");
  if (threads.length > 0) await eventually(async () => assert.ok(await page.locator(".pd-marker").count()));
  await quiet();
  const keys = await timeKeys(page);
  const stall = await timeSaveStall(page, doc);
  const scrolling = await timeScrolling(page, ".pd-scroller");
  await page.close();
  return { open, ...keys, ...scrolling, "stall at save": stall };
}

/** Runs `work` with a document of this text. */
export const wholePage = (browser, markdown, work) =>
  withCleanUp(async (t) => {
    // The portal's own pace of looking for outside changes, not the tests'.
    const host = await Host.open(t, { model: false, options: { pollMs: 2000 } });
    const doc = await host.site.make(markdown);
    await work({ measure: () => measure(browser, host, doc, markdown), addThreads: (count) => addThreads(doc, count) });
  });
