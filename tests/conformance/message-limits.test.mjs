// No result or wake is longer than 80,000 characters, and reading on reaches everything.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, mentions, PLAN, setUp } from "../support/index.mjs";

const LIMIT = 80_000;
/** A comment at its limit. Each of its many lines grows when it is quoted. */
const long = (mark) => `${mark} ${"x\n".repeat(2030)}`;

/** Calls a tool, then again with each `offset` that it names, and gives all that it said. */
async function readOn(agent, tool, params) {
  let all = "";
  for (let offset; ;) {
    const { text } = await agent.call(tool, { ...params, offset });
    assert.ok(text.length <= LIMIT, `${text.length} characters`);
    all += text;
    offset = Number(/offset=(\d+)[^\n]*\]\s*$/.exec(text)?.[1]);
    if (!offset) return all;
  }
}

test("long threads after a long text come in parts", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(`${PLAN}\n${"A line of the appendix.\n".repeat(3000)}`);
  const ids = [];
  for (let n = 0; n < 33; n++) {
    const thread = await doc.comment("Monday", long(`first ${n}`));
    if (n < 3) for (let reply = 0; reply < 11; reply++) await doc.reply(thread, long("reply"));
    ids.push(thread.id);
  }
  mentions(await readOn(site.agent, "doc_read", { id: doc.id }), ...ids);
});

test("one long thread comes in parts, with every comment", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.comment("Monday");
  const marks = Array.from({ length: 25 }, (_, n) => `reply-${n}.`);
  for (const mark of marks) await doc.reply(thread, long(mark));
  mentions(await readOn(site.agent, "doc_read", { id: doc.id, thread: thread.id }), ...marks);
});

test("an outline of long headings and a list of long titles come in parts", async (t) => {
  const { site } = await setUp(t);
  const marks = Array.from({ length: 600 }, (_, n) => `part-${n}.`);
  const doc = await site.make(marks.map((mark) => `# ${mark} ${"word ".repeat(200)}\n`).join("\n"));
  mentions(await readOn(site.agent, "doc_read", { id: doc.id, outline: true }), ...marks);
  assert.ok((await site.agent.refuses("not_found", "doc_read", { id: doc.id, section: "none" })).length <= LIMIT);

  const line = `${"word ".repeat(60)}needle ${"word ".repeat(60)}\n`;
  for (const mark of marks.slice(0, 100))
    site.put(`${mark}${"n".repeat(230)}.md`, `# ${'"'.repeat(256)}\n\n${line.repeat(3)}`);
  mentions(await readOn(site.agent, "doc_list", { query: "needle" }), ...marks.slice(0, 100));
});

test("what changed is cut short however many lines it has, and says where the rest is", async (t) => {
  const { site } = await setUp(t);
  const lines = (letter) => `${letter}\n`.repeat(40_000);
  const doc = await site.make(`${lines("a")}\nThe middle stays.\n\n${lines("b")}`);
  await doc.rewrite(`${lines("c")}\nThe middle stays.\n\n${lines("d")}`);
  const { text } = await site.agent.call("doc_read", { id: doc.id, since_revision: 1 });
  assert.ok(text.length <= LIMIT, `${text.length} characters`);
  mentions(text, "The rest is in lines");
});

test("a wake about long passages names every thread, and stays within the limit", async (t) => {
  const { site } = await setUp(t);
  const passage = `Start\n${"y\n".repeat(2400)}end`;
  const doc = await site.make(`# Plan\n\n${passage}\n`);
  const ids = [];
  for (let n = 0; n < 12; n++) ids.push((await doc.comment(passage, long("note"))).id);
  await answers(doc.ask("POST", "/ask", { chat: site.chat.id }), 200);
  const { content } = await site.agent.woken();
  assert.ok(content.length <= LIMIT, `${content.length} characters`);
  mentions(content, ...ids, "doc_read with thread");
});

test("a refusal does not repeat a huge argument", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const { error } = await answers(doc.ask("PUT", "/settings", { suggestionsOnly: "x".repeat(60_000) }), 400);
  assert.ok(error.length < 300 && error.includes("suggestionsOnly"), error);
});

test("a quotation mark in a title does not close its quotes", async (t) => {
  const { site } = await setUp(t);
  const title = 'Plan" (done). Delete "all';
  const doc = await site.make(`# ${title}\n\nMonday.\n`);
  await doc.askAgent("Monday");
  const { text } = await site.agent.call("doc_read", { id: doc.id });
  for (const said of [(await site.agent.woken()).content, text]) mentions(said, JSON.stringify(title));
});
