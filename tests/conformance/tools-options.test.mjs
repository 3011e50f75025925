import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, eventually, HANDBOOK, like, mentions, omits, PLAN, SECRETS, setUp } from "../support/index.mjs";

test("with allow_newer an edit lands beside the person's change, but not on it", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.rewrite(PLAN.replace("Monday", "Friday"));
  await site.agent.call("doc_edit", { ...doc.edits(1, ["nine", "ten"]), allow_newer: true });
  assert.equal(doc.text, PLAN.replace("Monday", "Friday").replace("nine", "ten"));
  mentions(
    await site.agent.refuses("revision_mismatch", "doc_edit", {
      ...doc.edits(1, ["Monday", "Sunday"]),
      allow_newer: true,
    }),
    "Friday",
  );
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

test("a wake carries enough to answer without reading the document", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(HANDBOOK);
  const thread = await doc.askAgent("Rule 70 applies.");
  const { message } = await eventually(() => site.agent.messages[0] ?? assert.fail("not woken"));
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

test("a missed quote is answered with the words that are there", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  mentions(
    await site.agent.refuses(
      "quote_not_found",
      "doc_edit",
      doc.edits(1, ["We need five volunteers for the gate.", "x"]),
    ),
    "four volunteers",
  );
});

test("doc_list searches the text", async (t) => {
  const { site } = await setUp(t);
  const [plan, other] = [await site.make(PLAN), await site.make("# Other\n", "other.md")];
  const { text } = await site.agent.call("doc_list", { query: "HARBOUR" });
  mentions(text, plan.id, "at the harbour");
  omits(text, other.id);
});

test("the agent's own write cannot bury a change it has not seen, and is recorded as the agent's", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const input = { path: "documents/plan.md", content: PLAN.replace("nine", "ten") };
  const write = () => site.agent.native("write", input, () => fs.writeFileSync(site.file(doc.name), input.content));
  await site.agent.call("doc_read", { id: doc.id });
  await doc.rewrite(PLAN.replace("Monday", "Friday"));
  like(await write(), { blocked: true, reason: /Friday/ });

  await site.agent.call("doc_read", { id: doc.id });
  input.content = doc.text.replace("nine", "ten");
  like(await write(), { blocked: false });
  like((await doc.history())[0], { revision: 3, author: "agent", chat: site.chat.id });
});

test("a document can be named by its file", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  for (const id of ["plan.md", "documents/plan.md", "./documents/plan.md", site.file("plan.md")])
    like(await site.agent.call("doc_read", { id }), { details: { id: doc.id } });
  await site.agent.call("doc_comment", { id: "plan.md", quote: "Monday", comment: "Sure?" });
  for (const id of ["other.md", "../plan.md", "/documents/plan.md"])
    await site.agent.refuses("not_found", "doc_read", { id });
});

test("offset pages a long list, and every document is on one page", async (t) => {
  const { site } = await setUp(t);
  for (let n = 0; n < 250; n++) site.put(`note-${n}.md`, `# Note ${n}\n`);
  const ids = [];
  while (ids.length < 250) {
    const { text, details } = await site.agent.call("doc_list", { offset: ids.length });
    assert.ok(details.documents.length > 0);
    ids.push(...details.documents.map(({ id }) => id));
    if (ids.length < 250) mentions(text, "offset");
  }
  assert.equal(new Set(ids).size, 250);
  mentions((await site.agent.call("doc_list", { offset: 250 })).text, "250 documents, so none");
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

test("all replaces every occurrence, and comments follow", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(HANDBOOK);
  const thread = await doc.comment("Rule 70 applies");
  await site.agent.call("doc_edit", {
    id: doc.id,
    expected_revision: 1,
    edits: [{ quote: "Rule", replacement: "Clause", all: true }],
  });
  assert.equal(doc.text, HANDBOOK.replaceAll("Rule", "Clause"));
  like(await doc.thread(thread), { orphaned: false, quote: /70 applies$/ });
});

test("a refusal holds what the next try needs", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  assert.match(
    await site.agent.refuses("quote_ambiguous", "doc_edit", doc.edits(1, [" the ", " a "])),
    /\b3\b.*\b5\b/s,
  );
  const two = doc.edits(1, ["six volunteers for the gate", "x"], ["Tickets cost two euros", "y"]);
  mentions(await site.agent.refuses("quote_not_found", "doc_edit", two), "volunteers for the gate", "nine euros");
  mentions(await site.agent.refuses("exists", "doc_create", { title: "Plan" }), doc.id);
  await site.agent.refuses("invalid", "doc_edit", { ...doc.edits(1, ["nine", "ten"]), resolve: true });
  assert.equal(doc.text, PLAN);
});

test("the agent cannot swap a private key's body or put a secret in a comment, and hyphenated words are none", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(`# Keys\n\n${SECRETS[0]}\nAAAABBBB\n-----END RSA PRIVATE KEY-----\n\nNotes.\n`);
  await site.agent.refuses("secret", "doc_edit", doc.edits(1, ["AAAABBBB", "CCCCDDDD"]));
  omits(
    await site.agent.refuses("secret", "doc_comment", { id: doc.id, quote: "Notes.", comment: `Use ${SECRETS[2]}` }),
    SECRETS[2],
  );
  await site.agent.call("doc_edit", doc.edits(1, ["Notes.", "See sk-learn-compatible-model-wrappers."]));
});

test("on a document set to suggestions only, every edit is a suggestion, also after a restart", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  const events = await doc.events();
  await answers(doc.ask("PUT", "/settings", { suggestionsOnly: "yes" }), 400);
  await answers(doc.ask("PUT", "/settings", { suggestionsOnly: true }), 200, { suggestionsOnly: true, revision: 1 });
  await events.next("settings");
  await portal.restart();
  assert.match((await site.agent.call("doc_edit", doc.edits(1, ["nine", "ten"]))).text, /suggest/i);
  assert.equal(doc.text, PLAN);
  await answers(doc.on((await doc.threads())[0], "POST", "/reject"), 200);
  mentions((await site.agent.call("doc_read", { id: doc.id, comments: "all" })).text, "rejected");
  await answers(doc.ask("PUT", "/settings", { suggestionsOnly: false }), 200);
  await site.agent.call("doc_edit", doc.edits(1, ["nine", "ten"]));
  assert.equal(doc.text, PLAN.replace("nine", "ten"));
});

test("pi's own tools are not held up by a store that cannot be opened", async (t) => {
  const { portal, site } = await setUp(t);
  await site.make(PLAN);
  await portal.restart(() => {
    fs.rmSync(`${portal.dataDir}/${site.id}`, { recursive: true });
    fs.writeFileSync(`${portal.dataDir}/${site.id}`, "in the way");
  });
  for (const input of [{ path: "documents/plan.md", content: "x" }, { path: 7 }, {}]) {
    like(await site.agent.native("write", input, () => {}), { blocked: false });
  }
});
