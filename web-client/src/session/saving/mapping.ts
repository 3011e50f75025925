// Maps the caret, or one run of typing, from a text to its next version. Merging is the server's job.
import { uniqueIndexOf, replacementBetween } from "../../lib/strings";
import { diffText, mapRange } from "../../markdown/diff";

/** How many lines to either side may be used to tell repeated lines apart. */
const CONTEXT_LINES = 8;

/** How far the whole lines around `start`..`end` have moved, or null if they changed or cannot be told from others. */
function shiftOfLines(before: string, after: string, start: number, end: number): number | null {
  const old = `\n${before}\n`;
  let from = old.lastIndexOf("\n", start);
  let to = old.indexOf("\n", end + 1);
  for (let widened = 0; widened <= CONTEXT_LINES; widened++) {
    const lines = old.slice(from, to + 1);
    if (lines.trim() && uniqueIndexOf(old, lines) !== null) {
      const at = uniqueIndexOf(`\n${after}\n`, lines);
      return at === null ? null : at - from;
    }
    from = old.lastIndexOf("\n", from - 1);
    to = Math.max(to, old.indexOf("\n", to + 1));
  }
  return null;
}

/** `theirs` with what was typed within one line between `base` and `mine`, or null where only the server's merge can say. */
export function mapTyping(base: string, mine: string, theirs: string): string | null {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  const typed = replacementBetween(base, mine);
  // The other side may have added or removed the same lines.
  if (/[\r\n]/.test(typed.text + base.slice(typed.start, typed.end))) return null;
  const shift = shiftOfLines(base, theirs, typed.start, typed.end);
  if (shift === null) return null;
  return theirs.slice(0, typed.start + shift) + typed.text + theirs.slice(typed.end + shift);
}

/** Where a caret belongs in `after`: at the words it was at, or else at the end of what replaced them. */
export function mapCaret(before: string, after: string, caret: number): number {
  const { start, end } = replacementBetween(before, after);
  if (caret >= end && caret > start) return caret + after.length - before.length;
  const shift = shiftOfLines(before, after, caret, caret);
  if (shift !== null) return caret + shift;
  if (caret <= start) return caret;
  const last = diffText(before, after).findLast((hunk) => hunk.from < caret);
  return last ? last.end + Math.max(0, caret - last.to) : caret;
}

/** Where a selection belongs in `after`. It includes no words added at its edges, which the next key would delete. */
export function mapSelection(before: string, after: string, start: number, end: number): [number, number] {
  const range = start < end ? mapRange(diffText(before, after), start, end) : null;
  if (range && range.start < range.end) return [range.start, range.end];
  const caret = mapCaret(before, after, end);
  return [caret, caret];
}
