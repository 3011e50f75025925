import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, like, PLAN, setUp, TIME } from "../support/index.mjs";
import { Store } from "../store/support/store.mjs";

test("a save is the next revision, keeps the file's mode, and is none for the same text", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  fs.chmodSync(site.file(doc.name), 0o660);
  await answers(doc.save("# Other\r\n", 1), 200, {
    id: doc.id,
    name: "plan.md",
    revision: 2,
    size: 9,
    modified: TIME,
    changed: true,
    merged: undefined,
  });
  await answers(doc.save("# Other\r\n", 2), 200, { revision: 2, changed: false });
  await doc.read({ title: "Other", name: "plan.md", markdown: "# Other\r\n" });
  assert.deepEqual([fs.statSync(site.file(doc.name)).mode & 0o777, site.names()], [0o660, ["plan.md"]]);
});

test("a save needs text and a revision the document has had", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  for (const [text, base] of [
    [undefined, 1],
    [5, 1],
    ["a", undefined],
    ["a", 0],
    ["a", 1.5],
    ["a", "one"],
  ])
    await answers(doc.save(text, base), 400);
  await answers(doc.save("a", 2), 409, { revision: 1, markdown: PLAN });
  assert.equal(doc.text, PLAN);
});

test("a late save is merged with changes to other paragraphs", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_edit", doc.edits(1, ["Monday", "Friday"]));
  const both = PLAN.replace("Monday", "Friday").replace("four", "six");
  await answers(doc.save(PLAN.replace("four", "six"), 1), 200, {
    revision: 3,
    changed: true,
    merged: true,
    markdown: both,
  });
  assert.equal(doc.text, both);
  like(await doc.history(), [{ author: "user" }, { author: "agent" }, { author: "user" }]);
});

test("changes to the same words conflict, and nothing is written", async (t) => {
  const { site } = await setUp(t);
  const list = "- tent\n- stove\n- rope\n";
  const doc = await site.make(list);
  const theirs = list.replace("tent", "tarp");
  await doc.rewrite(theirs);
  await answers(doc.save(list.replace("tent", "hammock"), 1), 409, { revision: 2, markdown: theirs });
  assert.equal(doc.text, theirs);
});

test("saves that wait for each other share a commit, and each is answered as if it were alone", async (t) => {
  const { portal, site } = await setUp(t);
  const docs = [];
  for (let n = 0; n < 12; n++) docs.push(await site.make(PLAN.replace("# ", `# ${n} `)));
  const texts = docs.map((doc) => doc.text.replace("Monday", "Friday"));
  const [behind, gone, twice, same] = docs.slice(-4);
  await behind.save(behind.text.replace("nine", "five"), 1);
  fs.rmSync(site.file(gone.name));
  texts[11] = same.text;
  const commits = () => Number(Store.of(site).git(["rev-list", "--count", "main"]));
  const before = commits();
  const replies = await Promise.all([...docs.map((doc, n) => doc.save(texts[n], 1)), twice.save(texts[10], 1)]);
  for (const [n, doc] of docs.slice(0, 8).entries()) {
    await answers(replies[n], 200, { revision: 2, changed: true, merged: undefined });
    assert.equal(doc.text, texts[n]);
    like(await doc.history(), [{ author: "user", kind: "save" }, {}]);
  }
  await answers(replies[8], 200, { revision: 3, merged: true, markdown: texts[8].replace("nine", "five") });
  await answers(replies[9], 200, { revision: 2, recreated: true });
  for (const reply of [replies[10], replies[12]]) await answers(reply, 200, { revision: 2 });
  await answers(replies[11], 200, { revision: 1, changed: false });
  assert.ok(commits() - before < 11, `${commits() - before} commits for 11 revisions`);

  // One file changes just before its turn. The others are saved all the same.
  const victim = docs[7];
  const next = texts.map((text) => text.replace("Friday", "Sunday"));
  let writes = 0;
  portal.duringWrite = () => ++writes === 2 && fs.appendFileSync(site.file(victim.name), "\nAdded outside.\n");
  const again = await Promise.all(docs.slice(0, 8).map((doc, n) => doc.save(next[n], 2)));
  for (const [n, doc] of docs.slice(0, 8).entries()) {
    await answers(again[n], 200, { changed: true });
    assert.equal((await doc.read()).markdown, doc === victim ? `${next[n]}\nAdded outside.\n` : next[n]);
  }
});
