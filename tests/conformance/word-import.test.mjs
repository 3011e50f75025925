import assert from "node:assert/strict";
import test from "node:test";
import { BODY, Docx, NOTHING } from "../support/docx.mjs";
import { answers, like, mentions, PLAN, setUp, sleep } from "../support/index.mjs";
import { png } from "../support/png.mjs";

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

test("a comment is new though a stored one has its letters", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const asked = await doc.comment("Monday", "Is it so?");
  const [file, first, second] = [await Docx.of(doc), await Docx.of(doc), await Docx.of(doc)];
  for (const words of ["Agreed!", "?", "Yes"]) await doc.reply(asked, words);
  for (const words of ["Agreed.", "👎", "Yes"]) file.reply("Is it so?", words, A);
  await brings(doc, file, { replies: 3 });
  await brings(doc, file);
  await brings(doc, first.comment("four", "> 5", A).comment("nine", "+1", A), { threads: 2 });
  await brings(doc, second.comment("four", "< 5", A).comment("nine", "-1", A), { threads: 2 });
  await brings(doc, (await Docx.of(doc)).change("word/comments.xml", "Agreed!", "Agreed?"), { replies: 1 });
});

test("a comment full of markup is known when it comes back", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const bodies = [
    "# Head!\n\n> q: 1 < 2 &amp; <b>b</b> <x> $x^2$ $5\n\n- [ ] open\n- [x] done\n\n3) three\n\n---",
    "```\n# a <b> &amp; $x$ ![a](b) [[c]]\n> - d\n  e\\\n```\n\n| a | b |\n| - | - |\n| `c|` | ==d== |",
    "![a map!](no.png) <https://a.example/?b=1&c> [[Note|so]] a\\\nb[^1] (c) 👍🏽\n\n> [!NOTE]\n> d",
  ];
  for (const body of bodies) await doc.comment("Monday", body);
  await brings(doc, await Docx.of(doc));
  await brings(doc, (await Docx.of(doc)).withoutRecord());
});

test("a file's resolved mark counts once, so a thread that is reopened stays open", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.comment("Monday", "Is it so?");
  const file = (await Docx.of(doc)).resolve("Is it so?").comment("gate", "Never mind.", A).resolve("Never mind.");
  await brings(doc, file, { threads: 1, resolved: 1 });
  for (const thread of await doc.threads()) await answers(doc.on(thread, "POST", "/reopen"), 200);
  await brings(doc, file);
  like(await doc.threads(), [{ status: "open" }, { status: "open" }]);
  await brings(doc, (await Docx.of(doc)).resolve("Is it so?").resolve("Never mind."), { resolved: 2 });
});

test("a colleague's suggestion that went out and was deleted since does not come back", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await brings(doc, (await Docx.of(doc)).type("Monday", "Friday", A), { suggestions: 1 });
  const file = await Docx.of(doc);
  await doc.on((await doc.threads())[0], "DELETE");
  await brings(doc, file);
  await brings(doc, file.type("nine", "ten", A), { suggestions: 1 });
});

test("words typed beside a missing picture's brackets are a suggestion", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("See ![a [big] map](no.png) and ![b](https://a.example/b.svg) ![d \\]](d.png).\n");
  const before = doc.text;
  await brings(doc, (await Docx.of(doc)).type("big", "", undefined, { keep: true }));
  await brings(doc, (await Docx.of(doc)).type("big", "small", A), { unplaced: 1 });
  const file = (await Docx.of(doc)).type("map]", " of it", A, { keep: true });
  await brings(doc, file.change(BODY, "[d )]", "[d )] too"), { suggestions: 2 });
  await acceptAll(doc, A);
  await acceptAll(doc, "Unknown");
  assert.equal(doc.text, before.replace("no.png)", "$& of it").replace("d.png)", "$& too"));
});

