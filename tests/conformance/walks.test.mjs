// Which files a walk finds, and which document a file is after other programs have moved it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, PLAN, setUp } from "../support/index.mjs";

const NOTE = "# Fair\n\nThe stalls open at nine, and the band plays by the old harbour wall until it gets dark.\n";

/** A project with these files, all included. */
async function project(t, files, settings) {
  const { portal, site } = await setUp(t, settings);
  const at = (place) => path.join(site.path, place);
  const write = (place, text) => (
    fs.mkdirSync(path.dirname(at(place)), { recursive: true }),
    fs.writeFileSync(at(place), text)
  );
  const move = (from, to) => (fs.mkdirSync(path.dirname(at(to)), { recursive: true }), fs.renameSync(at(from), at(to)));
  const ask = (method, tail, body) => portal.request(method, `/folders/${site.id}${tail}`, body);
  const include = (paths, except) => answers(ask("PUT", "/include", { paths, except }), 200);
  const list = async () =>
    (await answers(portal.request("GET", "/folders?all=1"), 200)).folders.find(({ id }) => id === site.id);
  const ids = async () => Object.fromEntries((await list()).documents.map(({ path, id }) => [path, id]));
  const paths = async () => Object.keys(await ids()).sort();
  for (const [place, text] of Object.entries(files)) write(place, text);
  await include([""]);
  return { portal, site, at, write, move, ask, include, list, ids, paths };
}

test("a walk leaves out what git would, unless that very path is included", async (t) => {
  const places =
    "a.md b.MARKDOWN .c.md x.draft.md keep.draft.md build/d.md docs/build/e.md docs/old/f.md docs/x.draft.md .github/g.md node_modules/h/h.md documents/i.draft.md documents/j.markdown documents/sub/k.markdown documents/sub/l.draft.md documents/.trash/m.md";
  const { write, include, paths, ids, site } = await project(t, {
    ...Object.fromEntries(places.split(" ").map((place) => [place, `In ${place}.\n`])),
    ".gitignore": "\uFEFF# Made files\r\n/build/\r\n*.draft.md \r\n!keep.draft.md\r\ndocuments\r\n",
    "docs/.gitignore": "old\n!x.draft.md\n",
  });
  const found =
    "a.md b.MARKDOWN docs/build/e.md docs/x.draft.md documents/i.draft.md documents/sub/k.markdown keep.draft.md".split(
      " ",
    );
  assert.deepEqual(await paths(), found);
  await include(["", "build", ".github", "docs/old/f.md", "documents/.trash"], ["docs/build"]);
  const more = [".github/g.md", "build/d.md", "docs/old/f.md", "documents/.trash/m.md"];
  assert.deepEqual(await paths(), [...found.filter((place) => place !== "docs/build/e.md"), ...more].sort());

  const id = (await ids())["a.md"];
  await site.doc(id).comment("In a.md");
  write(".gitignore", "a.md\n");
  assert.ok(!(await paths()).includes("a.md"));
  await answers(site.portal.request("GET", "/gone"), 200, { documents: [] });
  write(".gitignore", "");
  assert.equal((await ids())["a.md"], id);
  like(await site.doc(id).threads(), [{ quote: "In a.md" }]);
});

test("links, a crowded directory and a deep one are named, and the rest works", async (t) => {
  const deep = "d/".repeat(32);
  const { at, write, list, paths, ask, site } = await project(t, {
    "a.md": NOTE,
    [`${deep}in.md`]: "In.\n",
    [`${deep}d/out.md`]: "Out.\n",
  });
  fs.symlinkSync(".", at("loop"));
  fs.symlinkSync("self", at("self"));
  fs.symlinkSync("a.md", at("twin.md"));
  for (let n = 0; n < 2001; n++) write(`crowd/${n}.txt`, "");
  assert.deepEqual(await paths(), ["a.md", `${deep}in.md`]);
  like((await list()).skipped, [
    { path: "crowd", reason: "too_many_entries" },
    { path: `${deep}d`, reason: "too_deep" },
    { path: "loop", reason: "link" },
    { path: "self", reason: "link" },
    { path: "twin.md", reason: "link" },
  ]);
  const before = fs.readdirSync(site.path);
  for (const [place, reason] of [
    ["../b.md", "bad_path"],
    ["/tmp/b.md", "bad_path"],
    ["sub/.GIT/b.md", "bad_path"],
    [`${deep}d/b.md`, "bad_path"],
    ["new/b.txt", "bad_path"],
    ["new /b.md", "bad_path"],
    ["loop/new/b.md", "path_link"],
    ["a.md/b.md", "path_link"],
    ["a.md", "name_taken"],
  ])
    like((await ask("POST", "/documents", { title: "B", path: place })).body, { reason }, place);
  assert.deepEqual(fs.readdirSync(site.path), before);
});

