import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, like, PLAN } from "../support/browser.mjs";
import { Comments } from "./commenting.mjs";
import { button, gone, hasFocus, reads, select, shows as says } from "./seeing.mjs";
import { agentChanges, holds, openView } from "./writing.mjs";

test("typing goes on at the same words after a switch of the mode", async (t) => {
  const { doc, page, view } = await openView(t, "# Plan\n\nWe meet on **Monday** at nine.\n");
  await view.typeAfter("meet", " all");
  await view.button("Markdown").click();
  await hasFocus(view.box);
  await page.keyboard.type(" together");
  await view.button("Visual").click();
  await hasFocus(view.text);
  await page.keyboard.type(" again");
  await holds(doc, "# Plan\n\nWe meet all together again on **Monday** at nine.\n");
});

test("the box saves what is typed, keeps every other byte, and is remembered", async (t) => {
  const { doc, page, view } = await openView(t, "\ufeff# Plan\r\n\r\n* one\n* two\r\n");
  await view.button("Markdown").click();
  assert.equal(await view.button("Bold").count(), 0);
  await view.typeInBoxAfter("two", "\n* three");
  await page.keyboard.press("Tab");
  await holds(doc, "\ufeff# Plan\r\n\r\n* one\n* two\r\n* three\r\n");
  await page.reload();
  assert.equal(await view.boxText(), "# Plan\n\n* one\n* two\n* three\n");
});

test("a click beside a line of the box puts the cursor on it, and one under the box at the end", async (t) => {
  const { doc, page, view } = await openView(t, "one\ntwo\nthree");
  await view.button("Markdown").click();
  const { x, y, width, height } = await view.box.boundingBox();
  for (const [letter, left, top] of [
    ["A", x - 20, y + height / 2],
    ["B", x + width + 20, y + height / 2],
    ["C", x + 20, y + height + 60],
  ]) {
    await page.mouse.click(left, top);
    await page.keyboard.type(letter);
  }
  await holds(doc, "one\nAtwoB\nthreeC");
});

test("a conflict in the box keeps its text as it was typed, also over a reload", async (t) => {
  const { host, doc, page, view } = await openView(t);
  await view.button("Markdown").click();
  const release = await view.holdSaves();
  await view.typeInBoxAfter("Monday", "  *week");
  await agentChanges(host, doc, ["Monday", "Friday"]);
  release();
  await view.says("Difference 1 of 1");
  await page.reload();
  await view.button("Keep mine as a new revision").click();
  await hasFocus(view.box);
  await holds(doc, PLAN.replace("Monday", "Monday  *week"));
});

test("switching loses no unsaved text", async (t) => {
  const { doc, view } = await openView(t);
  const release = await view.holdSaves();
  await view.typeAfter("Monday", " week");
  await view.button("Markdown").click();
  await view.typeInBoxAfter("nine", "ty");
  await view.button("Visual").click();
  release();
  await holds(doc, PLAN.replace("Monday", "Monday week").replace("nine", "ninety"));
});

test("switching keeps the place, though the two are not equally long above it", async (t) => {
  const definitions = "[shown only in the box]: /address\n".repeat(1000);
  const lines = Array.from({ length: 3000 }, (_, index) => `Line ${index}.\n`);
  const { view } = await openView(t, `${definitions}\n${lines.join("\n")}`);
  const readAtTop = () =>
    view.scroller.evaluate((scroller) => {
      const { left, top, width } = scroller.getBoundingClientRect();
      const { offsetNode: node } = document.caretPositionFromPoint(left + width / 2, top + 55);
      const text = node.textContent;
      const next = node.nextSibling?.textContent;
      return Number(/Line (\d+)/.exec(text + next)[1]);
    });
  await view.scroller.evaluate((scroller) => (scroller.scrollTop = scroller.scrollHeight / 2));
  const line = await eventually(readAtTop);
  assert.ok(line > 1000);
  for (const mode of ["Markdown", "Visual"]) {
    await view.button(mode).click();
    await eventually(async () => assert.ok(Math.abs((await readAtTop()) - line) <= 2, mode));
  }
});

test("a change comes into the box around the caret, and undo leaves it", async (t) => {
  const { host, doc, page, view } = await openView(t);
  await view.button("Markdown").click();
  await view.typeInBoxAfter("four", "teen");
  await view.save();
  const shows = (text) => eventually(async () => assert.equal(await view.boxText(), text));
  await agentChanges(host, doc, ["Monday", "a Saturday"], ["nine", "ten"]);
  const theirs = doc.text;
  await shows(theirs);
  await page.keyboard.press("Control+z");
  await shows(theirs.replace("fourteen", "four"));
  await page.keyboard.press("Control+Shift+z");
  await page.keyboard.type("!");
  await holds(doc, theirs.replace("fourteen", "fourteen!"));
});

