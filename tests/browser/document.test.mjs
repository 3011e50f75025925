// The bar, the toolbar and the page around the text.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { eventually, MB, openHost, PLAN } from "../support/browser.mjs";
import { answer, hasFocus, reads, select } from "./seeing.mjs";
import { holds, openView } from "./writing.mjs";

const DIAGRAM = "```mermaid\ngraph LR\n  Gate --> Harbour\n```\n";

test("each toolbar button writes its Markdown, shows that it is on, and is undone", async (t) => {
  const { doc, page, view } = await openView(t, "Some words here\n");
  async function writes(wanted, act, pressed) {
    await view.select("words");
    await act();
    if (pressed) await view.button(pressed).and(page.locator("[aria-pressed=true]")).waitFor();
    await hasFocus(view.text);
    await view.save();
    assert.match(doc.text, wanted);
    await view.button("Undo").click();
    await view.save();
    assert.equal(doc.text, "Some words here\n");
  }
  for (const [name, wanted] of Object.entries({
    Bold: /^Some \*\*words\*\* here/,
    Italic: /^Some [*_]words[*_] here/,
    Strikethrough: /^Some ~~words~~ here/,
    Code: /^Some `words` here/,
    "Bulleted list": /^- Some/,
    "Numbered list": /^1\. Some/,
    "Check list": /^- \[ \] Some/,
    Quote: /^> Some/,
  })) {
    await writes(wanted, () => view.button(name).click(), name);
  }
  await writes(/^---$/m, () => view.button("Horizontal line").click());
  await writes(/^## Some/, () => view.choose(/^Text style/, "Heading 2"));
  await writes(/^```\nSome/, () => view.choose(/^Text style/, "Code block"));
  await view.button("Redo").click();
  await view.button(/^Text style: Code block/).waitFor();
});

test("a link's address is asked for in the toolbar, and the same button takes it off", async (t) => {
  const { doc, page, view } = await openView(t);
  await view.select("harbour");
  await page.keyboard.press("Control+k");
  await hasFocus(page.getByLabel("Link address"));
  await page.keyboard.press("Escape");
  await hasFocus(view.text);
  await view.button("Link").click();
  await page.getByLabel("Link address").fill("www.example.org");
  await page.keyboard.press("Enter");
  await holds(doc, PLAN.replace("harbour", "[harbour](https://www.example.org)"));
  await view.button("Link").click();
  await holds(doc, PLAN);
});

test("the table button makes a table, and inside one has its commands", async (t) => {
  const { page, view } = await openView(t);
  await view.select("each.", { after: true });
  await view.button("Table").click();
  const size = async () => [await view.text.locator("tr").count(), await view.text.locator("th").count()];
  const [rows, columns] = await size();
  await view.button("Table").click();
  await hasFocus(page.getByRole("menuitem", { name: "Add row above" }));
  await page.keyboard.press("Escape");
  await hasFocus(view.button("Table"));
  await view.choose("Table", "Add row below");
  await view.choose("Table", "Add column right");
  assert.deepEqual(await size(), [rows + 1, columns + 1]);
  await view.choose("Table", "Delete column");
  assert.deepEqual(await size(), [rows + 1, columns]);
  await view.choose("Table", "Delete table");
  assert.equal(await page.locator("table").count(), 0);
});

test("the toolbar is one tab stop, and the menu is worked from the keyboard", async (t) => {
  const { host, page, view } = await openView(t);
  const item = (name) => page.getByRole("menuitem", { name });
  async function leadsTo(key, target) {
    await page.keyboard.press(key);
    await hasFocus(target);
  }
  await view.button("Bold").focus();
  await leadsTo("ArrowRight", view.button("Italic"));
  await leadsTo("End", view.button("Outline"));
  await leadsTo("Tab", view.text);
  await leadsTo("Shift+Tab", view.button("Outline"));
  await leadsTo("Shift+Tab", view.button("Document actions"));
  await leadsTo("Enter", item("Rename"));
  await leadsTo("ArrowDown", item("Move…"));
  await leadsTo("End", page.locator("[role^=menuitem]").last());
  await leadsTo("Home", item("Rename"));
  await leadsTo("Escape", view.button("Document actions"));

  await view.typeAfter("Monday", " week");
  await view.choose("Document actions", "Rename");
  await page.keyboard.type("launch");
  await leadsTo("Enter", view.button("Document actions"));
  await view.says("documents/launch.md");
  assert.equal(host.site.text("launch.md"), PLAN.replace("Monday", "Monday week"));
  assert.equal(await page.getByText("was renamed to").count(), 0);

  await view.choose("Document actions", "Delete");
  await answer(page, "Delete");
  await view.says("No documents yet");
  assert.deepEqual(host.site.names(), []);
});

test("a click in the margin puts the cursor on that line, and a selection dragged there stays", async (t) => {
  const { doc, page, view } = await openView(t);
  const sheet = await view.scroller.boundingBox();
  const line = await view.text.getByText("four volunteers").boundingBox();
  const y = line.y + line.height / 2;
  await page.mouse.click(sheet.x + sheet.width - 40, y);
  await page.keyboard.type("A");
  await page.mouse.click(sheet.x + 20, y);
  await page.keyboard.type("B");
  await page.mouse.click(sheet.x + sheet.width / 2, sheet.y + sheet.height - 20);
  await page.keyboard.type("C");
  await holds(doc, PLAN.replace("We", "BWe").replace("gate.", "gate.A").replace("each.", "each.C"));

  await page.mouse.move(line.x + line.width - 5, y);
  await page.mouse.down();
  await page.mouse.move(sheet.x + 20, y, { steps: 4 });
  await page.mouse.up();
  assert.equal(await page.evaluate(() => String(getSelection())), "BWe need four volunteers for the gate.A");
});

test("find and replace, the outline and the word count", async (t) => {
  const filler = "Filler.\n\n".repeat(80);
  const { doc, page, view } = await openView(t, `# Trip\n\nA boat, a Boat, a boat.\n\n${filler}## Costs\n`);
  await view.says("88 words");
  await view.text.focus();
  await page.keyboard.press("Control+f");
  await page.keyboard.type("boat");
  await view.says("1 of 3");
  await page.keyboard.press("Enter");
  await view.says("2 of 3");
  await view.button("Match case").click();
  await page.getByLabel("Replace with").fill("big ship");
  await view.button("Replace all").click();
  await view.says("2 matches replaced.");
  await page.keyboard.press("Control+z");
  await view.text.getByText("big ship").waitFor({ state: "detached" });
  await view.button("Replace all").click();
  await page.keyboard.press("Escape");
  await hasFocus(view.text);
  await view.says("90 words");
  await holds(doc, `# Trip\n\nA big ship, a Boat, a big ship.\n\n${filler}## Costs\n`);

  await view.button("Outline").press("Enter");
  await view.button("Costs").click();
  await hasFocus(view.text);
  await eventually(async () => assert.ok((await view.scroller.evaluate((scroller) => scroller.scrollTop)) > 1000));
  assert.ok((await view.button("Download").boundingBox()).y >= 0, "the bar stays");
  await view.button("Trip").press("Escape");
  await hasFocus(view.button("Outline"));
});

test("replacing the last match from the keyboard keeps the focus in the find bar", async (t) => {
  const { doc, page, view } = await openView(t, "A boat.\n");
  await view.select("boat");
  await page.keyboard.press("Control+f");
  await view.says("1 of 1");
  await page.getByLabel("Replace with").fill("ship");
  await view.type("{Tab}{Enter}");
  await hasFocus(page.getByRole("textbox", { name: "Find", exact: true }));
  await view.type("{Escape}");
  await hasFocus(view.text);
  await holds(doc, "A ship.\n");
});

test("dragged blocks are fitted to where they land, as pasted ones are", async (t) => {
  const table = "| A | B |\n|-|-|\n| cell | z |\n";
  const { doc, page, view } = await openView(t, `One\n\nTwo\n\n${table}\n- [x] done\n- [ ] open\n\nEnd.\n`);
  async function drag(first, last, behind) {
    await select(view.text, first, last);
    const dataTransfer = await page.evaluateHandle(() => new DataTransfer());
    for (const [type, words] of Object.entries({ dragstart: first, drop: behind })) {
      const target = view.text.getByText(words, { exact: true });
      const { x, y, width, height } = await target.boundingBox();
      const clientX = type === "drop" ? x + width - 5 : x + 10;
      await target.dispatchEvent(type, { dataTransfer, clientX, clientY: y + height / 2 });
    }
  }
  await drag("One", "Two", "cell");
  const filled = table.replace("cell", "cellOne<br>Two");
  await holds(doc, `${filled}\n- [x] done\n- [ ] open\n\nEnd.\n`);
  await drag("done", "open", "End.");
  await holds(doc, `${filled}\nEnd.\n\n- [x] done\n- [ ] open\n`);
});

test("a pasted picture over 1 MiB is made smaller, stored and drawn", async (t) => {
  const { host, doc, view } = await openView(t);
  await view.select("each.", { after: true });
  const size = await view.text.evaluate(async (editor) => {
    const canvas = new OffscreenCanvas(900, 700);
    const noise = new ImageData(900, 700);
    for (let at = 0; at < noise.data.length; at += 65536) crypto.getRandomValues(noise.data.subarray(at, at + 65536));
    canvas.getContext("2d").putImageData(noise, 0, 0);
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob()], "noise.png", { type: "image/png" }));
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    return clipboardData.files[0].size;
  });
  assert.ok(size > MB);
  const [, path] = await eventually(() => /\]\((images\/.+\.webp)\)/.exec(doc.text) ?? assert.fail(doc.text));
  assert.ok(fs.statSync(host.site.file(path)).size <= MB);
  await eventually(async () =>
    assert.ok((await view.text.locator("img[src]").evaluate((picture) => picture.naturalWidth)) > 300),
  );
});

