/** After each edit, puts right what Markdown has no way to say, so that the screen shows what will be saved. */
import { isHistoryTransaction } from "prosemirror-history";
import type { Node } from "prosemirror-model";
import { Plugin, type Transaction } from "prosemirror-state";
import { constructsOf } from "../markdown/model/schema";
import type { PositionRange } from "../markdown/offsets";
import { isOutside } from "./outside";

function normalise(tr: Transaction, from: number, to: number): void {
  const constructs = constructsOf(tr.doc.type.schema).filter((construct) => construct.normalise);
  const edited = { from: Math.max(0, from - 1), to: Math.min(tr.doc.content.size, to + 1) };
  const touched: [Node, number][] = [];
  tr.doc.nodesBetween(edited.from, edited.to, (node, pos) => void touched.push([node, pos]));
  for (const [node, pos] of touched.reverse()) for (const it of constructs) it.normalise!(tr, node, pos, edited);
}

/** Where `doc` differs from `other`, if it is by the person's own edit that the one became the other. */
export function editedRange(transactions: readonly Transaction[], doc: Node, other: Node): PositionRange | undefined {
  const isEdit = (tr: Transaction) => tr.docChanged && !isHistoryTransaction(tr) && !isOutside(tr);
  const start = transactions.some(isEdit) ? doc.content.findDiffStart(other.content) : null;
  if (start === null) return undefined;
  const end = doc.content.findDiffEnd(other.content)!.a;
  return { from: Math.min(start, end), to: Math.max(start, end) };
}

export const normaliser = new Plugin({
  appendTransaction(transactions, before, state) {
    const edited = editedRange(transactions, state.doc, before.doc);
    if (!edited) return null;
    const { tr } = state;
    normalise(tr, edited.from, edited.to);
    return tr.docChanged ? tr : null;
  },
});