test("what a colleague added and Markdown cannot hold is reported, once", async (t) => {
  const { site } = await setUp(t);
  const inserted = (xml) => `<w:ins w:id="1" w:author="${A}"><w:r>${xml}</w:r></w:ins></w:p>`;
  const smiley = '<w:sym w:font="Wingdings" w:char="F04A"/>';
  const additions = [
    ["footers", (file) => file.change("word/footer.xml", "</w:p>", inserted("<w:t>Check the sums</w:t>"))],
    ["symbol font", (file) => file.change(BODY, "</w:p>", inserted('<w:sym w:font="Symbol" w:char="F0B3"/>'))],
    ["charts", (file) => file.change(BODY, "</w:p>", inserted("<w:drawing><wp:inline/></w:drawing>"))],
    ["embedded file", (file) => file.change(BODY, "</w:p>", '$&<w:altChunk r:id="x"/>')],
    ["symbol font", (file) => file.comment("gate", "ZZ", A).change("word/comments.xml", /<w:t .*?<\/w:t>/, smiley)],
  ];
  for (const [index, [named, add]] of additions.entries()) {
    const doc = await site.make(PLAN, `${index}.md`);
    const file = add(await Docx.of(doc));
    await brings(doc, file, { unplaced: 1 });
    await brings(doc, file);
    const [{ orphaned, comments }] = await doc.threads();
    assert.ok(orphaned);
    mentions(comments[0].body, named);
  }
});

test("a changed formula keeps its tag and its label", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("Before.\n\n$$\na+b \\tag{1} \\label{eq:one}\n$$\n\nAfter.\n");
  await brings(doc, (await Docx.of(doc)).change(BODY, ">b</m:t>", ">c</m:t>"), { suggestions: 1 });
  await acceptAll(doc, "Unknown");
  assert.equal(doc.text, "Before.\n\n$$a + c \\tag{1} \\label{eq:one}$$\n\nAfter.\n");
});

test("a formula with an unknown command goes out as its LaTeX, and comes back the same", async (t) => {
  const { site } = await setUp(t);
  const formulas = [
    "$\\textcolor{red}{d}$",
    "$\\sum_{\\substack{a\\\\b}} x$",
    "$\\ce{H2O}$",
    "$\\newcommand{\\f}{g}\\f$",
  ];
  const doc = await site.make(`See ${formulas.join(" and ")}.\n`);
  const file = await Docx.of(doc);
  mentions(file.text(), ...formulas);
  await brings(doc, file);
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

test("what is typed in an open suggestion can be accepted after that one, and not before", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const first = (await Docx.of(doc)).type("nine", "twenty or so", A).addParagraph("gate", "Bring a warm coat.", A);
  await brings(doc, first, { suggestions: 2 });
  const file = (await Docx.of(doc))
    .type("twenty", " five", B, { keep: true })
    .type("Bring", " along", B, { keep: true });
  const later = `Draft 🎈\n\n${PLAN}`;
  await doc.rewrite(later);
  await brings(doc, file, { unplaced: 2 });
  await brings(doc, file);
  like(await acceptAll(doc, B), { settled: 0, outdated: 2 });
  await acceptAll(doc, A);
  like(await acceptAll(doc, B), { settled: 2 });
  assert.equal(doc.text, later.replace("nine", "twenty five or so").replace("gate.", "$&\n\nBring along a warm coat."));
  await brings(doc, file);
});

test("another description of a picture is reported, once", async (t) => {
  const { site } = await setUp(t);
  site.write("documents/map.png", png(8, 8));
  const doc = await site.make('See ![The *old* "map"](map.png) and ![](map.png) here.\n');
  await brings(doc, await Docx.of(doc));
  const file = (await Docx.of(doc)).change(BODY, 'descr="The old', 'descr="The harbour');
  await brings(doc, file, { unplaced: 1 });
  await brings(doc, file);
  mentions((await doc.threads())[0].comments[0].body, "(map.png)", 'The harbour "map"');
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
