// Text and comments reach the server, or wait in the browser: through steady typing, closed tabs, crashes and clashes.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { eventually, openHost, PLAN } from "../support/browser.mjs";
import { findChromium } from "../support/chromium.mjs";
import { Comments } from "./commenting.mjs";
import { answer, button, hasFocus } from "./seeing.mjs";
import { agentChanges, holds, makeConflict, openView, View } from "./writing.mjs";

const withWords = (words) => PLAN.replace("Monday", `Monday${words}`);

/** In the page, as the save of a page that is being closed passes by Playwright's routes. */
const breakSaves = (page) =>
  page.evaluate(() => {
    const { fetch } = window;
    window.fetch = (url, init) =>
      init?.method === "PUT" ? Promise.reject(new TypeError("cut off")) : fetch(url, init);
  });

/** The drafts that are in the browser's database. */
const copies = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    if ((await indexedDB.databases()).length === 0) return "";
    const database = await done(indexedDB.open("pithagoras-docs"));
    return (await done(database.transaction("unsent").objectStore("unsent").getAll())).join();
  });

async function reopen(host, doc) {
  const view = new View((host.page = await host.newPage()));
  await host.openDocument(doc);
  await view.text.waitFor();
  return view;
}

async function textsOf(doc) {
  const revisions = (await doc.history()).map(({ revision }) => doc.ask("GET", `/revisions/${revision}`));
  return (await Promise.all(revisions)).map(({ body }) => body.markdown);
}

for (const mode of ["Visual", "Markdown"]) {
  test(`typing without a pause is saved within five seconds, again and again (${mode})`, async (t) => {
    const { doc, page, view } = await openView(t);
    await view.button(mode).click();
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await (mode === "Visual" ? view.typeAfter("Monday", "") : view.typeInBoxAfter("Monday", ""));
    for (const letter of "ab") {
      for (let key = 0; key < 10; key++) {
        await view.type(letter);
        await page.clock.runFor(500);
      }
      await eventually(() => assert.match(doc.text, new RegExp(`${letter}{4}`)));
    }
  });
}

test("unsaved text and an unsent comment outlast their tab", async (t) => {
  const { host, doc, page, view } = await openView(t);
  await breakSaves(page);
  const comments = new Comments(page);
  await comments.begin("volunteers");
  await comments.box.fill("Are four enough?");
  await view.typeAfter("Monday", " week");
  await page.close();

  const again = new View((host.page = await host.newPage()));
  await host.openList();
  await again.button(/^Plan.*Unsaved changes.*Unsent comment/).click();
  await again.says("Your unsaved text was brought back.");
  await holds(doc, withWords(" week"));
  const reopened = new Comments(again.page);
  await reopened.open("volunteers");
  assert.equal(await reopened.box.inputValue(), "Are four enough?");
  await reopened.send("Are four enough?");
  await eventually(async () => assert.equal(await copies(again.page), ""));
});

test("text that is being typed outlasts a crash of the browser", async (t) => {
  const { host, doc } = await openView(t);
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "documents-profile-"));
  const contexts = [];
  t.after(async () => {
    for (const context of contexts) await context.close();
    fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  async function start() {
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: findChromium(),
      baseURL: host.origin,
    });
    contexts.push(context);
    await context.addCookies([{ ...host.running.cookie, url: host.origin }]);
    const view = new View(await context.newPage());
    await host.openDocument(doc, view.page);
    await view.text.waitFor();
    return view;
  }
  const view = await start();
  // A save that hangs does not fail, so only typing itself can have made the copy.
  await view.holdSaves();
  await view.typeAfter("Monday", " week");
  await eventually(async () => assert.match(await copies(view.page), /Monday week/));
  const crashed = contexts[0].waitForEvent("close");
  (await contexts[0].newCDPSession(view.page)).send("Browser.crash").catch(() => {});
  await crashed;
  assert.equal(doc.text, PLAN);
  await start();
  await holds(doc, withWords(" week"));
});

