// The writing surface in Chromium: real keys, a real input method and the real clipboard events, down to the file.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { eventually, like, openHost, sleep } from "../support/browser.mjs";
import { View } from "./writing.mjs";

const read = (file) => fs.readFileSync(new URL(`../../fixtures/${file}`, import.meta.url), "utf8");
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

/** One host for many documents, of which `open` makes and shows the next. */
async function startWriting(t) {
  const host = await openHost(t, { model: false });
  const view = new View(host.page);
  let opened = 0;
  const writing = {
    async open(markdown, name = `text-${++opened}.md`) {
      writing.doc = await host.site.make(markdown, name);
      await writing.reopen();
    },
    async reopen() {
      await host.openDocument(writing.doc);
      await view.text.waitFor();
    },
    async saves(expected) {
      await host.page.keyboard.press("Control+s");
      await eventually(() => like(writing.doc.text, expected));
    },
  };
  return { host, view, writing, page: host.page, text: view.text };
}

test("field cases", async (t) => {
  const { host, view, writing, page, text } = await startWriting(t);
  const input = await host.context.newCDPSession(page);
  const compose = (text) =>
    input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  const steps = {
    "type in the Visual editor": (step) => view.typeAfter(step.after, step.text),
    "press Ctrl+S and wait for Saved": () => view.save(),
    "close the document and open it again": () => writing.reopen(),
    "start a composition in the Visual editor": (step) =>
      view.select(step.after, { after: true }).then(() => compose(step.text)),
    doc_edit: async ({ edits }) =>
      host.tool("doc_edit", { id: writing.doc.id, expected_revision: (await writing.doc.read()).revision, edits }),
    // As long as the case says, and on a slow machine until the change is there.
    "wait, still composing": (step) => Promise.all([sleep(step.ms), view.text.getByText("fixed").waitFor()]),
    "update the composition": (step) => compose(step.text),
    "commit the composition": (step) => input.send("Input.insertText", { text: step.text }),
  };
  const checks = {
    markdown: (markdown) => eventually(() => assert.equal(writing.doc.text, markdown)),
    markdownContains: (parts) => parts.forEach((part) => assert.ok(writing.doc.text.includes(part), writing.doc.text)),
    async shownAsPlainText(parts) {
      for (const part of parts) assert.ok((await text.textContent()).includes(part), part);
      assert.equal(await text.locator("em, strong, a").count(), 0);
    },
    cells: async (cells) =>
      assert.deepEqual(
        await text
          .locator("tr")
          .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))),
        cells,
      ),
    codeBlocks: async (blocks) => assert.deepEqual(await text.locator("pre").allTextContents(), blocks),
    headings: async (headings) => assert.deepEqual(await text.getByRole("heading").allTextContents(), headings),
    conflictShown: async (shown) =>
      assert.equal(await page.getByRole("button", { name: "Keep mine" }).isVisible(), shown),
  };

  for (const { id, input, action, expect } of JSON.parse(read("field-cases.json")).filter(
    ({ area }) => area === "editor",
  ))
    await t.test(id, async () => {
      await writing.open(input.markdown, input.file);
      for (const step of action) await steps[step.do](step);
      for (const [name, expected] of Object.entries(expect)) await checks[name](expected);
    });
});

