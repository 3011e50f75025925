// Where a review goes on when a document is done.
import type { Opening } from "../../api/address";
import type { Listed, Run } from "../../api/wire";
import { documentsOf } from "../../session/runs";

/** The next document that waits, and all that waits outside the open one. */
export interface Onward {
  to: Opening;
  label: string;
  changes: number;
  documents: number;
}

/** The others, from the one after `id` round to the one before it. */
function goingRound<Entry extends { id: string }>(entries: readonly Entry[], id: string) {
  const at = entries.findIndex((entry) => entry.id === id);
  return { later: entries.slice(at + 1), earlier: entries.slice(0, Math.max(0, at)) };
}

/** A run's review stops at each document that waits, and on its way forward at those that the run made. */
export function nextInRun(run: Run, id: string) {
  const { later, earlier } = goingRound(documentsOf(run), id);
  return later.find((it) => it.unreviewed > 0 || it.new) ?? earlier.find((it) => it.unreviewed > 0);
}

export function previousInRun(run: Run, id: string) {
  const { later, earlier } = goingRound(documentsOf(run), id);
  return earlier.findLast((it) => it.unreviewed > 0 || it.new) ?? later.findLast((it) => it.unreviewed > 0);
}

/** In the order of the paths. What still waits in the open document comes first. */
export function onwardInFolder(folder: string, listed: readonly Listed[], id: string): Onward | null {
  const { later, earlier } = goingRound(
    listed.filter((it) => it.unreviewed > 0 || it.id === id).sort((one, other) => one.path.localeCompare(other.path)),
    id,
  );
  const waiting = [...listed.filter((it) => it.id === id && it.unreviewed > 0), ...later, ...earlier];
  const [next] = waiting;
  if (!next) return null;
  const changes = waiting.reduce((sum, { unreviewed }) => sum + unreviewed, 0);
  return { to: { folder, id: next.id, review: {} }, label: next.label, changes, documents: waiting.length };
}
