// doc_edit by stretch and by section, with insertions and moves, and the reads that go with it.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, like, mentions, omits, PLAN, setUp } from "../support/index.mjs";

const [HEAD, FOOD, MUSIC, COSTS] = [
  "# Fair\n\n",
  "## Food\n\nSoup and bread for everyone who comes.\n\n",
  "## Music\n\nA brass band plays from noon until dusk.\n\n",
  "## Costs\n\nNine euros.\n",
];
const FAIR = HEAD + FOOD + MUSIC + COSTS;

async function withFair(t, text = FAIR) {
  const { portal, site } = await setUp(t);
  const doc = await site.make(text);
  const call = (edits, more) => ({ id: doc.id, expected_revision: 1, edits, ...more });
  const edit = (edits, more) => site.agent.call("doc_edit", call(edits, more));
  const refuses = (code, edits, more) => site.agent.refuses(code, "doc_edit", call(edits, more));
  return { portal, site, doc, edit, refuses };
}

test("an append needs no revision, and a section or a stretch is replaced without being quoted", async (t) => {
  const { doc, edit } = await withFair(t);
  await edit([{ insert: "after", replacement: "## Thanks\n\nTo all." }], { expected_revision: undefined });
  const edits = [
    { section: "Food", replacement: "Cake." },
    { quote: "A brass", through: "noon", replacement: "A choir sings" },
    { quote: " euros", insert: "before", replacement: "teen" },
  ];
  like((await edit(edits, { expected_revision: 2 })).details, { revision: 3, kinds: ["replace", "replace", "insert"] });
  const rest = "## Music\n\nA choir sings until dusk.\n\n## Costs\n\nNineteen euros.\n\n## Thanks\n\nTo all.\n";
  assert.equal(doc.text, `${HEAD}## Food\n\nCake.\n\n${rest}`);
});

test("a heading in a quote or an item has no text outside that, and ends no section", async (t) => {
  const a = (quoted, item) => `## A\n\n> ## Note\n> ${quoted}\n\nAfter.\n\n- # Item\n  ${item}\n\n- Next\n\nLast.\n`;
  const { doc, edit } = await withFair(t, `${a("Old.", "Old.")}\n## B\n\nEnd.\n`);
  await edit([
    { section: "Note", replacement: "> New." },
    { section: "Item", replacement: "  Newer." },
  ]);
  assert.equal(doc.text, `${a("New.", "Newer.")}\n## B\n\nEnd.\n`);
  await edit([{ section: "A", move_after: "B" }], { expected_revision: 2 });
  assert.equal(doc.text, `## B\n\nEnd.\n\n${a("New.", "Newer.")}`);
});

test("every parameter of an edit may be filled in with nothing", async (t) => {
  const { doc, edit } = await withFair(t);
  const empty = { quote: "", through: "", section: "", insert: "", replacement: "", move_before: "", move_after: null };
  await edit([
    { ...empty, all: false, section: "Music", move_before: "Food" },
    { ...empty, quote: "Nine " },
  ]);
  assert.equal(doc.text, HEAD + MUSIC + FOOD + COSTS.replace("Nine ", ""));
});

test("comments go along with a move, also where the sections read alike", async (t) => {
  const part = (name) => `## ${name}\n\nTo be written.\n\n`;
  const { portal, doc, edit } = await withFair(t, `${part("One")}${part("Two")}${part("Six")}# End\n`);
  for (const name of ["One", "Two", "Six"]) await doc.comment("To be written", name, { from: doc.text.indexOf(name) });
  await edit([{ section: "One", move_after: "Six" }]);
  assert.equal(doc.text, `${part("Two")}${part("Six")}${part("One")}# End\n`);
  await portal.restart();
  for (const { start, comments } of await doc.threads())
    assert.equal(doc.text.slice(start - 5, start - 2), comments[0].body);
});

test("with allow_newer, what was typed meanwhile moves with its section and stays above an append", async (t) => {
  const { doc, edit, refuses } = await withFair(t);
  const typed = (text) => text.replace("brass", "jazz").replace("euros.", "euros each.");
  await doc.rewrite(typed(FAIR));
  const edits = [
    { section: "Music", move_before: "Food" },
    { insert: "after", replacement: "Free for children." },
  ];
  await refuses("revision_mismatch", edits);
  mentions((await edit(edits, { allow_newer: true })).text, "others changed");
  assert.equal(doc.text, `${typed(HEAD + MUSIC + FOOD + COSTS)}\nFree for children.\n`);
  await refuses("revision_mismatch", [{ section: "Music", replacement: "None." }], { allow_newer: true });
});

