// One doc_edit in several documents: a term everywhere, and the links to a renamed heading.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, mentions, omits, SECRETS, setUp } from "../support/index.mjs";

const BOOTH = [{ quote: "stall", replacement: "booth", all: true }];

/** A folder with these files, and a document of another chat's own with the text `hidden`. */
async function folder(t, files, hidden = "A stall, and [food](../docs/fair.md#food).\n") {
  const { portal, site } = await setUp(t);
  await site.include(files);
  const other = portal.agent(portal.addChat(site.path).id);
  await other.call("doc_create", { title: "Private", markdown: hidden, scope: "chat" });
  const texts = () => Object.keys(files).map((place) => site.textAt(place));
  const isHiddenUntouched = () => assert.equal(site.text("private.md"), `# Private\n\n${hidden}`);
  return { site, texts, isHiddenUntouched };
}

test("a term is replaced in the prose of a directory, and the result says where, and what was left", async (t) => {
  const { site, texts, isHiddenUntouched } = await folder(t, {
    "docs/a.md": "A stall, `stall`, $stall$, [map](stall.png).\n\nStall and stalls.\n",
    "docs/sub/b.md": "\uFEFFThe stall opens.\r\n",
    "docs/c.md": "```\nstall\n```\n",
    "docs-old/d.md": "A stall.\n",
  });
  const { text, details } = await site.agent.call("doc_edit", { id: "docs/", edits: BOOTH });
  assert.deepEqual(texts(), [
    "A booth, `stall`, $stall$, [map](stall.png).\n\nStall and booths.\n",
    "\uFEFFThe booth opens.\r\n",
    "```\nstall\n```\n",
    "A stall.\n",
  ]);
  mentions(text, "3 times in 2 documents", "Left 4 in code", "1 in another case", '"stalls"');
  mentions(text, "docs/a.md: 2 in lines 1, 3", "docs/sub/b.md: 1 in line 1");
  const documents = [{ path: "docs/a.md", replaced: 2, revision: 2 }, { path: "docs/sub/b.md" }];
  like(details, { directory: "docs/", replaced: 3, documents });

  omits((await site.agent.call("doc_edit", { id: "*", edits: BOOTH })).text, "private");
  assert.equal(texts()[3], "A booth.\n");
  isHiddenUntouched();
  mentions(await site.agent.refuses("quote_not_found", "doc_edit", { id: "*", edits: BOOTH }), "Left 4 in code");
});

test("the ids of blocks and the paths in front matter are no prose", async (t) => {
  const head = (word) => `---\r\ntitle: A ${word}.\r\nimage: img/stall.png\r\nfiles:\r\n  - "stall.pdf"\r\n---\r\n`;
  const { site, texts } = await folder(t, { "a.md": `${head("stall")}A stall. ^stall\r\n` });
  await site.agent.call("doc_edit", { id: "*", edits: BOOTH });
  assert.deepEqual(texts(), [`${head("booth")}A booth. ^stall\r\n`]);
});

test("in one document, all still replaces every occurrence, and says so", async (t) => {
  const { site, texts } = await folder(t, { "a.md": "A stall.\n\n`stall` STALL\n" });
  const { text } = await site.agent.call("doc_edit", { id: "a.md", expected_revision: 1, edits: BOOTH });
  assert.deepEqual(texts(), ["A booth.\n\n`booth` STALL\n"]);
  mentions(text, "2 times in lines 1, 3", "includes 1 in code", "1 in another case");
});

test("all documents change or none, and the refusal names the one in the way", async (t) => {
  const files = { "a.md": "A stall at the gate.\n", "b.md": `A stall ${SECRETS[2].slice(0, 4)}gate.\n` };
  const { site, texts } = await folder(t, files);
  const refuses = (code, more) => site.agent.refuses(code, "doc_edit", { id: "*", edits: BOOTH, ...more });
  const and = (quote, replacement) => ({ edits: [...BOOTH, { quote, replacement, all: true }] });
  mentions(await refuses("secret", and("gate", "b".repeat(30))), "b.md");
  mentions(await refuses("edits_overlap", and("stall at", "x")), "a.md");
  mentions(await refuses("quote_not_found", and("zebra", "x")), "Edit 2");
  await refuses("invalid", { edits: [{ quote: "stall", replacement: "booth" }] });
  await refuses("invalid", { expected_revision: 1 });
  await refuses("invalid", { id: "../" });
  await refuses("not_found", { id: "nowhere/" });
  fs.writeFileSync(path.join(site.path, "c.md"), Buffer.from("A stall for the caf\xe9, d\xe9j\xe0 vu.\n", "latin1"));
  mentions(await refuses("refused", {}), "c.md", "UTF-8");
  assert.deepEqual(texts(), Object.values(files));
});

