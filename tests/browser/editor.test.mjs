// The writing surface in Chromium: real keys, a real input method and the real clipboard events, down to the file.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { eventually, openHost, sleep } from "../support/browser.mjs";

const read = (file) => fs.readFileSync(new URL(`../../fixtures/${file}`, import.meta.url), "utf8");
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

class Writing {
  static async start(t) {
    return Object.assign(new Writing(), { host: await openHost(t) });
  }

  get page() {
    return this.host.page;
  }

  get text() {
    return this.page.getByRole("textbox", { name: "Document text" });
  }

  async open(markdown, name = `text-${(this.opened = (this.opened ?? 0) + 1)}.md`) {
    this.name = name;
    this.doc = await this.host.site.make(markdown, name);
    await this.reopen();
  }

  async reopen() {
    await this.host.openDocument(this.doc);
    await this.text.waitFor();
  }

  /** Puts the caret after `words`, or selects them. */
  async goTo(words, { select = false } = {}) {
    await this.text.focus();
    // For a moment after it gets the focus, ProseMirror puts its own selection back.
    await eventually(async () => {
      await this.text.evaluate(
        (root, { words, select }) => {
          const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
          while (!texts.nextNode().data.includes(words));
          const start = texts.currentNode.data.indexOf(words);
          const end = start + words.length;
          getSelection().setBaseAndExtent(texts.currentNode, select ? start : end, texts.currentNode, end);
        },
        { words, select },
      );
      await sleep(60);
      assert.ok(
        (await this.page.evaluate(() => getSelection().focusNode.data?.slice(0, getSelection().focusOffset)))?.endsWith(
          words,
        ),
      );
    });
  }

  /** Types `keys`; a name in braces is pressed, as in "a{Enter}b". */
  async type(keys) {
    for (const [part, name] of keys.matchAll(/\{(.+?)\}|[^{]+/g)) {
      await (name ? this.page.keyboard.press(name) : this.page.keyboard.type(part));
      // The editor hears of a moved caret only after the key.
      if (name)
        await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    }
  }

  /** Sends a paste or a drop with these flavours; `png` is a file. */
  transfer(kind, { png, ...flavours }) {
    return this.text.evaluate(
      (root, { kind, flavours, png }) => {
        const data = new DataTransfer();
        for (const [type, value] of Object.entries(flavours)) data.setData(`text/${type}`, value);
        if (png)
          data.items.add(
            new File([Uint8Array.from(atob(png), (char) => char.charCodeAt(0))], "dot.png", { type: "image/png" }),
          );
        const { right, top } = root.firstElementChild.getBoundingClientRect();
        const init = {
          bubbles: true,
          cancelable: true,
          clipboardData: data,
          dataTransfer: data,
          clientX: right - 5,
          clientY: top + 10,
        };
        root.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, init) : new DragEvent(kind, init));
      },
      { kind, flavours, png },
    );
  }

  get file() {
    return this.host.site.text(this.name);
  }

  async saves(expected) {
    await this.page.keyboard.press("Control+s");
    await eventually(() =>
      expected instanceof RegExp ? assert.match(this.file, expected) : assert.equal(this.file, expected),
    );
  }
}

test("field cases", async (t) => {
  const writing = await Writing.start(t);
  const { host, page, text } = writing;
  const input = await host.context.newCDPSession(page);
  const compose = (text) =>
    input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  let saved;
  const steps = {
    "type in the Visual editor": (step) => writing.goTo(step.after).then(() => writing.type(step.text)),
    async "press Ctrl+S and wait for Saved"() {
      await page.keyboard.press("Control+s");
      await eventually(() => assert.notEqual(writing.file, saved));
      await page
        .locator("main")
        .getByText(/^Saved\b/)
        .first()
        .waitFor();
      saved = writing.file;
    },
    "close the document and open it again": () => writing.reopen(),
    "start a composition in the Visual editor": (step) => writing.goTo(step.after).then(() => compose(step.text)),
    doc_edit: async ({ edits }) =>
      host.tool("doc_edit", { id: writing.doc.id, expected_revision: (await writing.doc.read()).revision, edits }),
    "wait, still composing": (step) => sleep(step.ms),
    "update the composition": (step) => compose(step.text),
    "commit the composition": (step) => input.send("Input.insertText", { text: step.text }),
  };
  const checks = {
    markdown: (markdown) => eventually(() => assert.equal(writing.file, markdown)),
    markdownContains: (parts) => parts.forEach((part) => assert.ok(writing.file.includes(part), writing.file)),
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
      await writing.open((saved = input.markdown), input.file);
      for (const step of action) await steps[step.do](step);
      for (const [name, expected] of Object.entries(expect)) await checks[name](expected);
    });
});

