// Seeded work through every route and tool on awkward text. After each step, all answers have to fit the file.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, LONG, setUp } from "../support/index.mjs";
import { Random } from "../support/random.ts";

const SEEDS = Number(process.env.DOCS_SEEDS ?? (LONG ? 20 : 3));
const STEPS = 80;
const WORDS = "gate harbour Straße İstanbul e\u0301te 十二名志愿者。 👩‍👩‍👧 𝒳 שלום **bold** `a|b` ends. “so” \u00a0".split(
  " ",
);
const STARTS = ["", "", "- ", "- [ ] ", "## ", "> ", "| "];
const FORMS = [
  { mark: "", encoding: "utf8", breaks: ["\n"] },
  { mark: "\ufeff", encoding: "utf8", breaks: ["\r\n"] },
  { mark: "\ufeff", encoding: "utf16le", breaks: ["\n", "\r\n", "\r"] },
];

function actions(random, form, doc) {
  const site = doc.project;
  const pick = (items) => random.pick(items);
  const words = (most) =>
    Array.from({ length: 1 + random.below(most) }, () => pick(WORDS) + (random.below(3) ? "" : random.below(99)));
  const line = () => pick(STARTS) + words(9).join(" ") + pick(form.breaks).repeat(1 + random.below(2));
  const fresh = () => pick([() => "", line, () => words(3).join(" ")])();
  function cut(text) {
    const letters = [...text];
    const from = 1 + random.below(Math.max(1, letters.length - 1));
    const to = from + 1 + random.below(24);
    return [letters.slice(0, from), letters.slice(from, to), letters.slice(to)].map((part) => part.join(""));
  }
  const edited = (text) => ((parts) => parts[0] + fresh() + parts[2])(cut(text));
  const put = (text) => site.put(doc.name, Buffer.from(text, form.encoding));
  async function recent(revision) {
    return answers(doc.ask("GET", `/revisions/${Math.max(1, revision - random.below(3))}`), 200);
  }
  async function edit(revision, more) {
    const base = await recent(revision);
    const input = { ...doc.edits(base.revision, [cut(base.markdown)[1], fresh()]), allow_newer: true, ...more };
    await site.agent.call("doc_edit", input).catch(({ message }) => assert.match(message, /^(?!refused)[a-z_]+: /));
  }
  const decide = ({ changes }, how) => doc.ask("POST", `/changes/${pick(changes)?.id ?? "all"}/${how}`);
  const steps = [
    async ({ revision }) => ((base) => doc.save(edited(base.markdown), base.revision))(await recent(revision)),
    ({ markdown, revision }) => doc.save(markdown + line(), revision),
    ({ markdown }) => put(edited(markdown)),
    ({ revision }) => edit(revision),
    ({ revision }) => edit(revision, { suggest: true }),
    ({ revision, threads }) => edit(revision, { thread: pick(threads)?.id, reply: "Done." }),
    ({ markdown, revision }) => doc.ask("POST", "/threads", { base: revision, quote: cut(markdown)[1], body: "Hm." }),
    ({ threads }) => threads.length > 0 && doc.on(pick(threads), "POST", pick(["/accept", "/reject", "/reopen"])),
    (seen) => decide(seen, "keep"),
    (seen) => decide(seen, "revert"),
    ({ revision }) => doc.ask("POST", "/undo", { revision: Math.max(2, revision - random.below(4)) }),
    ({ revision }) => doc.ask("POST", "/restore", { revision: Math.max(1, revision - random.below(6)) }),
    ({ revision }) => doc.ask("POST", "/rename", { name: (doc.name = `plan ${revision}.md`) }),
    () => random.below(3) === 0 && site.portal.restart(),
  ];
  return (seen) => pick(steps)(seen);
}

/** Checks every view of the document against its file and against the text that was `before`. */
async function look(doc, form, before) {
  const get = (tail) => answers(doc.ask("GET", tail), 200);
  const { markdown, revision } = await doc.read();
  assert.equal(markdown, fs.readFileSync(doc.project.file(doc.name), form.encoding));
  const [{ threads }, { changes }, { spans }] = await Promise.all(["/threads", "/changes", "/authors"].map(get));
  for (const { start, end, quote, text = quote } of [...threads.filter((it) => !it.orphaned), ...changes])
    assert.equal(markdown.slice(start, end), text);
  assert.equal(spans.map(({ start, end }) => markdown.slice(start, end)).join(""), markdown);
  assert.equal((await doc.project.listed())[0].unreviewed, new Set(changes.map(({ id, group }) => group ?? id)).size);
  const { hunks } = await get(`/diff?from=${before.revision}&to=${revision}`);
  const apply = (text, hunk) => text.slice(0, hunk.before.start) + hunk.after.text + text.slice(hunk.before.end);
  assert.equal(hunks.reduceRight(apply, before.markdown), markdown);
  const { hits } = await answers(doc.project.portal.request("GET", "/search?q=HARBOUR"), 200);
  for (const { start, end } of hits) assert.equal(markdown.slice(start, end), "harbour");
  return { markdown, revision, threads, changes };
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`every answer fits the file, seed ${seed}`, async (t) => {
    const { portal, site } = await setUp(t);
    const form = FORMS[seed % FORMS.length];
    const first = WORDS.map((word, n) => `Point ${n} is ${word} today.${form.breaks[0].repeat(2)}`);
    site.put("plan.md", Buffer.from(form.mark + first.join(""), form.encoding));
    const doc = await site.find("plan.md");
    const step = actions(new Random(seed), form, doc);
    const texts = new Map();
    let seen = await look(doc, form, { revision: 0, markdown: "" });
    for (let n = 0; n < STEPS; n++) {
      const reply = await step(seen);
      assert.ok(!(reply?.status >= 500), `${reply?.asked} gave ${reply?.status}: ${portal.log.join("\n")}`);
      seen = await look(doc, form, seen);
      texts.set(seen.revision, seen.markdown);
    }
    assert.ok(texts.size > STEPS / 4);
    for (const [revision, markdown] of texts)
      await answers(doc.ask("GET", `/revisions/${revision}`), 200, { markdown });
    assert.deepEqual(portal.log, []);
  });
}
