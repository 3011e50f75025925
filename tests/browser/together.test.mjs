// Changes that arrive while the document is open, and conflicts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, LONG, PLAN, sleep } from "../support/browser.mjs";
import { answer, asksBeforeLeaving, hasFocus } from "./seeing.mjs";
import { agentChanges, holds, makeConflict, openView, View } from "./writing.mjs";

const MINE = PLAN.replace("Monday", "Monday week").replace("nine", "nine or so");
const THEIRS = PLAN.replace("Monday", "Friday").replace("four", "six").replace("nine", "ten");

test("a change comes in at once, says whose it is, and leaves the caret and undo alone", async (t) => {
  const { host, doc, page, view } = await openView(t);
  await view.typeAfter("four", "teen");
  await view.save();
  const { revision } = await doc.read();
  await agentChanges(host, doc, ["Monday", "Friday"]);
  await view.says(`The agent changed this document. It is now at revision ${revision + 1}.`);
  host.site.put("plan.md", doc.text.replace("nine", "ten"));
  await view.says(`changed from elsewhere. It is now at revision ${revision + 2}.`);
  await page.keyboard.type("!");
  await view.text.getByText("fourteen! volunteers").waitFor();
  while (await view.button("Undo").isEnabled()) await page.keyboard.press("Control+z");
  await holds(doc, PLAN.replace("Monday", "Friday").replace("nine", "ten"));
});

test("only the blocks that changed are replaced, and marked for a moment", async (t) => {
  const { host, doc, page, view } = await openView(t);
  await view.text.evaluate((editor) => {
    window.blocks = [...editor.children];
    window.marked = new Set();
    new MutationObserver(() => {
      for (const block of editor.querySelectorAll(".pd-flash")) window.marked.add([...editor.children].indexOf(block));
    }).observe(editor, { subtree: true, attributeFilter: ["class"], childList: true });
  });
  await agentChanges(host, doc, ["four", "six"]);
  await view.text.getByText("six").waitFor();
  await view.text.locator(".pd-flash").waitFor({ state: "detached" });
  assert.deepEqual(await page.evaluate(() => [...window.marked]), [2]);
  assert.ok(await page.evaluate(() => window.blocks.toSpliced(2, 1).every((block) => block.isConnected)));
});

test("a change to the paragraph in which an input method composes waits for it", async (t) => {
  const { host, doc, page, view } = await openView(t, "One. 中文\n");
  await view.select("中文", { after: true });
  const input = await page.context().newCDPSession(page);
  const compose = (text) =>
    input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await compose("ni");
  const merged = page.waitForResponse(/\/merge$/);
  await agentChanges(host, doc, ["One", "Uno"]);
  await (await merged).finished();
  await compose("nih");
  await compose("niha");
  await input.send("Input.insertText", { text: "你好" });
  await view.text.getByText("Uno.").waitFor();
  await page.keyboard.type("!");
  await holds(doc, "Uno. 中文你好!\n");
});

test("a change whose text cannot be fetched is asked for again", async (t) => {
  const { doc, page, view } = await openView(t);
  await page.route(new RegExp(`${doc.id}$`), (route) => route.fulfill({ status: 503, json: {} }), { times: 1 });
  await doc.rewrite(THEIRS);
  await view.text.getByText("six volunteers").waitFor();
});

test("a change and a rename are merged with unsaved text, and with what is typed during the save", async (t) => {
  const { host, doc, page, view } = await openView(t);
  const release = await view.holdSaves();
  await view.typeAfter("Monday", " week");
  await agentChanges(host, doc, ["nine", "ten"]);
  await doc.ask("POST", "/rename", { name: "launch.md" });
  doc.name = "launch.md";
  await view.status("Saving…");
  await page.keyboard.type(" two");
  release();
  await view.says("The change was merged with what you typed.");
  await view.says("This document was renamed to launch.md.");
  await page.keyboard.type("!");
  await holds(doc, PLAN.replace("Monday", "Monday week two!").replace("nine", "ten"));
});

