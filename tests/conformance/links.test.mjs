// Links between documents, and the moves that keep them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, setUp } from "../support/index.mjs";

/** A project with these files, all of it included. */
async function project(t, files) {
  const { portal, site } = await setUp(t);
  await site.include(files);
  const has = (wanted) => {
    for (const [place, text] of Object.entries(wanted)) {
      if (text === null) assert.ok(!fs.existsSync(path.join(site.path, place)), `${place} is still there`);
      else
        assert.deepEqual(fs.readFileSync(path.join(site.path, place), "latin1"), Buffer.from(text).toString("latin1"));
    }
  };
  return { portal, site, has };
}

test("links lead to documents, headings and other files, or are broken", async (t) => {
  const text =
    "🎈 [a](a.md#two-words) [[A#Two words]] [b](a.md#gone) ![](../img/p.png) ![[p.png]] [d](../img/) [[New]] [n](n.md)\n" +
    "[out](../../x.md) [web](https://example.org) `[[a]]`\n";
  const { site } = await project(t, {
    "d/i.md": text,
    "d/a.md": "# A\n\n## Two words\n\n## Two words\n",
    "img/p.png": "P",
  });
  const [doc, a] = [await site.at("d/i.md"), await site.at("d/a.md")];
  await answers(doc.ask("GET", "/links"), 200, {
    links: [
      { start: 3, end: 22, target: a.id, heading: "two-words", broken: false },
      { target: a.id, heading: "two-words", broken: false },
      { target: a.id, heading: undefined, broken: true },
      { target: null, path: "img/p.png", broken: false },
      { target: null, path: "img/p.png", broken: false },
      { target: null, path: "img", broken: false },
      { target: null, path: "d/New.md", broken: true },
      { target: null, path: "d/n.md", broken: true },
    ],
    backlinks: [],
  });
  await answers(a.ask("GET", "/headings"), 200, {
    headings: [{ level: 1, text: "A", slug: "a", start: 0 }, { slug: "two-words", start: 5 }, { slug: "two-words-1" }],
  });
  const links = [
    { address: "a#two-words-1", wiki: true },
    { address: "mailto:a@example.org" },
    { address: "../../x.md" },
  ];
  await answers(site.ask("POST", "/resolve", { from: doc.id, links }), 200, {
    links: [
      { target: a.id, heading: "two-words-1" },
      { target: null, broken: false },
      { path: undefined, broken: true },
    ],
  });
});

test("backlinks follow saves, outside changes and deletions", async (t) => {
  const { site } = await project(t, {
    "a.md": "[[a]]\n",
    "b.md": "# Bee\n\nSee [[a]].\n",
    "x/a.md": "",
    "x/c.md": "[other](a.md)\n",
  });
  const [a, b] = [await site.at("a.md"), await site.at("b.md")];
  const are = (backlinks) => answers(a.ask("GET", "/links"), 200, { backlinks });
  await are([{ id: b.id, path: "b.md", label: "Bee", line: 3, start: 11, snippet: "See [[a]]." }]);
  await b.rewrite("[[a]]\n[again](a.md)\n");
  site.write("x/c.md", "[this](../a.md)\n");
  await are([{ line: 1 }, { line: 2 }, { path: "x/c.md" }]);
  await answers(b.ask("DELETE"), 200);
  await are([{ path: "x/c.md" }]);
});

test("the definition beside a wiki link keeps its label in step, unless a reference uses it", async (t) => {
  const texts = (name) => ({
    "a.md": `[[${name}]] [[${name}|it]] [[${name}#Dates]]\n\n[${name}]: ${name}.md "Plan"\n[${name}|it]: <${name}.md>\n[${name}#Dates]: ${name}.md#dates\n`,
    "b.md": `[[${name}]] and [the plan][plan]\n\n[plan]: ${name}.md\n`,
  });
  const { site, has } = await project(t, { ...texts("plan"), "plan.md": "## Dates\n" });
  const plan = await site.at("plan.md");
  for (const name of ["rota", "plan"]) {
    await answers(plan.ask("POST", "/move", { path: `${name}.md` }), 200, { repaired: 8 });
    has(texts(name));
  }
});

