/** Takes in a text that someone else wrote. */
import { Fragment, type Node } from "prosemirror-model";
import type { Transaction } from "prosemirror-state";
import { StepMap, type Transform } from "prosemirror-transform";
import { diffText, type Hunk } from "../markdown/diff";
import { changedStretches } from "../markdown/model/diff-blocks";
import type { PositionRange } from "../markdown/offsets";
import { nodes } from "../markdown";
import { flatText, isBlank } from "../markdown/model/schema";
import { shapeOf } from "../markdown/model/shape";
import { SwapStep } from "./swap-step";

/** Someone else's change: no edit of the person's. */
export class OutsideStep extends SwapStep {
  constructor(
    doc: Node,
    map: StepMap,
    /** The blocks that differ, in the new document. */
    readonly changed: PositionRange[],
  ) {
    super(doc, map);
  }

  /** The whole words that it wrote or changed, each with the space before it. */
  words(): PositionRange[] {
    const words: PositionRange[] = [];
    const char = (pos: number) => this.doc.resolve(pos).nodeBefore?.text?.at(-1) ?? "";
    this.getMap().forEach((oldFrom, oldTo, from, to) => {
      if (from === to) return;
      // "two " put before "three" is found as "wo t".
      const isMidWord = () => WORD_START.test(char(from)) && WORD_START.test(char(from + 1));
      while (oldFrom === oldTo && isMidWord() && char(from) === char(to)) [from, to] = [from - 1, to - 1];
      const [$from, $to] = [this.doc.resolve(from), this.doc.resolve(to)];
      const [before, after] = [$from.nodeBefore?.text?.slice(-LONGEST_WORD), $to.nodeAfter?.text];
      if (before && WORD_START.test($from.nodeAfter?.text ?? "")) from -= WORD_END.exec(before)?.[0].length ?? 0;
      if (after && WORD_START.test($to.nodeBefore?.text?.at(-1) ?? "")) to += WORD_START.exec(after)?.[0].length ?? 0;
      words.push({ from, to });
    });
    return words;
  }
}

const LONGEST_WORD = 40;
/** Of the scripts that put spaces between words. */
const LETTER = "(?:(?![\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Thai}])[\\p{L}\\p{N}\\p{M}])";
const WORD_START = new RegExp(`^${LETTER}+`, "u");
const WORD_END = new RegExp(` ?${LETTER}*$`, "u");

/** The meta of a transaction that brings a text which is saved already: the `OutsideStep` that leads there. */
export const OUTSIDE = "outside";

export const isOutside = (tr: Transaction): boolean => !!tr.getMeta(OUTSIDE);

/**
 * Turns the children of `before`, which start at `start`, into those of `after` by ordinary
 * steps. Unlike an `OutsideStep`, those can be undone whatever others write meanwhile.
 */
export function replaceDifferences(tr: Transform, before: Node, after: Node, start = 0): void {
  if (before.isTextblock) {
    const from = before.content.findDiffStart(after.content);
    if (from === null) return;
    const { a, b } = before.content.findDiffEnd(after.content)!;
    const overlap = Math.max(0, from - Math.min(a, b));
    tr.replaceWith(start + from, start + a + overlap, after.content.cut(from, b + overlap));
    return;
  }
  const starts = [start];
  for (const child of before.children) starts.push(starts.at(-1)! + child.nodeSize);
  for (const hunk of changedStretches(before.children, after.children).flatMap(oneByOne).reverse()) {
    const [old, now] = [before.children.slice(hunk.from, hunk.to), after.children.slice(hunk.start, hunk.end)];
    if (old.length === 1 && now.length === 1 && old[0]!.sameMarkup(now[0]!))
      replaceDifferences(tr, old[0]!, now[0]!, starts[hunk.from]! + 1);
    else tr.replaceWith(starts[hunk.from]!, starts[hunk.to]!, now);
  }
}

/** Blocks as one character per position. */
function positions(blocks: readonly Node[]): string {
  const inside = (block: Node) => (block.isTextblock ? flatText(block) : positions(block.children));
  return blocks.map((block) => (block.isLeaf ? "\u0001" : `\u0002${inside(block)}\n`)).join("");
}

function differInSpaces(a: Node, b: Node): boolean {
  const letters = (block: Node) => flatText(block).replace(/[ \t\n]/g, "");
  return a.sameMarkup(b) && shapeOf(a) === shapeOf(b) && letters(a) === letters(b);
}

interface Caret {
  block: Node;
  /** Whether the editor's own text reads back as `block` there, so that nobody else changed its spaces. */
  isWrittenAs(block: Node): boolean;
}

/**
 * The step from `doc` to what `target` shows. What the text cannot hold stays:
 * empty paragraphs, and spaces just typed in the block with the caret.
 */
export function outsideStep(doc: Node, target: Node, caret: Caret): OutsideStep {
  const ranges: number[] = [];
  const changed: PositionRange[] = [];
  let growth = 0;

  function replace(old: readonly Node[], now: readonly Node[], pos: number): readonly Node[] {
    const [before, after] = [old[0], now[0]];
    if (old.length === 1 && now.length === 1 && before!.type === after!.type) {
      if (!before!.isTextblock && !before!.isLeaf) return [merge(before!, after!, pos + 1)];
      if (before === caret.block && differInSpaces(before, after!) && caret.isWrittenAs(after!)) return old;
    }
    let at = pos + growth;
    for (const node of now) changed.push({ from: at, to: (at += node.nodeSize) });
    for (const { from, to, start, end } of diffText(positions(old), positions(now))) {
      ranges.push(pos + from, to - from, end - start);
      growth += end - start - (to - from);
    }
    return now;
  }

  function merge(before: Node, after: Node, start: number): Node {
    const counts = (parent: Node) => {
      const allBlank = parent.children.every(isBlank);
      return (child: Node, index: number) =>
        !isBlank(child) || (index === 0 && (allBlank || parent.type === nodes.item));
    };
    const isShown = counts(before);
    const indexes = before.children.flatMap((child, index) => (isShown(child, index) ? index : []));
    const now = after.children.filter(counts(after));
    const children: Node[] = [];
    let [next, pos] = [0, start];
    const keepUpTo = (index: number) => {
      for (; next < index; pos += before.child(next++).nodeSize) children.push(before.child(next));
    };
    const stretches = changedStretches(
      indexes.map((index) => before.child(index)),
      now,
    );
    for (const hunk of stretches.flatMap((hunk) => (before.type === nodes.doc ? hunk : oneByOne(hunk)))) {
      keepUpTo(indexes[hunk.from] ?? before.childCount);
      const old = before.children.slice(next, hunk.to > hunk.from ? indexes[hunk.to - 1]! + 1 : next);
      for (const node of replace(old, now.slice(hunk.start, hunk.end), pos)) children.push(node);
      next += old.length;
      for (const node of old) pos += node.nodeSize;
    }
    keepUpTo(before.childCount);
    return stretches.length || !before.sameMarkup(after) ? after.copy(Fragment.from(children)) : before;
  }

  return new OutsideStep(merge(doc, target, 0), new StepMap(ranges), changed);
}

/** Neighbouring items, rows or cells that all changed are still themselves. */
function oneByOne(hunk: Hunk): Hunk[] {
  const { from, to, start, end } = hunk;
  if (to - from !== end - start) return [hunk];
  return Array.from({ length: to - from }, (_, step) => ({
    from: from + step,
    to: from + step + 1,
    start: start + step,
    end: start + step + 1,
  }));
}
