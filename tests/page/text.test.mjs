// The page's pure rules about text: typed words carried over, the caret, clashes, the Markdown box's bytes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { differing } from "../../web-client/src/features/recovery/differing.ts";
import { mapTyping, mapCaret, mapSelection } from "../../web-client/src/session/saving/mapping.ts";
import { replacementBetween } from "../../web-client/src/lib/strings.ts";
import { Random } from "../support/random.ts";

test("a replacement never splits a surrogate pair", () => {
  assert.deepEqual(replacementBetween("a😀b", "a😁b"), { start: 1, end: 3, text: "😁" });
  assert.deepEqual(replacementBetween("\u{1F600}", "\u{1FA00}"), { start: 0, end: 2, text: "\u{1FA00}" });
});

test("typed words are carried between changes on both sides of them", () => {
  assert.equal(mapTyping("a\nb\nc\n", "a\nb typed\nc\n", "A!\nb\nC!\n"), "A!\nb typed\nC!\n");
  assert.equal(mapTyping("a\n\nb", "a\n\nb.", "new\n\na\n\nb"), "new\n\na\n\nb.");
});

test("carrying gives up where the line changed, went, or has a new twin", () => {
  for (const theirs of ["a\nb!\nc\n", "a\nc\n", "a\nb\nc\nb\n"])
    assert.equal(mapTyping("a\nb\nc\n", "a\nb typed\nc\n", theirs), null);
});

test("a repeated line is told from its twin by its neighbours", () => {
  assert.equal(mapTyping("a\nx\nb\nc\nx\nd\n", "a\nx\nb\nc\nx!\nd\n", "A\nx\nb\nc\nx\nd\n"), "A\nx\nb\nc\nx!\nd\n");
});

test("whatever is carried holds both sides' changes at their own lines", () => {
  let carried = 0;
  for (let seed = 1; seed <= 2000; seed++) {
    const random = new Random(seed);
    const lines = Array.from(
      { length: 3 + random.below(10) },
      (_, index) => ["", "same", `line ${index}`, `row ${index}`][random.below(4)],
    );
    const [ours, others] = [random.below(lines.length), random.below(lines.length)];
    const text = (...changed) =>
      lines.map((line, index) => (changed.includes(index) ? `${line}<${index}>` : line)).join("\n");
    const result = ours === others ? null : mapTyping(text(), text(ours), text(others));
    if (result === null) continue;
    carried++;
    assert.equal(result, text(ours, others), `seed ${seed}`);
  }
  assert.ok(carried > 1000);
});

test("the caret stays at its words", () => {
  for (const [before, after] of [
    ["one\ntw|o\nthree", "first line\ntw|o\nlast line"],
    ["one|\ntwo", "one|\ntwo and more"],
    ["Start. The words around the caret| stay. End.", "Another start. The words around the caret| stay. The end."],
    ["keep go|ne keep", "keep other| keep"],
    ["|", "|text"],
    ["# Plan\n\n- a|\n- b\n\nEnd.\n", "# The plan\n\n* a|\n* b\n\nFin.\n"],
    ["One.\n\n|\n\nTwo.\n\nEnd.\n", "Uno.\n\n|\n\nDos.\n\nFin.\n"],
    ["Red cat sat| on blue mat.\n\nEnd.\n", "Green cat sat| on pink mat.\n\nFin.\n"],
  ]) {
    assert.equal(
      mapCaret(before.replace("|", ""), after.replace("|", ""), before.indexOf("|")),
      after.indexOf("|"),
      before,
    );
  }
});

test("a selection takes in no words that were added at its edges", () => {
  assert.deepEqual(mapSelection("a b c.", "a new b c too.", 2, 5), [6, 9]);
  assert.deepEqual(mapSelection("a b c.", "a.", 2, 5), [1, 1]);
});

test("a clash shows the whole words that differ, and only a little of what both sides share", () => {
  assert.deepEqual(differing("On Monday we sail.", "On Sunday we sail."), ["On ", "Monday", " we sail."]);
  const amid = (filler, words) => `${filler.repeat(40)}${words}${filler.repeat(40)}`;
  assert.deepEqual(differing(amid("same ", "mine "), amid("same ", "theirs ")), [
    `…${"same ".repeat(9)}`,
    "mine",
    `${" same".repeat(9)}…`,
  ]);
  assert.ok(differing(amid("😀", "-a-"), amid("😀", "-b-")).join("").isWellFormed());
});

/** Replaces a stretch of the box as typing does. */
