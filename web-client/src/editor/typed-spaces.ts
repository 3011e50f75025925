/** Remembers the spaces that were typed in front of another, which may be a wrapped line's break. */
import { isHistoryTransaction } from "prosemirror-history";
import type { Node } from "prosemirror-model";
import { Plugin, type EditorState, type Transaction } from "prosemirror-state";
import { ReplaceStep } from "prosemirror-transform";
import type { TypedSpaces } from "../markdown/write/draft";

function typedBy(tr: Transaction): number[] {
  const [step] = tr.steps;
  if (!(step instanceof ReplaceStep) || isHistoryTransaction(tr)) return [];
  const isAmbiguous =
    step.slice.content.firstChild?.textContent.startsWith(" ") &&
    tr.before.resolve(step.to).nodeAfter?.text?.startsWith(" ");
  return isAmbiguous ? [tr.mapping.slice(1).map(step.from)] : [];
}

export const typedSpaces = new Plugin<number[]>({
  state: {
    init: () => [],
    apply(tr, positions) {
      if (!tr.docChanged) return positions;
      const kept = positions.map((pos) => tr.mapping.mapResult(pos)).filter((mapped) => !mapped.deletedAfter);
      return [...kept.map((mapped) => mapped.pos), ...typedBy(tr)];
    },
  },
});

export function typedSpacesIn(state: EditorState): TypedSpaces {
  const offsets = new Map<Node, number[]>();
  for (const pos of typedSpaces.getState(state) ?? []) {
    const { parent, parentOffset } = state.doc.resolve(pos);
    offsets.set(parent, [...(offsets.get(parent) ?? []), parentOffset]);
  }
  return offsets;
}
