/** Translates between offsets in a written text and positions in the document it was written from. */
import type { Node } from "prosemirror-model";
import { diff, diffText, matches, pairs } from "./diff";
import { firstIndex } from "./diff/first-index";
import { syntaxOf, type TextblockSource } from "./model/construct";
import { flatText } from "./model/schema";
import type { SourceRange, Span } from "./model/source";
import { parsePart } from "./read/blocks";
import { spellingOf } from "./read/spelling";
import type { Placement, Written } from "./write/writer";

export interface PositionRange {
  from: number;
  to: number;
}

/** A position's character and its source, both counted from the start of their top block. */
interface Place extends SourceRange {
  pos: number;
}

/** A textblock with text: its bounds, and its characters when they are asked for. */
interface Leaf {
  pos: number;
  size: number;
  /** The end of its last line. */
  end: number;
  places(): Place[];
}

function textblocksOf(span: Span): TextblockSource[] {
  const syntax = syntaxOf(span.node);
  if (syntax.kind === "prose") return [{ node: span.node, row: span.to - 1, ranges: () => spellingOf(span).units }];
  return "textblocks" in syntax ? syntax.textblocks(span) : span.children.flatMap(textblocksOf);
}

const known = new WeakMap<Node, { text: string; leaves: Leaf[] }>();

/** Reads a top block's text again and lines it up with the editor's block, which may hold more spaces. */
function leavesOf(written: Written, { node, start, end }: Placement): Leaf[] {
  const text = written.text.slice(start, end);
  if (known.get(node)?.text === text) return known.get(node)!.leaves;
  const hasText = (leaf: { node: Node }) => flatText(leaf.node).trim() !== "";
  const { root, lines } = parsePart(text, written.scope);
  const read = textblocksOf(root).filter(hasText);
  const shown: { node: Node; pos: number }[] = [];
  const collect = (block: Node, pos: number) => {
    if (!block.isTextblock) block.forEach((child, offset) => collect(child, pos + 1 + offset));
    else if (hasText({ node: block })) shown.push({ node: block, pos: pos + 1 });
  };
  collect(node, 0);

  const hunks =
    read.length === shown.length ? [] : diff<{ node: Node }>(read, shown, (leaf) => flatText(leaf.node).trim());
  const paired = pairs(hunks, shown.length);
  const leaves = shown.flatMap(({ node, pos }, index): Leaf[] => {
    const twin = read[paired[index]!];
    if (!twin) return [];
    let places: Place[] | undefined;
    const find = () => {
      const ranges = twin.ranges();
      const matched = Array.from(matches(diffText(flatText(twin.node), flatText(node)), node.content.size));
      return matched.flatMap((from, at) =>
        ranges[from] ? { pos: pos + at, start: ranges[from].start, end: ranges[from].end } : [],
      );
    };
    const last = lines[twin.row]!;
    return [{ pos, size: node.content.size, end: last.start + last.text.length, places: () => (places ??= find()) }];
  });
  known.set(node, { text, leaves });
  return leaves;
}

type Direction = 1 | -1;

/** Tells which blocks, leaves and characters lie past a point, in offsets or in positions. */
interface Past {
  block(placement: Placement): boolean;
  leaf(leaf: Leaf, placement: Placement): boolean;
  place(place: Place): boolean;
}

/** The first character past a point, or the last one that is not. */
function nearest(written: Written, past: Past, direction: Direction): Place | undefined {
  const { placements } = written;
  const from = <T>(items: readonly T[], test: (item: T) => boolean) =>
    Math.min(
      firstIndex(items.length, (index) => test(items[index]!)),
      direction < 0 ? items.length - 1 : Infinity,
    );
  for (let block = from(placements, past.block); placements[block]; block += direction) {
    const placement = placements[block]!;
    const absolute = (place: Place) => ({
      pos: place.pos + placement.pos,
      start: place.start + placement.start,
      end: place.end + placement.start,
    });
    const leaves = leavesOf(written, placement);
    let leaf = from(leaves, (leaf) => past.leaf(leaf, placement));
    // The cells of a row share its end, so look from the last of them.
    while (direction < 0 && leaves[leaf + 1] && leaves[leaf + 1]!.end === leaves[leaf]!.end) leaf++;
    for (; leaves[leaf]; leaf += direction) {
      const places = leaves[leaf]!.places();
      const first = firstIndex(places.length, (index) => past.place(absolute(places[index]!)));
      const place = places[direction > 0 ? first : first - 1];
      if (place) return absolute(place);
    }
  }
  return undefined;
}

function byOffset(written: Written, offset: number, direction: Direction): Place | undefined {
  const past: Past = {
    block: (placement) => placement.end > offset,
    leaf: (leaf, placement) => placement.start + leaf.end >= offset,
    place: (place) => (direction > 0 ? place.end > offset : place.start >= offset),
  };
  return nearest(written, past, direction);
}

function byPosition(written: Written, pos: number, direction: Direction): Place | undefined {
  const past: Past = {
    block: (placement) => placement.pos + placement.node.nodeSize > pos,
    leaf: (leaf, placement) => placement.pos + leaf.pos + leaf.size > pos,
    place: (place) => place.pos >= pos,
  };
  return nearest(written, past, direction);
}

/** The positions of the characters that a range of the text shows, or null if it shows none. */
export function shownRange(written: Written, { start, end }: SourceRange): PositionRange | null {
  const [first, last] = [byOffset(written, start, 1), byOffset(written, end, -1)];
  return start < end && first && last && first.pos <= last.pos ? { from: first.pos, to: last.pos + 1 } : null;
}

const sameLine = (text: string, from: number, to: number) => !/[\r\n]/.test(text.slice(from, to));

/** The caret position closest to an offset, on its line if that shows anything. */
export function positionAt(written: Written, offset: number): number {
  const [before, after] = [byOffset(written, offset, -1), byOffset(written, offset, 1)];
  if (!before || !after) return before ? before.pos + 1 : (after?.pos ?? 1);
  const near =
    sameLine(written.text, before.end, offset) &&
    !(sameLine(written.text, offset, after.start) && after.start - offset < offset - before.end);
  return near ? before.pos + 1 : after.pos;
}

/** The source from the first character between two positions to the last; empty if there is none. */
export function sourceRange(written: Written, { from, to }: PositionRange): SourceRange {
  const [first, last] = [byPosition(written, from, 1), byPosition(written, to, -1)];
  if (first && last && first.pos <= last.pos) return { start: first.start, end: last.end };
  const caret =
    first?.pos === from && last?.pos !== from - 1 ? first.start : (last?.end ?? first?.start ?? written.text.length);
  return { start: caret, end: caret };
}

/** The top block that an offset stands in. */
export function placementAt(written: Written, offset: number): Placement | undefined {
  const placement =
    written.placements[firstIndex(written.placements.length, (index) => written.placements[index]!.end >= offset)];
  return placement && placement.start <= offset ? placement : undefined;
}

/** The words a range of the text shows; blocks are joined by line breaks. */
export function shownText(written: Written, range: SourceRange): string {
  const shown = shownRange(written, range);
  return shown
    ? written.doc.textBetween(shown.from, shown.to, "\n", (leaf) => leaf.attrs.alt ?? (leaf.isInline ? "\n" : ""))
    : "";
}
