// A Word file as a new document. pandoc stands in for Word.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { BODY, Docx } from "../support/docx.mjs";
import { answers, like, LONG, MB, setUp } from "../support/index.mjs";
import { missingWords, pandoc, partsOf, plain, textOf, treeOf } from "../support/pandoc.mjs";
import { png } from "../support/png.mjs";

const docx = (markdown) => pandoc(markdown, "-f", "markdown-smart-implicit_figures", "-t", "docx", "-o", "-");
const drop = (site, file, name = "report.docx") =>
  site.ask("POST", `/documents/import?name=${encodeURIComponent(name)}`, file);

async function imported(site, file, name) {
  const made = await answers(drop(site, file, name), 201);
  return { doc: site.doc(made.id, made.name), lost: made.lost };
}

const BY_HAND = String.raw`# Tides

Some **bold**, *slanted* and ~~struck~~ words, ${"`code`"}, a [link](https://example.org/a) and [one inside](#the-gauge).[^1]

1\. No list, a \*star\*, snake_case, 2 * 3, \<b> and $5 or $10.

3. third
4. fourth
   - inner

> Quoted.

## The gauge

| Place | Height |
| ----- | -----: |
| North | $h_1$  |

${"```"}
let a = *b;
${"```"}

$$
\sum_{i=1}^n \frac{\alpha x_i}{\sqrt{2}} \leq \mathbb{E}^{-1}
$$

[^1]: Small *print*.
`;

test("a tracked change inside a formula is named as accepted", async (t) => {
  const { site } = await setUp(t);
  const file = new Docx(await docx("So $a+b$ it is."));
  file.change(BODY, "</m:oMath>", '<w:ins w:id="1" w:author="Ann"><m:r><m:t>c</m:t></m:r></w:ins>$&');
  const { doc, lost } = await imported(site, file.bytes);
  assert.deepEqual([doc.text, lost], ["So $a + bc$ it is.\n", ["Tracked changes inside a formula were accepted."]]);
});

test("a file becomes the Markdown that one would write by hand", async (t) => {
  const { site } = await setUp(t);
  const { doc, lost } = await imported(site, await docx(BY_HAND));
  assert.deepEqual([doc.name, doc.text, lost, await doc.threads()], ["report.md", BY_HAND, [], []]);
  const again = await imported(site, (await doc.ask("GET", "/export?format=docx")).bytes);
  assert.deepEqual([again.doc.name, again.doc.text, again.lost], ["report-2.md", BY_HAND, []]);
});

test("the text is as before the tracked changes, which are suggestions, and comments are threads", async (t) => {
  const { site } = await setUp(t);
  const by = 'author="Reviewer A" date="2026-01-05T10:00:00Z"';
  const { doc } = await imported(
    site,
    await docx(
      `We meet on [Monday]{.deletion ${by}}[Friday]{.insertion ${by}} at the ` +
        `[Which one, @agent?]{.comment-start id="1" ${by}}harbour[]{.comment-end id="1"}.`.replace("@", "\\@"),
    ),
  );
  await doc.read({ revision: 1, markdown: "We meet on Monday at the harbour.\n" });
  const threads = await doc.threads();
  const [change, comment] = [true, false].map((wanted) => threads.find((it) => Boolean(it.suggestion) === wanted));
  like(comment, { quote: "harbour", toAgent: false, comments: [{ name: "Reviewer A", body: "Which one, @agent?" }] });
  await answers(doc.on(change, "POST", "/accept"), 200);
  assert.equal(doc.text, "We meet on Friday at the harbour.\n");
});

test("pictures are saved beside it, and a large one is made smaller", async (t) => {
  const { site } = await setUp(t);
  const [small, large] = [png(30, 20), png(900, 700)];
  const shown = (picture, alt) => `![${alt}](data:image/png;base64,${picture.toString("base64")})`;
  const file = await docx(`${shown(small, "Small")}\n\n${shown(large, "Large")}\n`);
  const { doc, lost } = await imported(site, file);
  const [first, second] = [...doc.text.matchAll(/^!\[(?:Small|Large)\]\((images\/report-.+)\)$/gm)].map(([, address]) =>
    fs.readFileSync(site.file(address)),
  );
  assert.deepEqual([first, lost], [small, []]);
  assert.ok(large.length > MB && second.length <= MB && second.length > 10_000);
  await imported(site, file);
  assert.equal(fs.readdirSync(site.file("images")).length, 2);
});

test("a file that is refused leaves nothing behind", async (t) => {
  const { site } = await setUp(t);
  const picture = `![](data:image/png;base64,${png(4, 4).toString("base64")})`;
  const file = await docx(`${picture}\n\n\`\`\`\n${`${"x".repeat(999)}\n`.repeat(1100)}\`\`\`\n`);
  await answers(drop(site, file), 413);
  await answers(drop(site, file.subarray(0, 2000)), 400);
  await answers(drop(site, await docx("Words."), ""), 400);
  assert.deepEqual(site.names(), []);
});

const { DOCS_WORD } = process.env;

test("real files keep their words, comments, replies and resolved marks", { skip: !DOCS_WORD }, async (t) => {
  const { site } = await setUp(t);
  for (const name of fs.readdirSync(DOCS_WORD).filter((_, index) => LONG || index % 3 === 0)) {
    const file = fs.readFileSync(path.join(DOCS_WORD, name));
    const { doc } = await imported(site, file, name);
    const parts = partsOf(file);
    const [threads, comments] = [await doc.threads(), parts["word/comments.xml"] ?? ""];
    const withoutTags = (xml) => xml.replace(/<\/w:p>|<w:(tab|br)\/>/g, " ").replace(/<[^>]*>|&\w+;/g, "");

    // pandoc cannot read Strict files.
    const isStrict = parts["word/document.xml"].includes("purl.oclc.org");
    const words = isStrict ? withoutTags(parts["word/document.xml"]) : textOf(await treeOf(file, "docx", "reject"));
    assert.deepEqual(missingWords(words, plain(await treeOf(doc.text, "gfm-emoji"))), [], name);

    const said = threads.filter((thread) => !thread.suggestion && !thread.unplaced);
    const bodies = said.flatMap((thread) => thread.comments.map(({ body }) => body));
    const written = [...comments.matchAll(/<w:t[ >].*?<\/w:t>|<\/w:p>|<w:(?:tab|br)\/>/g)].join("");
    assert.deepEqual(missingWords(withoutTags(written), plain(await treeOf(bodies.join("\n\n"), "gfm"))), [], name);
    // An empty comment is skipped.
    const withWords = comments
      .split("</w:comment>")
      .filter((comment) => /<w:t[ >]/.test(comment))
      .join();
    const hasWords = (mark) => [...mark.matchAll(/paraId\w*="(\w+)"/g)].every(([, id]) => withWords.includes(id));
    const marks = (parts["word/commentsExtended.xml"]?.match(/<w15:commentEx [^>]*>/g) ?? []).filter(hasWords);
    const replies = marks.filter((mark) => mark.includes("paraIdParent"));
    const done = marks.filter((mark) => !replies.includes(mark) && mark.includes('done="1"'));
    assert.ok(bodies.length - said.length >= replies.length, `${name}: replies`);
    assert.equal(said.filter(({ status }) => status === "resolved").length, done.length, `${name}: resolved`);
  }
});
