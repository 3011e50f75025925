/** The lines between blocks: empty ones, link definitions and front matter, none of which the editor shows. */
import type { Node } from "prosemirror-model";
import { blockSyntaxOf } from "../model/construct";
import { EMPTY_LINE, innerLines, isEmpty } from "../model/lines";
import type { Draft, Line, Span } from "../model/source";
import { firstOrigin } from "./draft";

/** The lines before a container's `index`th block, or after its last. */
export function gapAt(parent: Span, index: number): Line[] {
  const from = parent.children[index - 1]?.to ?? parent.from;
  const to = parent.children[index]?.from ?? parent.to;
  return innerLines(parent).slice(from - parent.from, to - parent.from);
}

/** Whether `after` can follow `before` with no empty line between them. */
function canTouch(before: Node, after: Node): boolean {
  return !!(blockSyntaxOf(before).selfClosing || blockSyntaxOf(after).interrupts?.(before, after));
}

/** Where two blocks meet, or a container begins or ends. */
export interface Boundary {
  parent: Span | undefined;
  /** The index in `parent` of the last of its blocks written so far, or -1. */
  passed: number;
  before: Draft | undefined;
  after: Draft | undefined;
  /** New blocks need no empty line here, if they can do without. */
  tight: boolean;
}

/** `passed` once `draft` has been written too. */
export function lastPassed(parent: Span | undefined, passed: number, draft: Draft): number {
  // A new list or quote stands where the first block in it stood.
  let span = draft.origin?.parent === parent ? draft.origin : firstOrigin(draft);
  while (span && span.parent !== parent) span = span.parent;
  return parent && span ? Math.max(passed, span.index) : passed;
}

/** Whether the two sides of a boundary met in the file as well. */
export function isOldBoundary({ parent, passed, before, after }: Boundary): boolean {
  if (!parent || (before && (before.origin?.parent !== parent || before.origin.index !== passed))) return false;
  return after
    ? after.origin?.parent === parent && after.origin.index === passed + 1
    : passed === parent.children.length - 1;
}

/** The lines to write at a boundary. Definitions outlive the blocks around them. `padded` asks for an empty line even where the file had none. */
export function writeGap(boundary: Boundary, padded: boolean): Line[] {
  const [before, after] = [pastedTopBlock(boundary.before), pastedTopBlock(boundary.after)];
  if (!before && !after) return gapInFile(boundary, padded);
  const gapOf = ({ source }: Span, index: number) => {
    const gap = gapAt(source.root, index);
    // Its definitions may have been given up for the file's.
    return source.definitions.length ? gap : gap.filter(isEmpty);
  };
  if (before && after?.source === before.source && after.index === before.index + 1) {
    const gap = gapOf(after, after.index);
    return padded && !(gap[0] && isEmpty(gap[0])) ? [EMPTY_LINE, ...gap] : gap;
  }
  // The definitions before and after all blocks of a paste.
  const trailing = before && before === before.parent!.children.at(-1) ? gapOf(before, before.index + 1) : [];
  const leading = after?.index === 0 ? gapOf(after, 0) : [];
  const hasText = (line: Line) => !isEmpty(line);
  return [
    ...trailing.slice(0, trailing.findLastIndex(hasText) + 1),
    ...gapInFile(boundary, padded),
    ...(leading.some(hasText) ? leading.slice(leading.findIndex(hasText)) : []),
  ];
}

function pastedTopBlock(draft: Draft | undefined): Span | undefined {
  const origin = draft?.origin;
  return origin?.source.pasted && origin.parent === origin.source.root ? origin : undefined;
}

function gapInFile(boundary: Boundary, padded: boolean): Line[] {
  const { parent, passed, before, after, tight } = boundary;
  const fresh = before && after && !(tight && canTouch(before.node, after.node)) ? [EMPTY_LINE] : [];
  if (!parent) return fresh;
  // The first words of a text that showed nothing have no gap of their own yet.
  const first = parent.children[0]!;
  padded ||= first.from === first.to;
  if (isOldBoundary(boundary) && !padded) return gapAt(parent, passed + 1);

  const next = after ? lastPassed(parent, passed, after) : parent.children.length;
  const crossed: Line[][] = [];
  for (let index = Math.max(passed, 0) + 1; index <= next; index++) crossed.push(gapAt(parent, index));
  const own = crossed.at(-1) ?? [];
  const leading = before ? [] : gapAt(parent, 0);
  const definitions = crossed.filter((gap) => !gap.every(isEmpty));
  if (!definitions.length) {
    if (!after) return [...leading, ...own];
    if (!before) return padded && leading.length && !isEmpty(leading.at(-1)!) ? [...leading, EMPTY_LINE] : leading;
    return own.length ? own : fresh;
  }
  const lines = [...leading];
  for (const gap of definitions) {
    const atStart = !before && !lines.length;
    if (!atStart && !isEmpty(gap[0]!) && (!lines.length || !isEmpty(lines.at(-1)!))) lines.push(EMPTY_LINE);
    const follows = atStart || (lines.length > 0 && isEmpty(lines.at(-1)!));
    for (const line of follows ? gap.slice(gap.findIndex((line) => !isEmpty(line))) : gap) lines.push(line);
  }
  if (after && !isEmpty(lines.at(-1)!)) lines.push(EMPTY_LINE);
  return lines;
}
