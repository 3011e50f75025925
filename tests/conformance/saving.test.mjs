import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, like, PLAN, setUp, TIME } from "../support/index.mjs";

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
