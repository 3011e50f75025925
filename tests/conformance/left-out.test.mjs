// Files that are no documents, or no longer there, are named rather than passed over.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, folderId, like, MB, PLAN, Project, setUp } from "../support/index.mjs";

test("a Markdown file that is no document is listed with its reason", async (t) => {
  const { portal, site } = await setUp(t);
  site.put("big.md", "x".repeat(MB + 1));
  site.put("twin.md", PLAN);
  site.put("notes.txt", PLAN);
  fs.linkSync(site.file("twin.md"), path.join(site.path, "elsewhere.md"));
  fs.symlinkSync("notes.txt", site.file("link.md"));
  const skipped = [
    { name: "big.md", reason: "too_large" },
    { name: "link.md", reason: "link" },
    { name: "twin.md", reason: "second_name" },
  ];
  await answers(portal.request("GET", "/folders"), 200, { folders: [{ id: site.id, documents: [], skipped }] });
  await answers(portal.request("GET", `/chats/${site.chat.id}/documents`), 200, { skipped });
});

test("a file that the agent may not see is not even named", async (t) => {
  const { portal, site } = await setUp(t, { sandbox: true });
  await site.make(PLAN);
  site.put("private.md", "# Private\n");
  fs.chmodSync(site.file("private.md"), 0o600);
  await answers(portal.request("GET", "/folders"), 200, {
    folders: [{ documents: [{ name: "plan.md" }], skipped: [] }],
  });
  await answers(portal.request("GET", "/search?q=private"), 200, { hits: [] });
});

test("a linked documents folder is a problem, and an empty folder is a place to start in", async (t) => {
  const { portal, site } = await setUp(t);
  const empty = new Project(portal, "empty");
  fs.symlinkSync(empty.path, site.dir);
  const places = [{ id: empty.id }];
  await answers(portal.request("GET", "/folders"), 200, {
    folders: [],
    problems: [{ id: site.id, reason: "folder_link" }],
    places,
  });
});

test("a folder where only a routine works is a folder too, also after a restart", async (t) => {
  const { portal } = await setUp(t);
  const dir = path.join(portal.workspaces, "routine");
  fs.mkdirSync(dir);
  const { details } = await portal
    .agent(portal.addChat(dir, { task: false }).id)
    .call("doc_create", { title: "Report" });
  await portal.restart();
  await answers(portal.request("GET", "/folders"), 200, {
    folders: [{ id: folderId(dir), documents: [{ id: details.id }] }],
  });
  await answers(portal.request("GET", `/folders/${details.folder}/documents/${details.id}`), 200);
});

test("a document whose file is gone can be found, and restored or forgotten", async (t) => {
  const { portal, site } = await setUp(t);
  const [plan, other] = [await site.make(PLAN), await site.make("# Spare\n", "spare.md")];
  for (const { name } of [plan, other]) fs.rmSync(site.file(name));
  assert.deepEqual(await site.listed(), []);
  const gone = [{ folder: site.id, id: plan.id, name: "plan.md", title: "Plan", revision: 1 }, { id: other.id }];
  const { documents } = await answers(portal.request("GET", "/gone"), 200);
  like(
    documents.toSorted((a, b) => a.name.localeCompare(b.name)),
    gone,
  );
  await answers(plan.ask("POST", "/restore", { revision: 1 }), 200);
  await answers(other.ask("DELETE"), 200);
  assert.equal(plan.text, PLAN);
  like(await site.listed(), [{ id: plan.id }]);
  await answers(portal.request("GET", `/gone?folder=${site.id}`), 200, { documents: [] });
});

test("a folder with more entries than the portal lists is named in the log, once", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make("# Plan\n");
  for (let n = 0; n < 2000; n++) site.put(`${n}.txt`, "");
  for (const markdown of ["# One\n", "# Two\n"]) {
    await doc.rewrite(markdown);
    assert.equal((await site.listed()).length, 1);
  }
  assert.equal(portal.log.filter((line) => line.includes(`${site.dir} has more entries`)).length, 1);
});

test("a file whose name is not UTF-8 is named as left out", { skip: process.platform !== "linux" }, async (t) => {
  const { portal, site } = await setUp(t);
  await site.make(PLAN);
  fs.writeFileSync(Buffer.from(site.file("caf\xe9.md"), "latin1"), PLAN);
  const skipped = [{ name: "caf\ufffd.md", reason: "bad_name" }];
  await answers(portal.request("GET", "/folders"), 200, { folders: [{ skipped }] });
});
