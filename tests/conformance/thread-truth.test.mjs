// What a thread shows is what would happen: its suggestion, and whether the agent has the person's words.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, eventually, like, mentions, PLAN, setUp } from "../support/index.mjs";

const TEXT = "# Fair\n\nThe fair opens in March at the harbour.\n\nBring a coat.\n";
const sent = (doc, thread) => eventually(async () => like(await doc.thread(thread), { ping: { state: "sent" } }));

async function suggested(t, quote = "opens in March at", replacement = "opens in April at") {
  const { portal, site } = await setUp(t);
  const doc = await site.make(TEXT);
  const { details } = await site.agent.call("doc_edit", { ...doc.edits(1, [quote, replacement]), suggest: true });
  const [thread] = await doc.threads();
  assert.deepEqual(details.threads, [thread.id]);
  return { portal, site, doc, thread };
}

for (const [quote, replacement, more] of [
  ["March", "May", { suggest: true }],
  ["March", "May", { resolve: true }],
  ["opens in March at", "opens in May at", {}],
  ["April", "May", {}],
]) {
  test(`an edit of "${quote}" with thread and ${JSON.stringify(more)} replaces the open suggestion`, async (t) => {
    const { site, doc, thread } = await suggested(t);
    await doc.reply(thread, "@agent make it May");
    const edit = { ...doc.edits(1, [quote, replacement]), thread: thread.id, reply: "May it is.", ...more };
    mentions((await site.agent.call("doc_edit", edit)).text, "suggestion", thread.id);
    assert.equal(doc.text, TEXT);
    like(await doc.threads(), [
      {
        status: "open",
        toAgent: false,
        suggestion: { replacement: "May", state: "open", outdated: false },
        comments: [{ body: /May$/ }, { author: "user" }, { body: "May it is." }],
      },
    ]);
    await answers(doc.on(thread, "POST", "/accept"), 200);
    assert.equal(doc.text, TEXT.replace("March", "May"));
  });
}

test("an edit that answers a suggestion with no change withdraws it", async (t) => {
  const { site, doc, thread } = await suggested(t);
  await site.agent.call("doc_edit", { ...doc.edits(1, ["April", "March"]), thread: thread.id, reply: "As it was." });
  await answers(doc.on(thread, "POST", "/accept"), 409, { code: "no_suggestion" });
  assert.equal(doc.text, TEXT);
});

test("an ask in a suggestion's thread goes to the chat that made it, and shows it", async (t) => {
  const { portal, site, doc, thread } = await suggested(t);
  const other = portal.addChat(site.path);
  await portal.restart();
  await answers(doc.reply(thread, "@agent later, please", { chat: other.id }), 201, {
    ping: { chat: site.chat.id },
    suggestion: { chat: site.chat.id },
  });
  mentions((await site.agent.woken()).content, "March", "April", "later, please");
  portal.chats.delete(site.chat.id);
  await answers(doc.reply(thread, "@agent anyone?", { chat: other.id }), 201, { ping: { chat: other.id } });
});

test("a suggestion is on the words that it changes, and outdated only when those change", async (t) => {
  const { doc, thread } = await suggested(t);
  like(thread, { quote: "March", suggestion: { replacement: "April", outdated: false } });
  await doc.rewrite(TEXT.replace("March", "June"));
  like(await doc.thread(thread), { suggestion: { outdated: true } });
  await answers(doc.on(thread, "POST", "/accept"), 409, { code: "overlap" });
  await doc.rewrite(TEXT);
  await doc.rewrite(TEXT.replace("opens", "begins"));
  like(await doc.thread(thread), { suggestion: { outdated: false } });
  await answers(doc.on(thread, "POST", "/accept"), 200, { suggestion: { outdated: false } });
  assert.equal(doc.text, TEXT.replace("opens in March", "begins in April"));
});

test("a narrowed suggestion writes what the edit would have", async (t) => {
  const { site } = await setUp(t);
  for (const [quote, replacement] of [
    ["Bring a coat.", "Bring a warm coat."],
    ["Bring a coat.", "Please: Bring a coat."],
    ["Bring a coat.", "Bring a coat.\n\nAnd boots."],
    ["in March at the", "at the"],
    ["fair opens", "fair  opens"],
    ["harbour.\n\nBring", "harbour. Bring"],
    ["The fair opens in", "A fair opens by"],
    ["March at", "Marché at"],
  ]) {
    const doc = await site.make(TEXT);
    await site.agent.call("doc_edit", { ...doc.edits(1, [quote, replacement]), suggest: true });
    await answers(doc.on((await doc.threads())[0], "POST", "/accept"), 200);
    assert.equal(doc.text, TEXT.replace(quote, replacement));
  }
});

