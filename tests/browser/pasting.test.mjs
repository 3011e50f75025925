// What other programs put on the clipboard, and keys that the browser has a use for too, down to the file.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, like, openHost } from "../support/browser.mjs";
import { View } from "./writing.mjs";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

const wordItem = (list, level, marker, words) =>
  `<p class=MsoListParagraph style='text-indent:-.25in;mso-list:${list} level${level} lfo1'><![if !supportLists]>` +
  `<span style='font-family:Symbol'><span style='mso-list:Ignore'>${marker}<span style='font:7.0pt "Times"'>&nbsp;&nbsp; ` +
  `</span></span></span><![endif]>${words}<o:p></o:p></p>\n`;
const vsCode = (mode, text) => ({
  "text/plain": text,
  "text/html": `<div style="color:#ccc;white-space:pre"><div><span>${text}</span></div></div>`,
  "vscode-editor-data": JSON.stringify({ version: 1, isFromEmptySelection: false, mode }),
});
const html = (markup) => ({ "text/html": markup, "text/plain": "words" });
const CODE = "# seats\nclass Hall:\n    def __init__(self):";
const FENCED = `\`\`\`python\n${CODE}\n\`\`\``;

const PASTES = {
  "code from VS Code": [vsCode("python", `${CODE}\n`), FENCED],
  "Markdown from VS Code": [vsCode("markdown", "* __a__\n  b"), "* __a__\n  b"],
  "plain text from VS Code": [vsCode("plaintext", "# a"), "\\# a"],
  "a chat page's code with a header inside": [
    html(`<pre><div><div>python</div><div><div><button><svg></svg>Copy code</button></div></div>
      <div><code class="hljs language-python"><span># seats</span>${CODE.slice(7)}\n</code></div></div></pre>`),
    FENCED,
  ],
  "a chat page's code with a header before it": [
    html(
      `<p>So:</p><div><div><span>Python</span><button>Copy</button></div><div><pre><code>${CODE}\n</code></pre></div></div>`,
    ),
    `So:\n\n${FENCED}`,
  ],
  "code whose lines are elements": [html("<pre><div>a</div><div>  b</div></pre>"), "```\na\n  b\n```"],
  "words around code inside a pre": [
    html("<div>Note</div><pre>run <code>a</code> now</pre>"),
    "Note\n\n```\nrun a now\n```",
  ],
  "Word's lists": [
    html(
      wordItem("l0", 1, "·", "one") +
        wordItem("l0", 2, "o", "<b>two</b>") +
        wordItem("l0", 3, "1.", "three") +
        wordItem("l0", 1, "·", "four") +
        "<p class=MsoNormal>Then</p>" +
        wordItem("l1", 1, "3)", "five") +
        wordItem("l1", 2, "a.", "six") +
        wordItem("l1", 1, "4)", "seven"),
    ),
    "- one\n  - **two**\n    1. three\n- four\n\nThen\n\n3. five\n   1. six\n4. seven",
  ],
  "superscript and subscript": [
    html('<p>10<sup>3</sup> H<sub>2</sub>O m<span style="vertical-align:super">2</span></p>'),
    "10<sup>3</sup> H<sub>2</sub>O m<sup>2</sup>",
  ],
  "a table's caption": [
    html("<table><caption>Seats</caption><tr><th>a</th></tr><tr><td>b<br>c</td></tr></table>"),
    "Seats\n\n| a |\n| --- |\n| b<br>c |",
  ],
  "pictures inside HTML": [
    html(`<p>a<img alt="dot" src="data:image/png;base64,${PIXEL}">b<img src="data:image/png;base64,${PIXEL}">c</p>`),
    /\na!\[dot\]\(images\/\S+\.png\)b!\[\]\(images\/\S+\.png\)c\n$/,
  ],
  "Markdown with its own lines": [
    { "text/plain": "- tent\r\n\r\nHall B\r\n12 High Street" },
    "- tent\n\nHall B\n12 High Street",
  ],
};

