import assert from "node:assert/strict";
import test from "node:test";
import { fixtures, paper, realFiles } from "../support/corpus.ts";
import { Docx, NOTHING, savedByLibreOffice } from "../support/docx.mjs";
import { answers, like, LONG, PLAN, setUp } from "../support/index.mjs";
import { Random } from "../support/random.ts";
import { makeScratch, removeScratch } from "../support/scratch.mjs";

const SAMPLES = [paper, ...fixtures, ...realFiles.filter((_, index) => LONG || index % 10 === 0)];

/** Each sample as a document, with a comment, and its export. */
async function exported(t) {
  const { site } = await setUp(t);
  const all = [];
  for (const [index, { name, markdown }] of SAMPLES.entries()) {
    site.put(`${index}.md`, markdown);
    all.push({ name, markdown });
  }
  const listed = await site.all();
  for (const [index, sample] of all.entries()) {
    sample.doc = site.doc(listed.find(({ name }) => name === `${index}.md`).id, `${index}.md`);
    const word = /(?<= )[a-z]{6,}(?= )/.exec(sample.markdown)?.[0];
    if (word) await sample.doc.comment(word, "A *note* on [this](https://example.org):\n\n1. `one`\n2. two");
    sample.file = await Docx.of(sample.doc);
  }
  return all;
}

async function bringNothing(t, samples, files) {
  const brought = [];
  for (const [index, { name, doc }] of samples.entries()) {
    await answers(doc.ask("POST", "/import", files[index]), 200);
    const threads = (await doc.threads()).filter(({ comments }) => comments.some((comment) => comment.name));
    const shown = threads
      .slice(0, 3)
      .map(({ quote, suggestion, comments }) => [quote, suggestion?.replacement ?? comments.at(-1).body]);
    brought.push(...shown.map((pair) => `${name}: ${JSON.stringify(pair.map((words) => words.slice(0, 150)))}`));
  }
  t.diagnostic(`${samples.length} files`);
  assert.equal(brought.join("\n"), "");
}

test("a file that nobody edited brings nothing", async (t) => {
  const samples = await exported(t);
  await bringNothing(
    t,
    samples,
    samples.map(({ file }) => file.bytes),
  );
});

test("nor does one that LibreOffice has opened and saved", { skip: !LONG }, async (t) => {
  const samples = await exported(t);
  const files = samples.map(({ file }) => file.bytes);
  const folder = makeScratch("office");
  t.after(() => removeScratch(folder));
  await bringNothing(t, samples, await savedByLibreOffice(files, folder));
});

/** Words that the source and the file both have just once, between spaces in running text. */
function uniqueWords(markdown, file) {
  const xml = file.text();
  const runs = [...xml.matchAll(/<w:t(?: [^>]*)?>([^<]*)/g)].map((found) => found[1]).join("\n");
  const once = (text, word) => text.indexOf(word) === text.lastIndexOf(word);
  const words = [...new Set(runs.match(/(?<=[a-z] )[a-z]{6,}(?= [a-z])/g))];
  return words.filter((word) => once(markdown, word) && once(xml, word) && markdown.includes(` ${word} `));
}

test("seeded edits on both sides: accepting all gives the colleague's words, and what clashes is reported", async (t) => {
  const [random, total] = [new Random(), { ...NOTHING }];
  for (const { name, markdown, doc, file } of await exported(t)) {
    const [words, lines] = [uniqueWords(markdown, file), new Set()];
    let [later, wanted, suggestions] = [markdown, markdown, 0];
    const clashes = [];
    for (let edit = 0; edit < 12 && words.length > 0; edit++) {
      const word = random.pick(words);
      // Edits side by side would be one.
      const place = Math.floor(markdown.indexOf(word) / 40);
      if ([place - 1, place, place + 1].some((near) => lines.has(near))) continue;
      lines.add(place);
      const [theirs, ours, by] = [`theirs${edit}`, `ours${edit}`, random.pick(["Reviewer A", undefined])];
      const kind = random.pick(["replace", "insert", "delete", "ours", "ours", "clash"]);
      if (kind === "replace" || kind === "clash") file.type(word, theirs, by);
      if (kind === "insert") file.type(word, ` ${theirs}`, by, { keep: true });
      if (kind === "delete") file.type(`${word} `, "", by);
      if (kind === "ours" || kind === "clash") later = later.replace(word, ours);
      else suggestions++;
      if (kind === "clash") clashes.push([word, theirs]);
      const result = { replace: `${theirs} `, insert: `${word} ${theirs} `, delete: "" }[kind] ?? `${ours} `;
      wanted = wanted.replace(`${word} `, result);
    }
    const ending = markdown.includes("\r\n") ? "\r\n\r\nAn ending.\r\n" : "\n\nAn ending.\n";
    await doc.rewrite(later + ending);
    const counts = await answers(doc.ask("POST", "/import", file.bytes), 200);
    assert.deepEqual(counts, { ...NOTHING, suggestions, unplaced: clashes.length }, name);
    const threads = await doc.threads();
    for (const [old, proposed] of clashes) {
      const reports = ({ comments: [{ body }] }) => body.includes(old) && body.includes(proposed);
      assert.ok(threads.some(reports), `${name}: ${proposed}`);
    }
    for (const thread of threads.filter((it) => it.suggestion)) await answers(doc.on(thread, "POST", "/accept"), 200);
    assert.ok(doc.text === wanted + ending, name);
    for (const key of Object.keys(total)) total[key] += counts[key];
  }
  t.diagnostic(JSON.stringify(total));
  assert.ok(total.suggestions > 0 && total.unplaced > 0);
});

test(
  "changes and comments outlast a save in LibreOffice, and the export's own stay known",
  { skip: !LONG },
  async (t) => {
    const { site } = await setUp(t);
    const doc = await site.make(`${PLAN}\n- apples\n- pears\n\n| a | b |\n| - | - |\n| gone | 2 |\n| kept | 4 |\n`);
    await doc.rewrite(doc.text.replace("nine", "about *ten*"));
    await site.agent.call("doc_edit", { ...doc.edits(2, ["on Monday", "next Friday"]), suggest: true });
    const [asked, settled] = [await doc.comment("gate", "Which one?"), await doc.comment("each", "Really?")];
    await doc.reply(asked, "The north one.");
    const [untouched, file, by] = [await Docx.of(doc, "&since=1"), await Docx.of(doc, "&since=1"), "Reviewer A"];
    file.type("four", "six", by).addParagraph("apples", "plums", by).deleteRow("gone", by).embolden("harbour", by);
    file.reply("Which one?", "South.", by).resolve("Really?").comment("Tickets", "Too dear.", by);
    const folder = makeScratch("office");
    t.after(() => removeScratch(folder));
    const saved = await savedByLibreOffice([untouched.bytes, file.bytes], folder);
    await answers(doc.ask("POST", "/import", saved[0]), 200, { ...NOTHING, resolved: undefined });
    await answers(doc.ask("POST", "/import", saved[1]), 200, { threads: 1, replies: 1, suggestions: 4, unplaced: 0 });
    await answers(doc.ask("POST", "/import", file.bytes), 200, NOTHING);
    like(
      [await doc.thread(asked), await doc.thread(settled)],
      [{ comments: [{}, {}, { name: by }] }, { status: "resolved" }],
    );
    const wanted = doc.text.replace("four", "six").replace("harbour", "**harbour**").replace("- pears", "- plums\n$&");
    await answers(doc.ask("POST", "/suggestions/accept", { name: by }), 200, { settled: 4 });
    assert.equal(doc.text, wanted.replace("| gone | 2 |\n", ""));
  },
);