test("a conflict is settled difference by difference, with later typing and the newest other version", async (t) => {
  const opened = await openView(t);
  const { host, doc, page, view } = opened;
  await makeConflict(opened);
  await view.status("Not saved");
  assert.equal(await view.button("Save with these choices").isDisabled(), true);
  const difference = (number) => page.getByRole("group", { name: `Difference ${number} of 2` });
  await difference(1).getByRole("radio", { name: /^Mine/ }).check();
  await agentChanges(host, doc, ["ten", "eleven"]);
  await difference(2)
    .getByRole("radio", { name: /eleven/ })
    .check();
  await view.typeAfter("Plan", " B");
  assert.equal(doc.text, THEIRS.replace("ten", "eleven"));
  await view.button("Save with these choices").click();
  await holds(
    doc,
    PLAN.replace("Plan", "Plan B").replace("Monday", "Monday week").replace("four", "six").replace("nine", "eleven"),
  );
  await hasFocus(view.text);
});

test("a conflict outlives a reload, and Keep mine saves after the other version", async (t) => {
  const opened = await openView(t);
  const { doc, page, view } = opened;
  await makeConflict(opened);
  await page.reload();
  await view.button("Show the other version").click();
  await page.getByLabel("The other version").getByText("Friday").waitFor();
  assert.equal(await view.text.isVisible(), false);
  await view.button("Keep mine as a new revision").click();
  await answer(page, "Keep mine");
  await holds(doc, MINE);
  await hasFocus(view.text);
  assert.equal((await doc.ask("GET", "/revisions/2")).body.markdown, THEIRS);
});

test("Take theirs asks, and then drops the text", async (t) => {
  const opened = await openView(t);
  const { doc, page, view } = opened;
  await makeConflict(opened);
  await view.button("Take theirs").click();
  await answer(page, "Cancel");
  await view.text.getByText("Monday week").waitFor();
  await view.button("Take theirs").click();
  await answer(page, "Take theirs");
  await view.status("Saved · Revision 4");
  assert.doesNotMatch(await view.text.innerText(), /week|or so/);
  assert.equal(doc.text, THEIRS);
  assert.equal(await asksBeforeLeaving(page), false);
});

test("two windows and the agent write at once, and no letter is lost or out of place", async (t) => {
  const { host, doc, view } = await openView(t, "Top 0 end.\n\nOne:\n\nMiddle 0 end.\n\nTwo: end.\n");
  const other = new View(await host.newPage());
  await host.openDocument(doc, other.page);
  await other.button("Markdown").click();
  await view.select("One:", { after: true });
  await other.typeInBoxAfter("Two:", "");

  const until = Date.now() + (LONG ? 60_000 : 8000);
  // The caret is never put back, so one that moved would leave letters in the wrong place.
  async function write({ page }, pauseEvery) {
    let typed = "";
    while (Date.now() < until || typed.endsWith(" ")) {
      const letter = "the tide turns at dusk "[typed.length % 23];
      await page.keyboard.type(letter);
      typed += letter;
      await sleep(typed.length % pauseEvery === 0 ? 1100 : 70);
    }
    return typed;
  }
  async function edit() {
    let count = 0;
    for (; Date.now() < until; count++) {
      await agentChanges(
        host,
        doc,
        [`Top ${count} `, `Top ${count + 1} `],
        [`Middle ${count} `, `Middle ${count + 1} `],
      );
      await sleep(700);
    }
    return count;
  }
  const [one, two, count] = await Promise.all([write(view, 23), write(other, 37), edit()]);
  const wanted = `Top ${count} end.\n\nOne:${one}\n\nMiddle ${count} end.\n\nTwo:${two} end.\n`;
  await holds(doc, wanted);
  await eventually(async () => assert.equal(await other.boxText(), wanted));
  await view.text.getByText(`Two:${two} end.`).waitFor();
  t.diagnostic(`${one.length} and ${two.length} letters, ${count} edits by the agent`);
});
