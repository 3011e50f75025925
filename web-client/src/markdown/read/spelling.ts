/** How each character of a textblock is spelled in the file, and where. Worked out only for blocks that need it. */
import type { Node } from "prosemirror-model";
import { syntaxOf, type TextblockSource } from "../model/construct";
import { joinLines, linesOf, offsetOf, verbatimLines } from "../model/lines";
import type { Line, Piece, Run, Scope, SourceRange, Span, Unit } from "../model/source";
import { readInline, type InlineListener } from "./inline";

/** A textblock's source: `head`, the units with their delimiters, `tail`. */
export interface Spelling {
  head: string;
  units: Unit[];
  tail: string;
}

/** Reads the inline text that stands from `from` to `to` in the joined `lines`. */
export function spell(lines: Line[], from: number, to: number, scope: Scope, place: "cell" | "block"): Spelling {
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
  const add = (start: number, end: number, atom?: Node) => {
    const { text, breaks } = piece(start, end);
    units.push({ text, breaks, start: offset(start), end: offset(end), run, atom });
  };
  const listener: InlineListener = {
    shown(length, start, end, atom) {
      if (length === end - start) for (let at = start; at < end; at++) add(at, at + 1);
      else {
        add(start, end, atom);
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
  };
  readInline(text, scope, listener, place === "cell");
  return { head: raw.slice(0, from), units, tail: raw.slice(to) };
}

const spellings = new WeakMap<Span, Spelling>();

/** Of prose. An underlined heading's tail holds its underline. */
export function spellingOf(span: Span): Spelling {
  let spelling = spellings.get(span);
  if (!spelling) {
    const [lines, syntax] = [linesOf(span), syntaxOf(span.node)];
    if (syntax.kind !== "prose") throw new TypeError(`A ${span.node.type.name} has no inline text.`);
    spellings.set(span, (spelling = spell(lines, ...syntax.inlineRange(lines), span.source, "block")));
  }
  return spelling;
}

/** The `textblocks` of code or HTML. */
export function verbatimSource(span: Span): TextblockSource[] {
  return [{ node: span.node, row: span.to - 1, ranges: () => verbatimRanges(span) }];
}

function verbatimRanges(span: Span): SourceRange[] {
  const lines = verbatimLines(span);
  return span.node.textContent.split("\n").flatMap((text, index) => {
    const line = lines[index]!;
    const end = offsetOf(line) + line.text.length;
    const ranges = Array.from({ length: text.length }, (_, at) => {
      const start = Math.max(offsetOf(line), end - text.length + at);
      return { start, end: start + 1 };
    });
    const next = lines[index + 1];
    return next ? [...ranges, { start: end, end: end + next.source!.breakBefore.length }] : ranges;
  });
}
