// The quote and context of an unsent comment, by which it is found again after a reload.
import type { SourceRange } from "../../editor/api";
import { uniqueIndexOf } from "../../lib/strings";

export interface Passage {
  quote: string;
  prefix: string;
  suffix: string;
  start: number;
}

const CONTEXT_LENGTH = 32;

const withoutHalfPairs = (text: string) => text.replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, "");

export const passageAt = (text: string, { start, end }: SourceRange): Passage => ({
  quote: text.slice(start, end),
  prefix: withoutHalfPairs(text.slice(Math.max(0, start - CONTEXT_LENGTH), start)),
  suffix: withoutHalfPairs(text.slice(end, end + CONTEXT_LENGTH)),
  start,
});

/** Where the passage still stands, or the one place with its words and a side of their surroundings. Never a guess. */
export function findPassage(text: string, { quote, prefix, suffix, start }: Passage): SourceRange | null {
  if (!quote) return null;
  const from = (at: number) => ({ start: at, end: at + quote.length });
  if (text.startsWith(prefix + quote + suffix, start - prefix.length)) return from(start);
  for (const [before, after] of [
    [prefix, suffix],
    [prefix, ""],
    ["", suffix],
  ] as const) {
    const at = uniqueIndexOf(text, before + quote + after);
    if (at !== null && (before || after)) return from(at + before.length);
  }
  return null;
}
