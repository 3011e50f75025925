import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, like, LONG, openHost } from "../support/browser.mjs";
import { corpus, fixtures } from "../support/corpus.ts";
import { Comments, openComments } from "./commenting.mjs";
import { becomes, button, gone, shows } from "./seeing.mjs";

const MIXED = [
  "---",
  "owner: Front desk",
  "---",
  "",
  "Some __very bold__ words, a [linked name](https://example.org/path) and &amp; an end. Yes. Yes.",
  "",
  "*   first apple",
  "*   15\\. März",
  "",
  "| left cell  | right cell |",
  "|------------|------------|",
  "| 港の集合場所 | `code` 😀 |",
  "",
].join("\r\n");

const squeezed = (text) => text.replace(/\s+/g, "");

async function removeThread(doc, comments, thread) {
  await doc.on(thread, "DELETE");
  await gone(comments.card);
  await becomes(() => comments.marked(), "");
}

test("a selection becomes a thread on exactly its source, and is marked on exactly its words", async (t) => {
  const { doc, comments } = await openComments(t, { markdown: MIXED });
  const cases = [
    ["bold", "words", "bold__ words", "bold words"],
    ["name", "& an", "name](https://example.org/path) and &amp; an", "name and & an"],
    ["apple", "15.", "apple\r\n*   15\\.", "apple15."],
    ["left", "right", "left cell  | right", "left cellright"],
    ["集合", "😀", "集合場所 | `code` 😀", "集合場所code 😀"],
  ];
  for (const [from, to, quote, words] of cases) {
    await comments.begin(from, to);
    await comments.send("Here");
    const threads = await doc.threads();
    like(threads, [{ quote, start: MIXED.indexOf(quote) }]);
    await becomes(() => comments.marked(), words);
    await removeThread(doc, comments, threads[0]);
  }
  assert.equal(doc.text, MIXED);
});

test("a passage with no visible text is a card in the list", async (t) => {
  async function prepare(doc) {
    await doc.comment("Front desk", "Who is that?");
    await doc.comment("example.org/path", "Dead link");
    await doc.comment("first apple", "Ripe?");
  }
  const { page, comments } = await openComments(t, { markdown: MIXED, prepare });
  await comments.mark("first apple").waitFor();
  await comments.listButton.click();
  await becomes(() => comments.list.getByText("could not be marked").count(), 1);
  await page.locator(".pd-properties .pd-commented").getByText("Front desk").waitFor();
  await shows(comments.list, "Dead link");
});

test("a thread chosen beside the Markdown box opens its card there, also on front matter", async (t) => {
  const markdown = `${MIXED}\r\n${"Filler.\r\n\r\n".repeat(80)}The last word.\r\n`;
  async function prepare(doc) {
    await doc.comment("Front desk", "Who is that?");
    await doc.comment("last word", "Really?");
  }
  const { page, comments } = await openComments(t, { markdown, prepare });
  const { card, list } = comments;
  await comments.listButton.click();
  await button(page, "Markdown").click();
  await button(list, /Who is that/).click();
  await shows(card, "Who is that?");
  await button(list, /Really/).click();
  await shows(card, "Really?");
  await eventually(async () => assert.ok((await card.boundingBox()).y < page.viewportSize().height));
});

test("in a text that only the Markdown box can show, a thread is marked all the same", async (t) => {
  const host = await openHost(t, { model: false });
  const { page } = host;
  const { card, list, listButton } = new Comments(page);
  const doc = await host.site.make(`${">".repeat(5000)} deep words\n`);
  await doc.comment("words", "Why so deep?");
  await host.openDocument(doc);
  await listButton.click();
  await button(list, /Why so deep/).click();
  await shows(card, "Why so deep?");
  await becomes(() => page.locator(".pd-source .pd-commented").allTextContents(), ["words"]);
});

/** Selects a seeded stretch of the text, whole words at both ends, and gives its characters. */
function selectStretch(editor, seed) {
  const walker = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (walker.currentNode.parentElement.isContentEditable) nodes.push(walker.currentNode);
  const worded = nodes.filter((node) => /\p{L}{2}/u.test(node.data));
  if (worded.length === 0) return null;
  const at = seed % worded.length;
  const [first, last] = [worded[at], worded[Math.min(worded.length - 1, at + (seed % 4))]];
  const start = first.data.search(/\p{L}/u);
  const words = [...last.data.slice(0, 400).matchAll(/\p{L}+/gu)].at(-1) ?? /\p{L}+/u.exec(last.data);
  const end = words.index + words[0].length;
  const within = nodes.slice(nodes.indexOf(first), nodes.indexOf(last) + 1).map((node) => node.data);
  const text = within.join("");
  const selected = text.slice(start, text.length - (last.length - end));
  if (selected.length > 1000) return null;
  first.parentElement.scrollIntoView({ block: "center" });
  editor.focus({ preventScroll: true });
  getSelection().setBaseAndExtent(first, start, last, end);
  document.dispatchEvent(new Event("selectionchange"));
  return selected;
}

test("in real files, what is selected is what is marked once the thread comes back", async (t) => {
  const files = (corpus ?? fixtures).filter(({ markdown }) => markdown.length < 100_000);
  const step = Math.ceil(files.length / Number(process.env.DOCS_CORPUS_FILES ?? (LONG ? 8 : 3)));
  const { host, page, comments } = await openComments(t);
  let tried = 0;
  for (let index = 0; index < files.length; index += step) {
    const { name, markdown } = files[index];
    const doc = await host.site.make(markdown, `sample-${index}.md`);
    await host.openDocument(doc);
    for (const seed of [1, 2, 3].map((round) => (index + round) * 7919 + round * round)) {
      const selected = await comments.text.evaluate(selectStretch, seed);
      if (selected === null) continue;
      await page.keyboard.press("Control+Alt+m");
      await comments.send("Here");
      const [thread] = await doc.threads();
      const where = `${name}, seed ${seed}: ${JSON.stringify(thread.quote)}`;
      assert.equal(squeezed(await comments.marked()), squeezed(selected), where);
      assert.equal(markdown.slice(thread.start, thread.end), thread.quote, where);
      await removeThread(doc, comments, thread);
      tried++;
    }
    assert.equal(doc.text, markdown);
  }
  t.diagnostic(`${tried} selections`);
  assert.ok(tried > 0);
});
