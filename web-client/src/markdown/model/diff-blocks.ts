/** Differences between two sequences of blocks. */
import type { Node } from "prosemirror-model";
import { diff, matches, type Hunk } from "../diff";
import { shapeOf } from "./shape";

export function diffNodes(before: readonly Node[], after: readonly Node[]): Hunk[] {
  return diff(before, after, shapeOf, (a, b) => a.eq(b));
}

/** More blocks than this, changed one for one, come from a replace-all and need no search for splits and joins. */
const LONG_STRETCH = 8;

/** The stretches that differ at all, in spaces too. */
export function changedStretches(before: readonly Node[], after: readonly Node[]): Hunk[] {
  const hunks = diffNodes(before, after);
  const single = (from: number, start: number) => ({ from, to: from + 1, start, end: start + 1 });
  const stretches = hunks.flatMap((hunk) => {
    const length = hunk.to - hunk.from;
    if (length <= LONG_STRETCH || length !== hunk.end - hunk.start) return [hunk];
    return Array.from({ length }, (_, step) => single(hunk.from + step, hunk.start + step));
  });
  matches(hunks, after.length).forEach((from, start) => {
    if (from >= 0 && !before[from]!.eq(after[start]!)) stretches.push(single(from, start));
  });
  return stretches.sort((a, b) => a.start - b.start || a.from - b.from);
}
