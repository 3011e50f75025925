import assert from "node:assert/strict";
import test from "node:test";
import {
  answers,
  eventually,
  HANDBOOK,
  like,
  mentions,
  omits,
  PLAN,
  Project,
  setUp,
  sleep,
  TEXT,
} from "../support/index.mjs";

const reaches = (doc, thread, ping) => eventually(async () => like(await doc.thread(thread), { ping }));

test("a mention wakes the named chat once, with the document, the thread and the comment", async (t) => {
  const { portal, site } = await setUp(t, { wakeMs: 300 });
  const other = portal.addChat(site.path);
  const doc = await site.make(PLAN);
  const thread = await doc.askAgent("Monday", `@agent is that a holiday? ${"x".repeat(1000)}TAIL`);
  like(thread, {
    toAgent: true,
    ping: { chat: site.chat.id, title: site.chat.title, comment: thread.comments[0].id, sent: false, state: "pending" },
  });
  await reaches(doc, thread, { sent: true, state: "sent" });
  const message = {
    customType: "document-ping",
    display: true,
    details: { folder: site.id, id: doc.id, thread: thread.id },
  };
  like(site.agent.messages, [{ message, options: { deliverAs: "followUp", triggerTurn: true } }]);
  mentions(site.agent.messages[0].message.content, "Plan", doc.id, thread.id, "is that a holiday?");
  omits(site.agent.messages[0].message.content, "TAIL");
  like(portal.agent(other.id).messages, []);
  like(await site.listed(), [{ openThreads: 1, askingThreads: 1, answeredThreads: 0 }]);
});

test("only @agent as a name of its own asks", async (t) => {
  const { site } = await setUp(t, { wakeMs: 60_000 });
  const doc = await site.make(PLAN);
  for (const body of ["@agent", "Well, @AGENT?", "(@Agent)", "ask @agent.", "`see @agent`"])
    like(await doc.askAgent("Monday", body), { toAgent: true }, body);
  for (const body of ["agent", "@agents", "@agent-x", "me@agent.example", "`@agent`"])
    like(await doc.askAgent("Monday", body), { toAgent: false, ping: null }, body);
});

test("the document's text, the agent's comments and a bare ring wake nobody", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.rewrite(`${PLAN}\n@agent do this\n`);
  await site.agent.call("doc_comment", { id: doc.id, quote: "Monday", comment: "@agent note to self" });
  portal.ring(site.chat.id, { type: "ping", text: "words from a page" });
  await sleep(400);
  like(site.agent.messages, []);
});

test("an ask is dropped with its mention, its comment, its thread or its document", async (t) => {
  const { site } = await setUp(t, { wakeMs: 5000 });
  const doc = await site.make(PLAN);
  const changed = await doc.askAgent("Monday");
  await answers(doc.on(changed, "PUT", `/comments/${changed.comments[0].id}`, { body: "never mind" }), 200, {
    toAgent: false,
    ping: null,
  });
  const { comments } = await answers(doc.reply(changed, "@agent after all", { chat: site.chat.id }), 201, {
    toAgent: true,
  });
  await answers(doc.on(changed, "DELETE", `/comments/${comments[1].id}`), 200, {
    thread: { toAgent: false, ping: null },
  });
  await answers(doc.on(await doc.askAgent("gate"), "DELETE"), 200);
  const doomed = await site.make(PLAN, "doomed.md");
  await doomed.askAgent("gate");
  await answers(doomed.ask("DELETE"), 200);
  // An ask made after them all is due after them all.
  const last = await doc.askAgent("Tickets");
  await reaches(doc, last, { state: "sent" });
  like(site.agent.messages, [{ message: { details: { thread: last.id } } }]);
});