test("writing", async (t) => {
  const { host, view, writing, page, text } = await startWriting(t);
  const pictureWidths = () =>
    text.getByRole("img", { name: /./ }).evaluateAll((images) => images.map((image) => image.naturalWidth));

  await t.test("Markdown shortcuts and keys make a document", async () => {
    await writing.open("Start\n");
    await view.select("Start", { after: true });
    await view.type("{Enter}## 1. Plan{Enter}A **bold**, *slanted*, `coded` and [linked](https://example.com) word, ");
    await view.type("{Control+b}b{Control+b} {Control+i}i{Control+i} {Control+e}e{Control+e}.{Enter}");
    await view.type("- one{Enter}{Tab}two{Enter}{Enter}{Enter}[ ] task{Control+Enter}{Enter}{Enter}");
    await view.type("> quote{Enter}{Enter}```js{Enter}a *b*{Enter}{Enter}{Enter}---# {Backspace}end");
    await writing.saves(
      "Start\n\n## 1. Plan\n\nA **bold**, *slanted*, `coded` and [linked](https://example.com) word, **b** *i* `e`.\n\n" +
        "- one\n  - two\n- [x] task\n\n> quote\n\n```js\na *b*\n```\n\n---\n\n\\# end\n",
    );
  });

  await t.test("a tick changes one letter, and undo gives the file back after a save", async () => {
    const markdown = read("markdown/garden-handbook.md").replaceAll("\n", "\r\n");
    await writing.open(markdown);
    assert.doesNotMatch(await text.textContent(), /title: Garden/);
    await text.getByRole("checkbox").first().click();
    await view.select("Leeks", { after: true });
    await view.type("!");
    await writing.saves(markdown.replace("[ ] sharpen", "[x] sharpen").replace("Leeks", "Leeks!"));
    await view.type("{Control+z}{Control+z}");
    await writing.saves(markdown);
    await host.axe();
  });

  await t.test("Tab and Enter walk through a table and out of it", async () => {
    await writing.open("| one | two |\n|-----|-----|\n| red |     |\n");
    await view.select("red", { after: true });
    await view.type("{Tab}x{Tab}y{Enter}after");
    await writing.saves("| one | two |\n|-----|-----|\n| red | x    |\n| y   |     |\n\nafter\n");
  });

  await t.test("the arrow keys find a line under a table or code that ends the document", async () => {
    for (const markdown of ["| a | b |\n|-|-|\n| last | d |\n", "```\nlast\n```\n"]) {
      await writing.open(markdown);
      await view.select("last", { after: true });
      await view.type("{ArrowDown}");
      await page.keyboard.insertText("under");
      await writing.saves(`${markdown}\nunder\n`);
    }
  });

  await t.test("pasted HTML, Markdown and addresses become Markdown", async () => {
    await writing.open("Words here\n");
    await view.select("Words");
    await view.transfer("paste", { plain: "https://example.com/a" });
    await view.select("here", { after: true });
    await view.type("{Enter}");
    await view.transfer("paste", { plain: "## Title\n\nSome `code`\n" });
    await view.type("{Enter}");
    await view.transfer("paste", {
      html: `<ul><li><b>one</b><ul><li><input type="checkbox" checked>two</li></ul></li></ul><script>throw 1</script>
        <table><tr><td colspan="2"><p>a</p><p>b|c</p></td></tr><tr><td>d<br>e</td><td><a href="javascript:f()">f</a></td></tr>
        <tr><td rowspan="2">g</td><td>h</td></tr><tr><td>i</td></tr></table>`,
    });
    await writing.saves(
      "[Words](https://example.com/a) here\n\n## Title\n\nSome `code`\n\n- **one**\n  - [x] two\n\n| a b\\|c |  |\n| --- | --- |\n| d<br>e | f |\n| g | h |\n|  | i |\n",
    );
  });

  await t.test(
    "words typed or pasted at the end of a wrapped line stay on it, and pasted code stays apart",
    async () => {
      await writing.open("Day: Monday\nMore: [soon](soon.md)\n");
      await view.typeAfter("Monday", " morning");
      await view.transfer("paste", { plain: " or noon" });
      await writing.saves("Day: Monday morning or noon\nMore: [soon](soon.md)\n");
      await view.select("More:", { after: true });
      await view.transfer("paste", { plain: "```\na\nb\n```\n" });
      await writing.saves("Day: Monday morning or noon\nMore:\n\n```\na\nb\n```\n\n[soon](soon.md)\n");
    },
  );

  await t.test("pasted and dropped pictures are stored, linked and drawn", async () => {
    await writing.open("Above\n\nBelow\n");
    await view.select("Below", { after: true });
    await view.transfer("paste", { png: PIXEL });
    await view.transfer("drop", { png: PIXEL });
    await eventually(async () => assert.deepEqual(await pictureWidths(), [1, 1]));
    await writing.saves(/^Above!\[dot\]\(images\/\S+\.png\)\n\nBelow!\[dot\]\(images\/\S+\.png\)\n$/);
  });

  await t.test("a picture is drawn however its percent signs are spelled", async () => {
    host.site.put("100% ripe.png", Buffer.from(PIXEL, "base64"));
    await writing.open("![a](100%25%20ripe.png) ![b](100%%20ripe.png) ![c](<100% ripe.png>)\n");
    await eventually(async () => assert.deepEqual(await pictureWidths(), [1, 1, 1]));
  });

  await t.test("scripts, script links and other sites' pictures stay text, and a web link opens", async () => {
    const requests = [];
    await host.context.route(/elsewhere/, (route) => (requests.push(route.request().url()), route.abort()));
    const elsewhere = `${host.origin}/elsewhere`;
    await writing.open(
      `<script>window.ran = 1</script>\n\n[run](javascript:window.ran=1) <img src=x onerror="window.ran=1">\n\n![far](${elsewhere}.png) ![near](${elsewhere.slice(5)}.png) [site](${elsewhere})\n`,
    );
    await text.getByText("run").click({ modifiers: ["Control"] });
    assert.equal(await text.locator("script, img:not(.ProseMirror-separator), a[href^=javascript]").count(), 0);
    assert.match(await text.textContent(), /<script>window.ran = 1<\/script>/);
    assert.deepEqual([await page.evaluate("window.ran"), requests], [undefined, []]);
    await text.getByText("site").click({ modifiers: ["Control"] });
    await eventually(() => assert.deepEqual(requests, [elsewhere]));
    for (const words of ["ru", "sit"]) {
      await view.select(words, { after: true });
      await view.type("{Alt+Enter}");
    }
    await eventually(() => assert.deepEqual(requests, [elsewhere, elsewhere]));
  });

  await t.test("a diagram is drawn under its code, and again when that changes", async () => {
    await writing.open("```mermaid\ngraph LR\n  seed --> plant\n```\n");
    await text.locator("svg").getByText("plant").waitFor();
    await view.select("plant", { after: true });
    await view.type("ed");
    await text.locator("svg").getByText("planted").waitFor();
    await writing.saves("```mermaid\ngraph LR\n  seed --> planted\n```\n");
  });

  await t.test("a big document hides far blocks, and can still be scrolled and written anywhere", async () => {
    const paragraphs = Array.from(
      { length: 4000 },
      (_, index) => `Paragraph ${index} ${"of some words ".repeat(index % 17)}ends.`,
    );
    await writing.open(`${paragraphs.join("\n\n")}\n`);
    const shown = () => text.evaluate((root) => [...root.children].filter((block) => block.offsetHeight).length);
    const inTheMiddle = () =>
      text.evaluate(
        (root) =>
          document.elementFromPoint(root.getBoundingClientRect().x + 20, innerHeight / 2).closest("p")?.textContent,
      );
    await text.getByText("Paragraph 0 ends").click();
    await page.mouse.wheel(0, 150_000);
    let middle;
    await eventually(async () => {
      await page.mouse.wheel(0, 7);
      middle = Number(/\d+/.exec(await inTheMiddle()));
      assert.ok(middle > 1000 && middle < 3500, `${middle}`);
    });
    assert.ok((await shown()) < 300);
    await view.select(`Paragraph ${middle}`, { after: true });
    await view.type("!{Control+End}?{Control+Home}#");
    paragraphs[middle] = paragraphs[middle].replace(/\d+/, "$&!");
    await writing.saves(`#${paragraphs.join("\n\n")}?\n`);
  });

  await t.test("a long list or table is shown in part, and can still be scrolled and written anywhere", async () => {
    const lines = (line) => Array.from({ length: 2000 }, (_, index) => line(index + 1)).join("");
    const list = lines((number) => `${number}. Line ${number} ends.\n`);
    const table = `| Line 0 ends. | b |\n|-|-|\n${lines((number) => `| Line ${number} ends. | b |\n`)}`;
    for (const markdown of [list, table]) {
      await writing.open(`Top\n\n${markdown}\nEnd\n`);
      await text.getByText("Top").click();
      await page.mouse.wheel(0, 30_000);
      const inTheMiddle = (root) => {
        const part = document.elementFromPoint(root.getBoundingClientRect().x + 60, innerHeight / 2).closest("li, tr");
        return part.offsetHeight < 100 && Number(/\d+/.exec(part.textContent));
      };
      let middle;
      await eventually(async () => {
        await page.mouse.wheel(0, 7);
        assert.ok((middle = await text.evaluate(inTheMiddle)) > 500 && middle < 1500, `${middle}`);
      });
      const shown = await text
        .locator(":is(li, tr):visible")
        .evaluateAll((parts) => parts.map((part) => [part.value, part.textContent]));
      assert.ok(shown.length < 400);
      for (const [value, words] of shown) if (value) assert.equal(words, `Line ${value} ends.`);
      await view.select(`Line ${middle} ends.`, { after: true });
      await view.type("!{ArrowDown}{End}?{Control+End}#");
      const typed = markdown.replace(`Line ${middle} ends.`, "$&!").replace(`Line ${middle + 1} ends.`, "$&?");
      await writing.saves(`Top\n\n${typed}\nEnd#\n`);
    }
  });

  await t.test("blocks that were never shown are found, changed from outside, copied and deleted", async () => {
    const section = (index) =>
      `## Part ${index}\n\n- [ ] Task *${index}* of a long list\n\n| a | b |\n|-|-|\n| ${index} | c |\n`;
    const markdown = Array.from({ length: 600 }, (_, index) => section(index)).join("\n");
    await writing.open(markdown);
    const changed = markdown.replace("Task *300* of", "Job *300* of");
    await writing.doc.rewrite(changed);
    await view.status("Revision 2");
    await text.focus();
    await view.type("{Control+f}");
    await page.keyboard.insertText("job 300");
    await view.says("1 of 1");
    await text.getByText("Part 301").waitFor();
    await view.type("{Escape}{ArrowRight}!");
    await writing.saves(changed.replace("*300*", "*300!*"));

    await view.type("{Control+a}");
    const copied = await text.evaluate((editor) => {
      const clipboardData = new DataTransfer();
      editor.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true }));
      return clipboardData.getData("text/plain");
    });
    assert.equal(copied.match(/^Part \d+$/gm).length, 600);
    await view.type("{Backspace}x");
    await writing.saves("x\n");
  });
});
