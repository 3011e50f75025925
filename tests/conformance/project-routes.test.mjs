// Documents anywhere in a folder: the routes that include them, the tools, pi's hooks, pictures and the watcher.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, eventually, like, mentions, PLAN, setUp } from "../support/index.mjs";

const PNG = fs.readFileSync(new URL("../../fixtures/samples/documents/images/orchard.png", import.meta.url));

async function withFiles(t, files, settings) {
  const { portal, site } = await setUp(t, settings);
  const file = (place) => path.join(site.path, place);
  function write(place, content) {
    fs.mkdirSync(path.dirname(file(place)), { recursive: true });
    fs.writeFileSync(file(place), content);
  }
  for (const entry of Object.entries(files)) write(...entry);
  const ask = (method, tail, body) => portal.request(method, `/folders/${site.id}${tail}`, body);
  const all = async () => (await answers(ask("GET", "/documents"), 200)).documents;
  const paths = async () => (await all()).map((doc) => doc.path).sort();
  const open = async (place) => site.doc((await answers(ask("POST", "/open", { path: place }), 200)).id);
  return { portal, site, file, write, ask, all, paths, open };
}

test("what could be included is counted, and only all=1 lists what is", async (t) => {
  const files = {
    "documents/a.md": "",
    "documents/sub/b.md": "",
    "README.md": "",
    "docs/c.md": "",
    "docs/d.markdown": "",
  };
  const { portal, site, ask, paths } = await withFiles(t, files);
  const available = {
    count: 3,
    more: false,
    paths: [
      { path: "README.md", count: 1 },
      { path: "docs", count: 2 },
    ],
  };
  await answers(ask("GET", "/include?available=1"), 200, { paths: [], except: [], available });
  await answers(ask("PUT", "/include", { paths: ["docs/"], except: ["docs/c.md"] }), 200, { paths: ["docs"] });
  for (const bad of ["../other", "/etc", ".git"]) await answers(ask("PUT", "/include", { paths: [bad] }), 400);
  assert.deepEqual(await paths(), ["docs/d.markdown", "documents/a.md", "documents/sub/b.md"]);
  const names = [{ name: "a.md" }, { name: "b.md", path: "documents/sub/b.md", label: "b" }, { name: "d.markdown" }];
  const { version } = await answers(portal.request("GET", "/folders"), 200, { folders: [{ documents: [names[0]] }] });
  await answers(portal.request("GET", "/folders?all=1"), 200, { folders: [{ documents: names }], version });
  await answers(portal.request("GET", `/chats/${site.chat.id}/documents?all=1`), 200, { documents: names });
  await answers(ask("POST", "/open", { path: "none.md" }), 404, { reason: "no_file" });
});

test("a document is made at a path, deleted, and brought back, and its history says so", async (t) => {
  const { site, ask, file } = await withFiles(t, {});
  const made = await answers(site.post({ title: "Set up", path: "docs/new/setup.md" }), 201, { label: "Set up" });
  await answers(site.post({ title: "Again", path: "docs/new/setup.md" }), 409);
  const doc = site.doc(made.id);
  await answers(doc.ask("POST", "/rename", { name: "start.md" }), 200, { path: "docs/new/start.md" });
  await answers(doc.ask("DELETE"), 200);
  await answers(ask("GET", "/trash"), 200, { documents: [{ id: doc.id, path: "docs/new/start.md", label: "Set up" }] });
  await answers(ask("POST", `/trash/${doc.id}/restore`), 200, { name: "start.md" });
  assert.equal(fs.readFileSync(file("docs/new/start.md"), "utf8"), "# Set up\n");
  like(await doc.history(), [{ trash: "restored" }, { trash: "deleted" }, { renamedFrom: "docs/new/setup.md" }, {}]);
  await doc.ask("DELETE");
  await answers(ask("DELETE", `/trash/${doc.id}`), 200);
  await answers(ask("POST", `/trash/${doc.id}/restore`), 404, { code: "deleted" });
});

