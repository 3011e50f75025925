import assert from "node:assert/strict";
import test from "node:test";
import { HANDBOOK, like, mentions, omits, PLAN, setUp } from "../support/index.mjs";

test("doc_read gives the text as it is, now or at an earlier revision", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.rewrite("# New\n\n*  odd   spacing\n\n\n");
  const now = await site.agent.call("doc_read", { id: doc.id });
  like(now.details, {
    action: "read",
    folder: site.id,
    id: doc.id,
    name: "plan.md",
    path: "documents/plan.md",
    title: "New",
    revision: 2,
    current: 2,
    scope: "project",
  });
  mentions(now.text, doc.text);
  const before = await site.agent.call("doc_read", { id: doc.id, revision: 1 });
  like(before.details, { title: "Plan", revision: 1, current: 2 });
  mentions(before.text, PLAN);
  await site.agent.refuses("not_found", "doc_read", { id: doc.id, revision: 3 });
  await site.agent.refuses("invalid", "doc_read", { id: doc.id, from_line: 99 });
});

test("doc_read gives a long document in parts that say where to read on", async (t) => {
  const { site } = await setUp(t);
  const lines = Array.from({ length: 1500 }, (_, i) => `<${i}> ${"word ".repeat(18)}`);
  const doc = await site.make(`${lines.join("\n")}\n`);
  const seen = [];
  for (let from = 1, parts = 0; from; parts++) {
    const { text } = await site.agent.call("doc_read", { id: doc.id, from_line: from });
    assert.ok(text.length < 65_000 && parts < 10);
    seen.push(...text.match(/^<\d+> .*$/gm));
    from = Number(/from_line\W+(\d+)/.exec(text)?.[1]);
  }
  assert.deepEqual(seen, lines);
});

test("doc_read puts the open threads after the text, or all, or none", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const [open, closed] = [await doc.comment("Monday", "Which week?"), await doc.comment("gate", "Settled.")];
  await site.agent.call("doc_resolve", { id: doc.id, thread: closed.id });
  await site.agent.call("doc_reply", { id: doc.id, thread: open.id, comment: "The first." });
  const read = async (more) => (await site.agent.call("doc_read", { id: doc.id, ...more })).text;
  const after = (await read()).split(PLAN)[1];
  mentions(after, open.id, "Monday", "Which week?", "The first.", (await doc.thread(open)).comments[1].id);
  omits(after, closed.id);
  mentions(await read({ comments: "all" }), open.id, closed.id, "Settled.");
  omits(await read({ comments: "none" }), open.id, closed.id);
});

test("a long document can be read by outline, section, thread and change", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(HANDBOOK);
  const thread = await doc.comment("Rule 70 applies.", "To whom?");
  await doc.rewrite(HANDBOOK.replace("Rule 5 applies", "Rule 5 is withdrawn"));
  const cases = [
    [{ outline: true }, "Part 99"],
    [{ section: "Part 42" }, "Rule 42 applies"],
    [{ thread: thread.id }, "To whom?"],
    [{ since_revision: 1 }, "withdrawn"],
  ];
  for (const [narrow, wanted] of cases) {
    const { text } = await site.agent.call("doc_read", { id: doc.id, ...narrow });
    mentions(text, wanted);
    assert.ok(text.length < HANDBOOK.length / 8, `${JSON.stringify(narrow)} gave ${text.length} characters`);
  }
});

test("a section holds its subsections, to_line ends a read, and since_revision names who wrote", async (t) => {
  const { site } = await setUp(t);
  const text = "# Trip\n\n## Food\n\nBread.\n\n### Drinks\n\nTea.\n\n```\n## Code\n```\n\n## Beds\n\nTents.\n";
  const doc = await site.make(text);
  const read = async (how) => (await site.agent.call("doc_read", { id: doc.id, ...how })).text;
  mentions(await read({ section: "Food" }), "Bread.", "Tea.", "## Code");
  omits(await read({ section: "Food" }), "Tents.");
  omits(await read({ outline: true }), "Code", "Bread.");
  await assert.rejects(read({ section: "Boats" }), /Beds/);
  mentions(await read({ from_line: 5, to_line: 7 }), "Bread.\n\n### Drinks");
  omits(await read({ from_line: 5, to_line: 7 }), "Tea.", "## Food");
  await doc.rewrite(text.replace("Tents", "Huts"));
  mentions(await read({ since_revision: 1 }), "Huts", "person");
  omits(await read({ since_revision: 1 }), "Bread.");
});

test("threads that ask the agent come first, and a long thread keeps its first comment", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const long = await doc.comment("Monday", "The opening question.");
  for (let n = 0; n < 14; n++) await doc.reply(long, `Remark ${n}.`);
  const asking = await doc.askAgent("nine");
  const { text } = await site.agent.call("doc_read", { id: doc.id });
  mentions(text, asking.id, "The opening question.", "Remark 13.");
  assert.ok(text.indexOf(asking.id) < text.indexOf(long.id));
  mentions((await site.agent.call("doc_read", { id: doc.id, thread: long.id })).text, "Remark 0.", "at the harbour");
});

test("a file with a decomposed name is found by its composed name", async (t) => {
  const { site } = await setUp(t);
  site.put("Café.md".normalize("NFD"), PLAN);
  await site.listed();
  mentions((await site.agent.call("doc_read", { id: "Café.md".normalize("NFC") })).text, PLAN);
});

test("since_revision tells of converted line breaks once, and of one pasted break not at all", async (t) => {
  const { site } = await setUp(t);
  const lines = Array.from({ length: 3000 }, (_, n) => `Line ${n}.`);
  const doc = await site.make(lines.join("\r"));
  const since = async (revision) => (await site.agent.call("doc_read", { id: doc.id, since_revision: revision })).text;
  await doc.rewrite(lines.join("\n").replace("Line 2999", "Changed"));
  mentions(await since(1), "were converted", "Changed.");
  await doc.rewrite(`${doc.text}\nPasted.\r\n`);
  omits(await since(2), "converted");
});
