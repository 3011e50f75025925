import assert from "node:assert/strict";
import test from "node:test";
import { BODY, Docx, NOTHING } from "../support/docx.mjs";
import { answers, like, mentions, PLAN, setUp, sleep } from "../support/index.mjs";

const [A, B] = ["Reviewer A", "Reviewer B"];

/** Imports the file, which has to bring just this much. */
async function brings(doc, file, counts = {}, query = "") {
  assert.deepEqual(await answers(doc.ask("POST", `/import${query}`, file.bytes), 200), { ...NOTHING, ...counts });
}

const acceptAll = (doc, name) => answers(doc.ask("POST", "/suggestions/accept", { name }), 200);
const said = (threads) => threads.map(({ quote, comments }) => [quote, comments[0].name]).sort();

test("changes come back as named suggestions on a text that has moved on, once", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const file = (await Docx.of(doc)).type("Monday", "Friday", A).type("nine", "ten");
  const later = `Draft 🎈\n\n${PLAN.replace("four", "**five**")}`;
  await doc.rewrite(later);
  await brings(doc, file, { suggestions: 2 }, "?dry=1");
  like(await doc.threads(), []);
  await brings(doc, file, { suggestions: 2 });
  await brings(doc, file);
  assert.equal(doc.text, later);
  const threads = await doc.threads();
  like(said(threads), [
    ["Monday", A],
    ["nine", "Unknown"],
  ]);
  for (const thread of threads) await answers(doc.on(thread, "POST", "/accept"), 200);
  assert.equal(doc.text, later.replace("Monday", "Friday").replace("nine", "ten"));
  assert.ok((await doc.history()).some(({ author, name }) => author === "user" && name === A));
  await brings(doc, file);
});

test("an agent's answer to a colleague's suggestion is the agent's edit, and leaves their words", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await brings(doc, (await Docx.of(doc)).type("Monday", "Friday", A), { suggestions: 1 });
  const [{ id, comments }] = await doc.threads();
  await site.agent.call("doc_edit", { ...doc.edits(1, ["Monday", "Sunday"]), thread: id, reply: "Sunday is free." });
  like(await doc.threads(), [{ comments: [{ name: A, body: comments[0].body }, { author: "agent" }] }]);
  like((await doc.ask("GET", "/changes")).body.changes, [{ author: "agent", text: "Sunday" }]);
});

test("files from several people add up, and one person's suggestions are settled at once", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const first = (await Docx.of(doc)).type("four", "six", A).type("volunteers", "helpers", B).embolden("harbour", A);
  const second = (await Docx.of(doc)).type("nine", "ten", B).addParagraph("gate", "Bring a coat.", A);
  await brings(doc, first, { suggestions: 3 });
  await brings(doc, second, { suggestions: 2 });
  like(await acceptAll(doc, A), { settled: 3, outdated: 0 });
  const wanted = PLAN.replace("four", "six").replace("harbour", "**harbour**").replace("gate.", "$&\n\nBring a coat.");
  assert.equal(doc.text, wanted);
  like(await doc.history(), [{ author: "user", name: A }, {}]);
  await answers(doc.ask("POST", "/suggestions/reject", { name: B }), 200, { settled: 2 });
  like(await acceptAll(doc, B), { settled: 0 });
  await brings(doc, first);
  assert.equal(doc.text, wanted);
});

test("tracked moves, rows, items and headings keep the document's spelling", async (t) => {
  const { site } = await setUp(t);
  const lines = ["# Top", "", "First __one__.", "", "Second one.", "", "* apples", "* pears", "", "a|b", "-|-"];
  const doc = await site.make([...lines, "gone|2", "kept|4", ""].join("\r\n"));
  const file = (await Docx.of(doc)).moveParagraph("First", "Second", A).deleteRow("gone", A);
  file.addParagraph("apples", "plums", A).change(BODY, '"Heading1"', '"Heading2"');
  await brings(doc, file, { suggestions: 5 });
  await acceptAll(doc, A);
  await acceptAll(doc, "Unknown");
  const moved = ["## Top", "", "Second one.", "", "First __one__.", "", "* apples", "* plums", "* pears", ""];
  assert.equal(doc.text, [...moved, "a|b", "-|-", "kept|4", ""].join("\r\n"));
});

test("what cannot be placed is a thread with the old and the proposed words", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const file = (await Docx.of(doc)).type("Monday", "Friday", A).comment("volunteers", "Who?", A);
  await doc.rewrite(PLAN.replace("Monday", "Sunday").replace(/We need.*\n\n/, ""));
  await brings(doc, file, { threads: 1, unplaced: 1 });
  await brings(doc, file);
  const threads = await doc.threads();
  like(threads, [{ orphaned: true }, { orphaned: true }]);
  mentions(threads.find(({ quote }) => quote === "Monday").comments[0].body, "> Monday", "> Friday");
});