test("a tool includes the file it names, unless that is ignored or excluded", async (t) => {
  const files = { ".gitignore": "build/\n", "README.md": PLAN, "docs/a.md": PLAN, "build/b.md": "", "old/c.md": "" };
  const { site, ask, paths, file } = await withFiles(t, files);
  const { agent } = site;
  await answers(ask("PUT", "/include", { paths: [], except: ["old"] }), 200);
  like((await agent.call("doc_read", { id: "README.md" })).details, {
    path: "README.md",
    name: "README.md",
    label: "Plan",
  });
  await agent.call("doc_edit", { ...site.doc(file("docs/a.md")).edits(1, ["nine", "ten"]) });
  mentions(fs.readFileSync(file("docs/a.md"), "utf8"), "ten");
  like((await agent.call("doc_create", { title: "New", path: "notes/new.md" })).details, { path: "notes/new.md" });
  for (const id of ["build/b.md", "old/c.md", "../x.md", "none.md"])
    await agent.refuses("not_found", "doc_read", { id });
  for (const place of ["build/x.md", "old/x.md", "../x.md", "x.txt"])
    await assert.rejects(agent.call("doc_create", { title: "No", path: place }));
  assert.deepEqual(await paths(), ["README.md", "docs/a.md", "notes/new.md"]);
  mentions((await agent.call("doc_list", { query: "harbour" })).text, "README.md", "docs/a.md");
});

test("pi's own write on an included document is the agent's, and includes no other file", async (t) => {
  const { site, open, write, paths } = await withFiles(t, { "docs/a.markdown": PLAN, "docs/b.md": PLAN });
  const doc = await open("docs/a.markdown");
  const native = (tool, place) =>
    site.agent.native(tool, { path: place }, () => tool === "read" || write(place, "New.\n"));
  like(await native("write", "docs/a.markdown"), { blocked: true });
  await native("read", "docs/a.markdown");
  like(await native("write", "docs/a.markdown"), { blocked: false });
  like((await doc.history())[0], { revision: 2, author: "agent" });
  like(await native("write", "docs/b.md"), { blocked: false });
  assert.deepEqual(await paths(), ["docs/a.markdown"]);
});

test("pictures are read from where a document is, and saved beside it", async (t) => {
  const { portal, site, ask, open, file } = await withFiles(t, {
    "docs/a.md": PLAN,
    "art/x.png": PNG,
    "README.md": "",
  });
  for (const [place, beside, other] of [
    ["docs/a.md", "docs/images/p.png", "../art/x.png"],
    ["README.md", "images/p.png", "art/x.png"],
  ]) {
    const { id } = await open(place);
    const route = `/folders/${site.id}/pictures?name=p.png&document=${id}`;
    await answers(portal.request("POST", route, PNG, { "content-type": "image/png" }), 201, { path: "images/p.png" });
    assert.ok(fs.existsSync(file(beside)));
    for (const address of ["images/p.png", other, "/art/x.png"])
      assert.ok(PNG.equals((await ask("GET", `/picture?document=${id}&path=${address}`)).bytes), address);
  }
  assert.ok(!fs.existsSync(site.dir));
});

test("without a poll, a nested file's change, loss and return reach the page, and a save need not make it again", async (t) => {
  const { portal, ask, open, write, file } = await withFiles(t, { "docs/deep/a.md": PLAN }, { pollMs: 0 });
  await ask("PUT", "/include", { paths: [""] });
  const doc = await open("docs/deep/a.md");
  const [events, list] = [await doc.events(), await portal.stream("/folders/events")];
  await events.next("revision");
  await list.next("documents");
  write("docs/deep/b.md", "Another.\n");
  await list.next("documents");
  fs.rmSync(file("docs/deep/a.md"));
  await events.next("file");
  await answers(doc.ask("PUT", "", { markdown: "x", base: 1, recreate: false }), 404, { reason: "file_gone" });
  await answers(portal.request("GET", "/gone?all=1"), 200, { documents: [{ path: "docs/deep/a.md", label: "Plan" }] });
  write("docs/deep/a.md", PLAN);
  await events.next("file");
});

test("a large import reports its progress, and then a changed file is seen", async (t) => {
  const files = Array.from({ length: 2100 }, (_, n) => [`d${n % 7}/${n}.md`, `Note ${n}.\n`]);
  const { portal, ask, all, write, open } = await withFiles(t, Object.fromEntries(files), { pollMs: 0 });
  await ask("PUT", "/include", { paths: [""] });
  await answers(ask("GET", "/documents"), 200, { including: { total: 2100 } });
  assert.equal((await answers(portal.request("GET", "/folders?all=1"), 200)).folders[0].documents.length, 2100);
  const list = await portal.stream("/folders/events");
  await list.next("documents");
  write("d0/0.md", "# Changed\n");
  await list.next("documents");
  await (await open("d1/1.md")).rewrite("# Saved\n");
  await list.next("documents");
  await eventually(async () => assert.equal((await all()).filter(({ revision }) => revision === 2).length, 2));
});
