import assert from "node:assert/strict";
import test from "node:test";
import { eventually, like, PLAN, setUp } from "../support/index.mjs";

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
  await eventually(() => assert.equal(site.agent.messages.length, 1), 3000);
});

test("an ask outlasts a restart", async (t) => {
  const { portal, site } = await setUp(t, { wakeMs: 500 });
  await (await site.make(PLAN)).askAgent("Monday");
  await portal.restart();
  await eventually(() => assert.equal(site.agent.messages.length, 1), 3000);
});
