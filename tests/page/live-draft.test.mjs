import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdits, draftDocument, draftEdits, editedDocument } from "../../web-client/src/features/chat/draft.ts";

const TEXT = "One fish.\r\nTwo fish, “red” fish.";
const drafted = (edits, whole = false, within) => applyEdits(TEXT, draftEdits(TEXT, { edits }, whole, within)).markdown;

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

test("edits are drawn as far as they are written", () => {
  assert.equal(drafted([{ quote: "One" }]), TEXT);
  assert.equal(
    drafted([
      { quote: "Two", replacement: "2" },
      { quote: "One", replacement: "" },
    ]),
    " fish.\r\n2 fish, “red” fish.",
  );
  assert.equal(drafted([{ replacement: "2", quote: "Tw" }]), TEXT, "the quote may still grow");
  assert.equal(drafted([{ replacement: "2", quote: "Two" }], true), TEXT.replace("Two", "2"));
  for (const edits of ["text", [null, 3, { quote: 1, replacement: "x" }, { quote: "", replacement: "x" }]]) {
    assert.equal(drafted(edits), TEXT);
  }
});

test("quotes are found as the tool finds them", () => {
  const edit = (quote, more) => ({ quote, replacement: "X", ...more });
  assert.equal(drafted([edit("fish"), edit("bird")]), TEXT);
  assert.equal(drafted([edit("One f"), edit("e fish")]), TEXT.replace("One f", "X"));
  assert.equal(drafted([edit("fish", { all: true })]), TEXT.replaceAll("fish", "X"));
  assert.equal(drafted([edit("fish")], false, { start: 11, end: 20 }), TEXT.replace("Two fish", "Two X"));
  assert.equal(drafted([edit(".\nTwo"), edit('"red"')]), "One fishX fish, X fish.");
});
