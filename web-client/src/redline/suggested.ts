// A suggestion, word by word. It is in no revision, so the server has no two texts to compare for it.
import type { Mark, SourceRange } from "../editor/api";
import { diff } from "../markdown/diff";
import { collapsed, markupIn, plain, wordsIn } from "../ui/plain";
import { INSERTED, REFORMATTED, REMOVED } from "./classes";
import { insertion } from "./differences";
import { bullet, bulletOf, CELL, insertedWords, tableRows } from "./widgets";

/** In scripts without spaces each character counts as a word. */
const PIECE = /(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+|\s+|.\p{M}*/gu;
/** Changes that only a space or a short word keeps apart read better as one. */
const SHORTEST_GAP = 5;
/** Enough of a line to hold its bullet. */
const OPENING_CHARACTERS = 40;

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

/** The words of a range of `markdown`, with a bullet before each item that begins in it. */
function withBullets(markdown: string, markup: SourceRange[], range: SourceRange): (string | Node)[] {
  const content: (string | Node)[] = [];
  let { start } = range;
  for (const cut of markup.filter((cut) => cut.end > range.start && cut.end <= range.end)) {
    const sign = bulletOf(markdown.slice(cut.start, cut.end));
    if (!sign) continue;
    content.push(wordsIn(markdown, markup, { start, end: Math.max(start, cut.start) }), bullet(sign));
    start = cut.end;
  }
  return [...content, wordsIn(markdown, markup, { start, end: range.end })];
}

/** Whole items that go before an item are drawn behind its bullet, so that one's bullet has to follow them. */
function behindBullet(content: (string | Node)[], following: string): (string | Node)[] {
  const sign = bulletOf(following);
  return sign && content.length > 1 && content[0] === "" ? [...content.slice(2), bullet(sign)] : content;
}

/** The mark for a suggestion that only adds rows to a table. */
function addedRows(id: string, text: string, { start, end }: SourceRange, suggested: string): Mark | null {
  const quote = text.slice(start, end);
  const below = suggested.startsWith(quote) && /^[\r\n]?$/.test(text[end] ?? "") && /\|$/.test(quote);
  const above = suggested.endsWith(quote) && /^[\r\n]?$/.test(text[start - 1] ?? "") && /^\|/.test(quote);
  if (!below && !above) return null;
  const added = below ? suggested.slice(quote.length) : suggested.slice(0, -quote.length);
  const lines = added.split(/\r?\n/);
  const edge = below ? lines.shift() : lines.pop();
  if (edge !== "" || lines.length === 0 || !lines.every((line) => /^\|.*\|$/.test(line))) return null;
  const rows = lines.map((line) => Array.from(line.matchAll(CELL), (cell) => plain(cell[1]!).trim()));
  const at = below ? end : start;
  const widget = tableRows(insertedWords, rows);
  return { id, start: at, end: at, widget, widgetAt: below ? "end" : "start", betweenRows: true };
}

/** Marks that draw `suggested` over a range of `text`. Their ids are `id`, a slash and a number. */
export function suggestedMarks(id: string, text: string, range: SourceRange, suggested: string): Mark[] {
  // A range can end in a bullet, which is only one with the space after it.
  const space = text[range.end] === " " ? " " : "";
  const [quote, replacement] = [text.slice(range.start, range.end) + space, suggested + space];
  const opensLine = range.start === 0 || /[\r\n]/.test(text[range.start - 1]!);
  const rows = addedRows(`${id}/0`, text, range, suggested);
  if (rows) return [rows];
  const [oldMarkup, newMarkup] = [markupIn(quote, opensLine), markupIn(replacement, opensLine)];
  const marks = wordHunks(quote, replacement).flatMap(({ before, after }, index): Mark[] => {
    const words = wordsIn(replacement, newMarkup, after);
    if (collapsed(words) === collapsed(wordsIn(quote, oldMarkup, before))) return [];
    const place = { id: `${id}/${index}`, start: range.start + before.start, end: range.start + before.end };
    const other = { text: replacement.slice(after.start, after.end), tag: "ins", className: INSERTED } as const;
    const content = withBullets(replacement, newMarkup, after);
    const goesBefore = place.start === place.end && words.endsWith("\n");
    const following = goesBefore ? text.slice(place.end, place.end + OPENING_CHARACTERS) : "";
    const widget = words.trim() ? insertedWords(behindBullet(content, following)) : undefined;
    if (insertion(words).blockClass) widget?.classList.add(`${INSERTED}-long`);
    return [{ ...place, other, class: REMOVED, widget, widgetAt: "end" }];
  });
  return marks.length > 0 ? marks : [{ id: `${id}/0`, start: range.start, end: range.end, class: REFORMATTED }];
}
