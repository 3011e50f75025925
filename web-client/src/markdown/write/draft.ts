/** Finds, for edited blocks, which of the file's blocks and characters they came from. */
import type { Node } from "prosemirror-model";
import { diffText, matches } from "../diff";
import { changedStretches } from "../model/diff-blocks";
import { flatText, isBlank, isContainer, isProse } from "../model/schema";
import { shapeOf } from "../model/shape";
import type { Draft, Span, Unit } from "../model/source";
import { spellingOf } from "../read/spelling";
import { keepOnTheirLines } from "./wrapping";

/** By textblock, the offsets of spaces that were typed in front of another. */
export type TypedSpaces = ReadonlyMap<Node, readonly number[]>;

/** A stretch of a block that was pasted as Markdown. */
export interface PastedPart {
  start: number;
  end: number;
  units(): readonly (Unit | undefined)[];
  /** The block's own draft, if all of it was pasted. */
  whole?: Draft;
}

/** What the editor knows of an edit that a comparison cannot tell. */
export interface Hints {
  typedSpaces: TypedSpaces;
  pasted: ReadonlyMap<Node, readonly PastedPart[]>;
}

export const leavesOf = (span: Span): Span[] => (span.children.length ? span.children.flatMap(leavesOf) : [span]);

export function unchangedDraft(origin: Span, node = origin.node): Draft {
  return { node, origin, unchanged: true };
}

export function childrenOf(draft: Draft): Draft[] {
  return draft.children ?? draft.origin!.children.map((child) => unchangedDraft(child));
}

/**
 * Drafts for `blocks`, which took the place of `spans`. Leaves are matched
 * whatever holds them, so that words keep their spelling when they are
 * indented, quoted, split or joined. Containers follow their leaves.
 */
export function draftBlocks(spans: readonly Span[], blocks: readonly Node[], hints: Hints): Draft[] {
  const leaves: Draft[] = [];
  const grow = (node: Node): Draft => {
    const draft: Draft = { node, unchanged: false };
    if (isContainer(node)) draft.children = node.children.map(grow);
    else leaves.push(draft);
    return draft;
  };
  const drafts = blocks.map(grow);
  const wholeOf = ({ node }: Draft) => hints.pasted.get(node)?.findLast(({ whole }) => whole?.origin)?.whole;
  matchLeaves(
    spans.flatMap(leavesOf),
    leaves.filter((leaf) => !wholeOf(leaf)),
    hints,
  );
  for (const leaf of leaves) {
    Object.assign(leaf, wholeOf(leaf));
    for (const { start, units, whole } of leaf.unchanged ? [] : (hints.pasted.get(leaf.node) ?? []))
      if (!whole) units().forEach((unit, at) => ((leaf.units ??= [])[start + at] = unit));
  }
  const claimed = new Set<Span>();
  for (const draft of drafts) matchContainers(draft, 0, claimed);
  return drafts;
}

export function matchLeaves(spans: Span[], leaves: Draft[], hints: Hints): void {
  const stretches = changedStretches(
    spans.map((span) => span.node),
    leaves.map((leaf) => leaf.node),
  );
  matches(stretches, leaves.length).forEach((from, index) => {
    if (from >= 0) Object.assign(leaves[index]!, { origin: spans[from], unchanged: true });
  });
  const moved = matchMoved(
    stretches.flatMap(({ from, to }) => spans.slice(from, to)),
    leaves,
  );
  for (const { from, to, start, end } of stretches) {
    const old = spans.slice(from, to).filter((span) => !moved.has(span));
    const now = leaves.slice(start, end).filter((leaf) => !leaf.unchanged);
    const free = new Set(old);
    matchProse(
      old.filter((span) => isProse(span.node)),
      now.filter((leaf) => isProse(leaf.node)),
      free,
      hints,
    );
    for (const leaf of now) {
      for (const span of leaf.origin ? [] : free) {
        if (span.node.type !== leaf.node.type) continue;
        leaf.origin = span;
        free.delete(span);
        break;
      }
    }
  }
}

/** Matches the leaves that show just what one of `spans` did elsewhere, as in an item that was moved. Gives those spans. */
function matchMoved(spans: Span[], leaves: Draft[]): Set<Span> {
  const byShape = new Map<string, Span[]>();
  for (const span of spans.toReversed()) {
    const shape = shapeOf(span.node);
    if (!isBlank(span.node)) (byShape.get(shape) ?? byShape.set(shape, []).get(shape)!).push(span);
  }
  const moved = new Set<Span>();
  for (const leaf of leaves) {
    const twins = leaf.origin ? undefined : byShape.get(shapeOf(leaf.node));
    if (!twins?.at(-1)?.node.eq(leaf.node)) continue;
    moved.add((leaf.origin = twins.pop()!));
    leaf.unchanged = true;
  }
  return moved;
}

function matchProse(spans: Span[], leaves: Draft[], free: Set<Span>, hints: Hints): void {
  // What was pasted is blanked out, so that none of it is taken for the file's.
  const unpasted = (node: Node) =>
    (hints.pasted.get(node) ?? []).reduce(
      (text, { start, end, whole }) =>
        whole ? text : text.slice(0, start) + "\0".repeat(end - start) + text.slice(end),
      flatText(node),
    );
  const texts = (blocks: { node: Node }[], textOf = flatText) => blocks.map(({ node }) => `${textOf(node)}\r`).join("");
  const units = spans.flatMap((span) => [...spellingOf(span).units, undefined]);
  const owners = spans.flatMap((span) => Array<Span>(spellingOf(span).units.length + 1).fill(span));
  const [old, now] = [texts(spans), texts(leaves, unpasted)];
  const typedPlaces = new Set<number>();
  leaves.reduce((start, { node }) => {
    for (const offset of hints.typedSpaces.get(node) ?? []) typedPlaces.add(start + offset);
    return start + node.content.size + 1;
  }, 0);
  const hunks = keepOnTheirLines(diffText(old, now), old, now, {
    breaksAt: (index) => !!units[index]?.breaks,
    isTyped: (index) => typedPlaces.has(index),
  });
  const matched = matches(hunks, now.length);
  let at = 0;
  for (const leaf of leaves) {
    const own = Array.from(matched.subarray(at, at + leaf.node.content.size));
    at += own.length + 1;
    leaf.units = own.map((index) => units[index]);
    leaf.origin = owners[own.find((index) => free.has(owners[index]!)) ?? -1];
    if (leaf.origin) free.delete(leaf.origin);
  }
}

/** Of its first leaf that has one: in the file if there is any such, else in a paste. */
export function firstOrigin(draft: Draft): Span | undefined {
  if (!draft.children) return draft.origin;
  let pasted: Span | undefined;
  for (const child of draft.children) {
    const origin = firstOrigin(child);
    if (origin && !origin.source.pasted) return origin;
    pasted ??= origin;
  }
  return pasted;
}

function matchContainers(draft: Draft, depth: number, claimed: Set<Span>): void {
  if (!draft.children) return;
  const ancestors: Span[] = [];
  for (let span = firstOrigin(draft)?.parent; span?.parent; span = span.parent) ancestors.push(span);
  const fits = (span: Span | undefined) => span?.node.type === draft.node.type && !claimed.has(span);
  draft.origin = [ancestors.at(-1 - depth), ...ancestors].find(fits);
  if (draft.origin) claimed.add(draft.origin);
  draft.unchanged = draft.origin?.node.eq(draft.node) ?? false;
  for (const child of draft.children) matchContainers(child, depth + 1, claimed);
}
