// The server and the page read one dialect. docs-core/tests/text/dialect.rs has the server's blocks and plain text.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import * as yaml from "yaml";
import { readByPage } from "../editor/dialect.ts";
import { fixtures, paper, realFiles } from "../support/corpus.ts";
import { answers, setUp } from "../support/index.mjs";

const CASES = JSON.parse(fs.readFileSync(new URL("../../fixtures/dialect.json", import.meta.url), "utf8"));

/** Deep enough for `../` to stay in the folder. */
const pathOf = (index) => `a/b/c/d/${index}.md`;

/** The server's reading of each text, as its routes tell it. */
async function readByServer(t, texts) {
  const { site } = await setUp(t);
  await site.include(Object.fromEntries(texts.map((text, index) => [pathOf(index), text])));
  const listed = await site.all();
  const read = async (_, index) => {
    const { id, label } = listed.find(({ path }) => path === pathOf(index));
    const get = (tail) => answers(site.ask("GET", `/documents/${id}${tail}`), 200);
    const [{ markdown }, { headings }, { links }] = await Promise.all(["", "/headings", "/links"].map(get));
    // It tells where each link stands. Out of its context, that is one whose address nobody doubts.
    const addresses = links.flatMap(({ start, end }) => readByPage(markdown.slice(start, end)).links);
    return { label, headings: headings.map(({ level, text }) => [level, text]), links: [...new Set(addresses)].sort() };
  };
  return Promise.all(texts.map(read));
}

const titleOf = ({ frontMatter }) => /^title:/m.test(frontMatter ?? "") && String(yaml.parse(frontMatter).title);

test("both readers give what each case of the dialect says", async (t) => {
  const byServer = await readByServer(
    t,
    CASES.map(({ markdown }) => markdown),
  );
  for (const [index, { name, markdown, title, ...wanted }] of CASES.entries())
    await t.test(name, () => {
      const { frontMatter, ...byPage } = readByPage(markdown);
      assert.deepEqual(byPage, wanted);
      assert.equal(titleOf({ frontMatter }), title ?? false);
      const { label, ...read } = byServer[index];
      assert.deepEqual(read, { headings: wanted.headings, links: wanted.links });
      if (title) assert.equal(label, title);
    });
});

test("both readers agree on the headings, links and front matter of every sample", async (t) => {
  // The server lists only the links within a folder, so addresses lose their schemes.
  const local = (text) => text.replace(/(?<!<)\b(https?|mailto|vscode|command|data):(\/\/)?/g, "$1-");
  const samples = [...fixtures, paper, ...realFiles].map(({ name, markdown }) => ({ name, text: local(markdown) }));
  const byServer = await readByServer(
    t,
    samples.map(({ text }) => text),
  );
  const differences = [];
  const counts = { headings: 0, links: 0, titles: 0 };
  for (const [index, { name, text }] of samples.entries()) {
    const [page, server] = [readByPage(text), byServer[index]];
    for (const part of ["headings", "links"]) {
      const [ours, theirs] = [page, server].map((it) => it[part].map(String));
      counts[part] += ours.length;
      const only = (one, other) => one.filter((it) => !other.includes(it));
      if (String(ours) !== String(theirs))
        differences.push({ name, page: only(ours, theirs), server: only(theirs, ours) });
    }
    // Front matter that only one of them saw would also be a heading for the other, by its closing dashes.
    if (titleOf(page) && ++counts.titles && titleOf(page) !== server.label)
      differences.push({ name, page: titleOf(page), server: server.label });
  }
  t.diagnostic(`${samples.length} files: ${JSON.stringify(counts)}`);
  assert.deepEqual(differences, []);
});
