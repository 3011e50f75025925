// The history as the person reads it: one writer's consecutive saves are one entry.
import type { Rev } from "../../api/wire";
import type { Comparison } from "../../session/RevisionText";

/** After a pause this long, the same writer starts a new entry. */
export const LONG_PAUSE_MS = 10 * 60_000;

/** Consecutive revisions, newest first. */
export type Entry = readonly [Rev, ...Rev[]];

export const newestOf = (entry: Entry) => entry[0];
export const oldestOf = (entry: Entry) => entry.at(-1)!;
export const changesOf = (entry: Entry): Comparison => ({
  from: oldestOf(entry).revision - 1,
  to: newestOf(entry).revision,
});

const isSave = ({ kind }: Rev) => kind === "save" || kind === "recovered";

/** A rename changes no text, and the first revision has none before it. */
export const canUndo = (entry: Entry) => isSave(newestOf(entry)) || newestOf(entry).kind === "restore";

const continues = (older: Rev, newer: Rev) =>
  isSave(older) &&
  isSave(newer) &&
  older.author === newer.author &&
  older.chat === newer.chat &&
  older.name === newer.name &&
  older.via === newer.via &&
  Date.parse(newer.at) - Date.parse(older.at) < LONG_PAUSE_MS;

export function entriesOf(newestFirst: readonly Rev[]): Entry[] {
  const entries: [Rev, ...Rev[]][] = [];
  for (const revision of newestFirst) {
    const last = entries.at(-1);
    if (last && continues(revision, oldestOf(last))) last.push(revision);
    else entries.push([revision]);
  }
  return entries;
}

/** Words added and removed, over all of the entry's saves. */
export const sizeOf = (entry: Entry) => ({
  added: entry.reduce((sum, { added = 0 }) => sum + added, 0),
  removed: entry.reduce((sum, { removed = 0 }) => sum + removed, 0),
});
