// Fetching as much of the history as the list shows.
import type { DocumentApi } from "../../api/routes";
import type { Rev } from "../../api/wire";
import { entriesOf, newestOf, type Entry } from "./entries";

export const PAGE = 50;

/** The revisions fetched so far, by number. They never change. */
export type Known = Map<number, Rev>;

type History = DocumentApi["history"];

async function fill(history: History, known: Known, newest: number, oldest: number) {
  // When it runs out of time, the server leaves out the sizes of a page's older revisions.
  const lacks = (number: number) => number >= oldest && known.get(number)?.added === undefined;
  for (let number = newest; number >= oldest; number--) {
    let limit = 0;
    while (limit <= PAGE && lacks(number - limit)) limit++;
    if (limit === 0) continue;
    const { revisions } = await history({ before: number + 1, limit, sizes: 1 });
    for (const rev of revisions) known.set(rev.revision, rev);
  }
}

/** The entries with a revision from `newest` down to `oldest`. None is cut, or Undo would take back a part of it. */
export async function fetchEntries(history: History, known: Known, newest: number, oldest: number): Promise<Entry[]> {
  for (let floor = oldest - 1; ; floor -= PAGE) {
    await fill(history, known, newest, Math.max(1, floor));
    const entries = entriesOf([...known.values()].sort((a, b) => b.revision - a.revision));
    const wanted = entries.filter((entry) => newestOf(entry).revision >= oldest);
    if (floor <= 1 || wanted.length < entries.length) return wanted;
  }
}