test("writing", async (t) => {
  const writing = await Writing.start(t);
  const { host, page, text } = writing;

  await t.test("Markdown shortcuts and keys make a document", async () => {
    await writing.open("Start\n");
    await writing.goTo("Start");
    await writing.type(
      "{Enter}## 1. Plan{Enter}A **bold**, *slanted*, `coded` and [linked](https://example.com) word, ",
    );
    await writing.type("{Control+b}b{Control+b} {Control+i}i{Control+i} {Control+e}e{Control+e}.{Enter}");
    await writing.type("- one{Enter}{Tab}two{Enter}{Enter}{Enter}[ ] task{Control+Enter}{Enter}{Enter}");
    await writing.type("> quote{Enter}{Enter}```js{Enter}a *b*{Enter}{Enter}{Enter}---# {Backspace}end");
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
    await writing.goTo("Leeks");
    await writing.type("!");
    await writing.saves(markdown.replace("[ ] sharpen", "[x] sharpen").replace("Leeks", "Leeks!"));
    await writing.type("{Control+z}{Control+z}");
    await writing.saves(markdown);
    await host.axe();
  });

  await t.test("Tab and Enter walk through a table and out of it", async () => {
    await writing.open("| one | two |\n|-----|-----|\n| red |     |\n");
    await writing.goTo("red");
    await writing.type("{Tab}x{Tab}y{Enter}after");
    await writing.saves("| one | two |\n|-----|-----|\n| red | x    |\n| y |  |\n\nafter\n");
  });

  await t.test("the arrow keys find a line under a table or code that ends the document", async () => {
    for (const markdown of ["| a | b |\n|-|-|\n| last | d |\n", "```\nlast\n```\n"]) {
      await writing.open(markdown);
      await writing.goTo("last");
      await writing.type("{ArrowDown}");
      await page.keyboard.insertText("under");
      await writing.saves(`${markdown}\nunder\n`);
    }
  });

  await t.test("pasted HTML, Markdown and addresses become Markdown", async () => {
    await writing.open("Words here\n");
    await writing.goTo("Words", { select: true });
    await writing.transfer("paste", { plain: "https://example.com/a" });
    await writing.goTo("here");
    await writing.type("{Enter}");
    await writing.transfer("paste", { plain: "## Title\n\nSome `code`\n" });
    await writing.type("{Enter}");
    await writing.transfer("paste", {
      html: `<ul><li><b>one</b><ul><li><input type="checkbox" checked>two</li></ul></li></ul><script>throw 1</script>
        <table><tr><td colspan="2"><p>a</p><p>b|c</p></td></tr><tr><td>d<br>e</td><td><a href="javascript:f()">f</a></td></tr></table>`,
    });
    await writing.saves(
      "[Words](https://example.com/a) here\n\n## Title\n\nSome `code`\n\n- **one**\n  - [x] two\n\n| a b\\|c |  |\n| --- | --- |\n| d e | f |\n",
    );
  });

  await t.test("pasted and dropped pictures are stored, linked and drawn", async () => {
    await writing.open("Above\n\nBelow\n");
    await writing.goTo("Below");
    await writing.transfer("paste", { png: PIXEL });
    await writing.transfer("drop", { png: PIXEL });
    await eventually(async () =>
      assert.deepEqual(
        await text.getByRole("img", { name: "dot" }).evaluateAll((images) => images.map((image) => image.naturalWidth)),
        [1, 1],
      ),
    );
    await writing.saves(/^Above!\[dot\]\(images\/\S+\.png\)\n\nBelow!\[dot\]\(images\/\S+\.png\)\n$/);
  });

  await t.test("scripts, script links and other sites' pictures stay text", async () => {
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
  });

  await t.test("a diagram is drawn under its code, and again when that changes", async () => {
    await writing.open("```mermaid\ngraph LR\n  seed --> plant\n```\n");
    await text.locator("svg").getByText("plant").waitFor();
    await writing.goTo("plant");
    await writing.type("ed");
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
    await writing.goTo(`Paragraph ${middle}`);
    await writing.type("!{Control+End}?{Control+Home}#");
    paragraphs[middle] = paragraphs[middle].replace(/\d+/, "$&!");
    await writing.saves(`#${paragraphs.join("\n\n")}?\n`);
  });
});
