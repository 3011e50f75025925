// What pandoc reads in an exported Word file.
import assert from "node:assert/strict";
import test from "node:test";
import { fixtures, paper, papers, realFiles } from "../support/corpus.ts";
import { answers, like, LONG, PLAN, setUp } from "../support/index.mjs";
import { missingWords, nodes, pandoc, partsOf, plain, spans, textOf, treeOf } from "../support/pandoc.mjs";
import { png } from "../support/png.mjs";
import { Random } from "../support/random.ts";

async function exported(doc, more = "") {
  const reply = await doc.ask("GET", `/export?format=docx${more}`);
  assert.equal(reply.status, 200, reply.bytes.toString());
  return reply.bytes;
}

const markdownOf = async (docx, changes = "accept") =>
  String(await pandoc(docx, "-f", "docx", "-t", "gfm", "--wrap=none", `--track-changes=${changes}`));

async function suggest(doc, ...pairs) {
  const { revision } = await doc.read();
  await doc.project.agent.call("doc_edit", { ...doc.edits(revision, ...pairs), suggest: true });
}

const RICH = `---
title: "Field report"
tags: [hidden]
---

# Tides & <b>currents</b>

Some **bold**, *slanted*, ~~struck~~ and \`Vec<T>\` words, H<sub>2</sub>O, a [link](https://example.org/a?b=1&c=2),
[one inside](#the-gauge), [[#The gauge|a wiki link]] and a note.[^n] It costs $5 and $10 \\[1\\].

3. third
4. fourth
   - inner

Between.

1. again

- [x] done

> [!WARNING]
> Mind the gap.

## The gauge

| Place | Height |
| :-: | --: |
| North \\| East | $h_1$ |

\`\`\`rust
let a = 1;
\tb < 2
\`\`\`

\\[ \\sum_{i=1}^n \\frac{x_i}{2} \\]

<!-- never shown -->

[^n]: Small *print*.
`;

test("every construct is Word's own, however the file was saved", async (t) => {
  const { site } = await setUp(t);
  const reply = await (await site.make(RICH, "Bericht für dich.md")).ask("GET", "/export?format=docx");
  assert.match(reply.headers.get("content-type"), /wordprocessingml\.document$/);
  assert.match(reply.headers.get("content-disposition"), /^attachment;.*Bericht%20f%C3%BCr%20dich\.docx$/);
  const tree = await treeOf(reply.bytes);
  const all = (type) => nodes(tree.blocks, type);
  assert.equal(plain(tree.meta.title), "Field report");
  assert.deepEqual(all("Header").map(plain), ["Tides & currents", "The gauge"]);
  const inside = `#${all("Header")[1].c[1][0]}`;
  assert.deepEqual(
    all("Link").map(({ c }) => c[2][0]),
    ["https://example.org/a?b=1&c=2", inside, inside],
  );
  assert.deepEqual(
    ["Emph", "Strikeout", "Code", "Subscript", "Note"].map((type) => plain(all(type)[0])),
    ["slanted", "struck", "Vec<T>", "2", "Small print."],
  );
  assert.deepEqual(
    all("OrderedList").map(({ c: [[start], items] }) => [start, items.length, nodes(items, "BulletList").length]),
    [
      [3, 2, 1],
      [1, 1, 0],
    ],
  );
  assert.equal(plain(all("Table")[0].c[3]), "Place Height");
  assert.equal(all("CodeBlock")[0].c[1], "let a = 1;\n\tb < 2");
  assert.deepEqual(
    all("Math").map(({ c: [kind, latex] }) => [kind.t, latex]),
    [
      ["InlineMath", "h_{1}"],
      ["DisplayMath", "\\sum_{i = 1}^{n}\\frac{x_{i}}{2}"],
    ],
  );
  const text = plain(tree.blocks);
  for (const words of ["$5 and $10 [1].", "☒ done", "Warning Mind the gap.", "North | East"])
    assert.ok(text.includes(words), words);
  assert.doesNotMatch(text, /hidden|never shown/);

  const body = (docx) => partsOf(docx)["word/document.xml"];
  const windows = await site.make(`\uFEFF${RICH.trimEnd().replaceAll("\n", "\r\n")}`, "windows.md");
  assert.equal(body(await exported(windows)), body(reply.bytes));
});

