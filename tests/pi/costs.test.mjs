// What ordinary requests cost: the characters of the arguments that the model writes and the results that it reads.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, like, mentions } from "../support/check.mjs";
import { Host } from "../support/host.mjs";
import { PLAN } from "../support/texts.mjs";

const SENTENCE = "The helpers carry the tables to the square and put them up in two long rows. ";
const paragraph = (name) => `Rule ${name} applies. ${SENTENCE.repeat(7).trim()}`;
/** A section of about so many thousand characters. */
const section = (name, thousands) =>
  `## ${name}\n\n${Array.from({ length: Math.ceil(thousands * 1.8) }, (_, n) => `${paragraph(`${name} ${n}`)}\n\n`).join("")}`;
const handbook = (...sizes) => `# Handbook\n\n${sizes.map((size, n) => section(`Part ${n}`, size)).join("")}The end.\n`;

/** Has pi answer `prompt` with these calls, and holds what they cost to `most` characters. */
async function costs(t, host, most, prompt, ...calls) {
  const known = host.transcript().length;
  for (const [name, input] of calls) host.model.call(name, input);
  await host.prompt(prompt);
  await host.idle();
  const made = host
    .transcript()
    .slice(known)
    .filter(({ kind }) => kind === "call");
  like(
    made,
    calls.map(([name]) => ({ name, status: "done" })),
  );
  const results = host.model.requests
    .at(-1)
    .messages.filter(({ role }) => role === "tool")
    .slice(-made.length);
  const size = made.reduce((sum, { input }, n) => sum + JSON.stringify(input).length + results[n].text.length, 0);
  t.diagnostic(`${size} characters in ${made.length} calls; the target is ${most}`);
  assert.ok(size <= most, `${size} characters`);
}

async function withDocument(t, text, least = 0) {
  const host = await Host.open(t);
  assert.ok(text.length >= least, `${text.length} characters`);
  return { host, doc: await host.site.make(text, "handbook.md") };
}

const ID = "handbook.md";
const revisionIn = (text) => Number(/revision (\d+)/.exec(text)[1]);
/** What the model was given after its last answer. */
const news = ({ messages }) =>
  messages
    .slice(messages.findLastIndex(({ role }) => role === "assistant" || role === "system") + 1)
    .map(({ text }) => text)
    .join("\n");

test("appending 500 characters to 84 KB", async (t) => {
  const { host, doc } = await withDocument(t, handbook(...Array(14).fill(6)), 84_000);
  const [before, replacement] = [doc.text, `${SENTENCE.repeat(7).slice(0, 499)}.`];
  await costs(t, host, 900, "Add a note at the end.", [
    "doc_edit",
    { id: ID, edits: [{ insert: "after", replacement }] },
  ]);
  assert.equal(doc.text, `${before}\n${replacement}\n`);
});

test("moving a 6 KB section, after a look at the outline", async (t) => {
  const { host, doc } = await withDocument(t, handbook(...Array(14).fill(6)));
  const [before, moved] = [doc.text, section("Part 9", 6)];
  assert.ok(moved.length >= 6000);
  const edits = [{ section: "Part 9", move_before: "Part 2" }];
  await costs(
    t,
    host,
    1500,
    "Put part 9 before part 2.",
    ["doc_read", { id: ID, outline: true }],
    ["doc_edit", ({ last }) => ({ id: ID, expected_revision: revisionIn(last), allow_newer: true, edits })],
  );
  assert.equal(doc.text, before.replace(moved, "").replace("## Part 2", `${moved}## Part 2`));
});

test("reading and rewriting an 18 KB section", async (t) => {
  const { host, doc } = await withDocument(t, handbook(6, 18, 6));
  const [before, old] = [doc.text, section("Part 1", 18)];
  assert.ok(old.length >= 18_000);
  const reworded = (text) => text.replaceAll("carry", "bring");
  const rewrite = ({ last }) => {
    const replacement = reworded(last.slice(last.indexOf("## Part 1"), last.lastIndexOf("\n[Lines")));
    return {
      id: ID,
      expected_revision: revisionIn(last),
      allow_newer: true,
      edits: [{ section: "Part 1", replacement }],
    };
  };
  await costs(t, host, 39_000, "Reword part 1.", ["doc_read", { id: ID, section: "Part 1" }], ["doc_edit", rewrite]);
  assert.equal(doc.text, before.replace(old, reworded(old)));
});

test("replacing a term in 10 documents, in one call", async (t) => {
  const host = await Host.open(t);
  const docs = [];
  for (let n = 0; n < 10; n++) docs.push(await host.site.make(handbook(2), `handbook-for-year-${n}.md`));
  const edits = [{ quote: "applies", replacement: "holds", all: true }];
  await costs(t, host, 1200, "Say holds, not applies.", ["doc_edit", { id: "*", edits }]);
  for (const doc of docs) assert.equal(doc.text, handbook(2).replaceAll("applies", "holds"));
});

test("answering 5 comments on 30 KB, asked in the chat", async (t) => {
  const { host, doc } = await withDocument(t, handbook(6, 6, 6, 6, 6), 30_000);
  const parts = [0, 1, 2, 3, 4];
  for (const n of parts) await doc.comment(`Rule Part ${n} 3 applies.`, "This rule is gone. Please say so.");
  let read;
  const answer =
    (n) =>
    ({ last }) => {
      read ??= last;
      const thread = [...read.matchAll(/Thread (\w+)/g)][n][1];
      const edits = [{ quote: "applies", replacement: "is withdrawn" }];
      return {
        id: ID,
        expected_revision: revisionIn(read),
        allow_newer: true,
        thread,
        reply: "It now says so.",
        resolve: true,
        edits,
      };
    };
  await costs(
    t,
    host,
    6000,
    "Answer my comments.",
    ["doc_read", { id: ID, threads: true }],
    ...parts.map((n) => ["doc_edit", answer(n)]),
  );
  like(
    await doc.threads(),
    parts.map((n) => ({ status: "resolved", quote: `Rule Part ${n} 3 is withdrawn.` })),
  );
});

test("tightening what is selected takes one call, with all that it needs from the note", async (t) => {
  const { host, doc } = await withDocument(t, PLAN);
  const selected = "We need four volunteers for the gate.";
  const start = PLAN.indexOf(selected);
  const focus = { id: doc.id, revision: 1, start, end: start + selected.length };
  await answers(host.request("PUT", `/chats/${host.chat.id}/focus`, focus), 200);
  const tighten = (request) => {
    const note = news(request);
    const edits = [{ quote: /^> (.+)$/m.exec(note)[1], replacement: "The gate needs four." }];
    return { id: /\b[0-9a-f]{16}\b/.exec(note)[0], expected_revision: revisionIn(note), edits };
  };
  await costs(t, host, 900, "Tighten what I selected.", ["doc_edit", tighten]);
  assert.equal(doc.text, PLAN.replace(selected, "The gate needs four."));
});

test("learning what was reverted takes no call", async (t) => {
  const { host, doc } = await withDocument(t, PLAN);
  host.model.call("doc_edit", doc.edits(1, ["Monday", "Friday"]));
  await host.prompt("Set the day.");
  await host.idle();
  await answers(doc.ask("POST", "/changes/all/revert"), 200);
  await costs(t, host, 0, "Go on.");
  mentions(news(host.model.requests.at(-1)), "reverted", "Friday");
});
