/** Finds, for the blocks that Markdown was pasted into, the pasted blocks and characters they came from. */
import type { Node } from "prosemirror-model";
import { isContainer, isParagraph, isProse } from "../model/schema";
import type { Draft, Source } from "../model/source";
import { spellingOf } from "../read/spelling";
import { leavesOf, matchLeaves, type PastedPart } from "./draft";

/** Where in the document some pasted text is now. */
export interface Paste {
  source: Source;
  from: number;
  to: number;
}

/** By block. A later paste comes after an earlier one that it may lie in. */
export function pastedParts(doc: Node, pastes: readonly Paste[]): Map<Node, PastedPart[]> {
  const parts = new Map<Node, PastedPart[]>();
  for (const { source, from, to } of pastes) {
    const { root } = source;
    // Pasted words take the place of a paragraph's words, not of the paragraph.
    const isWords = root.children.length === 1 && isParagraph(root.children[0]!.node) && !source.definitions.length;
    const drafts: Draft[] = [];
    doc.nodesBetween(from, to, (node, pos) => {
      if (isContainer(node)) return true;
      const [start, end] = [Math.max(0, from - pos - 1), Math.min(node.content.size, to - pos - 1)];
      const isWhole = end - start >= node.content.size && !isWords;
      if (!isWhole && !(isProse(node) && start < end)) return false;
      const draft: Draft = { node: isWhole ? node : node.cut(start, end), unchanged: false };
      const units = () => draft.units ?? (draft.unchanged ? spellingOf(draft.origin!).units : []);
      parts.set(node, [...(parts.get(node) ?? []), { start, end, units, whole: isWhole ? draft : undefined }]);
      drafts.push(draft);
      return false;
    });
    if (drafts.length) matchLeaves(leavesOf(root), drafts, { typedSpaces: new Map(), pasted: new Map() });
  }
  return parts;
}
