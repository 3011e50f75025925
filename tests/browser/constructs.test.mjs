// A paper in Chromium: formulas, HTML, callouts, footnotes, code and front matter are drawn, and edited in place.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { eventually, like, openHost } from "../support/browser.mjs";
import { reads } from "./seeing.mjs";
import { View } from "./writing.mjs";

const PAPER = fs.readFileSync(new URL("../../fixtures/paper.md", import.meta.url), "utf8");
const r = String.raw;

test("constructs", async (t) => {
  const host = await openHost(t, { model: false });
  const { page } = host;
  const view = new View(page);
  const { text } = view;
  let [doc, opened] = [undefined, 0];
  const open = async (markdown) => {
    doc = await host.site.make(markdown, `text-${++opened}.md`);
    await host.openDocument(doc);
    await text.waitFor();
  };
  const saves = (expected) =>
    eventually(async () => {
      await page.keyboard.press("Control+s");
      like(doc.text, expected);
    });
  const counts = (selector, count) => eventually(async () => assert.equal(await text.locator(selector).count(), count));
  const seen = () => text.evaluate((editor) => editor.innerText);

  await t.test("a note that is copied from another document gets a free label, and code keeps its own", async () => {
    await open("Far[^1] and `[^1]`.\n\n[^1]: Away.\n");
    await view.select("Far");
    for (const key of ["Control+a", "Control+c"]) await page.keyboard.press(key);
    await open("Near[^1] it.\n\nEnd\n\n[^1]: Home.\n");
    await view.select("End");
    await page.keyboard.press("Control+v");
    await saves("Near[^1] it.\n\nFar[^1-2] and `[^1]`.\n\n[^1-2]: Away.\n\n[^1]: Home.\n");
  });

  await t.test("a paper is drawn, and each part is changed where it stands", async () => {
    await open(PAPER);
    await counts(".katex", 10);
    await text.locator(".pd-code-keyword").first().waitFor();
    await text.locator("[align=center]").getByText("Runner beans").waitFor();
    assert.doesNotMatch(await seen(), /\$h_i\$|<kbd>|\[!NOTE\]|\[\^rate\]|stems stand/);
    assert.match(await seen(), /\$5 and \$10 a bag \[1\]/);
    assert.equal(await text.locator("sup[title='Fitted by least squares.']").textContent(), "1");
    assert.equal(await text.locator("ul").evaluate((list) => getComputedStyle(list).direction), "rtl");
    await host.axe();

    await text.locator(".katex").first().click();
    await view.type("^2");
    await text.locator(".pd-figured .katex").first().click();
    await view.type(" + 0");
    await text.getByRole("button", { name: "Tip" }).click();
    await text.getByText("The stems stand straight.").waitFor();
    await text.locator("sup[title]").click();
    await view.type("Roughly. ");
    await page.getByRole("textbox", { name: "title" }).fill("Beans");
    await page.getByRole("textbox", { name: "draft" }).fill("false");
    await text.getByText("in centimetres").hover();
    await page.getByRole("combobox", { name: "Language" }).fill("ruby");
    const changes = [
      ["$h_i$", "$h_i^2$"],
      [r`\right)`, r`\right) + 0`],
      ["]: Fitted", "]: Roughly. Fitted"],
      ['"How fast beans grow"', '"Beans"'],
      ["draft: true", "draft: false"],
      ["python", "ruby"],
    ];
    await saves(changes.reduce((paper, [from, to]) => paper.replace(from, () => to), PAPER));
  });

  await t.test("a shorter text arrives while a code block's language is being edited", async () => {
    await open("A long first paragraph, which is about to go.\n\n```js\nrun()\n```\n");
    await text.locator("pre.pd-code").hover();
    await page.getByRole("combobox", { name: "Language" }).focus();
    await doc.rewrite("Short.\n");
    await view.says("It is now at revision 2.");
    await reads(text.locator("p"), ["Short."]);
  });

  await t.test("a paper is written by keys", async () => {
    await open("Start\n");
    await view.select("Start", { after: true });
    await page.keyboard.type(r` $\mathbf{x}_i + \mathbf{y}_{j}$ grows`);
    await view.type("{Control+Alt+f}Slowly.");
    await view.select("grows[^1]", { after: true });
    await view.type("{Enter}$${Enter}a_1 *b*{Control+Enter}> [!NOTE]{Enter}Mind it.{Enter}{Enter}| a | b |{Enter}c");
    await counts(".katex", 2);
    await saves(
      r`Start $\mathbf{x}_i + \mathbf{y}_{j}$ grows[^1]` +
        "\n\n$$\na_1 *b*\n$$\n\n> [!NOTE]\n> Mind it.\n\n| a | b |\n| --- | --- |\n| c |  |\n\n[^1]: Slowly.\n",
    );
  });

  await t.test("the arrow keys reach the source of a block", async () => {
    await open("Above\n\n$$x$$\n\nBelow\n");
    await counts(".katex", 1);
    await view.select("Above", { after: true });
    await view.type("{ArrowDown}{End}{ArrowLeft}{ArrowLeft}y");
    await saves("Above\n\n$$xy$$\n\nBelow\n");
  });

  await t.test("what is wrong or endless shows its source and the error", async () => {
    await open(
      [
        "---\na: [b\n---",
        r`$\frac{1$ $\def\a{\a\a}\a$`,
        `$$${"{".repeat(9000)}$$`,
        "```mermaid\nno diagram\n```\n",
      ].join("\n\n"),
    );
    await counts(".pd-wrong", 4);
    assert.match(await seen(), /\\frac\{1/);
    assert.equal(await page.getByRole("textbox", { name: "YAML" }).inputValue(), "a: [b");
    await page.locator(".pd-properties .pd-wrong").waitFor();
  });

  await t.test("a changed formula is reviewed as the old and the new one", async () => {
    await open("Then $a + one$ holds.\n\n$$\nb + two\n$$\n");
    const edits = doc.edits((await doc.read()).revision, ["one", "uno"], ["two", "dos"]);
    await host.tool("doc_edit", edits);
    await view
      .button(/Review/)
      .first()
      .click();
    const sources = (selector) => text.locator(`${selector} annotation`).allTextContents();
    await eventually(async () => assert.deepEqual(await sources("del"), ["a + one", "\nb + two\n"]));
    assert.deepEqual(await sources(".pd-figure"), ["a + uno", "\nb + dos\n"]);
  });

  await t.test("front matter is commented on, reviewed and searched", async () => {
    await open('---\r\ntitle: "Runner beans"\r\nyear: 2025\r\n---\r\n\r\nBeans climb.\r\n');
    const properties = page.locator(".pd-properties");
    await page.getByRole("textbox", { name: "title" }).focus();
    await view.type("{End}{Shift+Control+ArrowLeft}{Control+Alt+m}Which?{Control+Enter}");
    await eventually(async () => like(await doc.threads(), [{ quote: "beans", start: doc.text.indexOf("beans") }]));
    await reads(properties.locator("[data-mark=comments]"), ["beans"]);
    await view.type("{Escape}");
    await properties.locator("[data-mark=comments]").click();
    await page.locator(".pd-comment-card").getByText("Which?").waitFor();
    await view.type("{Home}Tall ");
    await reads(properties.locator("[data-mark=comments]"), ["beans"]);
    await saves('---\r\ntitle: "Tall Runner beans"\r\nyear: 2025\r\n---\r\n\r\nBeans climb.\r\n');

    await view.type("{Control+f}beans");
    await reads(page.locator(".pd-found"), ["beans", "Beans"]);
    await view.type("{Escape}");
    await host.tool("doc_edit", doc.edits((await doc.read()).revision, ["2025", "2026"]));
    await view
      .button(/Review/)
      .first()
      .click();
    await reads(properties.locator("del"), ["2025"]);
    await reads(properties.getByRole("insertion"), ["2026"]);
    await host.axe();
  });

  await t.test("typing in a property goes on after the agent has changed another", async () => {
    await open("---\ntitle: Beans\nyear: 2025\n---\n\nBeans climb.\n");
    await page.getByRole("textbox", { name: "title" }).focus();
    await view.type("{Home}Tall ");
    await saves("---\ntitle: Tall Beans\nyear: 2025\n---\n\nBeans climb.\n");
    await host.tool("doc_edit", doc.edits((await doc.read()).revision, ["2025", "2026"]));
    await eventually(async () => assert.equal(await page.locator("input[aria-label=year]").inputValue(), "2026"));
    await view.type("Green ");
    await saves("---\ntitle: Tall Green Beans\nyear: 2026\n---\n\nBeans climb.\n");
  });

  await t.test("Markdown between tags is centred, or folded until it is asked for", async () => {
    const markdown =
      '<div align="center">\n\n# Name\n\n</div>\n\n<details>\n<summary>More</summary>\n\nInside\n\n</details>\n\nAfter\n';
    await open(markdown);
    await text.getByText("More", { exact: true }).waitFor();
    assert.equal(await text.locator("h1").evaluate((it) => getComputedStyle(it).textAlign), "center");
    const inside = text.getByText("Inside");
    await inside.waitFor({ state: "hidden" });
    await text.locator("summary").click();
    await inside.waitFor();
    await text.locator("summary").click();
    await inside.waitFor({ state: "hidden" });
    await text.getByText("After").click();
    await view.type("{Control+f}Inside{Escape}x");
    await saves(markdown.replace("Inside", "x"));
  });

  await t.test("HTML, SVG, formulas and diagrams run no script, style nothing and load nothing", async () => {
    const requests = [];
    await host.context.route(/elsewhere/, (route) => (requests.push(route.request().url()), route.abort()));
    const far = `${host.origin}/elsewhere`;
    const inSvg = `<script>top.ran = 1</script><image href="${far}"/><style>@import "${far}";</style>`;
    host.site.put("drawn.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20">${inSvg}</svg>`);
    await open(
      `<div style="position:fixed;background:url(${far})" class="pd-root" onclick="window.ran=1">Words <img src="${far}" srcset="${far} 2x" onerror="window.ran=1">\n` +
        `<svg onload="window.ran=1"><image href="${far}"/></svg><iframe src="${far}"></iframe><link rel="stylesheet" href="${far}">\n` +
        `<style>body { display: none }</style><a href="javascript:window.ran=1">run</a><video poster="${far}"></video></div>\n\n` +
        r`$\href{javascript:window.ran=1}{a} \includegraphics{${far}} \htmlStyle{position:fixed}{b}$` +
        "\n\n![drawn](drawn.svg)\n\n```mermaid\n" +
        `%%{init: {"securityLevel": "loose", "themeCSS": "* { background: url(${far}) }"}}%%\n` +
        `graph LR\n  A["<img src='${far}' onerror='window.ran=1'>Label"] --> B\n  click B "javascript:window.ran=1"\n` +
        "```\n",
    );
    await counts(".katex", 1);
    await text.locator(".pd-mermaid .node").last().click();
    await eventually(async () => assert.equal(await text.getByAltText("drawn").evaluate((it) => it.naturalWidth), 30));
    await text.locator(".pd-drawn-html a").click({ modifiers: ["Control"] });
    await counts(
      ".pd-figure :is(img, iframe, link, style, video, image, [href], [onclick], [style*=fixed], .pd-root)",
      0,
    );
    assert.deepEqual([await page.evaluate("window.ran"), requests], [undefined, []]);
  });
});