test("pictures of the folder and drawn diagrams are in the file, and any other is named", async (t) => {
  const { site } = await setUp(t);
  site.write("documents/images/a b.png", png(40, 20));
  site.write("elsewhere/embed.png", png(8, 8));
  const diagram = "graph TD\n  A --> B";
  const doc = await site.make(
    "![Gauge](images/a%20b.png) ![again](<images/a b.png>) ![[embed.png|30]] ![Gone](no.png) ![Far](https://example.org/x.png)\n\n" +
      `\`\`\`mermaid\n${diagram}\n\`\`\`\n`,
  );
  const media = (docx) => Object.keys(partsOf(docx)).filter((name) => name.includes("media"));
  const file = await exported(doc);
  assert.equal(nodes(await treeOf(file), "Image").length, 3);
  assert.equal(plain((await treeOf(file)).blocks), "[Gone] [Far] graph TD A --> B");

  const post = (picture) =>
    doc.ask("POST", "/export", { format: "docx", diagrams: [{ code: `${diagram}\n`, png: picture, width: 50 }] });
  const drawn = (await post(`data:image/png;base64,${png(100, 60).toString("base64")}`)).bytes;
  assert.equal(plain((await treeOf(drawn)).blocks), "[Gone] [Far]");
  assert.equal(media(drawn).length, media(file).length + 1);
  assert.match(partsOf(drawn)["word/document.xml"], /cx="476250" cy="285750"/);
  await answers(post("bm8gcGljdHVyZQ=="), 400);
});

test("threads are comments on the same words, and suggestions are tracked changes", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(`${PLAN}\n\`\`\`\nlet gate = open;\n\`\`\`\n`);
  const day = await doc.comment("Monday at", "Which **one** <&>?");
  await answers(doc.reply(day, "The first."), 201);
  await answers(doc.on(await doc.comment("gate = open", "Done"), "POST", "/resolve"), 200);
  await suggest(doc, ["four", "five"], ["Tickets cost nine euros each.", "Tickets cost nine euros each.\n\n## Rain"]);

  const file = await exported(doc, "&author=Writer%20B");
  const tree = await treeOf(file);
  like(spans(tree, "comment-start"), [
    { author: "Writer B", date: `${day.comments[0].at.slice(0, 19)}Z`, text: "Which one <&>?" },
    { text: "The first." },
    { text: "Done" },
  ]);
  like(spans(tree, "deletion"), [{ author: "Agent", text: "four" }]);
  like(spans(tree, "insertion"), [{ author: "Agent", text: "five" }, { text: "Rain" }]);
  const parts = partsOf(file);
  const passage = (id) =>
    new RegExp(`RangeStart w:id="${id}"/>(.*)<w:commentRangeEnd w:id="${id}"`)
      .exec(parts["word/document.xml"])[1]
      .replace(/<[^>]*>/g, "");
  assert.deepEqual([0, 1, 2].map(passage), ["Monday at", "Monday at", "gate = open"]);
  const marks = [
    ...parts["word/commentsExtended.xml"].matchAll(/paraId="(\w+)"(?:.{5}paraIdParent="(\w+)")?.{5}done="(.)"/g),
  ];
  assert.deepEqual(
    marks.map(([, , parent, done]) => [parent, done]),
    [
      [undefined, "0"],
      [marks[0][1], "0"],
      [undefined, "1"],
    ],
  );

  const clean = await treeOf(await exported(doc, "&comments=0"));
  assert.deepEqual(nodes(clean, "Span"), []);
  assert.match(plain(clean), /four volunteers/);
});

test("changes since a revision are tracked, each by its writer", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_edit", doc.edits(1, ["Monday", "Friday"]));
  await doc.rewrite(doc.text.replace("four ", ""));
  site.put(doc.name, doc.text.replace("nine", "ten"));
  await suggest(doc, ["Friday", "Sunday"]);
  const changes = async (since, name) =>
    spans(await treeOf(await exported(doc, `&comments=0&since=${since}`)), name).map(
      (it) => `${it.author}: ${it.text}`,
    );
  assert.deepEqual(await changes(1, "deletion"), ["Agent: Monday", "Author: four", "Outside: nine"]);
  assert.deepEqual(await changes(1, "insertion"), ["Agent: Friday", "Outside: ten"]);
  assert.deepEqual(await changes(3, "insertion"), ["Outside: ten"]);
  assert.deepEqual(await changes(4, "insertion"), []);
  assert.match(await markdownOf(await exported(doc, "&since=1")), /on Sunday at/);

  await answers(doc.ask("GET", "/export?format=docx&since=9"), 404);
  for (const query of ["", "format=pdf", "format=docx&since=x", "format=docx&comments=maybe"])
    await answers(doc.ask("GET", `/export?${query}`), 400);
});