test("a bad edit is refused with what the next try needs, and nothing is written", async (t) => {
  const text = `${FAIR}\n### Notes\n\nOne.\n\n### Notes\n\nTwo.\n`;
  const { doc, edit, refuses } = await withFair(t, text);
  const good = { quote: "Soup", replacement: "Stew" };
  for (const [code, bad, ...said] of [
    ["invalid", { quote: "band", section: "Music", replacement: "x" }, "two targets"],
    ["invalid", { replacement: "x" }, "no target", "insert"],
    ["invalid", { section: "Music" }, "no replacement"],
    ["invalid", { through: "noon", replacement: "x" }, "needs a quote"],
    ["invalid", { section: "Music", all: true, replacement: "x" }, "all goes with"],
    ["invalid", { insert: "after", replacement: " " }, "text to insert"],
    ["invalid", { quote: "band", move_after: "Costs" }, "Only a section"],
    ["invalid", { section: "Music", move_after: "Costs", move_before: "Food" }, "not both"],
    ["invalid", { section: "Music", move_after: "Costs", replacement: "x" }, "no replacement"],
    ["invalid", { section: "Costs", move_before: "#notes" }, "into itself"],
    ["invalid", { section: "Music", move_after: "Music" }, "into itself"],
    ["invalid", { section: "Notes", replacement: "x" }, '"#notes" (line 15)', '"#notes-1" (line 19)'],
    ["not_found", { section: "Mus", replacement: "x" }, '"Mus"', "## Music", "## Costs"],
    ["not_found", { section: "Music", move_after: "Drinks" }, '"Drinks"'],
    ["quote_not_found", { quote: "dusk", through: "brass", replacement: "x" }, "through has to follow", "line 9"],
    ["edits_overlap", { section: "Food", move_after: "Costs" }, "edit 1"],
  ]) {
    mentions(await refuses(code, [good, bad]), "Edit 2", ...said);
  }
  const chain = [
    { section: "Music", move_after: "Costs" },
    { section: "Food", move_after: "Music" },
  ];
  mentions(await refuses("edits_overlap", chain), "Edit 1 moves");
  mentions(await refuses("invalid", [good], { expected_revision: undefined }), "expected_revision");
  await doc.read({ revision: 1, markdown: text });
  await edit([{ section: "#notes-1", replacement: "Three." }]);
  assert.equal(doc.text, text.replace("Two.", "Three."));
});

test("a long quote is found across wrapped lines, or told where it first differs", async (t) => {
  const text = "The volunteers meet at the harbour gate\non Monday morning, and bring\ntheir own gloves.\n";
  const { doc, edit, refuses } = await withFair(t, text);
  const quote = text.trim().replaceAll("\n", " ");
  const said = await refuses("quote_not_found", [{ quote: quote.replace("bring", "take"), replacement: "x" }]);
  assert.match(said, /first differs in line 2.*the document has "bring.*the quote "take/);
  await edit([{ quote, replacement: "Nobody meets." }]);
  assert.equal(doc.text, "Nobody meets.\n");
});

test("suggested insertions, sections and moves give the same text when they are accepted", async (t) => {
  const { site } = await setUp(t);
  for (const one of [
    { insert: "before", replacement: "Draft." },
    { insert: "after", replacement: "## Thanks\n\nTo all." },
    { quote: "bread", insert: "before", replacement: "fresh " },
    { section: "Music", insert: "before", replacement: "Bring a bowl." },
    { section: "Food", replacement: "Cake." },
    { section: "Food", replacement: "" },
    { section: "Costs", move_before: "Food" },
    { section: "Food", move_after: "Costs" },
  ]) {
    const [made, offered] = [await site.make(FAIR), await site.make(FAIR)];
    await site.agent.call("doc_edit", { id: made.id, expected_revision: 1, edits: [one] });
    await site.agent.call("doc_edit", { id: offered.id, expected_revision: 1, edits: [one], suggest: true });
    const threads = await offered.threads();
    assert.deepEqual([offered.text, threads.length], [FAIR, 1]);
    await answers(offered.on(threads[0], "POST", "/accept"), 200);
    assert.equal(offered.text, made.text, JSON.stringify(one));
  }
});

