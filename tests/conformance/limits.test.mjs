import assert from "node:assert/strict";
import test from "node:test";
import { answers, like, MB, PLAN, setUp } from "../support/index.mjs";

test("a document is at most 1 MB, counted in bytes", async (t) => {
  const { site } = await setUp(t);
  const full = `# T\n${"é".repeat(MB / 2 - 2)}`;
  const doc = await site.make(PLAN);
  await answers(doc.save(full, 1), 200, { size: MB });
  await answers(doc.save(`${full}x`, 2), 413);
  await answers(site.upload("big.md", `${full}x`), 413);
  await site.agent.refuses("too_large", "doc_create", { title: "Big", markdown: `${full}x` });
  await site.agent.refuses("too_large", "doc_edit", doc.edits(2, ["# T", "# TT"]));
  assert.ok(doc.text === full);
  assert.deepEqual(site.names(), ["plan.md"]);
});

test("a comment is at most 4096 bytes and a passage 5000 characters", async (t) => {
  const { site } = await setUp(t);
  const passage = `<${"é".repeat(4998)}>`;
  const doc = await site.make(`${passage}!\n`);
  const thread = await doc.comment(passage, "é".repeat(2048));
  await answers(doc.reply(thread, `${"é".repeat(2048)}x`), 413, { code: "too_large" });
  await answers(doc.ask("POST", "/threads", { base: 1, quote: `${passage}!`, body: "Hm." }), 413, {
    code: "too_large",
  });
  await site.agent.refuses("too_large", "doc_reply", { id: doc.id, thread: thread.id, comment: "x".repeat(4097) });
  await site.agent.refuses("too_large", "doc_comment", { id: doc.id, quote: `${passage}!`, comment: "Hm." });
});

test("a thread holds 100 comments and a call 50 edits", async (t) => {
  const { site } = await setUp(t);
  const marks = Array.from({ length: 51 }, (_, i) => `[${i}]`);
  const doc = await site.make(marks.join("\n"));
  const thread = await doc.comment("[7]");
  for (let n = 2; n <= 100; n++) await answers(doc.reply(thread, `Reply ${n}`), 201);
  await answers(doc.reply(thread, "One more"), 409, { code: "too_many" });
  await site.agent.refuses("too_many", "doc_edit", {
    ...doc.edits(1, ["7", "seven"]),
    thread: thread.id,
    reply: "Done.",
  });
  const pairs = marks.map((mark) => [mark, `${mark}!`]);
  await site.agent.refuses("invalid", "doc_edit", doc.edits(1, ...pairs));
  like((await site.agent.call("doc_edit", doc.edits(1, ...pairs.slice(1)))).details, { revision: 2, edits: 50 });
});