test("pasting and typing", async (t) => {
  const host = await openHost(t, { model: false });
  const { page } = host;
  const view = new View(page);
  let [doc, opened] = [undefined, 0];
  const open = async (markdown, after) => {
    doc = await host.site.make(markdown, `text-${++opened}.md`);
    await host.openDocument(doc);
    await view.text.getByText(after).waitFor();
    await view.select(after, { after: true });
  };
  const openOnNewLine = () => open("Start\n", "Start").then(() => view.type("{Enter}"));
  const saves = (expected) =>
    eventually(async () => {
      await page.keyboard.press("Control+s");
      like(doc.text, expected);
    });
  const paste = (flavours) =>
    view.text.evaluate((editor, flavours) => {
      const clipboardData = new DataTransfer();
      for (const [type, value] of Object.entries(flavours)) clipboardData.setData(type, value);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, flavours);

  for (const [name, [flavours, saved]] of Object.entries(PASTES))
    await t.test(name, async () => {
      await openOnNewLine();
      await paste(flavours);
      await saves(typeof saved === "string" ? `Start\n\n${saved}\n` : saved);
    });

  await t.test("a line from VS Code among words is a code span", async () => {
    await open("Call it\n", "Call");
    await paste(vsCode("python", "__init__"));
    await saves("Call`__init__` it\n");
  });

  await t.test("a picture that cannot be read is named", async () => {
    await openOnNewLine();
    await paste(html('<p>See <img src="file:///C:/Temp/clip_image002.png">here</p>'));
    await view.says(/clip_image002\.png/);
    await saves("Start\n\nSee here\n");
  });

  await t.test("a paste that was read as Markdown can be made plain text", async () => {
    await openOnNewLine();
    await paste({ "text/plain": "# seats\n__init__" });
    await page.getByRole("button", { name: "Paste as plain text" }).click();
    await view.type("!");
    assert.equal(await view.text.locator("h1, strong").count(), 0);
    await saves("Start\n\n\\# seats\\\n\\_\\_init\\_\\_!\n");
  });

  await t.test("selected cells are copied as rows", async () => {
    await open("| a | b | c |\n|-|-|-|\n| d | e | f |\n", "b");
    await view.text.getByText("e").click({ modifiers: ["Shift"] });
    await view.text.getByText("d").click({ modifiers: ["Shift"] });
    const copied = await view.text.evaluate((editor) => {
      const clipboardData = new DataTransfer();
      editor.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true }));
      return clipboardData.getData("text/plain");
    });
    assert.equal(copied, "a\tb\nd\te");
  });

  await t.test("code and addresses are saved as they are typed, also with a backtick that is composed", async () => {
    await openOnNewLine();
    await view.type("`pkg/__init__.py` https://example.org/_drafts/plan_/v2 _a_b **c** `d");
    const input = await host.context.newCDPSession(page);
    await input.send("Input.imeSetComposition", { text: "`", selectionStart: 1, selectionEnd: 1 });
    await input.send("Input.insertText", { text: "`" });
    await view.text.locator("code").nth(1).waitFor();
    await view.type(" e");
    await saves("Start\n\n`pkg/__init__.py` https://example.org/_drafts/plan_/v2 _a_b **c** `d` e\n");
  });

  await t.test("Tab stays in a first item and in code, and leaves after Escape", async () => {
    await open("- first\n\n```\ncode\n```\n", "first");
    await view.type("{Tab}!");
    await view.select("code", { after: true });
    await view.type("{Enter}{Tab}more{Escape}{Tab}");
    assert.equal(await view.text.evaluate((editor) => editor === document.activeElement), false);
    await saves("- first!\n\n```\ncode\n    more\n```\n");
  });

  await t.test("Backspace twice under a table leaves its cells", async () => {
    const table = "| a | b |\n|-|-|\n| c | d |\n";
    await open(`${table}\nunder\n`, "under");
    await view.type("{Home}{Backspace}{Backspace}!");
    await saves(`${table}\n!under\n`);
  });
});
