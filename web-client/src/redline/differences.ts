// A change is two stretches of Markdown. This turns it into what a reader sees: words out, words in, or formatting.
import type { Hunk, Stretch } from "../api/wire";
import type { Mark, SourceRange } from "../editor/api";
import { collapsed } from "../ui/plain";
import { INSERTED, REFORMATTED, REMOVED } from "./classes";
import { bullet, bulletOf, CELL, placeholder, removedWords, tableRows } from "./widgets";

export interface Difference {
  /** Only markup or white space changed, so `removed` and `inserted` hold the Markdown itself. */
  formatOnly: boolean;
  removed: string;
  inserted: string;
  /** Whole lines were taken out. They are drawn on lines of their own. */
  wholeLines: boolean;
  /** How far before the change the struck lines are drawn: see `anchorOffset`. */
  back: number;
  /** The cells, if all that was taken out is rows of a table. */
  rows?: string[][];
  /** By line of `removed`, the bullet that it had. */
  bullets?: (string | undefined)[];
}

const isBreak = (character: string | undefined) => character === undefined || character === "\n" || character === "\r";

const isRow = (markdown: string) => markdown.trimStart().startsWith("|");

const isDashes = (line: string) => /^[\s|:]*-[\s|:-]*$/.test(line);

const linesOf = (markdown: string) => markdown.split(/[\r\n]+/).filter((line) => line.trim());

function coversLines(text: string, { start, end }: SourceRange): boolean {
  const stretch = text.slice(start, end);
  const opens = isBreak(text[start - 1]) || isBreak(stretch[0]);
  const closes = isBreak(text[end]) || isBreak(stretch.at(-1));
  return opens && closes && /[\r\n]/.test(stretch);
}

/** Enough of the text before a change to tell what kind of line it follows. */
const LOOK_BACK = 2000;
const MARKUP_CHARACTERS = 8;

/**
 * Struck lines are drawn inside a neighbour. Under the line before, a row stays in its table and an item leaves the next
 * one's bullet alone. Where that line cannot hold them, they stand over the line that follows.
 */
function anchorOffset(earlier: string, before: Stretch): number {
  const lead = earlier.slice(Math.max(0, before.start - LOOK_BACK), before.start);
  // A table's first row follows its head, and not the line of dashes.
  const words = lead.trimEnd().replace(/\r?\n.*$/, (last) => (isRow(before.text) && isDashes(last) ? "" : last));
  const line = words.slice(words.lastIndexOf("\n") + 1);
  const holds = /[\p{L}\p{N}]/u.test(line) && !/^\s*(```|~~~)/.test(line) && isRow(line) === isRow(before.text);
  return holds ? lead.length - words.length : 0;
}

/** What touches a short change of markup, without which the `x` of a ticked `[x]` would say nothing. */
function markupAround(text: string, { start, end }: SourceRange): [string, string] {
  if (end - start > MARKUP_CHARACTERS) return ["", ""];
  const lead = /[!-~]*$/.exec(text.slice(Math.max(0, start - MARKUP_CHARACTERS), start))![0];
  return [lead, /^[!-~]*/.exec(text.slice(end, end + MARKUP_CHARACTERS))![0]];
}

/** Between the cells of a row in what `wordsOf` gives. */
const CELL_BREAK = "\u001f";

/** The editor puts each cell on a line of its own; a table's row reads better as one. */
export function wordsOf(stretch: Stretch, visibleText: (range: SourceRange) => string): string {
  if (!linesOf(stretch.text).every(isRow)) return visibleText(stretch);
  const rows = [...stretch.text.matchAll(/.+/g)].filter(([row]) => row.trim() && !isDashes(row));
  const cells = rows.map((row) =>
    [...row[0].trimEnd().matchAll(CELL)].map((cell) => {
      const start = stretch.start + row.index + cell.index + 1;
      return collapsed(visibleText({ start, end: start + cell[1]!.length }));
    }),
  );
  return rows.length > 0 ? cells.map((row) => row.join(CELL_BREAK)).join("\n") : visibleText(stretch);
}

const inOneLine = (words: string) =>
  words.includes(CELL_BREAK) ? words.replace(/.+/g, (row) => row.split(CELL_BREAK).filter(Boolean).join(" · ")) : words;

/** The shape that lines had which were taken out whole: that of rows, or of items. */
function shapeOf(markdown: string, words: string): Pick<Difference, "rows" | "bullets"> {
  const [written, shown] = [linesOf(markdown), words.trim().split("\n")];
  if (written.every(isRow) && words.includes(CELL_BREAK)) return { rows: shown.map((row) => row.split(CELL_BREAK)) };
  return { bullets: (written.length === shown.length ? written : written.slice(0, 1)).map(bulletOf) };
}

/** `words` are what the hunk's two sides show. */
export function differenceOf({ before, after }: Hunk, earlier: string, ...words: [string, string]): Difference {
  const [removed, inserted] = [inOneLine(words[0]), inOneLine(words[1])];
  if (collapsed(removed) === collapsed(inserted)) {
    const [lead, tail] = (before.text + after.text).trim() ? markupAround(earlier, before) : ["", ""];
    const whole = ({ text }: Stretch) => lead + text + tail;
    return { formatOnly: true, removed: whole(before), inserted: whole(after), wholeLines: false, back: 0 };
  }
  const wholeLines = coversLines(earlier, before);
  const back = wholeLines && after.text === "" ? anchorOffset(earlier, before) : 0;
  const shape = wholeLines ? shapeOf(before.text, words[0]) : {};
  return { formatOnly: false, removed: wholeLines ? removed.trim() : removed, inserted, wholeLines, back, ...shape };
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

/** From this length on, new words are tinted as a block and not underlined line by line. */
const LONG_CHARACTERS = 240;

/** How words that are new, or about to be, are marked. */
export const insertion = (words: string): Pick<Mark, "class" | "blockClass"> =>
  words.length >= LONG_CHARACTERS
    ? { class: `${INSERTED} ${INSERTED}-long`, blockClass: `pd-tinted ${INSERTED}-block` }
    : { class: INSERTED };

function struck({ removed, wholeLines, rows, bullets }: Difference): HTMLElement | undefined {
  if (!removed.trim()) return undefined;
  if (rows) return tableRows(removedWords, rows);
  const lines = removed
    .split(/(?<=\n)/)
    .flatMap((line, index) => (bullets?.[index] ? [bullet(bullets[index]), line] : line));
  const widget = removedWords(lines);
  if (wholeLines) widget.classList.add(`${REMOVED}-lines`);
  return widget;
}

/** A mark with no words of its own, for lines that are gone. */
export function whereLinesWere(id: string, start: number, { back }: Difference, widget: HTMLElement | undefined): Mark {
  if (back > 0) widget?.classList.add(`${REMOVED}-below`);
  return { id, start: start - back, end: start - back, widget, widgetAt: back > 0 ? "end" : "start" };
}

export function redline(id: string, { start, end }: SourceRange, difference: Difference): Mark {
  if (difference.formatOnly) {
    const widget = start === end ? placeholder() : undefined;
    return { id, start, end, class: REFORMATTED, widen: true, widget };
  }
  const widget = struck(difference);
  const betweenRows = difference.rows !== undefined;
  if (difference.back > 0) return { ...whereLinesWere(id, start, difference, widget), betweenRows };
  const other = {
    text: difference.removed + (difference.wholeLines ? "\n" : ""),
    tag: "del",
    className: REMOVED,
  } as const;
  const attributes = { role: "insertion" };
  return { id, start, end, ...insertion(difference.inserted), attributes, widget, betweenRows, other };
}
