import assert from "node:assert/strict";
import { test } from "node:test";
import { entriesOf, LONG_PAUSE_MS, oldestOf, sizeOf } from "../../web-client/src/features/history/entries";
import { fetchEntries, PAGE } from "../../web-client/src/features/history/paging";
import type { Rev } from "../../web-client/src/api/wire";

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
