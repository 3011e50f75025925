/**
 * A block's lines without what its quotes and items put before them. Each
 * line remembers the file's line it came from, so that its prefix and its line
 * break can be written again exactly.
 */
import { TASK, type SourceLine, type Span } from "./parse";
import { nodes } from "./schema";
import { columnAfter } from "./spacing";

export interface Line {
  text: string;
  source?: SourceLine;
}

export const EMPTY_LINE: Line = { text: "" };

export function isEmpty(line: Line): boolean {
  return !/[^ \t]/.test(line.text);
}

export function joinLines(lines: readonly Line[]): string {
  return lines.map((line) => line.text).join("\n");
}

/** The offset in the file of a line that was read from it. */
export function offsetOf(line: Line): number {
  return line.source!.start + line.source!.text.length - line.text.length;
}

/** The block's lines as its parent sees them. */
export function linesOf(span: Span): Line[] {
  const parent = span.parent!;
  return innerLines(parent).slice(span.from - parent.from, span.to - parent.from);
}

const inner = new WeakMap<Span, Line[]>();

/** A container's lines as its children see them. */
export function innerLines(span: Span): Line[] {
  let lines = inner.get(span);
  if (!lines) inner.set(span, (lines = stripPrefixes(span)));
  return lines;
}

function stripPrefixes(span: Span): Line[] {
  if (!span.parent) return span.source.lines.map((source) => ({ text: source.text, source }));
  const lines = linesOf(span);
  const cut = (line: Line, length: number) => ({ text: line.text.slice(length), source: line.source });
  if (span.node.type === nodes.quote)
    return lines.map((line) => cut(line, /^[ \t]*>[ \t]?/.exec(line.text)?.[0].length ?? 0));
  if (span.node.type !== nodes.item) return lines;
  const head = itemHead(span);
  return lines.map((line, index) => cut(line, index ? indentLength(line, head.width) : headText(head).length));
}

/** What stands before an item's first line. */
export interface ItemHead {
  indent: string;
  marker: string;
  space: string;
  task: string;
  /** In columns: how far the item's other lines are indented. */
  width: number;
}

export function headText(head: ItemHead): string {
  return head.indent + head.marker + head.space + head.task;
}

export function itemHead(item: Span): ItemHead {
  const line = innerLines(item.parent!)[item.from - item.parent!.from]!;
  const [all = "", indent = "", marker = "", spaces = ""] = /^([ \t]*)([-+*]|\d+[.)])([ \t]*)/.exec(line.text) ?? [];
  const rest = line.text.slice(all.length);
  const start = columnOf(line);
  const afterMarker = columnAfter(start, indent + marker);
  const gap = columnAfter(afterMarker, spaces) - afterMarker;
  // Five columns after the marker start indented code, to which all but the first belong.
  const space = rest && gap > 4 ? spaces[0]! : spaces;
  const task = item.node.attrs.checked === null ? "" : (TASK.exec(rest)?.[0] ?? "");
  return { indent, marker, space, task, width: afterMarker - start + (rest && gap <= 4 ? gap : 1) };
}

function columnOf(line: Line): number {
  return columnAfter(0, line.source!.text.slice(0, offsetOf(line) - line.source!.start));
}

function indentLength(line: Line, width: number): number {
  let column = columnOf(line);
  const goal = column + width;
  let length = 0;
  while (column < goal && (line.text[length] === " " || line.text[length] === "\t"))
    column = columnAfter(column, line.text[length++]!);
  return length;
}

/** What `container` had before this line in the file, if the line was one of its own and is as empty as then. */
export function prefixIn(container: Span, line: Line): string | undefined {
  const index = (line.source?.row ?? -1) - container.from;
  const stripped = innerLines(container)[index];
  if (!stripped || stripped.source !== line.source || isEmpty(stripped) !== isEmpty(line)) return undefined;
  const whole = innerLines(container.parent!)[line.source!.row - container.parent!.from]!.text;
  return whole.slice(0, whole.length - stripped.text.length);
}