test("what a closing tab did save does not come back after it was deleted again", async (t) => {
  const { host, doc, page, view } = await openView(t);
  // The save arrives, and the tab never hears of it.
  await page.evaluate(() => {
    const { fetch } = window;
    window.fetch = (url, init) =>
      fetch(url, init).then((reply) => (init?.method === "PUT" ? new Promise(() => {}) : reply));
  });
  await view.typeAfter("Monday", " week");
  await page.close();
  await holds(doc, withWords(" week"));
  await agentChanges(host, doc, ["Monday week", "Monday"]);
  const again = await reopen(host, doc);
  await again.status("Saved · Revision 3");
  await eventually(async () => assert.equal(await copies(again.page), ""));
  assert.equal(doc.text, PLAN);
});

test("another tab leaves the drafts of an open one alone", async (t) => {
  const { host, doc, page, view } = await openView(t);
  await breakSaves(page);
  await view.typeAfter("Monday", " week");
  await view.says("Could not save");
  const other = await reopen(host, doc);
  await other.typeAfter("nine", " or so");
  await other.save();
  assert.equal(doc.text, PLAN.replace("nine", "nine or so"));
  assert.match(await copies(other.page), /Monday week/);
});

test("a clash is decided by sentence, Both keeps both, and what is given up is in the history", async (t) => {
  const text = "We meet on Monday. Bring a coat. The fare is nine euros.\n";
  const { host, doc, page, view } = await openView(t, text);
  const release = await view.holdSaves();
  await view.typeAfter("Monday", " week");
  await view.typeAfter("coat", " and boots");
  await view.typeAfter("nine", " or so");
  await agentChanges(host, doc, ["Monday", "Friday"], ["nine", "ten"]);
  release();
  const difference = (number) => page.getByRole("group", { name: `Difference ${number} of 2` });
  await difference(1)
    .getByRole("radio", { name: /^Theirs/ })
    .check();
  await difference(2).getByRole("radio", { name: /^Both/ }).check();
  await host.axe();
  await view.button("Save with these choices").click();
  await holds(doc, "We meet on Friday. Bring a coat and boots. The fare is nine or so euros. The fare is ten euros.\n");
  assert.ok((await textsOf(doc)).some((text) => text.includes("Monday week")));
});

test("the other writer's changes beside a clash outlast an undo of the choice, and Keep mine asks first", async (t) => {
  const opened = await openView(t);
  const { doc, page, view } = opened;
  await makeConflict(opened);
  await view.button("Keep mine as a new revision").click();
  await answer(page, "Cancel");
  for (const both of await page.getByRole("radio", { name: /^Both/ }).all()) await both.check();
  await view.button("Save with these choices").click();
  await eventually(() => assert.match(doc.text, /Monday week[^]*Friday[^]*six/));
  await hasFocus(view.text);
  await page.keyboard.press("Control+z");
  await holds(doc, withWords(" week").replace("four", "six").replace("nine", "nine or so"));
});

test("Take theirs leaves the person's words in the history", async (t) => {
  const opened = await openView(t);
  const { doc, page, view } = opened;
  await makeConflict(opened);
  const theirs = doc.text;
  await view.button("Take theirs").click();
  await answer(page, "Take theirs");
  await view.status("Saved · Revision 4");
  assert.equal(doc.text, theirs);
  assert.ok((await textsOf(doc)).some((text) => /Monday week[^]*nine or so/.test(text)));
});

test("five windows, each with a chat and a document, all save and hear of changes", async (t) => {
  const host = await openHost(t, { model: false });
  const windows = [];
  for (let number = 1; number <= 5; number++) {
    const doc = await host.site.make(PLAN.replace("Plan", `Plan ${number}`), `plan-${number}.md`);
    const view = new View((host.page = await host.newPage()));
    await host.openChat();
    await host.togglePanel();
    await button(host.panel, new RegExp(`^Plan ${number}`)).click();
    await view.text.waitFor();
    windows.push({ doc, view });
  }
  for (const { doc, view } of windows) {
    await view.typeAfter("Monday", " week");
    await view.save();
    assert.match(doc.text, /Monday week/);
    await agentChanges(host, doc, ["nine", "ten"]);
    await doc.comment("volunteers");
  }
  for (const { view } of windows) {
    await view.text.getByText("ten euros").waitFor();
    await view.button("Comments 1").waitFor();
  }
});
