import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, MB, PLAN, setUp } from "../support/index.mjs";

test("a file that appears is taken in, and a later save is merged with an outside change", async (t) => {
  const { site } = await setUp(t);
  site.put("plan.md", PLAN);
  const doc = await site.find("plan.md");
  site.put("plan.md", PLAN.replace("nine", "five"));
  await answers(doc.save(PLAN.replace("Monday", "Friday"), 1), 200, { revision: 3, merged: true });
  assert.equal(doc.text, PLAN.replace("nine", "five").replace("Monday", "Friday"));
  like(await doc.history(), [
    { author: "user" },
    { author: "external", kind: "recovered" },
    { author: "external", kind: "adopted" },
  ]);
});

test("a document whose file is gone is not there until the file is back", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.comment("Monday");
  fs.rmSync(site.file(doc.name));
  assert.deepEqual(await site.listed(), []);
  await answers(doc.ask("GET"), 404, { code: undefined });
  await site.agent.refuses("not_found", "doc_read", { id: doc.id });
  await answers(doc.ask("POST", "/threads", { base: 1, quote: "nine euros", body: "Still here." }), 201);
  site.put(doc.name, PLAN);
  like(await site.listed(), [{ id: doc.id, revision: 1, openThreads: 2 }]);
});

test("a save on the last revision makes the file again, and its folder", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("one\n");
  await doc.rewrite("two\n");
  fs.rmSync(site.dir, { recursive: true });
  await answers(doc.save("mine\n", 1), 409, { revision: 2, markdown: "two\n" });
  await answers(doc.save("mine\n", 2), 200, { revision: 3, recreated: true });
  assert.equal(doc.text, "mine\n");
});

test("a file that grew past 1 MB is written over only by a restore", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  site.put(doc.name, "x".repeat(MB + 1));
  await answers(doc.ask("GET"), 409);
  await answers(doc.save("small\n", 1), 409);
  await site.agent.refuses("refused", "doc_read", { id: doc.id });
  assert.equal(doc.text.length, MB + 1);
  await answers(doc.ask("POST", "/restore", { revision: 1 }), 200, { revision: 2 });
  assert.equal(doc.text, PLAN);
});

test("nothing is written or deleted through a link at a document's name", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const other = path.join(site.path, "other.md");
  fs.writeFileSync(other, "untouched\n");
  for (const link of [fs.symlinkSync, fs.linkSync]) {
    fs.rmSync(site.file(doc.name));
    link(other, site.file(doc.name));
    await answers(doc.save("mine\n", 1), 409);
    await answers(doc.ask("DELETE"), 409);
    assert.deepEqual([doc.text, fs.readFileSync(other, "utf8")], ["untouched\n", "untouched\n"]);
  }
});

test("a documents folder that is a link is neither listed nor written in", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  fs.renameSync(site.dir, path.join(site.path, "real"));
  fs.symlinkSync("real", site.dir);
  assert.deepEqual(await site.listed(), []);
  await answers(doc.save("mine\n", 1), 409);
  await site.agent.refuses("refused", "doc_create", { title: "New" });
  assert.deepEqual([site.names(), doc.text], [["plan.md"], PLAN]);
});

test("with the sandbox on, a file or folder closed to the agent is not handed out", async (t) => {
  const { site } = await setUp(t, { sandbox: true });
  const doc = await site.make(PLAN);
  fs.writeFileSync(site.file("private.md"), "# Private\n", { mode: 0o600 });
  like(await site.listed(), [{ id: doc.id }]);
  fs.chmodSync(site.dir, 0o700);
  assert.deepEqual(await site.listed(), []);
  await answers(doc.ask("GET"), 409, { code: "folder_closed" });
  await answers(doc.save("mine\n", 1), 409);
  await site.agent.refuses("closed", "doc_list");
  await site.agent.refuses("folder_closed", "doc_read", { id: doc.id });
  assert.equal(doc.text, PLAN);
});
