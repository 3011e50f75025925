// Where a thread stands with the agent after comments are changed and deleted.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, eventually, like, mentions, PLAN, setUp } from "../support/index.mjs";

const comment = (thread, at) => `/comments/${thread.comments.at(at).id}`;

/** A thread of the person's that the agent has answered, and the person has replied to. */
async function answered(t) {
  const { portal, site } = await setUp(t, { wakeMs: 600_000 });
  const doc = await site.make(PLAN);
  const asked = await doc.askAgent("Monday");
  const at = { id: doc.id, thread: asked.id };
  await site.agent.call("doc_reply", { ...at, comment: "It is." });
  const thread = await answers(doc.reply(asked, "Thanks."), 201, { answered: false, toAgent: false });
  return { portal, site, doc, thread, at };
}

test("deleting the reply to an answer makes that news again, and deleting an earlier comment does not", async (t) => {
  const { doc, thread } = await answered(t);
  const longer = await answers(doc.reply(thread, "And more."), 201);
  await answers(doc.on(thread, "DELETE", comment(longer, 2)), 200, { thread: { answered: false } });
  await answers(doc.on(thread, "DELETE", comment(longer, 3)), 200, { thread: { answered: true } });
});

test("a mention put into a comment that is not the last, or in a resolved thread, asks nobody", async (t) => {
  const { site, doc, thread } = await answered(t);
  const change = (at) => doc.on(thread, "PUT", comment(thread, at), { body: "@agent again", chat: site.chat.id });
  await answers(change(0), 200, { toAgent: false, ping: { state: "failed" } });
  await answers(doc.on(thread, "POST", "/resolve"), 200);
  await answers(change(2), 200, { toAgent: false, ping: { comment: thread.comments[0].id } });
});

test("the agent deleting its last comment does not make an answer that was read news again", async (t) => {
  const { site, doc, thread, at } = await answered(t);
  for (const words of ["First.", "Second."]) await site.agent.call("doc_reply", { ...at, comment: words });
  const seen = await answers(doc.on(thread, "POST", "/seen"), 200);
  await site.agent.call("doc_delete_comment", { ...at, comment_id: seen.comments.at(-1).id });
  like(await doc.thread(thread), { answered: false, toAgent: false });
});

test("taking back one of two asks leaves the other waiting", async (t) => {
  const { site } = await setUp(t, { wakeMs: 600_000 });
  const doc = await site.make(PLAN);
  const thread = await answers(doc.reply(await doc.askAgent("Monday"), "@agent and", { chat: site.chat.id }), 201);
  const waiting = { toAgent: true, ping: { comment: thread.comments[0].id, state: "pending" } };
  await answers(doc.on(thread, "DELETE", comment(thread, 1)), 200, { thread: waiting });
});

test("a comment that a chat has taken wakes nobody when it is changed", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.askAgent("Monday");
  await eventually(async () => like(await doc.thread(thread), { ping: { state: "sent" } }));
  const changed = doc.on(thread, "PUT", comment(thread, 0), { body: "@agent reworded", chat: site.chat.id });
  await answers(changed, 200, { ping: { id: thread.ping.id, state: "sent" } });
});

test("an ask made while a deleted one is on its way is delivered too", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  const starting = [];
  portal.tell = (chat, data) => new Promise((resolve) => starting.push(() => resolve(portal.ring(chat, data))));
  const first = await doc.askAgent("Monday", "@agent first");
  await eventually(() => assert.equal(starting.length, 1));
  await answers(doc.on(first, "DELETE"), 200);
  portal.tell = null;
  await doc.askAgent("gate", "@agent second");
  starting[0]();
  await eventually(() => mentions(site.agent.messages.map(({ message }) => message.content).join(), "@agent second"));
});

test("asking about all takes in an ask that waits, and outlasts a corrected typo", async (t) => {
  const { portal, site } = await setUp(t, { wakeMs: 600_000 });
  const doc = await site.make(PLAN);
  await doc.reply(await doc.askAgent("Monday"), "And mind the tide.");
  const other = await doc.comment("gate", "Whihc?");
  await answers(doc.ask("POST", "/ask", { chat: site.chat.id }), 200);
  await answers(doc.on(other, "PUT", comment(other, 0), { body: "Which?" }), 200, { toAgent: true });
  await portal.restart(() => (portal.options.wakeMs = 50));
  await eventually(async () => like(await doc.threads(), [{ ping: { sent: true } }, { ping: { sent: true } }]));
  like(site.agent.messages, [{ message: { content: /please look[^]*tide[^]*Which\?/ } }]);
});

test("any characters in a comment or a passage come back after a restart, and reach the agent as a quote", async (t) => {
  const { portal, site } = await setUp(t);
  const odd = `a\u0000b'); DROP TABLE comments; -- "\\u0041" $1 {"x":1} 🎈\u2028\rThread 0 (open), on:`;
  const doc = await site.make(`# Odd\n\n${odd}\n`);
  const thread = await doc.askAgent(odd, `@agent ${odd}`);
  const message = await site.agent.woken();
  mentions(message.content, "\n> Thread 0 (open), on:");
  assert.doesNotMatch(message.content, /^Thread 0 /m);
  await portal.restart();
  like(await doc.thread(thread), { quote: odd, orphaned: false, comments: [{ body: `@agent ${odd}` }] });
});