test("a document that is set to suggestions only gets suggestions, while the others change", async (t) => {
  const { site, texts } = await folder(t, { "a.md": "A stall.\n", "b.md": "One stall, two stalls.\n" });
  const b = await site.at("b.md");
  await answers(b.ask("PUT", "/settings", { suggestionsOnly: true }), 200);
  mentions((await site.agent.call("doc_edit", { id: "*", edits: BOOTH })).text, "suggestions only");
  assert.deepEqual(texts(), ["A booth.\n", "One stall, two stalls.\n"]);
  like(await b.threads(), [{ suggestion: { replacement: "booth" } }, { suggestion: { original: "stall" } }]);
});

const LINKED = {
  "docs/fair.md": "# Fair\n\nSee [below](#food).\n\n## Food\n\nSoup.\n\n## Music\n\nBrass.\n",
  "index.md": "[Eat](docs/fair.md#food), [hear](docs/fair.md#music),\n[[fair#Food]] and `[no](docs/fair.md#food)`.\n",
};
const REPAIRED = [
  "# Fair\n\nSee [below](#hot-meals).\n\n## Hot meals\n\nSoup.\n\n## Music\n\nBrass.\n",
  "[Eat](docs/fair.md#hot-meals), [hear](docs/fair.md#music),\n[[fair#Hot meals]] and `[no](docs/fair.md#food)`.\n",
];
const RENAME = { id: "docs/fair.md", expected_revision: 1, edits: [{ quote: "## Food", replacement: "## Hot meals" }] };

test("an edit that renames or removes a heading names the links that it breaks", async (t) => {
  const { site, texts } = await folder(t, LINKED);
  const edits = [...RENAME.edits, { quote: "## Music", through: "Brass.", replacement: "" }];
  const { text, details } = await site.agent.call("doc_edit", { ...RENAME, edits });
  mentions(text, "broke 4 links", 'docs/fair.md, line 3: "#food"', 'index.md, line 2: "fair#Food"', "links: true");
  mentions(text, '"docs/fair.md#music" (its heading is gone)');
  omits(text, "private");
  like(details, { brokenLinks: 4 });
  assert.equal(texts()[1], LINKED["index.md"]);
});

for (const [how, call] of [
  ["by a quote", RENAME],
  ["with its section", { ...RENAME, edits: [{ section: "Food", replacement: "## Hot meals\n\nSoup." }] }],
  ["in every document", { id: "*", edits: [{ quote: "Food", replacement: "Hot meals", all: true }] }],
]) {
  test(`links: true repairs the links to a heading that is renamed ${how}, as the agent's work`, async (t) => {
    const { site, texts, isHiddenUntouched } = await folder(t, LINKED);
    const { text, details } = await site.agent.call("doc_edit", { ...call, links: true });
    assert.deepEqual(texts(), REPAIRED);
    mentions(text, "Repaired 3 links");
    like(details, { repairedLinks: 3, documents: [{ path: "docs/fair.md" }, { path: "index.md", links: 2 }] });
    like((await (await site.at("index.md")).history())[0], { revision: 2, author: "agent" });
    isHiddenUntouched();
  });
}

test("links: true gives a wiki link's definition the link's new label", async (t) => {
  const index = "See [[fair#Food]].\n\n[fair#Food]: docs/fair.md#food\n";
  const { site, texts } = await folder(t, { ...LINKED, "index.md": index });
  await site.agent.call("doc_edit", { ...RENAME, links: true });
  assert.equal(texts()[1], "See [[fair#Hot meals]].\n\n[fair#Hot meals]: docs/fair.md#hot-meals\n");
});

test("repairs are only suggested where the heading is, or where the person wants that", async (t) => {
  const { site, texts } = await folder(t, LINKED);
  const [fair, index] = [await site.at("docs/fair.md"), await site.at("index.md")];
  await site.agent.call("doc_edit", { ...RENAME, links: true, suggest: true });
  assert.deepEqual(texts(), Object.values(LINKED));
  for (const doc of [fair, index])
    for (const thread of await doc.threads()) await answers(doc.on(thread, "POST", "/accept"), 200);
  assert.deepEqual(texts(), REPAIRED);

  await answers(index.ask("PUT", "/settings", { suggestionsOnly: true }), 200);
  await site.agent.call("doc_edit", { ...fair.edits(3, ["## Music", "## Band"]), links: true });
  assert.deepEqual(texts(), [REPAIRED[0].replace("Music", "Band"), REPAIRED[1]]);
  like((await index.threads()).at(-1), { suggestion: { replacement: "band", state: "open" } });
});

test("an outline names backlinks, and a list keeps to a directory", async (t) => {
  const { site } = await folder(t, { ...LINKED, "docs/sub/soup.md": "Soup.\n" });
  const { text } = await site.agent.call("doc_read", { id: "docs/fair.md", outline: true });
  mentions(text, "Linked from 1 document", "index.md, line 1, 2");
  const listed = async (how) =>
    (await site.agent.call("doc_list", how)).details.documents.map(({ path }) => path).sort();
  assert.deepEqual(await listed({ directory: "docs" }), ["docs/fair.md", "docs/sub/soup.md"]);
  assert.deepEqual(await listed({ directory: "docs/sub/", query: "SOUP" }), ["docs/sub/soup.md"]);
  assert.deepEqual(await listed({ directory: "doc" }), []);
});
