import assert from "node:assert/strict";
import test from "node:test";
import { HANDBOOK, like, mentions, PLAN, setUp } from "../support/index.mjs";

test("a call's edits are all found in the text as it was, and make one revision", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const { details } = await site.agent.call(
    "doc_edit",
    doc.edits(1, ["nine", "four $& $1"], ["four", "nine"], ["# Plan", "# Event"]),
  );
  like(details, {
    action: "edit",
    folder: site.id,
    id: doc.id,
    path: "documents/plan.md",
    title: "Event",
    from: 1,
    revision: 2,
    edits: 3,
    changed: true,
  });
  assert.equal(
    doc.text,
    "# Event\n\nThe launch is on Monday at the harbour.\n\nWe need nine volunteers for the gate.\n\nTickets cost four $& $1 euros each.\n",
  );
  like((await site.agent.call("doc_edit", doc.edits(2, ["gate", "gate"]))).details, { revision: 2, changed: false });
});

test("one bad edit refuses the whole call", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const bad = {
    quote_not_found: ["Saturday", "x"],
    quote_ambiguous: ["the ", "x"],
    edits_overlap: ["on Mon", "x"],
    invalid: ["", "x"],
  };
  for (const [code, edit] of Object.entries(bad))
    await site.agent.refuses(code, "doc_edit", doc.edits(1, ["Monday", "Friday"], edit));
  await doc.read({ revision: 1, markdown: PLAN });
});

test("an edit on a revision that is no longer the current one is refused", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  site.put(doc.name, PLAN.replace("Monday", "Monday week"));
  await site.agent.refuses("revision_mismatch", "doc_edit", doc.edits(1, ["Monday", "Friday"]));
  const rivals = [site.agent, portal.agent(portal.addChat(site.path).id)];
  const results = await Promise.allSettled(
    rivals.map((agent, i) => agent.call("doc_edit", doc.edits(2, ["nine", `nine and ${i}`]))),
  );
  like(
    results.filter((result) => result.reason),
    [{ reason: { message: /^revision_mismatch/ } }],
  );
  await doc.read({ revision: 3 });
});

test("whole lines taken out leave no gap", async (t) => {
  const { site } = await setUp(t);
  const rows = [
    ["One\n\nTwo\n\nThree\n", "Two", "One\n\nThree\n"],
    ["One\n\nTwo\n\nThree\n", "One", "Two\n\nThree\n"],
    ["One\n\nTwo\n\nThree\n", "Three", "One\n\nTwo\n"],
    ["One\n\nTwo", "Two", "One"],
    ["- a\n- b\n- c\n", "- b", "- a\n- c\n"],
    ["- a\n- b\n\nText\n", "- b", "- a\n\nText\n"],
    ["One two\n\nThree\n", " two", "One\n\nThree\n"],
  ];
  for (const [before, quote, after] of rows) {
    const doc = await site.make(before);
    await site.agent.call("doc_edit", doc.edits(1, [quote, ""]));
    assert.equal(doc.text, after);
  }
});

test("a CRLF document is quoted with line feeds and stays CRLF", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("# List\r\n\r\n- a\r\n- b\r\n\r\nEnd\r\n");
  await site.agent.call("doc_edit", doc.edits(1, ["- a\n- b", "- b\n- a"], ["End", "Near\n\nEnd"]));
  assert.equal(doc.text, "# List\r\n\r\n- b\r\n- a\r\n\r\nNear\r\n\r\nEnd\r\n");
});

test("an edit that answers a thread changes its passage only, and replies", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.askAgent("for the gate");
  const answer = (...edit) => ({ ...doc.edits(1, edit), thread: thread.id, reply: "Named it." });
  await site.agent.refuses("quote_not_found", "doc_edit", answer("Monday", "Friday"));
  const { details } = await site.agent.call("doc_edit", {
    ...answer(),
    ...doc.edits(1, ["the", "our"], ["gate", "north door, all day"]),
  });
  like(details, { revision: 2, thread: thread.id, replied: true });
  assert.equal(doc.text, PLAN.replace("the gate", "our north door, all day"));
  like(await doc.thread(thread), {
    quote: "for our north door, all day",
    status: "open",
    toAgent: false,
    answered: true,
    comments: [{}, { author: "agent", body: "Named it." }],
  });
});

test("an answer needs a reply and an open thread with a passage, or nothing is written", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const [open, closed, orphan] = [
    await doc.comment("Monday"),
    await doc.comment("Monday at"),
    await doc.comment("nine euros"),
  ];
  await site.agent.call("doc_resolve", { id: doc.id, thread: closed.id });
  await doc.rewrite(PLAN.replace("\nTickets cost nine euros each.\n", ""));
  const rows = [
    ["invalid", open.id],
    ["invalid", undefined, "Done."],
    ["too_large", open.id, "x".repeat(4097)],
    ["thread_not_found", doc.id, "Done."],
    ["thread_resolved", closed.id, "Done."],
    ["thread_orphaned", orphan.id, "Done."],
  ];
  for (const [code, thread, reply] of rows)
    await site.agent.refuses(code, "doc_edit", { ...doc.edits(2, ["Monday", "Friday"]), thread, reply });
  await doc.read({ revision: 2 });
});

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

test("converted line breaks do not crowd the real change out of a refusal", async (t) => {
  const { site } = await setUp(t);
  const text = Array.from({ length: 80 }, (_, n) => `Paragraph ${n} says something plain.\n`).join("\n");
  const doc = await site.make(text);
  site.put(doc.name, text.replace("70 says", "70 shouts").replaceAll("\n", "\r\n"));
  mentions(await site.agent.refuses("revision_mismatch", "doc_edit", doc.edits(1, ["70 says", "x"])), "shouts");
});

test("a quote that reaches outside the thread's passage is told so", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.comment("four");
  const call = {
    ...doc.edits(1, ["We need four volunteers for the gate.", "We need six."]),
    thread: thread.id,
    reply: "Done.",
  };
  mentions(await site.agent.refuses("quote_not_found", "doc_edit", call), "passage", "four");
});

test("a quote that only the current text has is told which revision was searched", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.rewrite(`${PLAN}\nDogs are welcome.\n`);
  const call = { ...doc.edits(1, ["Dogs", "Cats"]), allow_newer: true };
  mentions(await site.agent.refuses("quote_not_found", "doc_edit", call), "in revision 1");
});
