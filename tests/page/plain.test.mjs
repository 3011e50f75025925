// Scraps of Markdown shown as words: excerpts, search hits and suggestions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { excerpt } from "../../web-client/src/ui/plain.ts";
import { wordHunks } from "../../web-client/src/redline/suggested.ts";
import { snippetOf } from "../../web-client/src/features/search/snippet.ts";

test("an excerpt is one line without markup, cut between characters", () => {
  assert.equal(
    excerpt("bold** and [a link](http://x.y)\n- 15\\. `März`, 2 * 3", 80),
    "bold and a link 15. März, 2 * 3",
  );
  assert.equal(excerpt("😀".repeat(9), 2), "😀😀…");
  assert.equal(excerpt("15. März: _a_b_ is a*b, ***not*** __c__", 80), "15. März: a_b is a*b, not c");
  assert.equal(excerpt("**", 9), "**");
});

/** How a line is shown whose «marked» characters were found. */
function hit(marked) {
  const snippet = marked.replace(/[«»]/g, "");
  const [start, end] = [marked.indexOf("«") + 500, marked.indexOf("»") + 499];
  return snippetOf({ snippet, snippetStart: 500, start, end }).join("¦");
}

test("a hit's line has no markup, unless that was searched for", () => {
  assert.equal(hit("## The **«old»** [mill](http://x.y)"), "The ¦old¦ mill");
  assert.equal(hit("> - [x] 15\\. `«März»`"), "15. ¦März¦");
  assert.equal(hit("| 😀 | «four» |"), "😀 | ¦four¦");
  assert.equal(hit("*See* [it](http://«x.y»/z)"), "*See* [it](http://¦x.y¦/z)");
  assert.equal(hit("a «**b»** c"), "a ¦**b¦** c");
});

test("a line that the server cut begins and ends with whole words", () => {
  const [lead, , tail] = hit(`rd ${"word ".repeat(7)}a «hit» ${"word ".repeat(19)}word`).split("¦");
  assert.match(lead, /^…word /);
  assert.match(tail, /word…$/);
});

test("a suggestion is cut into the words that it swaps", () => {
  const hunks = (before, after) =>
    wordHunks(before, after).map(
      (hunk) => `${before.slice(hunk.before.start, hunk.before.end)}→${after.slice(hunk.after.start, hunk.after.end)}`,
    );
  assert.deepEqual(hunks("We sail on Monday from the pier.", "We sail on Mondays from the quay."), [
    "Monday→Mondays",
    "pier→quay",
  ]);
  assert.deepEqual(hunks("a safe and old door", "a steel or new door"), ["safe and old→steel or new"]);
  assert.deepEqual(hunks("出発は月曜日です😀", "出発は金曜日です😀"), ["月→金"]);
  assert.deepEqual(hunks("Gone.", ""), ["Gone.→"]);
});

test("a doubled symbol around words is markup, and one in a name or a formula is not", () => {
  assert.equal(excerpt("A ~~struck~~ and ==bright== word", 80), "A struck and bright word");
  for (const text of ["C++ and C++ again", "a == b == c"]) assert.equal(excerpt(text, 80), text);
});
