import assert from "node:assert/strict";
import { test } from "node:test";
import { differenceOf, withoutChanges } from "../../web-client/src/redline/differences";
import { joinTouching, stack } from "../../web-client/src/ui/stacking";

test("taking the changes out gives the earlier text and each change's place in it", () => {
  const { earlier, hunks } = withoutChanges("😀 new words stay", [
    { start: 3, end: 6, text: "new", before: "older" },
    { start: 13, end: 13, text: "", before: "must " },
  ]);
  assert.equal(earlier, "😀 older words must stay");
  assert.deepEqual(
    hunks.map(({ before }) => earlier.slice(before.start, before.end)),
    ["older", "must "],
  );
});

/** The difference of putting `text` in the place of the «marked» stretch, where both sides show `words`. */
function difference(marked: string, text: string, words: [string, string]) {
  const [lead = "", old = "", tail = ""] = marked.split(/[«»]/);
  const stretch = (text: string) => ({ start: lead.length, end: lead.length + text.length, text });
  return differenceOf({ before: stretch(old), after: stretch(text) }, lead + old + tail, ...words);
}

test("a short change of markup is shown with what touches it", () => {
  const { formatOnly, removed, inserted } = difference("- [« »] Pack", "x", ["", ""]);
  assert.deepEqual([formatOnly, removed, inserted], [true, "[ ]", "[x]"]);
});

test("struck lines go under the line before, unless that is another kind of block", () => {
  const back = (marked: string) => difference(marked, "", ["gone", ""]).back;
  assert.equal(back("| a |\r\n«| gone |\r\n»\r\nAfter"), 2);
  assert.equal(back("Before\n\n«gone\n\n»After"), 2);
  assert.equal(back("| a |\n\n«gone\n\n»After"), 0);
  assert.equal(back("| a |\n| - |\n«| gone |\n»| b |"), 7);
  assert.equal(back("| - |\n«| gone |\n»| b |"), 0);
  assert.equal(back("```js\n«gone\n»kept\n```"), 0);
});

const place = (top: number, bottom: number) => ({ id: `${top}`, top, bottom });

test("marks on touching lines become one", () => {
  assert.deepEqual(joinTouching([place(0, 40), place(10, 20), place(44, 60), place(90, 99)], 5), [
    place(0, 60),
    place(90, 99),
  ]);
});

test("the current card stays beside its words, and the others give way on both sides", () => {
  assert.deepEqual(
    stack([place(0, 50), place(190, 240), place(200, 300), place(210, 260), place(900, 950)], 2, 10),
    [0, 140, 200, 310, 900],
  );
});
