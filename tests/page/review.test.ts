import assert from "node:assert/strict";
import { test } from "node:test";
import { entriesOf, LONG_PAUSE_MS, oldestOf, sizeOf } from "../../web-client/src/history/entries";
import { fetchEntries, PAGE } from "../../web-client/src/history/paging";
import { differenceOf, withoutChanges } from "../../web-client/src/review/differences";
import { joinTouching, stack } from "../../web-client/src/document/stacking";
import type { Rev } from "../../web-client/src/wire";

/** Groups revisions given oldest first, each a second after the last unless it has a `pause`. */
function grouped(...saves: (Partial<Rev> & { pause?: number })[]) {
  let now = 0;
  const revisions = saves.map(({ pause = 1000, ...rest }, index): Rev => {
    now += pause;
    return { revision: index + 1, author: "user", kind: "save", at: new Date(now).toISOString(), ...rest };
  });
  return entriesOf(revisions.reverse()).map((entry) => entry.map(({ revision }) => revision));
}

test("a long pause ends a run, however long the run is", () => {
  const almost = { pause: LONG_PAUSE_MS - 1 };
  assert.deepEqual(grouped({}, almost, almost, { pause: LONG_PAUSE_MS }), [[4], [3, 2, 1]]);
});

test("another writer or another chat ends a run", () => {
  const inChat = (chat: string) => ({ author: "agent" as const, chat });
  assert.deepEqual(grouped({}, inChat("a"), inChat("a"), inChat("b"), {}), [[5], [4], [3, 2], [1]]);
});

test("a creation, a rename and a restore stand alone", () => {
  const runs = grouped({ kind: "create" }, {}, { kind: "rename" }, { kind: "restore" }, {}, {});
  assert.deepEqual(runs, [[6, 5], [4], [3], [2], [1]]);
});

test("the oldest entry is fetched to its start, with the sizes that the server first left out", async () => {
  const authorOf = (revision: number) => (revision > 4 * PAGE || revision <= PAGE + 2 ? "user" : "agent");
  const history = async ({ before = 0, limit = 0 } = {}) => {
    const revisions = Array.from({ length: limit }, (_, index): Rev => {
      const revision = before - 1 - index;
      const sizes = index < 7 && { added: 1, removed: 0 };
      return { revision, author: authorOf(revision), kind: "save", at: new Date(0).toISOString(), ...sizes };
    });
    return { revision: before - 1, revisions, more: true };
  };
  const entries = await fetchEntries(history, new Map(), 4 * PAGE + 3, 3 * PAGE + 4);
  assert.deepEqual(
    entries.map((entry) => [oldestOf(entry).revision, sizeOf(entry).added]),
    [
      [4 * PAGE + 1, 3],
      [PAGE + 3, 3 * PAGE - 2],
    ],
  );
});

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