test("words for the agent that woke nobody are marked, and Ask again sends them once", async (t) => {
  const { portal, site } = await setUp(t, { wakeMs: 100 });
  const doc = await site.make(PLAN);
  const chat = site.chat.id;
  const change = (thread, body) => doc.on(thread, "PUT", `/comments/${thread.comments[0].id}`, { body, chat });
  const corrected = await doc.askAgent("Monday", "@agent make it Tuesday");
  await sent(doc, corrected);
  await change(corrected, "@agent make it Thursday");
  const earlier = await doc.comment("nine", "Too much.");
  await doc.reply(earlier, "Really.");
  await change(earlier, "@agent lower the price");
  const resolved = await doc.comment("four");
  await doc.on(resolved, "POST", "/resolve", { body: "@agent find six" });
  await portal.restart();

  for (const [n, [{ id }, at, words]] of [
    [corrected, 0, "Thursday"],
    [earlier, 0, "lower the price"],
    [resolved, 1, "find six"],
  ].entries()) {
    const thread = await doc.thread({ id });
    assert.deepEqual(thread.unsent, [thread.comments[at].id]);
    const again = () => answers(doc.on(thread, "POST", "/ask", { chat }), 200, { status: "open", toAgent: true });
    const [first, second] = await Promise.all([again(), again()]);
    assert.deepEqual([first.unsent, first.ping.id], [undefined, second.ping.id]);
    mentions((await site.agent.woken(n)).content, words);
  }
  assert.equal(site.agent.messages.length, 3);
});

test("taking the mention out again leaves nothing unsent", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.comment("nine");
  await doc.reply(thread, "Really.");
  const change = (body) => answers(doc.on(thread, "PUT", `/comments/${thread.comments[0].id}`, { body }), 200);
  assert.equal((await change("@agent look")).unsent.length, 1);
  assert.equal((await change("Never mind.")).unsent, undefined);
});

test("a reply can ask without a mention, and asking about all shows each first comment", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const chat = site.chat.id;
  const thread = await doc.comment("nine", "The price is wrong.");
  for (let n = 0; n < 12; n++) await doc.reply(thread, `Thought ${n}.`);
  await answers(doc.ask("POST", "/ask", { chat }), 200);
  mentions((await site.agent.woken()).content, "The price is wrong.", "Thought 11.");
  await site.agent.call("doc_reply", { id: doc.id, thread: thread.id, comment: "Ten or twelve?" });
  await answers(doc.reply(thread, "The latter.", { chat, ask: true }), 201, { toAgent: true });
  mentions((await site.agent.woken(1)).content, "Ten or twelve?", "The latter.");
});

test("a comment that is sent again with its key is there once", async (t) => {
  const { portal, site } = await setUp(t);
  const [doc, other] = [await site.make(PLAN), await site.make(PLAN)];
  const thread = await doc.comment("Monday", "Which?", { key: "a" });
  await answers(doc.reply(thread, "This one.", { key: "b" }), 201);
  await portal.restart();
  await doc.rewrite(PLAN.replace("Monday", "Friday"));
  const again = doc.ask("POST", "/threads", { base: 1, quote: "Monday", body: "Which?", key: "a" });
  await answers(again, 201, { id: thread.id });
  await doc.on(thread, "POST", "/resolve");
  await answers(doc.reply(thread, "This very one.", { key: "b" }), 201);
  await other.comment("Monday", "Elsewhere.", { key: "a" });
  await portal.restart();
  like(await doc.threads(), [{ comments: [{ body: "Which?" }, { body: "This very one." }] }]);
  like(await other.threads(), [{ comments: [{ body: "Elsewhere." }] }]);
});

test("a lost thread can be put on other words", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(TEXT);
  const thread = await doc.comment("Bring a coat.");
  await doc.rewrite(TEXT.replace("\nBring a coat.\n", ""));
  like(await doc.thread(thread), { orphaned: true });
  await answers(doc.on(thread, "PUT", "/passage", { base: 2, quote: "nowhere" }), 422, { code: "quote_not_found" });
  await answers(doc.on(thread, "PUT", "/passage", { base: 2, quote: "harbour" }), 200, { orphaned: false });
  await portal.restart();
  await doc.rewrite(TEXT);
  like(await doc.thread(thread), { quote: "harbour", start: TEXT.indexOf("harbour") });
});

test("a deleted chat's document can be given to the folder", async (t) => {
  const { portal, site } = await setUp(t);
  const gone = portal.addChat(site.path);
  const { id, name } = await answers(site.post({ title: "Own", scope: "chat", chat: gone.id }), 201);
  const doc = site.doc(id, name);
  portal.chats.delete(gone.id);
  await site.agent.refuses("not_found", "doc_read", { id });
  await answers(doc.ask("POST", "/share"), 200, { scope: "project", chat: null, revision: 1 });
  await portal.restart();
  like((await site.agent.call("doc_read", { id })).details, { scope: "project" });
});
