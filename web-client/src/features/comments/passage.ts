// The quote and context of an unsent comment, by which it is found again after a reload.
import type { SourceRange } from "../../editor/api";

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

/** The passage's range, if it is still at its offset with its context. If it has moved, only the server can find it. */
export function unmovedRange(text: string, { quote, prefix, suffix, start }: Passage): SourceRange | null {
  const unmoved = quote !== "" && text.startsWith(prefix + quote + suffix, start - prefix.length);
  return unmoved ? { start, end: start + quote.length } : null;
}