test("a move says first what it would repair, keeps the comments, and can be taken back", async (t) => {
  const files = {
    "docs/index.md":
      "[p](../docs/plan.md#dates) [[docs/plan|it]]\r\n\r\n`[no](plan.md)`\r\n\r\n[p]: ./plan.md 'Plan'\r\n",
    "docs/plan.md": "## Dates\n\n[Start](index.md) ![](map.png)\n",
    "wide.md": Buffer.from("\uFEFF[ü](docs/plan.md)\n", "utf16le"),
  };
  const { site, has } = await project(t, files);
  const plan = await site.at("docs/plan.md");
  await plan.comment("Start");
  const counts = { repaired: 6, repairedDocuments: 3, unrepaired: [] };
  await answers(plan.ask("POST", "/move", { path: "the fair.md", dry: true }), 200, {
    path: "docs/plan.md",
    ...counts,
  });
  has(files);
  await answers(plan.ask("POST", "/move", { path: "the fair.md" }), 200, {
    id: plan.id,
    path: "the fair.md",
    ...counts,
  });
  has({
    "docs/index.md":
      "[p](../the%20fair.md#dates) [[the fair|it]]\r\n\r\n`[no](plan.md)`\r\n\r\n[p]: ../the%20fair.md 'Plan'\r\n",
    "the fair.md": "## Dates\n\n[Start](docs/index.md) ![](docs/map.png)\n",
    "wide.md": Buffer.from("\uFEFF[ü](the%20fair.md)\n", "utf16le"),
    "docs/plan.md": null,
  });
  like(await plan.threads(), [{ quote: "Start", orphaned: false }]);
  await answers(plan.ask("POST", "/move", { path: "docs/plan.md" }), 200, counts);
  has(files);
});

test("a directory moves with its pictures, and links to what stays are repaired", async (t) => {
  const files = {
    "index.md": "[n](a/n.md) ![](a/img/p.png) ![[a/img/p.png]] [all](a/img/) [data](a/data.csv) [dir](a)\n",
    "a/n.md": "[m](sub/m.md) ![](img/p.png) ![](big.png) [data](data.csv) [up](../index.md)\n",
    "a/sub/m.md": "[n](../n.md) [the long way](../../a/n.md)\n",
    "a/img/p.png": Buffer.from([137, 80, 0, 255]),
    "a/big.png": Buffer.alloc(1024 * 1024 + 1),
    "a/data.csv": "1,2\n",
  };
  const { site, has } = await project(t, files);
  await answers(site.ask("POST", "/move", { from: "a", to: "b/c" }), 200, {
    moved: 2,
    repaired: 8,
    repairedDocuments: 3,
  });
  has({
    "index.md": "[n](b/c/n.md) ![](b/c/img/p.png) ![[c/img/p.png]] [all](b/c/img/) [data](a/data.csv) [dir](a)\n",
    "b/c/n.md": "[m](sub/m.md) ![](img/p.png) ![](../../a/big.png) [data](../../a/data.csv) [up](../../index.md)\n",
    "b/c/img/p.png": files["a/img/p.png"],
    "a/img/p.png": null,
  });
  await answers(site.ask("POST", "/move", { from: "b/c", to: "a" }), 200, { moved: 2 });
  has(files);
});