test("widen lets an answer reach the passage's paragraph, and no further", async (t) => {
  const { doc, edit, refuses } = await withFair(t);
  const thread = await doc.comment("brass band");
  const answer = { thread: thread.id, reply: "Done." };
  const edits = [
    { quote: "A ", replacement: "A big " },
    { quote: "dusk", replacement: "ten" },
  ];
  mentions(await refuses("quote_not_found", edits, answer), "widen");
  await refuses("quote_not_found", [{ quote: "Soup", replacement: "x" }], { ...answer, widen: true });
  await refuses("invalid", [{ insert: "after", replacement: "x" }], { ...answer, widen: true });
  await edit(edits, { ...answer, widen: true });
  assert.equal(doc.text, FAIR.replace("A brass", "A big brass").replace("dusk", "ten"));
  like(await doc.thread(thread), { quote: "A big brass band", answered: true });
});

test("a thread keeps the words that it was written on, whoever changes them, and across a restart", async (t) => {
  const { portal, site, doc, edit } = await withFair(t, PLAN);
  const [day, crew] = [await doc.comment("on Monday"), await doc.comment("need four volunteers")];
  assert.equal((await doc.thread(day)).original, undefined);
  await edit([{ quote: "Monday", replacement: "Friday" }], { thread: day.id, reply: "Moved." });
  await doc.rewrite(doc.text.replace("four", "six"));
  await doc.threads();
  await portal.restart();
  await doc.rewrite(doc.text.replace("six", "ten"));
  like(await doc.threads(), [
    { quote: "on Friday", original: "on Monday" },
    { quote: "need ten volunteers", original: "need four volunteers" },
  ]);
  mentions((await site.agent.call("doc_read", { id: doc.id })).text, "> on Monday", "> need four volunteers");
  await doc.rewrite(doc.text.replace("ten ", "four\n"));
  assert.equal((await doc.thread(crew)).original, undefined);
});

test("threads: true gives the open threads with their paragraphs, and other parts count what they leave out", async (t) => {
  const { site, doc } = await withFair(t);
  const read = async (how) => (await site.agent.call("doc_read", { id: doc.id, ...how })).text;
  mentions(await read({ threads: true }), "no threads");
  const [soup, , nine] = [
    await doc.comment("Soup", "Which?"),
    await doc.comment("band", "Loud."),
    await doc.comment("Nine"),
  ];
  await site.agent.call("doc_resolve", { id: doc.id, thread: nine.id });
  const threads = await read({ threads: true });
  mentions(threads, "Which?", "for everyone who comes", "Loud.", "from noon until dusk");
  omits(threads, "euros", "## Music", "left out");
  for (const how of [{ outline: true }, { section: "Food" }, { since_revision: 1 }, { from_line: 3 }, { to_line: 2 }])
    mentions(await read(how), "2 open threads left out");
  mentions(await read({ thread: soup.id }), "1 open thread left out");
  omits(await read({}), "left out");
  await site.agent.refuses("invalid", "doc_read", { id: doc.id, threads: true, outline: true });
});

test("the page finds a target as an edit does", async (t) => {
  const { doc } = await withFair(t);
  const thread = (await doc.comment("band")).id;
  for (const [target, words] of [
    [{ section: "music" }, [MUSIC]],
    [{ quote: "Soup", through: "bread" }, ["Soup and bread"]],
    [{ quote: "dusk", thread }, []],
    [{ quote: "dusk", thread, widen: true }, ["dusk"]],
    [{ quote: "dusk", section: "Music" }, []],
  ]) {
    const { ranges } = await answers(doc.ask("POST", "/locate", { revision: 1, ...target }), 200);
    assert.deepEqual(
      ranges.map(({ start, end }) => FAIR.slice(start, end)),
      words,
    );
  }
});

test("an edit that brings back what the person reverted says so", async (t) => {
  const { site, doc, edit } = await withFair(t, PLAN);
  omits((await edit([{ quote: "Monday", replacement: "Friday" }])).text, "reverted");
  await answers(doc.ask("POST", "/changes/all/revert"), 200);
  omits((await site.agent.call("doc_edit", doc.edits(3, ["nine", "ten"]))).text, "reverted");
  mentions((await site.agent.call("doc_edit", doc.edits(4, ["on Monday", "on Friday"]))).text, "reverted", "Friday");
});