test("undo in the box gives mixed line breaks back, after typing and after a change", async (t) => {
  const { host, doc, view } = await openView(t, "aa\r\nbb\ncc\r\ndd\n");
  await view.button("Markdown").click();
  await view.typeInBoxAfter("dd", "x");
  await view.typeInBoxAfter("aa", "");
  await view.type("{Shift+ArrowDown}{Shift+ArrowDown}{Delete}");
  await holds(doc, "aa\r\nddx\n");
  await view.type("{Control+z}");
  await holds(doc, "aa\r\nbb\ncc\r\nddx\n");
  await agentChanges(host, doc, ["aa", "AA"], ["dd", "DD"]);
  await view.says("The agent changed this document.");
  await view.type("{Control+z}");
  await holds(doc, "AA\r\nbb\ncc\r\nDD\n");
});

test("a change waits for an input method in the box", async (t) => {
  const { host, doc, page, view } = await openView(t);
  await view.button("Markdown").click();
  await view.typeInBoxAfter("Monday", "");
  const input = await page.context().newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "きょう", selectionStart: 3, selectionEnd: 3 });
  const fetched = page.waitForResponse(new RegExp(`${doc.id}$`));
  await agentChanges(host, doc, ["nine", "ten"]);
  await (await fetched).finished();
  await input.send("Input.insertText", { text: "京都" });
  await holds(doc, PLAN.replace("Monday", "Monday京都").replace("nine", "ten"));
});

test("a text that the editor cannot show goes on in the box", async (t) => {
  const { doc, page, view } = await openView(t);
  const deep = `${">".repeat(5000)} Monday\n`;
  await doc.rewrite(deep);
  await view.says("so it is shown as Markdown");
  await view.typeInBoxAfter("Monday", "s");
  await holds(doc, deep.replace("Monday", "Mondays"));
  await page.reload();
  await view.box.waitFor();
  await view.box.fill(PLAN);
  await view.button("Visual").click();
  await view.text.getByText("four volunteers").waitFor();
  await holds(doc, PLAN);
});

test("the box has colours, and the comments, review, outline, find and word count of Visual", async (t) => {
  const text = `\ufeff---\ntitle: Gate\n---\n\n${PLAN}\n## Then **more**\n\n${"Filler.\n\n".repeat(200)}## End\n\nLast gate.\n`;
  const markdown = text.replaceAll("\n", "\r\n");
  const { host, doc, page, view } = await openView(t, markdown);
  const { card } = new Comments(page);
  const count = page.locator(".pd-foot").getByText(/ words$/);
  const words = await count.textContent();
  await view.button("Markdown").click();
  await says(view.box.locator(".pd-md-strong"), "more");
  await reads(view.box.locator(".pd-md-heading:not(.pd-md-markup)").first(), ["Plan"]);
  await reads(count, [words]);

  await select(view.box, "four", "volunteers ");
  await page.keyboard.press("Control+Alt+M");
  await card.getByRole("textbox").fill("Enough?");
  await button(card, "Send").click();
  await says(card.locator(".pd-comment"), "Enough?");
  like(await doc.threads(), [{ quote: "four volunteers", start: markdown.indexOf("four") }]);
  await page.keyboard.press("Escape");
  await view.typeInBoxAfter("We ", "all ");
  await reads(count, [`${parseInt(words) + 1} words`]);
  await view.box.locator(".pd-commented").click();
  await says(card, "Enough?");
  await host.axe();
  await page.keyboard.press("Escape");
  await gone(card);

  await view.save();
  await agentChanges(host, doc, ["Monday", "Friday"]);
  await view.button("Review 1").click();
  await reads(view.box.locator("del, .pd-inserted"), ["Monday", "Friday"]);
  await view.type("r");
  await holds(doc, markdown.replace("We ", "We all "));

  await view.button("Outline").click();
  await reads(page.locator(".pd-outline button"), ["Plan", "Then more", "End"]);
  await view.button("End").click();
  await view.type("The ");
  await view.type("{Control+f}gate");
  await view.says("3 of 3");
  await page.getByRole("textbox", { name: "Replace with" }).fill("door");
  await view.button("Replace all").click();
  await holds(doc, markdown.replace("We ", "We all ").replace("End", "The End").replace(/gate/gi, "door"));
});

test("Alt+Enter and Ctrl+click follow a link", async (t) => {
  const files = { "documents/other.md": "# Other\n\n## Part\n" };
  const { page, view } = await openView(t, "[gone](gone.md) [site](https://example.org/a_(b)) [[other#Part]]\n", {
    files,
  });
  await view.button("Markdown").click();
  await page.evaluate("window.open = (address) => void (window.opened = address)");
  await view.typeInBoxAfter("[go", "");
  await view.type("{Alt+Enter}");
  await view.says("This link leads to no document or heading.");
  await view.box.getByText("site").click({ modifiers: ["Control"] });
  await page.waitForFunction("window.opened === 'https://example.org/a_(b)'");
  await view.typeInBoxAfter("[[oth", "");
  await view.type("{Alt+Enter}");
  await view.box.getByText("Part").waitFor();
  await page.getByRole("heading", { name: "Other" }).waitFor();
});
