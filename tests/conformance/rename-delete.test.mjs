import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, like, PLAN, setUp } from "../support/index.mjs";

const rename = (doc, name) => doc.ask("POST", "/rename", { name });

test("a rename is a revision that keeps the id, the text, the history and the comments", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("first\n");
  await doc.rewrite(PLAN);
  const thread = await doc.comment("Monday");
  await answers(rename(doc, "Launch Plan.md"), 200, { id: doc.id, name: "Launch Plan.md", revision: 3, changed: true });
  await answers(rename(doc, "Launch Plan.md"), 200, { revision: 3, changed: false });
  assert.deepEqual([site.names(), site.text("Launch Plan.md")], [["Launch Plan.md"], PLAN]);
  like((await doc.history())[0], { kind: "rename", author: "user", renamedFrom: "plan.md" });
  await answers(doc.ask("GET", "/revisions/1"), 200, { markdown: "first\n" });
  like(await doc.threads(), [{ id: thread.id, orphaned: false, start: thread.start }]);
  await answers(doc.save(`${PLAN}\nTyped meanwhile.\n`, 2), 200, { name: "Launch Plan.md", revision: 4 });
});

test("a rename refuses a name that is no document's, or is taken", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const other = await site.make("other\n", "other.md");
  fs.mkdirSync(site.file("folder.md"));
  for (const name of [undefined, "plain", "a.txt", ".a.md", "../a.md", "a\\b.md", "a\nb.md", `${"é".repeat(127)}.md`])
    await answers(rename(doc, name), 400, { code: "invalid" });
  await answers(rename(doc, "other.md"), 409, { exists: other.id });
  await answers(rename(doc, "folder.md"), 409, { exists: null });
  await doc.read({ name: "plan.md", revision: 1 });
  assert.equal(other.text, "other\n");
});

test("a delete takes the file, the comments and the history, and frees the name", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.comment("Monday");
  await answers(doc.ask("DELETE"), 200, { deleted: true });
  assert.deepEqual(site.names(), []);
  await portal.restart();
  for (const tail of ["", "/history", "/revisions/1", "/threads", "/download", "/events"])
    await answers(doc.ask("GET", tail), 404, { code: "deleted" });
  await answers(doc.save("late\n", 1), 404, { code: "deleted" });
  const again = await site.make(PLAN);
  assert.notEqual(again.id, doc.id);
  like(await site.listed(), [{ name: "plan.md", revision: 1, openThreads: 0 }]);
});

test("a name that the portal would trim never parts a document from its file", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await rename(doc, "\uFEFFnew.md");
  like(await site.listed(), [{ id: doc.id, name: "new.md" }]);
  assert.deepEqual(site.names(), ["new.md"]);
});
