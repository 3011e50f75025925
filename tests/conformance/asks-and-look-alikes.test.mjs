import assert from "node:assert/strict";
import test from "node:test";
import { answers, eventually, like, mentions, omits, PLAN, setUp } from "../support/index.mjs";

const row = (n) => `| item ${n} | waiting for review | nobody |\n`;
const TABLE = `| What | State | Who |\n| - | - | - |\n${Array.from({ length: 400 }, (_, n) => row(n)).join("")}`;

test("a comment in a deleted table row does not jump to a like row", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(TABLE);
  const thread = await doc.comment("waiting for review", "Still?", { from: TABLE.indexOf(row(30)) });
  await doc.rewrite(TABLE.replace(row(30), ""));
  like(await doc.thread(thread), { orphaned: true });
});

test("a comment stays in its row when every line break changes", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(TABLE);
  const thread = await doc.comment("waiting for review", "Still?", { from: TABLE.indexOf(row(300)) });
  const windows = TABLE.replaceAll("\n", "\r\n");
  await doc.rewrite(windows);
  like(await doc.thread(thread), { start: windows.indexOf("waiting", windows.indexOf("item 300")) });
});

test("a passage without spaces follows a change of one character", async (t) => {
  const { site } = await setUp(t);
  const text = "# 计划\n\n我们需要十二名志愿者在门口帮忙。\n";
  const doc = await site.make(text);
  const thread = await doc.comment("十二名志愿者");
  await doc.rewrite(text.replace("十二", "十四"));
  like(await doc.thread(thread), { orphaned: false, quote: "十四名志愿者" });
});

test("an ask followed at once by a plain reply still wakes the agent", async (t) => {
  const { site } = await setUp(t, { wakeMs: 500 });
  const doc = await site.make(PLAN);
  await doc.reply(await doc.askAgent("Monday"), "And mind the tide.");
  await eventually(() => assert.equal(site.agent.messages.length, 1));
});

test("an ask outlasts a restart", async (t) => {
  const { portal, site } = await setUp(t, { wakeMs: 500 });
  await (await site.make(PLAN)).askAgent("Monday");
  await portal.restart();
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
