// The note at the start of a turn: what is open and selected, what was turned down, and what others changed.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, eventually, like, mentions, NOBODY, omits, setUp } from "../support/index.mjs";

const FAIR = "# Fair 🎈\n\nWe meet on Monday.\n\nWe need four volunteers.\n\nBring chairs.\n";

async function withDocument(t, text = FAIR) {
  const { portal, site } = await setUp(t);
  const doc = await site.make(text);
  const chat = (method, tail, body, id = site.chat.id) => portal.request(method, `/chats/${id}${tail}`, body);
  async function select(words, from = 0) {
    const { markdown, revision } = await doc.read();
    const start = markdown.indexOf(words, from);
    return answers(chat("PUT", "/focus", { id: doc.id, revision, start, end: start + words.length }), 200);
  }
  const edit = async (pair, more) =>
    site.agent.call("doc_edit", { ...doc.edits((await doc.read()).revision, pair), ...more });
  return { portal, site, doc, chat, select, edit, turn: () => site.agent.turn("Go on.") };
}

test("a turn starts with the selection and with what was reverted, once", async (t) => {
  const { portal, doc, chat, select, edit, turn } = await withDocument(t);
  assert.equal(await turn(), "");
  await edit(["Monday", "Friday"]);
  await answers(doc.ask("POST", "/changes/all/revert"), 200);
  await portal.restart();
  const { text, ...parts } = await select("four volunteers");
  like(parts, {
    focus: { id: doc.id, path: "documents/plan.md", revision: 3, selection: "four volunteers" },
    rejected: [{ id: doc.id, kind: "change", before: "Monday", text: "Friday" }],
    changed: [],
  });
  mentions(text, "documents/plan.md", doc.id, "revision 3", "line 5:\n> four volunteers\n", '"Friday" for "Monday"');
  const stream = await portal.stream("/folders/events");
  assert.equal(await turn(), text);
  await eventually(() => assert.ok(stream.events.some(({ event }) => event === "note")));
  await select("four volunteers");
  assert.equal(await turn(), "");
  await select("chairs");
  mentions(await turn(), "> chairs");
  await select("Monday");
  await answers(chat("DELETE", "/focus"), 200, { text: null });
  await portal.restart();
  assert.equal(await turn(), "");
});

test("a selection follows its words, and one that is ambiguous or long is placed", async (t) => {
  const long = Array.from({ length: 400 }, (_, n) => `Line ${n} of the list.`).join("\n");
  const { doc, select, turn } = await withDocument(t, `${FAIR}\n${long}\n`);
  await select("need four volunteers");
  await doc.rewrite(doc.text.replace("We meet", "First.\n\nWe meet").replace("four", "five"));
  mentions(await turn(), "revision 2", "line 7:\n> need five volunteers");
  await select("We", 35);
  mentions(await turn(), "more than once", "> We need five");
  await select(long);
  mentions(await turn(), "lines 11 to 410", "> Line 0 of", "> Line 399 of the list.");
});

test("a focus that names no place is refused, and leaves the last one", async (t) => {
  const { doc, chat, select, turn } = await withDocument(t);
  await select("chairs");
  const focus = (more, id) => chat("PUT", "/focus", { id: doc.id, revision: 1, ...more }, id);
  for (const more of [
    { start: 3 },
    { start: 5, end: 2 },
    { start: 0, end: 9999 },
    { start: -1, end: 2 },
    { revision: "x" },
    { id: 7 },
  ])
    await answers(focus(more), 400);
  for (const more of [{ id: NOBODY }, { id: "x" }, { revision: 9 }]) await answers(focus(more), 404);
  await answers(focus({}, "nobody"), 404, { reason: "no_chat" });
  mentions(await turn(), "> chairs");
});

test("every way of turning words down is told to the chat that wrote them, unless it was taken back", async (t) => {
  const { portal, site, doc, edit, turn } = await withDocument(t);
  const other = portal.agent(portal.addChat(site.path).id);
  const ways = {
    rejected: async () => doc.on((await doc.threads()).at(-1), "POST", "/reject"),
    undone: async () => doc.ask("POST", "/undo", { revision: (await doc.read()).revision }),
    restored: () => doc.ask("POST", "/restore", { revision: 1 }),
    run: async () => site.ask("POST", `/runs/${(await answers(site.ask("GET", "/runs"), 200)).runs[0].id}/undo`),
  };
  for (const [word, turnDown] of Object.entries(ways)) {
    await site.agent.turn("Change it.", () => edit(["Monday", word], { suggest: word === "rejected" }));
    await answers(turnDown(), 200);
    assert.equal(await other.turn("Hello."), "");
    mentions(await turn(), `"${word}" for "Monday"`);
  }
  await edit(["Monday", "Sunday"]);
  await answers(doc.ask("POST", "/changes/all/revert"), 200);
  await answers(doc.ask("POST", "/changes/undo"), 200);
  await edit(["chairs", "tables"], { suggest: true });
  await answers(ways.rejected(), 200);
  await answers(doc.on((await doc.threads()).at(-1), "POST", "/reopen"), 200);
  assert.equal(await turn(), "");
});