test("a repair accepts no change that waits for review, nor does its undo", async (t) => {
  const { site, has } = await project(t, { "a.md": "Start.\n", "t.md": "# T\n\n## Food\n" });
  const [doc, target] = [await site.at("a.md"), await site.at("t.md")];
  const claim = (address) => `A new claim, see [t](${address}) for more.`;
  await site.agent.call("doc_edit", { id: doc.id, edits: [{ insert: "after", replacement: claim("t.md#food") }] });
  async function waits(address) {
    const { changes } = await answers(doc.ask("GET", "/changes"), 200, { changes: [{ author: "agent" }] });
    const { markdown } = await doc.read();
    assert.equal(markdown.slice(changes[0].start, changes[0].end).trim(), claim(address));
    return changes[0];
  }
  await answers(target.ask("POST", "/move", { path: "s/t.md" }), 200, { repaired: 1 });
  await waits("s/t.md#food");
  const { runs } = await answers(site.ask("GET", "/runs"), 200);
  await answers(site.ask("POST", `/runs/${runs[0].id}/undo`), 200);
  await waits("t.md#food");
  await answers(doc.ask("POST", "/move", { path: "d/a.md" }), 200, { repaired: 1 });
  await waits("../t.md#food");
  await target.rewrite("# T\n\n## Soup\n");
  await answers(target.ask("POST", "/relink", { from: "Food", to: "Soup" }), 200, { repaired: 1 });
  const { id } = await waits("../t.md#soup");
  await answers(doc.ask("POST", `/changes/${id}/revert`), 200);
  has({ "d/a.md": "Start.\n" });
});

test("wiki links that are paths follow, also to files that are no documents", async (t) => {
  const files = { "a/n.md": "![[./p.png]] ![[../q.pdf|q]] [[../missing]] [[/q.pdf]]\n", "a/p.png": "P", "q.pdf": "Q" };
  const { site, has } = await project(t, files);
  const doc = await site.at("a/n.md");
  await answers(doc.ask("POST", "/move", { path: "c/d/n.md" }), 200, { repaired: 3 });
  has({ "c/d/n.md": "![[../../a/p.png]] ![[../../q.pdf|q]] [[../../missing]] [[/q.pdf]]\n" });
  await answers(doc.ask("POST", "/move", { path: "a/n.md" }), 200);
  has(files);
});

test("a picture stays with Markdown that stays and shows it", async (t) => {
  const files = { ".gitignore": "x/\n", "a/n.md": "![](x/my%20p.png) ![](q.png)\n", "a/x/s.md": "![](<my p.png>)\n" };
  const { site, has } = await project(t, { ...files, "a/x/my p.png": "P", "a/q.png": "Q" });
  await answers(site.ask("POST", "/move", { from: "a", to: "b" }), 200, { moved: 1 });
  has({ "b/n.md": "![](../a/x/my%20p.png) ![](q.png)\n", "a/x/my p.png": "P", "b/q.png": "Q" });
});

test("a move does not end the quotes around a link in front matter", async (t) => {
  const { site, has } = await project(t, { "a.md": `---\nup: '[[t]]'\n---\n\n'[[t]]'\n`, "t.md": "T\n" });
  const target = await site.at("t.md");
  await answers(target.ask("POST", "/move", { path: "Bob's.md" }), 400, { reason: "unlinkable" });
  await (await site.at("a.md")).rewrite(`---\nup: "[[t]]"\n---\n\n'[[t]]'\n`);
  await answers(target.ask("POST", "/move", { path: "Bob's.md" }), 200, { repaired: 2 });
  has({ "a.md": `---\nup: "[[Bob's]]"\n---\n\n'[[Bob's]]'\n` });
});