test("comments become threads, replies join theirs, and a resolved mark resolves", async (t) => {
  const { site } = await setUp(t, { wakeMs: 10 });
  const doc = await site.make(PLAN);
  const [asked, settled] = [await doc.comment("Monday", "Is **that** right?"), await doc.comment("gate", "Which?")];
  const [removed, reopened] = [await doc.comment("euros", "Gone soon."), await doc.comment("each", "Later.")];
  await doc.on(reopened, "POST", "/resolve");
  const long = "Many words. ".repeat(600).trim();
  const file = (await Docx.of(doc)).reply("right?", "@agent check it", A).resolve("Which?");
  file.comment("four volunteers", long, B).comment("harbour", " ", B).comment("Tickets", "Here.", B, { point: true });
  await doc.on(removed, "DELETE");
  await doc.on(reopened, "POST", "/reopen");
  await brings(doc, file, { threads: 2, replies: 1, resolved: 1 });
  await brings(doc, file);

  const reply = { author: "user", name: A, body: "@agent check it", at: "2026-01-05T10:00:00.000Z" };
  like(await doc.thread(asked), { toAgent: false, ping: null, comments: [{ name: undefined }, reply] });
  like([await doc.thread(settled), await doc.thread(reopened)], [{ status: "resolved" }, { status: "open" }]);
  const theirs = (await doc.threads()).filter(({ comments }) => comments[0].name === B);
  assert.deepEqual(theirs.map(({ quote }) => quote).sort(), ["Tickets", "four volunteers"]);
  const parts = theirs.find(({ quote }) => quote !== "Tickets").comments;
  assert.deepEqual([parts.length, parts.map(({ body }) => body).join(" ")], [2, long]);
  await sleep(100);
  like(site.agent.messages, []);
  mentions((await site.agent.call("doc_read", { id: doc.id, thread: asked.id })).text, A, "from outside");
  await brings(doc, await Docx.of(doc));
});

test("the export's own tracked changes and comments do not come back", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(`${PLAN}\nLast words.\n`);
  await doc.rewrite(
    `${PLAN.replace("# Plan", "## Plan\n\nLast words.").replace("nine", "about *ten*")}\nA new end here.\n`,
  );
  await site.agent.call("doc_edit", { ...doc.edits(2, ["on Monday", "next Friday"]), suggest: true });
  const [suggestion] = await doc.threads();
  like(suggestion.suggestion, { state: "open" });
  await doc.reply(suggestion, "Why?");
  const files = [await Docx.of(doc), await Docx.of(doc, "&since=1"), await Docx.of(doc, "&comments=0&since=0")];
  for (const file of [...files, (await Docx.of(doc)).withoutRecord()]) await brings(doc, file);
  await doc.on(suggestion, "POST", "/accept");
  for (const file of files) await brings(doc, file);
  await brings(doc, files[1].type("four", "six", A).type("end", "close", A), { suggestions: 2 });
  const before = doc.text;
  await acceptAll(doc, A);
  assert.equal(doc.text, before.replace("four", "six").replace("end here", "close here"));
});

test("a file without its record finds its revision, and one of another document is refused", async (t) => {
  const { site } = await setUp(t);
  const [doc, other] = [
    await site.make(PLAN),
    await site.make("# Soup\n\nBoil the lentils, then add salt.\n", "soup.md"),
  ];
  await doc.rewrite(PLAN.replace("gate", "door"));
  const file = (await Docx.of(doc)).type("Monday", "Friday");
  await doc.rewrite(PLAN.replace("gate", "door").replace("each.", "each!"));
  await answers(other.ask("POST", "/import", file.bytes), 409, { reason: "word_other_document" });
  await answers(other.ask("POST", "/import", file.withoutRecord().bytes), 409, { reason: "word_other_document" });
  await brings(doc, file, { suggestions: 1 });
  like(await doc.threads(), [{ quote: "Monday" }]);
  like(await other.threads(), []);
});

test("more changes than a document has room for are refused whole", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(Array.from({ length: 1001 }, (_, line) => `Line ${line} is old.\n`).join("\n"));
  const file = (await Docx.of(doc)).change(BODY, / is old/g, " is new");
  await answers(doc.ask("POST", "/import", file.bytes), 409, { reason: "too_many_threads" });
  like(await doc.threads(), []);
});