test("Download gives the file with what was just typed, and print the text alone with its diagram", async (t) => {
  const { page, view } = await openView(t, `${PLAN}\n${DIAGRAM}\n<script>top.ran = 1</script>\n`);
  await view.text.locator("svg[aria-roledescription]").waitFor();
  await view.typeAfter("Monday", " week");
  const [download] = await Promise.all([page.waitForEvent("download"), view.choose("Download", "Markdown (.md)")]);
  assert.equal(download.suggestedFilename(), "plan.md");
  assert.match(fs.readFileSync(await download.path(), "utf8"), /^# Plan\n\nThe launch is on Monday week/);

  await page.evaluate(() => {
    const { get } = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "contentWindow");
    Object.defineProperty(HTMLIFrameElement.prototype, "contentWindow", {
      get() {
        const { title, body } = get.call(this).document;
        const diagrams = body.querySelectorAll("svg[aria-roledescription]").length;
        return { print: () => (window.printed = { title, diagrams, text: body.textContent }) };
      },
    });
  });
  await view.button("Markdown").click();
  await view.choose("Download", "PDF (print)");
  const printed = await (await page.waitForFunction(() => window.printed)).jsonValue();
  assert.deepEqual([printed.title, printed.diagrams], ["Plan", 1]);
  assert.match(printed.text, /^PlanThe launch is on Monday week[^]*<script>/);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

test("without the chunk of the document's view the page says why, and Try again opens it", async (t) => {
  const { page, view } = await openView(t);
  await page.route(/\/chunks\/Workspace-/, (route) => route.fulfill({ status: 404, json: {} }), { times: 1 });
  await page.reload();
  await view.button("Try again").click();
  await view.text.waitFor();
});

test("without the editor's chunk the document is read-only, until a reload", async (t) => {
  const { page, view } = await openView(t);
  await page.route(/\/chunks\/editor-/, (route) => route.fulfill({ status: 404, json: {} }), { times: 1 });
  await page.reload();
  await view.says("The editor could not be loaded");
  await page.locator(".pd-text").getByText("four volunteers").waitFor();
  assert.equal(await view.text.count(), 0);
  await view.button("Reload the page").click();
  await view.text.waitFor();
});

test("a formula and a diagram whose libraries do not load say so, in German too", async (t) => {
  const host = await openHost(t, { model: false, locale: "de" });
  await host.page.route(/katex|mermaid/, (route) => route.fulfill({ status: 404, json: {} }));
  await host.openDocument(await host.site.make("Text\n\nIt is $a^2$.\n\n```mermaid\ngraph LR\n  A --> B\n```\n"));
  const said = "Nicht gezeichnet: Ein Teil der Seite wurde nicht geladen. Lade sie neu.";
  await reads(host.page.locator(".pd-wrong"), [said, said]);
});
