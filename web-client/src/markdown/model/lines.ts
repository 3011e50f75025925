/**
 * A block's lines without what its quotes and items put before them. Each
 * line remembers the file's line it came from, so that its prefix and its line
 * break can be written again exactly.
 */
import { syntaxOf } from "./construct";
import type { Line, Span } from "./source";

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
  const syntax = syntaxOf(span.node);
  return "stripPrefixes" in syntax ? syntax.stripPrefixes!(linesOf(span), span) : linesOf(span);
}

export function withoutPrefix(line: Line, length: number): Line {
  return { text: line.text.slice(length), source: line.source };
}

export function withPrefix(line: Line, prefix: string): Line {
  return { text: prefix + line.text, source: line.source };
}

/** The lines that hold the text of a code or HTML block. */
export function verbatimLines(span: Span): Line[] {
  return span.code?.fence ? linesOf(span).slice(1, 1 + span.code.rows) : linesOf(span);
}

export function isUnclosed(span: Span): boolean {
  return !!span.code?.fence && span.to - span.from < span.code.rows + 2;
}

/** What `container` had before this line in the file, if the line was one of its own and is as empty as then. */
export function prefixIn(container: Span, line: Line): string | undefined {
  const index = (line.source?.row ?? -1) - container.from;
  const stripped = innerLines(container)[index];
  if (!stripped || stripped.source !== line.source || isEmpty(stripped) !== isEmpty(line)) return undefined;
  const whole = innerLines(container.parent!)[line.source!.row - container.parent!.from]!.text;
  return whole.slice(0, whole.length - stripped.text.length);
}
