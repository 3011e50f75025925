/** How each character of a textblock is spelled in the file, and where. Worked out only for blocks that need it. */
import type { Mark, Node } from "prosemirror-model";
import { joinLines, linesOf, offsetOf, type Line } from "./lines";
import type { SourceLine, Span } from "./parse";
import { readInline } from "./read-inline";
import { nodes } from "./schema";
import { indentOf, paddingStart } from "./spacing";
import { splitRow } from "./table-row";
import type { References } from "./tokens";

/** Some source, with the file's line after each "\n" in it. */
export interface Piece {
  text: string;
  breaks?: (SourceLine | undefined)[];
}

/** A pair of delimiters. */
export interface Run {
  mark: Mark;
  open: Piece;
  close: Piece;
  parent?: Run;
  /** The source between the delimiters. */
  inside?: string;
}

/** One position of a textblock. */
export interface Unit extends Piece {
  start: number;
  end: number;
  /** The innermost delimiters around it. */
  run?: Run;
  picture?: Node;
  /** The other unit that the same entity stands for. */
  twin?: Unit;
}

/** A textblock's source: `head`, the units with their delimiters, `tail`. */
export interface Spelling {
  head: string;
  units: Unit[];
  tail: string;
}

/** Reads the inline text that stands from `from` to `to` in the joined `lines`. */
function spell(lines: Line[], from: number, to: number, references: References, place: "cell" | "block"): Spelling {
  const raw = joinLines(lines);
  // The parser sees neither the indent of later lines nor the backslash before a cell's pipe.
  const rawIndex: number[] = [];
  const rowAt: number[] = [];
  const lineStarts = [0];
  let text = "";
  for (let at = from; at <= to; at++) {
    rawIndex.push(at);
    rowAt.push(lineStarts.length - 1);
    if (at === to) break;
    if (place === "cell" && raw[at] === "\\" && raw[at + 1] === "|") at++;
    text += raw[at] === "\0" ? "\ufffd" : raw[at];
    if (raw[at] !== "\n") continue;
    lineStarts.push(at + 1);
    while (raw[at + 1] === " " || raw[at + 1] === "\t") at++;
  }

  const offset = (at: number) => offsetOf(lines[rowAt[at]!]!) + rawIndex[at]! - lineStarts[rowAt[at]!]!;
  const piece = (start: number, end: number): Piece => ({
    text: raw.slice(rawIndex[start], rawIndex[end]),
    breaks:
      rowAt[start] === rowAt[end]
        ? undefined
        : lines.slice(rowAt[start]! + 1, rowAt[end]! + 1).map((line) => line.source),
  });
  const units: Unit[] = [];
  const opened: number[] = [];
  let run: Run | undefined;
  const add = (start: number, end: number, picture?: Node) => {
    const { text, breaks } = piece(start, end);
    units.push({ text, breaks, start: offset(start), end: offset(end), run, picture });
  };
  readInline(text, references, {
    shown(length, start, end, picture) {
      if (length === end - start) for (let at = start; at < end; at++) add(at, at + 1);
      else {
        add(start, end, picture);
        // An entity can stand for two UTF-16 units.
        const first = units.at(-1)!;
        for (let more = 1; more < length; more++) units.push((first.twin = { ...first, text: "", twin: first }));
      }
    },
    open(mark, start, end) {
      run = { mark, open: piece(start, end), close: { text: "" }, parent: run };
      opened.push(end);
    },
    close(start, end) {
      run!.inside = piece(opened.pop()!, start).text;
      run!.close = piece(start, end);
      run = run!.parent;
    },
  });
  return { head: raw.slice(0, from), units, tail: raw.slice(to) };
}

const spellings = new WeakMap<Span, Spelling>();

/** Of a paragraph or heading. An underlined heading's tail holds its underline. */
export function spellingOf(span: Span): Spelling {
  let spelling = spellings.get(span);
  if (!spelling) {
    const lines = linesOf(span);
    const [from, to] = inlineRange(span.node, lines);
    spellings.set(span, (spelling = spell(lines, from, to, span.source.references, "block")));
  }
  return spelling;
}

function inlineRange(node: Node, lines: Line[]): [number, number] {
  const raw = joinLines(lines);
  if (node.type === nodes.paragraph) return [indentOf(raw).length, raw.length];
  if (lines.length > 1) return [indentOf(raw).length, paddingStart(joinLines(lines.slice(0, -1)))];
  const from = /^[ \t]*#*[ \t]*/.exec(raw)![0].length;
  let to = paddingStart(raw);
  let hashes = to;
  while (hashes > from && raw[hashes - 1] === "#") hashes--;
  if (/[ \t]/.test(raw[hashes - 1]!)) to = paddingStart(raw.slice(0, hashes));
  return [from, Math.max(from, to)];
}

/** Of a table's cell, with its padding as head and tail. A short row has none for its last columns. */
export function cellSpelling(table: Span, line: Line, column: number): Spelling | undefined {
  const { lead, cells } = splitRow(line.text);
  const cell = cells[column];
  if (cell === undefined) return undefined;
  const head = cell.trim() ? cell.length - cell.trimStart().length : Math.min(1, cell.length);
  const from = cells.slice(0, column).reduce((sum, before) => sum + before.length + 1, lead.length) + head;
  const length = cell.trim().length;
  const { units } = spell([line], from, from + length, table.source.references, "cell");
  return { head: cell.slice(0, head), units, tail: cell.slice(head + length) };
}

/** The line of each row of a table, and the one under its header. */
export function tableLines(table: Span): { rows: Line[]; divider: Line } {
  const rows = linesOf(table);
  return { divider: rows.splice(1, 1)[0]!, rows };
}

/** The lines that hold the text of a code or HTML block. */
export function literalLines(span: Span): Line[] {
  return span.code?.fence ? linesOf(span).slice(1, 1 + span.code.rows) : linesOf(span);
}
