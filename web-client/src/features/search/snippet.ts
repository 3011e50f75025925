import type { Excerpt } from "../../api/wire";
import { markupIn, wordsIn } from "../../ui/plain";

// The server cuts a line about this many units before and after the match, in mid-word.
const CUT_LEAD = 39;
const CUT_TAIL = 99;

/** The words before the match, the match, and the words after it. */
export function snippetOf({ snippet, snippetStart, ...hit }: Excerpt): [string, string, string] {
  const [start, end] = [hit.start - snippetStart, hit.end - snippetStart];
  const found = markupIn(snippet, start < CUT_LEAD);
  // A match in the markup, as in a link's address, is shown in its line as that is written.
  const markup = found.some((range) => range.start < end && range.end > start) ? [] : found;
  const lead = wordsIn(snippet, markup, { start: 0, end: start });
  const tail = wordsIn(snippet, markup, { start: end, end: snippet.length });
  return [
    start < CUT_LEAD ? lead : lead.replace(/^(\S{0,20}\s)?/, "…"),
    snippet.slice(start, end),
    snippet.length - end < CUT_TAIL ? tail : tail.replace(/(\s\S{0,20})?$/, "…"),
  ];
}
