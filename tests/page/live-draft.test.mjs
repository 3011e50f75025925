import assert from "node:assert/strict";
import { test } from "node:test";
import {
  applyEdits,
  draftDocument,
  editedDocument,
  placeEdits,
  writtenEdits,
} from "../../web-client/src/features/chat/draft.ts";
import { setUp } from "../support/index.mjs";

const TEXT = "One fish.\r\nTwo fish, “red” fish.";

/** The text as it is drawn, with the quotes located by the real server. */
async function drafting(t) {
  const doc = await (await setUp(t)).site.make(TEXT);
  async function drafted(edits, whole = false, thread) {
    const written = writtenEdits({ thread, edits }, whole);
    const located = new Map();
    for (const { quote } of written)
      located.set(quote, (await doc.ask("POST", "/locate", { ...quote, revision: 1 })).body.ranges);
    return applyEdits(TEXT, placeEdits(TEXT, written, located.get.bind(located))).markdown;
  }
  return { doc, drafted };
}

test("a document is named by a whole id or file name only", () => {
  const named = ["3fa9", "3fa9c0de12345678", "documents/plan.m", "documents/plan.md", 7].map((id) =>
    editedDocument({ id }),
  );
  assert.deepEqual(named, [null, "3fa9c0de12345678", null, "plan.md", null]);
});

test("a new document gets its title as heading only where it has none", () => {
  const draft = (markdown) => draftDocument({ title: " A\n title", markdown });
  assert.equal(draft(undefined), "# A title\n\n");
  assert.equal(draft("---\na: b\n---\n\nText"), "---\na: b\n---\n# A title\n\nText");
  assert.equal(draft("```\n# a comment"), "# A title\n\n```\n# a comment");
  for (const headed of ["#", "Intro\n\n## Own", "Own\n===\n"]) assert.equal(draft(headed), headed);
});

test("edits are drawn as far as they are written", async (t) => {
  const { drafted } = await drafting(t);
  assert.equal(await drafted([{ quote: "One" }]), TEXT);
  assert.equal(
    await drafted([
      { quote: "Two", replacement: "2" },
      { quote: "One", replacement: "" },
    ]),
    " fish.\r\n2 fish, “red” fish.",
  );
  assert.equal(await drafted([{ replacement: "2", quote: "Tw" }]), TEXT, "the quote may still grow");
  assert.equal(await drafted([{ replacement: "2", quote: "Two" }], true), TEXT.replace("Two", "2"));
  for (const edits of ["text", [null, 3, { quote: 1, replacement: "x" }, { quote: "", replacement: "x" }]]) {
    assert.equal(await drafted(edits), TEXT);
  }
});

test("quotes are found as the tool finds them", async (t) => {
  const { doc, drafted } = await drafting(t);
  const thread = await doc.comment("Two fish,", "Which?");
  const edit = (quote, more) => ({ quote, replacement: "X", ...more });
  assert.equal(await drafted([edit("fish"), edit("bird")]), TEXT);
  assert.equal(await drafted([edit("One f"), edit("e fish")]), TEXT.replace("One f", "X"));
  assert.equal(await drafted([edit("fish", { all: true })]), TEXT.replaceAll("fish", "X"));
  assert.equal(await drafted([edit("fish")], false, thread.id), TEXT.replace("Two fish", "Two X"));
  assert.equal(await drafted([edit(".\nTwo"), edit('"red"')]), "One fishX fish, X fish.");
});

test("insertions, stretches, sections and moves are drawn as the tool makes them", async (t) => {
  const { site } = await setUp(t);
  const text =
    "---\na: b\n---\n\n# Plan\n\n## Food\n\nSoup and bread.\n\n### Drink\n\nTea.\n\n## Tickets\n\nNine euros.\n";
  const cases = [
    { quote: "Soup", through: "bread", replacement: "Stew" },
    { quote: "Tea", insert: "before", replacement: "Hot " },
    { section: "Food", replacement: "Nothing." },
    { section: "Food", replacement: "## Meals\n\nNone." },
    { section: "Food", insert: "after", replacement: "## Music" },
    { section: "Plan", replacement: "## Food\n\nNone." },
    { insert: "before", replacement: "Draft." },
    { insert: "after", replacement: "The end." },
    { section: "Food", move_after: "Tickets" },
    { section: "Tickets", move_before: "Food" },
  ];
  const blocks = (markdown) => markdown.trim().split(/\n{2,}/);
  for (const [index, edit] of cases.entries()) {
    const doc = await site.make(text, `case-${index}.md`);
    const [written] = writtenEdits({ edits: [edit] }, true);
    const located = new Map();
    for (const quote of [written.quote, written.destination].filter(Boolean))
      located.set(quote, (await doc.ask("POST", "/locate", { ...quote, revision: 1 })).body.ranges);
    const { markdown } = applyEdits(text, placeEdits(text, [written], located.get.bind(located)));
    await site.agent.call("doc_edit", { id: doc.id, expected_revision: 1, edits: [edit] });
    assert.deepEqual(blocks(markdown), blocks(doc.text), JSON.stringify(edit));
  }
});