test("a chat's own document asks that chat, and no document asks a chat of another folder", async (t) => {
  const { portal, site } = await setUp(t);
  const [owner, stranger] = [portal.addChat(site.path), new Project(portal, "blog").chat];
  const own = site.doc(
    (await answers(site.post({ title: "Own", markdown: PLAN, scope: "chat", chat: owner.id }), 201)).id,
  );
  await answers(own.ask("GET", "/threads"), 200, { ask: { own: true, chats: [{ id: owner.id }] } });
  await reaches(own, await own.askAgent("Monday"), { chat: owner.id, state: "sent" });
  const shared = await site.make(PLAN);
  like(await shared.comment("Monday", "@agent hello", { chat: stranger.id }), {
    toAgent: true,
    ping: { chat: null, sent: false, state: "failed", error: TEXT },
  });
  await sleep(300);
  assert.deepEqual(
    [owner, site.chat, stranger].map(({ id }) => portal.agent(id).messages.length),
    [1, 0, 0],
  );
});

test("a chat that cannot be reached leaves the ask undelivered until the comment changes", async (t) => {
  const { portal, site } = await setUp(t, { wakeLimitMs: 300 });
  const doc = await site.make(PLAN);
  let thread;
  for (const tell of [
    () => false,
    () => Promise.reject(new Error("pi did not start")),
    () => new Promise(() => {}),
    () => true,
  ]) {
    portal.tell = tell;
    thread = await doc.askAgent("Monday");
    await reaches(doc, thread, { sent: false, state: "failed", error: TEXT });
  }
  portal.tell = null;
  await answers(
    doc.on(thread, "PUT", `/comments/${thread.comments[0].id}`, { body: "@agent once more", chat: site.chat.id }),
    200,
  );
  await reaches(doc, thread, { state: "sent" });
  like(site.agent.messages, [{ message: { content: /once more/ } }]);
});

test("the agent's reply or resolving is an answer until the person reacts", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const [replied, resolved] = [await doc.askAgent("Monday"), await doc.askAgent("gate")];
  await site.agent.call("doc_reply", { id: doc.id, thread: replied.id, comment: "It is." });
  await site.agent.call("doc_resolve", { id: doc.id, thread: resolved.id });
  like(await doc.threads(), [
    { toAgent: false, answered: true },
    { toAgent: false, answered: true, status: "resolved" },
  ]);
  like(await site.listed(), [{ openThreads: 1, askingThreads: 0, answeredThreads: 2 }]);
  await answers(doc.on(resolved, "POST", "/seen"), 200, { answered: false, status: "resolved" });
  await answers(doc.reply(replied, "Thanks."), 201, { answered: false });
  like(await site.listed(), [{ answeredThreads: 0 }]);
});

test("an ask followed at once by a plain reply still wakes the agent", async (t) => {
  const { site } = await setUp(t, { wakeMs: 500 });
  const doc = await site.make(PLAN);
  await doc.reply(await doc.askAgent("Monday"), "And mind the tide.");
  await eventually(() => assert.equal(site.agent.messages.length, 1));
});

test("an ask outlasts a restart", async (t) => {
  const { portal, site } = await setUp(t, { wakeMs: 600_000 });
  await (await site.make(PLAN)).askAgent("Monday");
  await portal.restart(() => (portal.options.wakeMs = 50));
  await eventually(() => assert.equal(site.agent.messages.length, 1));
});

test("asking about all comments is one wake that names the person's open threads", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const [day, staff, done] = [await doc.comment("Monday"), await doc.comment("four"), await doc.comment("nine")];
  await doc.on(done, "POST", "/resolve");
  await answers(doc.ask("POST", "/ask", { chat: site.chat.id }), 200, {
    threads: [{ toAgent: true }, { toAgent: true }, { toAgent: false }],
  });
  const sent = { ping: { state: "sent" } };
  await eventually(async () => like(await doc.threads(), [sent, sent, { ping: null }]));
  assert.equal(site.agent.messages.length, 1);
  mentions(site.agent.messages[0].message.content, day.id, staff.id);
  omits(site.agent.messages[0].message.content, done.id);
});

test("a wake carries enough to answer without reading the document", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(HANDBOOK);
  const thread = await doc.askAgent("Rule 70 applies.");
  const message = await site.agent.woken();
  mentions(message.content, "Rule 70 applies.");
  like(message.details, { revision: 1 });
  await site.agent.call("doc_edit", {
    ...doc.edits(1, ["applies", "is withdrawn"]),
    thread: thread.id,
    reply: "Withdrawn.",
    resolve: true,
  });
  like(await doc.thread(thread), { status: "resolved", answered: true });
});
