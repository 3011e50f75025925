/** The text is valid, but drawing it would freeze the page. */
export class TooComplex extends Error {
  override name = "TooComplex";
}

/** markdown-it drops what lies deeper than this, and browsers stop nesting elements not far beyond. */
export const MAX_DEPTH = 64;

/** Past any of these a browser needs many seconds to read the text, or to lay it out again at every key. */
export const LIMITS = { lines: 100_000, blocks: 120_000, paragraphLength: 100_000, markupCharacters: 200_000 };

export type Limits = typeof LIMITS;

export const NO_LIMITS: Limits = {
  lines: Infinity,
  blocks: Infinity,
  paragraphLength: Infinity,
  markupCharacters: Infinity,
};
