import assert from "node:assert/strict";
import test from "node:test";
import { answers, ID, like, mentions, NOBODY, PLAN, setUp, TIME } from "../support/index.mjs";

test("doc_comment starts the agent's thread on a quote that stands once", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const comment = (quote, text = "With tax?") => ({ id: doc.id, quote, comment: text });
  const { text, details } = await site.agent.call("doc_comment", comment("nine euros"));
  like(details, { action: "comment", folder: site.id, id: doc.id, title: "Plan", revision: 1, thread: ID });
  mentions(text, details.thread);
  await site.agent.refuses("quote_not_found", "doc_comment", comment("ten euros"));
  await site.agent.refuses("quote_ambiguous", "doc_comment", comment("the "));
  await site.agent.refuses("invalid", "doc_comment", comment("gate", " "));
  like(await doc.threads(), [
    { id: details.thread, start: PLAN.indexOf("nine"), comments: [{ author: "agent", body: "With tax?" }] },
  ]);
});

test("doc_reply adds to an open thread, and doc_resolve closes it once", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const at = { id: doc.id, thread: (await doc.comment("Monday")).id };
  like((await site.agent.call("doc_reply", { ...at, comment: "Checking." })).details, { action: "reply", ...at });
  like((await site.agent.call("doc_resolve", { ...at, comment: "It holds." })).details, {
    action: "resolve",
    ...at,
    changed: true,
  });
  like((await site.agent.call("doc_resolve", at)).details, { changed: false });
  await site.agent.refuses("thread_resolved", "doc_reply", { ...at, comment: "More." });
  for (const name of ["doc_reply", "doc_resolve"])
    await site.agent.refuses("thread_not_found", name, { ...at, thread: NOBODY, comment: "x" });
  like(await doc.threads(), [
    {
      status: "resolved",
      comments: [{}, { author: "agent", body: "Checking." }, { author: "agent", body: "It holds." }],
    },
  ]);
});

test("doc_edit_comment changes the agent's own comment, which is news again if it is the last", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.comment("Monday");
  const at = { id: doc.id, thread: thread.id };
  for (const comment of ["First.", "Second."]) await site.agent.call("doc_reply", { ...at, comment });
  const [person, first, second] = (await answers(doc.on(thread, "POST", "/seen"), 200)).comments.map(({ id }) => ({
    ...at,
    comment_id: id,
    comment: "Changed.",
  }));
  await site.agent.refuses("comment_not_yours", "doc_edit_comment", person);
  await site.agent.refuses("comment_not_found", "doc_edit_comment", { ...first, comment_id: NOBODY });
  like((await site.agent.call("doc_edit_comment", first)).details, {
    action: "edit_comment",
    ...at,
    comment: first.comment_id,
  });
  like(await doc.thread(thread), {
    answered: false,
    comments: [{}, { body: "Changed.", edited: TIME }, { edited: undefined }],
  });
  await site.agent.call("doc_edit_comment", second);
  like(await doc.thread(thread), { answered: true });
});

test("doc_delete_comment takes the agent's own comment, and a thread with its only one", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_comment", { id: doc.id, quote: "gate", comment: "Which?" });
  await site.agent.call("doc_reply", { id: doc.id, thread: (await doc.askAgent("Monday")).id, comment: "Wrong." });
  const [own, asked] = await doc.threads();
  const at = (thread, i) => ({ id: doc.id, thread: thread.id, comment_id: thread.comments[i].id });
  await site.agent.refuses("comment_not_yours", "doc_delete_comment", at(asked, 0));
  like((await site.agent.call("doc_delete_comment", at(asked, 1))).details, {
    action: "delete_comment",
    thread: asked.id,
    comment: asked.comments[1].id,
    removed: "comment",
  });
  like((await site.agent.call("doc_delete_comment", at(own, 0))).details, { removed: "thread" });
  like(await doc.threads(), [{ id: asked.id, toAgent: true, answered: false, comments: [{ author: "user" }] }]);
  assert.equal(doc.text, PLAN);
});

test("a thread that the agent starts is news until it is seen", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_comment", { id: doc.id, quote: "Monday", comment: "A holiday?" });
  const [thread] = await doc.threads();
  like(thread, { unseen: true, answered: false });
  like(await site.listed(), [{ newThreads: 1, answeredThreads: 0 }]);
  await answers(doc.on(thread, "POST", "/seen"), 200, { unseen: false });
  like(await site.listed(), [{ newThreads: 0 }]);
});