test("nothing is said of a directory that the sandbox closes, and nothing is made in it", async (t) => {
  const { at, list, ask } = await project(t, { "a.md": NOTE, "private/sub/secret.md": "Secret.\n" }, { sandbox: true });
  fs.chmodSync(at("private"), 0o700);
  assert.doesNotMatch(JSON.stringify(await list()), /secret/i);
  for (const place of ["private/sub/secret.md", "private/none/none.md"])
    for (const route of ["/documents", "/open"])
      await answers(ask("POST", route, { title: "B", path: place }), 409, { reason: "path_closed", detail: "private" });
});

test("a later copy of a template is not the deleted note that had its text, but a moved twin is followed", async (t) => {
  const { at, move, ids } = await project(t, { "template.md": NOTE, "first.md": NOTE, "p.md": PLAN, "q.md": PLAN });
  const before = await ids();
  fs.rmSync(at("first.md"));
  await ids();
  fs.copyFileSync(at("template.md"), at("second.md"));
  const later = new Date(Date.now() + 60_000);
  fs.utimesSync(at("second.md"), later, later);
  move("q.md", "r.md");
  const after = await ids();
  assert.ok(!Object.values(before).includes(after["second.md"]));
  assert.equal(after["r.md"], before["q.md"]);
});

test("a file that is moved outside is followed only if nothing else could be it", async (t) => {
  const [other, third] = [NOTE.replace("Fair", "Market").split(" ").reverse().join(" "), PLAN];
  const { portal, site, at, write, move, ids } = await project(t, {
    "a.md": NOTE,
    "b.md": other,
    "c.md": third,
    "t/x.md": "",
    "t/y.md": "",
  });
  const before = await ids();
  await site.doc(before["a.md"]).comment("harbour");

  // Asked for by its id, before any list.
  move("a.md", "documents/fair.md");
  await site.doc(before["a.md"]).read({ path: "documents/fair.md", unreviewed: 0 });

  await portal.restart(() => {
    move("documents/fair.md", "june/fair.md");
    write("june/fair.md", NOTE.replace("nine", "ten"));
    fs.copyFileSync(at("b.md"), at("b-copy.md"));
    fs.copyFileSync(at("c.md"), at("c1.md"));
    move("c.md", "c2.md");
    move("t", "u");
  });
  const after = await ids();
  like(after, {
    "june/fair.md": before["a.md"],
    "b.md": before["b.md"],
    "u/x.md": before["t/x.md"],
    "u/y.md": before["t/y.md"],
  });
  for (const place of ["b-copy.md", "c1.md", "c2.md"]) assert.ok(!Object.values(before).includes(after[place]), place);
  const moved = site.doc(before["a.md"]);
  like(await moved.threads(), [{ quote: "harbour", orphaned: false }]);
  await answers(moved.ask("GET", "/changes"), 200, { changes: [{ before: "nine", text: "ten" }] });

  fs.rmSync(at("b.md"));
  write("unrelated.md", "# Market\n\nSomething else altogether, about other things.\n");
  assert.notEqual((await ids())["unrelated.md"], before["b.md"]);
});

test("a folder with no documents directory keeps its store when it is moved or restored", async (t) => {
  const { portal, site, ids } = await project(t, { "notes/a.md": NOTE });
  const before = await ids();
  await portal.restart(() => {
    fs.renameSync(site.path, `${site.path}-old`);
    fs.cpSync(`${site.path}-old`, site.path, { recursive: true });
  });
  assert.deepEqual(await ids(), before);
  await portal.restart(() => fs.renameSync(site.path, `${site.path}-new`));
  portal.addChat(`${site.path}-new`);
  const { folders } = await answers(portal.request("GET", "/folders?all=1"), 200);
  like(folders, [{ documents: [{ id: before["notes/a.md"] }] }]);
  assert.deepEqual(fs.readdirSync(`${site.path}-new`), ["notes"]);
});