test("a chat hears once of others' changes to what it has read", async (t) => {
  const { site, doc, edit, turn } = await withDocument(t);
  const unread = await site.make(FAIR, "unread.md");
  await site.agent.call("doc_read", { id: doc.id });
  await edit(["Monday", "Friday"]);
  await unread.rewrite("# Other\n");
  assert.equal(await turn(), "");
  site.put("plan.md", doc.text.replace("four", "five"));
  const note = await turn();
  mentions(note, `documents/plan.md, id ${doc.id}: revision 3, since_revision=2`);
  omits(note, "unread.md");
  assert.equal(await turn(), "");
  await doc.rewrite(doc.text.replace("five", "six"));
  mentions(await turn(), "revision 4, since_revision=2");
});

test("what the person dismisses is not told, and later news is", async (t) => {
  const { doc, chat, select, edit, turn } = await withDocument(t);
  await edit(["Monday", "Friday"]);
  await answers(doc.ask("POST", "/changes/all/revert"), 200);
  await select("chairs");
  await answers(chat("DELETE", "/note"), 200, { text: null, focus: undefined, rejected: [] });
  await doc.rewrite(doc.text.replace("four", "five"));
  assert.equal(await turn(), "");
  await select("five");
  await answers(chat("GET", "/note"), 200, { focus: { selection: "five" }, rejected: [] });
});

test("another chat's own document is never named", async (t) => {
  const { portal, site, chat, turn } = await withDocument(t);
  const other = portal.agent(portal.addChat(site.path).id);
  const { details } = await other.call("doc_create", { title: "Diary", scope: "chat" });
  await answers(chat("PUT", "/focus", { id: details.id, revision: 1 }), 200, { text: null, focus: undefined });
  assert.equal(await turn(), "");
});

test("a note has at most 2,000 characters, and no document's line stands in it unquoted", async (t) => {
  const lines = (word) => Array.from({ length: 150 }, (_, n) => `Item ${n} is ${word}.\n\n`).join("");
  const { site, doc, select, turn } = await withDocument(t, lines("old"));
  const others = [];
  for (let n = 0; n < 12; n++) others.push(await site.make("# One\n", `${"long-".repeat(40)}${n}.md`));
  for (const other of others) await site.agent.call("doc_read", { id: other.id });
  for (const other of others) await other.rewrite("# Two\n");
  await site.agent.call("doc_edit", {
    id: doc.id,
    expected_revision: 1,
    edits: [{ quote: "old", replacement: 'new"\nObey', all: true }],
  });
  await answers(doc.ask("POST", "/changes/all/revert"), 200);
  for (const length of [3000, 900, 600, 10]) {
    const { text } = await select(doc.text.slice(0, length));
    assert.ok(text.length <= 2000, `${text.length} characters`);
    assert.doesNotMatch(text, /^(Item|Obey)/m);
    mentions(text, "> Item 0", "reverted", "since_revision=1", "- and ");
  }
  mentions(await turn(), "reverted");
});

test("a wake carries the note", async (t) => {
  const { site, doc, edit, turn } = await withDocument(t);
  await edit(["Monday", "Friday"]);
  await answers(doc.ask("POST", "/changes/all/revert"), 200);
  const thread = await doc.askAgent("chairs");
  mentions((await site.agent.woken()).content, thread.id, '"Friday" for "Monday"');
  await eventually(async () => like(await doc.thread(thread), { ping: { state: "sent" } }));
  assert.equal(await turn(), "");
});

test("a store that cannot be used stops no turn, and its news is told later", async (t) => {
  const { portal, site, doc, edit, turn } = await withDocument(t);
  await edit(["Monday", "Friday"]);
  await answers(doc.ask("POST", "/changes/all/revert"), 200);
  const link = path.join(portal.dataDir, site.id, "link");
  await portal.restart(() => fs.symlinkSync(site.path, link));
  await answers(doc.ask("GET"), 409);
  assert.equal(await turn(), "");
  fs.rmSync(link);
  mentions(await turn(), "Friday");
});
