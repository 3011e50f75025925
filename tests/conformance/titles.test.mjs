import assert from "node:assert/strict";
import test from "node:test";
import { answers, like, setUp } from "../support/index.mjs";

/** Each row is a text and its title; null stands for the file's name. */
async function titled(t, rows) {
  const { site } = await setUp(t);
  rows.forEach(([text], i) => site.put(`n${i}.md`, text));
  const titles = new Map((await site.listed()).map((doc) => [doc.name, doc.title]));
  assert.deepEqual(
    rows.map((_, i) => titles.get(`n${i}.md`)),
    rows.map(([, title], i) => title ?? `n${i}`),
  );
}

test("the title is the first heading of either kind, also in a quote or a list", (t) =>
  titled(t, [
    ["Intro\n\n### Third level ##\n\n# Later\n", "Third level"],
    ["Double line\n===\n", "Double line"],
    ["Single line\r\n---\r\n", "Single line"],
    ["> # Quoted\n", "Quoted"],
    ["- ## Listed\n", "Listed"],
    ["\uFEFF# Marked\n", "Marked"],
    ["#hashtag\n", null],
    ["", null],
  ]));

test("code, HTML and front matter hold no title", (t) =>
  titled(t, [
    ["```sh\n# comment\n```\n\n# Real\n", "Real"],
    ["    # spaces\n\n\t# tab\n", null],
    ["<!--\n# hidden\n-->\n\n# Real\n", "Real"],
    ["<div>\n# inside\n</div>\n\n# Real\n", "Real"],
    ["---\ntitle: Meta\n---\n\n# Real\n", "Real"],
    ["---\ntitle: Meta\n---\n\nOnly text.\n", null],
  ]));

test("a title is plain text, at most 256 characters, from the first 4 KB", (t) =>
  titled(t, [
    ["# A **bold** and *slanted* `word`\n", "A bold and slanted word"],
    ["# See [the map](map.png) ![logo](l.png)\n", "See the map logo"],
    ["# <b>Tags</b> and notes[^1]\n", "Tags and notes"],
    ["# keep_this_name &amp; more\n", "keep_this_name & more"],
    [`# ${"w".repeat(300)}\n`, "w".repeat(256)],
    [`${"filler\n\n".repeat(520)}# Too late\n`, null],
  ]));

test("a new document gets its title as a heading only when it has none", async (t) => {
  const { site } = await setUp(t);
  const rows = [
    ["\n\nBody.\n", "# Given\n\nBody.\n", "Given"],
    ["---\nowner: kim\n---\nBody.\n", "---\nowner: kim\n---\n# Given\n\nBody.\n", "Given"],
    ["One.\r\nTwo.\r\n", "# Given\r\n\r\nOne.\r\nTwo.\r\n", "Given"],
    ["Lead.\n\n## Own\n", "Lead.\n\n## Own\n", "Own"],
  ];
  for (const [markdown, written, title] of rows) {
    const made = await answers(site.post({ title: "Given", markdown }), 201, { title, name: /^given/ });
    assert.equal(site.text(made.name), written);
  }
});

test("titles in any script give file names of their own", async (t) => {
  const { site } = await setUp(t);
  for (const title of ["Отчёт", "Смета", "会議メモ"]) await site.agent.call("doc_create", { title });
  assert.equal(site.names().length, 3);
  assert.ok(site.names().includes("会議メモ.md"));
});

test("a title keeps what stands in its code spans", async (t) => {
  const { site } = await setUp(t);
  site.put("a.md", "# `__init__` and `Vec<String>` in [the guide](https://example.org/a_(b))\n");
  like(await site.listed(), [{ title: "__init__ and Vec<String> in the guide" }]);
});