test("a move that is refused changes nothing", async (t) => {
  const files = { "i.md": "[[one]] [two](a/two.md)\n", "a/one.md": "1\n", "a/two.md": "2\n", "b/two.md": "Taken.\n" };
  const { site, has } = await project(t, files);
  fs.symlinkSync("b", path.join(site.path, "link"));
  const one = await site.at("a/one.md");
  await answers(one.ask("POST", "/move", { path: "b/two.md" }), 409, { reason: "name_taken" });
  await answers(one.ask("POST", "/move", { path: "C#.md" }), 400, { reason: "unlinkable" });
  for (const place of ["../one.md", ".git/one.md", "one.txt", "link/one.md"]) {
    assert.match(String((await one.ask("POST", "/move", { path: place })).status), /^40[09]$/, place);
  }
  await answers(site.ask("POST", "/move", { from: "a", to: "b" }), 409, { reason: "name_taken" });
  await answers(site.ask("POST", "/move", { from: "a", to: "a/b" }), 400, { reason: "into_itself" });
  await answers(site.ask("POST", "/move", { from: "none", to: "c" }), 404, { reason: "nothing_to_move" });
  has({ ...files, "b/one.md": null });
});

test("a read-only document is named and left, and `links: false` leaves all", async (t) => {
  const files = {
    "old.md": Buffer.from("Käsespätzle für große Gäste: [a](a.md)\n", "latin1"),
    "i.md": "[a](a.md)\n",
    "a.md": "[i](i.md)\n",
  };
  const { site, has } = await project(t, files);
  const a = await site.at("a.md");
  await answers(a.ask("POST", "/move", { path: "b.md" }), 200, {
    repaired: 1,
    unrepaired: ["old.md"],
    readOnly: false,
  });
  await answers(a.ask("POST", "/move", { path: "x/c.md", links: false }), 200, { repaired: 0 });
  has({ "old.md": files["old.md"], "i.md": "[a](b.md)\n", "x/c.md": files["a.md"] });
});

test("a move names the Markdown that is not included and whose links it breaks", async (t) => {
  const { site } = await setUp(t);
  const link = "[the plan](docs/plan.md)\n";
  const outside = {
    "README.md": link,
    "notes/a.md": "[[plan]] [b](../docs/b.md)\n",
    "notes/c.md": "[p](/docs/plan.md)\n",
  };
  const files = { ...outside, "built/out.md": "[p](../docs/plan.md)\n", ".gitignore": "built/\n", "docs/b.md": "B\n" };
  for (const file of Object.entries({ ...files, "docs/plan.md": "Plan\n" })) site.write(...file);
  await answers(site.ask("PUT", "/include", { paths: ["docs"] }), 200);
  const plan = await site.at("docs/plan.md");
  for (const dry of [true, false]) {
    const counts = { repaired: 0, notIncluded: ["README.md", "notes/c.md"] };
    await answers(plan.ask("POST", "/move", { path: "docs/old/plan.md", dry }), 200, counts);
  }
  assert.equal(site.textAt("README.md"), link);
});

test("a wiki link that a move would capture gains a directory", async (t) => {
  const { site, has } = await project(t, { "i.md": "[[todo]]\n", "work/todo.md": "Work.\n", "list.md": "Home.\n" });
  await answers((await site.at("list.md")).ask("POST", "/move", { path: "todo.md" }), 200, { repaired: 1 });
  has({ "i.md": "[[work/todo]]\n" });
});

test("links to a renamed heading are repaired, with those whose number it shifts", async (t) => {
  const { site, has } = await project(t, {
    "a.md": "## Dates\n\n[here](#dates)\n\n## Dates\n",
    "i.md": "[1](a.md#dates) [2](a.md#dates-1) [[a#Dates|x]] [own](#dates)\n",
  });
  const a = await site.at("a.md");
  const names = { from: "Dates", to: "When & where" };
  await answers(a.ask("POST", "/relink", names), 400);
  await a.rewrite("## When & where\n\n[here](#dates)\n\n## Dates\n");
  await answers(a.ask("POST", "/relink", { ...names, dry: true }), 200, { repaired: 4, repairedDocuments: 2 });
  await answers(a.ask("POST", "/relink", names), 200, { repaired: 4 });
  has({
    "a.md": "## When & where\n\n[here](#when--where)\n\n## Dates\n",
    "i.md": "[1](a.md#when--where) [2](a.md#dates) [[a#When & where|x]] [own](#dates)\n",
  });
});
