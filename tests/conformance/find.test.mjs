// The ranked find.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, NOBODY, Project, setUp } from "../support/index.mjs";

const find = (portal, q, folder = "") => portal.request("GET", `/find?q=${encodeURIComponent(q)}&folder=${folder}`);
const paths = async (...request) => (await answers(find(...request), 200)).documents.map((doc) => doc.path);

test("words are found as they are read, and each hit is their place in the Markdown", async (t) => {
  const { portal, site } = await setUp(t);
  const text =
    "🎈 Bring the **blue**\n> [ladder](hidden.md) to the Cafe\u0301 in der Straße.\n\n" +
    "Un<b>like</b>ly `snake_case` Vec<String>.\n\n明日の会\n議メモ。ОТЧЁТ\n";
  const doc = await site.make(text);
  for (const [q, words] of [
    ['"blue ladder to"', "blue**\n> [ladder](hidden.md) to"],
    ["CAFÉ", "Cafe\u0301"],
    ["strasse", "Straße"],
    ["unlikely", "Un<b>like</b>ly"],
    ["snake_case", "snake_case"],
    ["strin", "Strin"],
    ['"bring th', "Bring th"],
    ["会議", "会\n議"],
    ["отчет", "ОТЧЁТ"],
  ]) {
    const start = text.indexOf(words);
    const hits = [{ line: text.slice(0, start).split("\n").length, start, end: start + words.length }];
    await answers(find(portal, q), 200, { documents: [{ folder: site.id, id: doc.id, hits }], more: false });
  }
  assert.deepEqual(await paths(portal, "ladder bring"), ["documents/plan.md"]);
  for (const q of ['"ladder blue"', '"straße unlikely"', '"lad"', "hidden", "blue green", "議会", " ", '""', "*"]) {
    assert.deepEqual(await paths(portal, q), [], q);
  }
});

test("a name or label comes first, then headings, then text, across folders", async (t) => {
  const { portal, site } = await setUp(t);
  await site.include({
    "a.md": "A stepladder.\n",
    "b.md": "A ladder.\n",
    "c.md": "Tools.\n\n## The ladder\n",
    "d.md": "---\ntitle: Ladder safety\n---\n",
    "ladder/e.md": "Nine steps.\n",
  });
  const other = new Project(portal, "other");
  other.put("ladder.md", "Nine steps.\n");
  const inSite = ["d.md", "c.md", "b.md", "a.md", "ladder/e.md"];
  assert.deepEqual(await paths(portal, "ladder"), ["documents/ladder.md", ...inSite]);
  assert.deepEqual(await paths(portal, "ladder", site.id), inSite);
  await answers(find(portal, "ladder", NOBODY), 404);
  await answers(find(portal, "x".repeat(501)), 400);
});

test("a find follows every change, also in a large folder, and says when there is more", async (t) => {
  const { portal, site } = await setUp(t);
  await site.include(Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`n/${n}.md`, `Common word${n}x.\n`])));
  await answers(find(portal, "common"), 200, { more: true });
  assert.deepEqual(await paths(portal, "word249x"), ["n/249.md"]);
  const doc = await site.at("n/7.md");
  await doc.rewrite("A zebra.\n");
  site.write("n/8.md", "Zebra, zebra, zebra.\n");
  assert.deepEqual(await paths(portal, "word7x"), []);
  assert.deepEqual(await paths(portal, "zebra"), ["n/8.md", "n/7.md"]);
  await answers(doc.ask("POST", "/move", { path: "zebra.md" }), 200);
  assert.deepEqual(await paths(portal, "zebra"), ["zebra.md", "n/8.md"]);
  await answers(doc.ask("DELETE"), 200);
  assert.deepEqual(await paths(portal, "zebra"), ["n/8.md"]);
});
