// Comparing and searching plain strings.

/** `before.slice(start, end)` became `text`. */
interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** The one replacement between two texts. `caret`, an offset in `after`, settles where it ends among repeated letters. */
export function replacementBetween(before: string, after: string, caret = 0): Replacement {
  const shorter = Math.min(before.length, after.length);
  const longestTail = Math.min(shorter, after.length - caret);
  let tail = 0;
  while (
    tail < longestTail &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  )
    tail++;
  let start = 0;
  while (start < shorter - tail && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  if (start > 0 && /[\ud800-\udbff]/.test(before.charAt(start - 1))) start--;
  if (tail > 0 && /[\udc00-\udfff]/.test(before.charAt(before.length - tail))) tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}

/** The index of `part`, if it occurs exactly once. */
export function uniqueIndexOf(text: string, part: string): number | null {
  const at = text.indexOf(part);
  return at >= 0 && !text.includes(part, at + 1) ? at : null;
}

/** Finds `query` as it is written. A space also finds a no-break space. */
export function literalPattern(query: string, matchCase: boolean): RegExp {
  const literal = query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll(" ", "[ \\u00a0]");
  return new RegExp(literal, matchCase ? "gu" : "giu");
}
