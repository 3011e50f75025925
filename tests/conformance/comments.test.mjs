import assert from "node:assert/strict";
import test from "node:test";
import { answers, ID, like, NOBODY, PLAN, setUp, TIME } from "../support/index.mjs";

test("a thread is the person's, on its passage, and leaves the document alone", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const start = PLAN.indexOf("four volunteers");
  const end = start + 15;
  const shape = {
    id: ID,
    status: "open",
    orphaned: false,
    revision: 1,
    createdAt: TIME,
    updatedAt: TIME,
    toAgent: false,
    answered: false,
    ping: null,
    quote: "four volunteers",
    prefix: PLAN.slice(start - 32, start),
    suffix: PLAN.slice(end, end + 32),
    start,
    end,
    comments: [{ id: ID, author: "user", body: "Enough?", at: TIME, edited: undefined }],
  };
  await answers(
    doc.ask("POST", "/threads", { base: 1, quote: " four volunteers ", body: " Enough?\n", author: "agent" }),
    201,
    shape,
  );
  const ask = { chats: [{ id: site.chat.id, title: site.chat.title }], own: false, workspace: site.path };
  await answers(doc.ask("GET", "/threads"), 200, { revision: 1, threads: [shape], ask });
  await doc.read({ revision: 1, markdown: PLAN });
});

test("a new thread is refused with a code that says why", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const start = (change) => doc.ask("POST", "/threads", { base: 1, quote: "Monday", body: "Hm.", ...change });
  await answers(start({ body: " \n" }), 400, { code: "invalid" });
  await answers(start({ quote: "" }), 400, { code: "invalid" });
  await answers(start({ base: undefined }), 400);
  await answers(start({ base: 2 }), 409, { code: "revision_mismatch", revision: 1 });
  await answers(start({ quote: "no such words" }), 422, { code: "quote_not_found", revision: 1 });
  await answers(doc.reply({ id: NOBODY }, "Hm."), 404, { code: "thread_not_found" });
  assert.deepEqual(await doc.threads(), []);
});

test("a resolved thread takes no reply until it is reopened", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.comment("Monday", "One");
  await answers(doc.on(thread, "POST", "/resolve", { body: "Two" }), 200, {
    status: "resolved",
    comments: [{ body: "One" }, { body: "Two" }],
  });
  await answers(doc.on(thread, "POST", "/resolve"), 200, { status: "resolved" });
  await answers(doc.reply(thread, "Late"), 409, { code: "thread_resolved" });
  like(await site.listed(), [{ openThreads: 0 }]);
  await answers(doc.on(thread, "POST", "/reopen"), 200, { status: "open" });
  await answers(doc.reply(thread, "Three"), 201, {
    id: thread.id,
    comments: [{}, {}, { author: "user", body: "Three" }],
  });
  like(await site.listed(), [{ openThreads: 1 }]);
});

test("the person changes and deletes their own comments only, also in a resolved thread", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.comment("Monday", "Mine");
  await site.agent.call("doc_resolve", { id: doc.id, thread: thread.id, comment: "Done" });
  const [mine, theirs] = (await doc.thread(thread)).comments.map(({ id }) => `/comments/${id}`);
  await answers(doc.on(thread, "PUT", mine, { body: "Mine" }), 200, { comments: [{ edited: undefined }, {}] });
  await answers(doc.on(thread, "PUT", mine, { body: "Better" }), 200, {
    status: "resolved",
    comments: [{ body: "Better", edited: TIME }, {}],
  });
  await answers(doc.on(thread, "PUT", theirs, { body: "No" }), 409, { code: "comment_not_yours" });
  await answers(doc.on(thread, "DELETE", theirs), 409, { code: "comment_not_yours" });
  await answers(doc.on(thread, "DELETE", mine), 200, { removed: "comment", thread: { comments: [{ body: "Done" }] } });
  await answers(doc.on(thread, "DELETE", mine), 404, { code: "comment_not_found" });
});

test("a draft is the last comment of an open thread, and is not marked as edited", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.comment("Monday", "Ty");
  const first = `/comments/${thread.comments[0].id}`;
  await answers(doc.on(thread, "PUT", first, { body: "Typed", draft: true }), 200, {
    comments: [{ body: "Typed", edited: undefined }],
  });
  const second = `/comments/${(await answers(doc.reply(thread, "Next"), 201)).comments[1].id}`;
  await answers(doc.on(thread, "PUT", first, { body: "Late", draft: true }), 409, { code: "comment_not_last" });
  await answers(doc.on(thread, "DELETE", `${first}?draft=1`), 409, { code: "comment_not_last" });
  await answers(doc.on(thread, "DELETE", `${second}?draft=1`), 200, { removed: "comment" });
  await answers(doc.on(thread, "DELETE", `${first}?draft=1`), 200, { removed: "thread", thread: null });
  assert.deepEqual(await doc.threads(), []);
});

test("a whole thread can be deleted only while the agent has no comment in it", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const [closed, answered] = [await doc.comment("Monday"), await doc.comment("harbour")];
  const started = {
    id: (await site.agent.call("doc_comment", { id: doc.id, quote: "gate", comment: "Which?" })).details.thread,
  };
  await site.agent.call("doc_resolve", { id: doc.id, thread: closed.id });
  await site.agent.call("doc_reply", { id: doc.id, thread: answered.id, comment: "Yes." });
  await answers(doc.on(started, "DELETE"), 409, { code: "thread_not_yours" });
  await answers(doc.on(answered, "DELETE"), 409, { code: "thread_answered" });
  await answers(doc.on(closed, "DELETE"), 200, { removed: "thread" });
  like(await doc.threads(), [{ id: answered.id }, started]);
});
