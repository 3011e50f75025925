// A suggestion, word by word. It is in no revision, so the server has no two texts to compare for it.
import type { Mark, SourceRange } from "../editor/api";
import { diff } from "../markdown/diff";
import { collapsed, markupIn, wordsIn } from "../ui/plain";
import { INSERTED, insertedWords, REFORMATTED, REMOVED } from "./classes";

/** In scripts without spaces each character counts as a word. */
const PIECE = /(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+|\s+|.\p{M}*/gu;
/** Changes that only a space or a short word keeps apart read better as one. */
const SHORTEST_GAP = 5;

interface WordHunk {
  before: SourceRange;
  after: SourceRange;
}

function cut(text: string) {
  const found = [...text.matchAll(PIECE)];
  const at = (index: number) => found[index]?.index ?? text.length;
  return {
    pieces: found.map(([piece]) => piece),
    range: (from: number, to: number) => ({ start: at(from), end: at(to) }),
  };
}

export function wordHunks(before: string, after: string): WordHunk[] {
  const [old, now] = [cut(before), cut(after)];
  const hunks: WordHunk[] = [];
  for (const { from, to, start, end } of diff(old.pieces, now.pieces, String)) {
    const hunk = { before: old.range(from, to), after: now.range(start, end) };
    const last = hunks.at(-1);
    if (!last || hunk.before.start - last.before.end >= SHORTEST_GAP) hunks.push(hunk);
    else [last.before.end, last.after.end] = [hunk.before.end, hunk.after.end];
  }
  return hunks;
}

/** Marks that draw `replacement` over a range of `text`. Their ids are `id`, a slash and a number. */
export function suggestedMarks(id: string, text: string, range: SourceRange, replacement: string): Mark[] {
  const quote = text.slice(range.start, range.end);
  const opensLine = range.start === 0 || /[\r\n]/.test(text[range.start - 1]!);
  const [oldMarkup, newMarkup] = [markupIn(quote, opensLine), markupIn(replacement, opensLine)];
  const marks = wordHunks(quote, replacement).flatMap(({ before, after }, index): Mark[] => {
    const words = wordsIn(replacement, newMarkup, after);
    if (collapsed(words) === collapsed(wordsIn(quote, oldMarkup, before))) return [];
    const place = { id: `${id}/${index}`, start: range.start + before.start, end: range.start + before.end };
    const other = { text: replacement.slice(after.start, after.end), tag: "ins", className: INSERTED } as const;
    return [
      { ...place, other, class: REMOVED, widget: words.trim() ? insertedWords(words) : undefined, widgetAt: "end" },
    ];
  });
  return marks.length > 0 ? marks : [{ id: `${id}/0`, start: range.start, end: range.end, class: REFORMATTED }];
}
