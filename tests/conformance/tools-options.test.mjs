import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { eventually, like, mentions, omits, PLAN, setUp } from "../support/index.mjs";

const FILLER = "Nothing in this paragraph matters to the question at hand. ".repeat(8);
const LONG = `# Handbook\n\n${Array.from({ length: 100 }, (_, n) => `## Part ${n}\n\nRule ${n} applies. ${FILLER}\n`).join("\n")}`;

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
  const doc = await site.make(LONG);
  const thread = await doc.comment("Rule 70 applies.", "To whom?");
  await doc.rewrite(LONG.replace("Rule 5 applies", "Rule 5 is withdrawn"));
  const cases = [
    [{ outline: true }, "Part 99"],
    [{ section: "Part 42" }, "Rule 42 applies"],
    [{ thread: thread.id }, "To whom?"],
    [{ since_revision: 1 }, "withdrawn"],
  ];
  for (const [narrow, wanted] of cases) {
    const { text } = await site.agent.call("doc_read", { id: doc.id, ...narrow });
    mentions(text, wanted);
    assert.ok(text.length < LONG.length / 8, `${JSON.stringify(narrow)} gave ${text.length} characters`);
  }
});

test("a wake carries enough to answer without reading the document", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(LONG);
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