test("after seeded edits, rejecting the tracked changes gives the old words and accepting them the new", async (t) => {
  const { site } = await setUp(t);
  const random = new Random();
  const PIECES = ["", " new", "**", "`", "\n\n", "\n\n## ", "\n- ", " | ", "\n| x | y |", "\n> ", " $y^2$", "[^n]"];
  const words = async (docx, changes) => plain((await treeOf(docx, "docx", changes)).blocks);
  const old = RICH.replace(/^---[^]*?---/, "");
  const before = await words(await exported(await site.make(old)), "accept");
  for (let round = 0; round < (LONG ? 200 : 8); round++) {
    const doc = await site.make(old, `round-${round}.md`);
    let text = old;
    for (let edits = 1 + random.below(5); edits > 0; edits--) {
      const at = random.below(text.length);
      text = text.slice(0, at) + random.pick(PIECES) + text.slice(at + random.pick([0, 0, 4, 40]));
    }
    await doc.rewrite(text);
    const file = await exported(doc, "&since=1");
    // pandoc joins paragraphs with a space. If the second has a note, the first one's words go into that note.
    const xml = partsOf(file)["word/document.xml"];
    const joins = xml.split(/<w:rPr><w:(?:ins|del) [^>]*>.*?<\/w:p>/).slice(1);
    const hasNote = joins.some((rest) => rest.split("</w:p>")[0].includes("<w:footnoteReference "));
    const letters = (all) => [...all.replaceAll(" ", "")];
    const read = (all) => (joins.length === 0 ? all : (hasNote ? letters(all).sort() : letters(all)).join(""));
    assert.equal(read(await words(file, "reject")), read(before), text);
    assert.equal(read(await words(file, "accept")), read(await words(await exported(doc), "accept")), text);
  }
});

test("pandoc finds every word and formula of real files in their exports", async (t) => {
  const { site } = await setUp(t);
  const real = LONG ? realFiles : [...(papers ?? []).slice(0, 1), ...realFiles.filter((_, index) => index % 40 === 0)];
  const faults = [];
  for (const [index, { name, markdown }] of [...fixtures, paper, ...real].entries()) {
    const file = await exported(await site.make(markdown, `real-${index}.md`));
    // pandoc's GFM has no formulas in brackets, and reads the marker of a callout as words.
    const body = markdown.replace(/^---\n[^]*?\n---\n|\\\(.+?\\\)|^\\\[[^]+?\\\]$|\[![\w-]+\]/gm, (found, at) =>
      found.startsWith("-") && at > 0 ? found : "",
    );
    const dialect = "gfm-emoji-yaml_metadata_block+wikilinks_title_after_pipe";
    const [source, read] = await Promise.all([treeOf(body, dialect), treeOf(file)]);
    // pandoc repeats a note for each of its references. In the export, a later one is the note's number.
    const notes = [];
    for (const note of nodes(source, "Note")) {
      const number = notes.indexOf(plain(note)) + 1;
      if (number > 0) Object.assign(note, { t: "Str", c: String(number) });
      else notes.push(plain(note));
    }
    const words = missingWords(textOf(source.blocks), textOf(read));
    const formulas = nodes(source, "Math").length - nodes(read, "Math").length;
    const latex = partsOf(file)["word/document.xml"].match(/<m:t [^>]*>(\$|\\[a-z])[^<]*/g);
    if (words.length > 0 || formulas > 0 || latex) faults.push({ name, words: words.join(" "), formulas, latex });
  }
  assert.deepEqual(faults, []);
});

test("texts that are made to be slow or deep export", async (t) => {
  const { site } = await setUp(t);
  const texts = [
    "",
    "a\u0001b\uFFFF",
    `$${"{".repeat(4000)}x${"}".repeat(4000)}$ $${"\\sqrt ".repeat(1500)}x$ $${"\\sum ".repeat(1500)}x$ $${"(".repeat(4000)}${")".repeat(4000)}$`,
    ...["$a ", "\\(", "[[", "{{", "<b>", "</i>", "> ", "- ", "&amp;", "$$\n", "<table><td>"].map((it) =>
      it.repeat(20_000),
    ),
    `${"|a".repeat(200)}|\n${"|-".repeat(200)}|\n${"|b\n".repeat(100)}`,
  ];
  for (const [index, text] of texts.entries()) {
    const doc = await site.make(text, `odd-${index}.md`);
    assert.match(partsOf(await exported(doc, "&since=0"))["word/document.xml"], /<w:body><w:(p|tbl)/);
  }
});
