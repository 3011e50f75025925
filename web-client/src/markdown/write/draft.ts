/** Finds, for edited blocks, which of the file's blocks and characters they came from. */
import type { Node } from "prosemirror-model";
import { diffText, matches } from "../diff";
import { changedStretches } from "../model/diff-blocks";
import { flatText, isContainer, isProse } from "../model/schema";
import type { Draft, Span } from "../model/source";
import { spellingOf } from "../read/spelling";
import { keepOnTheirLines } from "./wrapping";

/** By textblock, the offsets of spaces that were typed in front of another. */
export type TypedSpaces = ReadonlyMap<Node, readonly number[]>;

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
export function draftBlocks(spans: readonly Span[], blocks: readonly Node[], typed: TypedSpaces): Draft[] {
  const leaves: Draft[] = [];
  const grow = (node: Node): Draft => {
    const draft: Draft = { node, unchanged: false };
    if (isContainer(node)) draft.children = node.children.map(grow);
    else leaves.push(draft);
    return draft;
  };
  const drafts = blocks.map(grow);
  const leavesOf = (span: Span): Span[] => (span.children.length ? span.children.flatMap(leavesOf) : [span]);
  matchLeaves(spans.flatMap(leavesOf), leaves, typed);
  const claimed = new Set<Span>();
  for (const draft of drafts) matchContainers(draft, 0, claimed);
  return drafts;
}

function matchLeaves(spans: Span[], leaves: Draft[], typed: TypedSpaces): void {
  const stretches = changedStretches(
    spans.map((span) => span.node),
    leaves.map((leaf) => leaf.node),
  );
  matches(stretches, leaves.length).forEach((from, index) => {
    if (from >= 0) Object.assign(leaves[index]!, { origin: spans[from], unchanged: true });
  });
  for (const { from, to, start, end } of stretches) {
    const [old, now] = [spans.slice(from, to), leaves.slice(start, end)];
    const free = new Set(old);
    matchProse(
      old.filter((span) => isProse(span.node)),
      now.filter((leaf) => isProse(leaf.node)),
      free,
      typed,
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

function matchProse(spans: Span[], leaves: Draft[], free: Set<Span>, typed: TypedSpaces): void {
  const texts = (blocks: { node: Node }[]) => blocks.map(({ node }) => `${flatText(node)}\r`).join("");
  const units = spans.flatMap((span) => [...spellingOf(span).units, undefined]);
  const owners = spans.flatMap((span) => Array<Span>(spellingOf(span).units.length + 1).fill(span));
  const [old, now] = [texts(spans), texts(leaves)];
  const typedPlaces = new Set<number>();
  leaves.reduce((start, { node }) => {
    for (const offset of typed.get(node) ?? []) typedPlaces.add(start + offset);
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

export function firstOrigin(draft: Draft): Span | undefined {
  if (!draft.children) return draft.origin;
  for (const child of draft.children) {
    const origin = firstOrigin(child);
    if (origin) return origin;
  }
  return undefined;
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
