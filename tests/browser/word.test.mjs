// To Word and back, and the other files that Download makes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { like } from "../support/browser.mjs";
import { partsOf } from "../support/pandoc.mjs";
import { button, gone, hasFocus, question, reads } from "./seeing.mjs";
import { holds, openView, PIXEL } from "./writing.mjs";

const TEXT =
  "# Plan\n\nWe start on __Monday__ at nine.\n\nBring $x^2$ chairs.\n\nLunch is late.\n\n```mermaid\ngraph LR\n  Seed --> Sprout\n```\n";

async function downloaded(page, press) {
  const coming = page.waitForEvent("download");
  await press();
  const download = await coming;
  return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
}

async function drop(target, name, bytes) {
  const dataTransfer = await target.page().evaluateHandle(
    ([name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      return data;
    },
    [name, [...bytes]],
  );
  await target.dispatchEvent("drop", { dataTransfer });
}

const REPLACE = `
import io, json, sys, zipfile
old, new = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read())), io.BytesIO()
with zipfile.ZipFile(new, "w") as file:
    for name in old.namelist():
        file.writestr(name, sys.argv[1] if name == "word/document.xml" else old.read(name))
sys.stdout.buffer.write(new.getvalue())
`;

/** The file with words replaced as tracked changes. */
function tracked(docx, changes) {
  const xml = changes.reduce((xml, [author, old, now], id) => {
    const by = (offset) => `w:id="${9000 + 2 * id + offset}" w:author="${author}"`;
    const deleted = `<w:del ${by(0)}><w:r><w:delText>${old}</w:delText></w:r></w:del>`;
    const inserted = `<w:ins ${by(1)}><w:r><w:t>${now}</w:t></w:r></w:ins>`;
    return xml.replace(` ${old}`, ` </w:t></w:r>${deleted}${inserted}<w:r><w:t xml:space="preserve">`);
  }, partsOf(docx)["word/document.xml"]);
  return execFileSync("python3", ["-c", REPLACE, xml], { input: docx });
}

test("a document goes to Word, and two colleagues' changes come back onto what was written since", async (t) => {
  const { host, doc, page, view } = await openView(t, TEXT);
  const dialog = question(page);
  await doc.comment("Lunch", "Where?");
  await view.typeAfter("Plan", " B");
  await view.save();
  await view.choose("Download", "Word (.docx)…");
  await dialog.getByLabel("Your name").fill("The host");
  await dialog.getByLabel("Show as tracked changes").selectOption("1");
  await host.axe();
  const { name, bytes } = await downloaded(page, () => button(dialog, "Download").click());
  const parts = partsOf(bytes);
  assert.equal(name, "plan.docx");
  assert.match(parts["word/document.xml"], /<w:ins [^>]*w:author="The host"/);
  assert.match(parts["word/comments.xml"], /Where\?/);
  assert.equal(Object.keys(parts).filter((part) => part.endsWith(".png")).length, 1);

  await drop(view.text, "broken.docx", bytes.subarray(0, 300));
  await dialog.getByRole("alert").waitFor();
  await button(dialog, "Cancel").click();

  await view.typeAfter("We start", " early");
  const returned = tracked(bytes, [
    ["Reviewer A", "nine", "ten"],
    ["Reviewer A", "chairs", "stools"],
    ["Reviewer B", "late", "free"],
  ]);
  await drop(view.text, "back.docx", returned);
  await reads(dialog.getByRole("listitem"), ["3 suggested changes"]);
  like(await doc.threads(), [{ quote: "Lunch" }]);
  await host.axe();
  await button(dialog, "Import").click();
  await gone(dialog);

  const whose = page.getByRole("combobox", { name: "Whose comments" });
  await whose.selectOption("Reviewer B");
  await view.button("Reject 1 suggestion").click();
  await whose.selectOption("");
  await host.axe();
  await view.button("Accept all 2").click();
  const edits = [
    ["Plan", "Plan B"],
    ["start", "start early"],
    ["nine", "ten"],
    ["chairs", "stools"],
  ];
  await holds(
    doc,
    edits.reduce((text, edit) => text.replace(...edit), TEXT),
  );
  like(
    (await doc.threads()).filter(({ status }) => status === "open"),
    [{ quote: "Lunch" }],
  );
  await gone(view.button("Accept all 2"));
  await hasFocus(whose);
  await page.keyboard.press("Control+z");
  await view.button("Accept all 2").waitFor();
  assert.match(doc.text, /nine[^]*chairs/);

  await view.button("All documents").click();
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "copy.docx", mimeType: "application/zip", buffer: returned });
  await view.text.getByText("We start on").waitFor();
  assert.match(host.site.text("copy.md"), /at nine\./);
});

test("a document is downloaded as one HTML file, which needs nothing else", async (t) => {
  const markdown = `${TEXT}\n![dot](dot.png) [up](#plan)\n\n<!-- private -->\n\n<div><!-- private too --></div>\n`;
  const { host, page, view } = await openView(t, markdown, { files: { "documents/dot.png": PIXEL } });
  const { name, bytes } = await downloaded(page, () => view.choose("Download", "Web page (.html)"));
  assert.equal(name, "plan.html");
  assert.doesNotMatch(String(bytes), new RegExp(`private|<script|${host.origin}`));

  const alone = await host.newPage();
  await alone.setContent(String(bytes));
  for (const part of ["h1#plan", "a[href='#plan']", ".katex-html", "svg >> text=Sprout"])
    await alone.locator(part).waitFor();
  assert.equal(await alone.getByAltText("dot").evaluate((picture) => picture.naturalWidth), 1);
  assert.equal(await alone.evaluate(async () => (await document.fonts.load("1em KaTeX_Main"))[0].status), "loaded");
});
