// Texts built to blow up a parser, a diff or a search, on every route and tool: each gets an answer or a clear refusal.
// A request that does not end runs into the support's time limit, and a crash ends this process.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, LONG, MB, PLAN, setUp } from "../support/index.mjs";

const FULL = MB - 4096;
/** Of a document. */
const SIZE = LONG ? FULL : FULL / 8;
const MOST_GROWTH = 1024 * MB;
const MOST_FOR_THE_AGENT = 150_000;
const fill = (unit, size) => unit.repeat(Math.floor(size / Buffer.byteLength(unit)));

const textsOf = (size) => ({
  "nested quotes": fill("> ", size),
  brackets: fill("[", size / 2) + fill("](", size / 2),
  "one line": fill("so it goes ", size),
  "one repeated line": fill("same\n", size),
  "one repeated heading": fill("# a\n", size),
});

async function answered(request) {
  const { asked, status, body, bytes } = await request;
  assert.ok(status < 500, `${asked} gave ${status}: ${bytes.subarray(0, 200)}`);
  if (status >= 400) assert.match(body.error, /^.{5,400}$/s, asked);
  return body;
}

async function toolAnswered(agent, name, input) {
  const text = await agent.call(name, input).then(
    (result) => result.text,
    ({ message }) => {
      assert.match(message, /^(?!refused)[a-z_]+: /, name);
      return message;
    },
  );
  assert.ok(text.length < MOST_FOR_THE_AGENT, `${name} gave ${text.length} characters`);
}

for (const [shape, text] of Object.entries(textsOf(SIZE))) {
  test(`${Math.round(SIZE / 1024)} KB of ${shape} as a document`, async (t) => {
    const { portal, site } = await setUp(t);
    const before = process.memoryUsage.rss();
    const tool = (name, input) => toolAnswered(site.agent, name, input);
    const piece = text.slice(0, 40);
    const marked = (at, word, into = text) => `${into.slice(0, at)} ${word} ${into.slice(at)}`;
    const doc = await site.make(text);
    const { id } = doc;
    const thread = await doc.comment(piece, "@agent look", { from: SIZE / 3, chat: site.chat.id });

    await answers(doc.save(marked(SIZE / 4, "first"), 1), 200, { revision: 2 });
    await answered(doc.save(marked(SIZE - 99, "second"), 1));
    await tool("doc_edit", { ...doc.edits(2, ["first", "third"]), allow_newer: true });
    await tool("doc_edit", { ...doc.edits(2, ["first", "fourth"]), allow_newer: true, suggest: true });
    await tool("doc_edit", doc.edits(1, [piece, "stale"]));
    const { revision } = await doc.read();
    await tool("doc_edit", doc.edits(revision, [piece, "ambiguous"], [`${piece} missing ${piece}`, "x"]));
    await tool("doc_edit", {
      id,
      expected_revision: revision,
      edits: [{ quote: text.slice(0, 4), replacement: "no\n", all: true }],
    });
    for (const how of [
      {},
      { outline: true },
      { section: "a" },
      { thread: thread.id },
      { since_revision: 1 },
      { revision: 1, char_offset: 3 },
    ]) {
      await tool("doc_read", { id, ...how });
    }
    await tool("doc_list", { query: piece.slice(0, 3) });
    await tool("doc_comment", { id, quote: piece, comment: "Here?" });
    await site.agent.native("write", { path: `documents/${doc.name}`, content: text }, () => {});

    const last = (await doc.read()).revision;
    for (const route of [
      "/download",
      "/history?sizes=1",
      "/revisions/1",
      `/diff?from=1&to=${last}`,
      "/changes",
      "/authors",
      "/threads",
    ]) {
      await answered(doc.ask("GET", route));
    }
    await answered(doc.ask("POST", "/threads", { base: 1, quote: `${piece} missing`, body: "Where?" }));
    await answered(doc.ask("POST", "/undo", { revision: 2 }));
    await answered(doc.ask("POST", "/changes/all/revert"));
    await answered(doc.ask("POST", "/ask", { chat: site.chat.id }));
    await answered(portal.request("GET", `/search?q=${encodeURIComponent(piece.slice(0, 3))}`));
    await answered(
      portal.request("POST", "/merge", { base: text, mine: marked(9, "mine"), theirs: marked(SIZE / 2, "theirs") }),
    );
    await answered(site.post({ title: "Again", markdown: text }));
    await tool("doc_create", { title: "Once more", markdown: text });
    await answers(doc.ask("POST", "/restore", { revision: 1 }), 200);
    assert.ok(doc.text === text, "the first revision comes back whole");
    assert.ok(process.memoryUsage.rss() - before < MOST_GROWTH);
  });
}

test("1 MB in a field meant for a few words is refused, and changes nothing", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.comment("Monday");
  const { id } = doc;
  const comment_id = thread.comments[0].id;
  for (const text of Object.values(textsOf(FULL))) {
    for (const long of [text, text.slice(0, 20_000)]) {
      const requests = [
        () => site.post({ title: long }),
        () => site.upload(`${long}.md`, ""),
        () => doc.ask("POST", "/rename", { name: `${long}.md` }),
        () => doc.ask("POST", "/threads", { base: 1, quote: long, body: "x" }),
        () => doc.reply(thread, long),
        () => doc.on(thread, "PUT", `/comments/${comment_id}`, { body: long }),
        () => doc.on(thread, "POST", "/resolve", { body: long }),
      ];
      for (const request of requests)
        assert.ok((await answered(request())).error, `${request} took ${long.slice(0, 12)}…`);
    }
    await answers(portal.request("GET", `/search?q=${encodeURIComponent(text.slice(0, 3000))}`), 400);
    const calls = [
      ["doc_list", { query: text }],
      ["doc_read", { id: text }],
      ["doc_read", { id, section: text }],
      ["doc_read", { id, thread: text }],
      ["doc_create", { title: text }],
      ["doc_edit", doc.edits(1, [text, "x"])],
      ["doc_comment", { id, quote: text, comment: "x" }],
      ["doc_reply", { id, thread: thread.id, comment: text }],
      ["doc_edit_comment", { id, thread: thread.id, comment_id, comment: text }],
      ["doc_delete_comment", { id, thread: thread.id, comment_id: text }],
      ["doc_resolve", { id, thread: thread.id, comment: text }],
    ];
    for (const [name, input] of calls) await toolAnswered(site.agent, name, input);
  }
  await doc.read({ revision: 1, markdown: PLAN });
  assert.deepEqual(await doc.threads(), [thread]);
  assert.deepEqual(site.names(), ["plan.md"]);
});
