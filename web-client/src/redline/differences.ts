// A change is two stretches of Markdown. This turns it into what a reader sees: words out, words in, or formatting.
import type { Hunk, Stretch } from "../api/wire";
import type { Mark, SourceRange } from "../editor/api";
import { collapsed } from "../ui/plain";
import { INSERTED, REFORMATTED, REMOVED, removedWords } from "./classes";

export interface Difference {
  /** Only markup or white space changed, so `removed` and `inserted` hold the Markdown itself. */
  formatOnly: boolean;
  removed: string;
  inserted: string;
  /** Whole lines were taken out. They are drawn on lines of their own. */
  wholeLines: boolean;
  /** How far before the change the struck lines are drawn: see `anchorOffset`. */
  back: number;
}

const isBreak = (character: string | undefined) => character === undefined || character === "\n" || character === "\r";

const isRow = (markdown: string) => markdown.trimStart().startsWith("|");

function coversLines(text: string, { start, end }: SourceRange): boolean {
  const stretch = text.slice(start, end);
  const opens = isBreak(text[start - 1]) || isBreak(stretch[0]);
  const closes = isBreak(text[end]) || isBreak(stretch.at(-1));
  return opens && closes && /[\r\n]/.test(stretch);
}

/** Enough of the text before a change to tell what kind of line it follows. */
const LOOK_BACK = 400;
const MARKUP_CHARACTERS = 8;

/**
 * Struck lines are drawn inside a neighbour. Under the line before, a row stays in its table and an item leaves the next
 * one's bullet alone. Where that line cannot hold them, they stand over the line that follows.
 */
function anchorOffset(earlier: string, before: Stretch): number {
  const lead = earlier.slice(Math.max(0, before.start - LOOK_BACK), before.start);
  const words = lead.trimEnd();
  const line = words.slice(words.search(/.*$/));
  const holds = /[\p{L}\p{N}]/u.test(line) && !/^\s*(```|~~~)/.test(line) && isRow(line) === isRow(before.text);
  return holds ? lead.length - words.length : 0;
}

/** What touches a short change of markup, without which the `x` of a ticked `[x]` would say nothing. */
function markupAround(text: string, { start, end }: SourceRange): [string, string] {
  if (end - start > MARKUP_CHARACTERS) return ["", ""];
  const lead = /[!-~]*$/.exec(text.slice(Math.max(0, start - MARKUP_CHARACTERS), start))![0];
  return [lead, /^[!-~]*/.exec(text.slice(end, end + MARKUP_CHARACTERS))![0]];
}

/** The editor puts each cell on a line of its own; a table's row reads better as one. */
export function wordsOf(stretch: Stretch, visibleText: (range: SourceRange) => string): string {
  if (!isRow(stretch.text)) return visibleText(stretch);
  const rows = [...stretch.text.matchAll(/.+/g)].map((row) => {
    const start = stretch.start + row.index;
    return visibleText({ start, end: start + row[0].length })
      .trim()
      .replace(/\n+/g, " · ");
  });
  return rows.filter(Boolean).join("\n");
}

/** `removed` and `inserted` are the words that the hunk's two sides show. */
export function differenceOf({ before, after }: Hunk, earlier: string, removed: string, inserted: string): Difference {
  if (collapsed(removed) === collapsed(inserted)) {
    const [lead, tail] = (before.text + after.text).trim() ? markupAround(earlier, before) : ["", ""];
    const whole = ({ text }: Stretch) => lead + text + tail;
    return { formatOnly: true, removed: whole(before), inserted: whole(after), wholeLines: false, back: 0 };
  }
  const wholeLines = coversLines(earlier, before);
  const back = wholeLines && after.text === "" ? anchorOffset(earlier, before) : 0;
  return { formatOnly: false, removed: wholeLines ? removed.trim() : removed, inserted, wholeLines, back };
}

/** The text as it would be with every change reverted, and each change as a hunk between the two. */
export function withoutChanges(text: string, changes: readonly (Stretch & { before: string })[]) {
  const hunks: Hunk[] = [];
  let earlier = "";
  let copied = 0;
  for (const change of changes) {
    earlier += text.slice(copied, change.start);
    const before = { start: earlier.length, end: earlier.length + change.before.length, text: change.before };
    hunks.push({ before, after: change });
    earlier += change.before;
    copied = change.end;
  }
  return { earlier: earlier + text.slice(copied), hunks };
}

export function redline(id: string, { start, end }: SourceRange, difference: Difference): Mark {
  if (difference.formatOnly) {
    const widget = start === end ? placeholder() : undefined;
    return { id, start, end, class: REFORMATTED, widen: true, widget };
  }
  const widget = difference.removed.trim() ? removedWords(difference.removed) : undefined;
  if (difference.wholeLines) widget?.classList.add(`${REMOVED}-lines`);
  const { back } = difference;
  const other = {
    text: difference.removed + (difference.wholeLines ? "\n" : ""),
    tag: "del",
    className: REMOVED,
  } as const;
  if (back === 0) return { id, start, end, class: INSERTED, attributes: { role: "insertion" }, widget, other };
  widget?.classList.add(`${REMOVED}-below`);
  return { id, start: start - back, end: start - back, widget, widgetAt: "end" };
}

/** Gives a change that left no words a place in the text. */
export const placeholder = () => document.createElement("span");
