/** After each edit, puts right what Markdown has no way to say, so that the screen shows what will be saved. */
import { isHistoryTransaction } from "prosemirror-history";
import type { Node } from "prosemirror-model";
import { Plugin, type Transaction } from "prosemirror-state";
import { constructsOf } from "../markdown/model/schema";
import { isOutside } from "./outside";

function normalise(tr: Transaction, from: number, to: number): void {
  const constructs = constructsOf(tr.doc.type.schema).filter((construct) => construct.normalise);
  const edited = { from: Math.max(0, from - 1), to: Math.min(tr.doc.content.size, to + 1) };
  const touched: [Node, number][] = [];
  tr.doc.nodesBetween(edited.from, edited.to, (node, pos) => void touched.push([node, pos]));
  for (const [node, pos] of touched.reverse()) for (const it of constructs) it.normalise!(tr, node, pos, edited);
}

export const normaliser = new Plugin({
  appendTransaction(transactions, before, state) {
    const isEdit = (tr: Transaction) => tr.docChanged && !isHistoryTransaction(tr) && !isOutside(tr);
    const start = transactions.some(isEdit) ? before.doc.content.findDiffStart(state.doc.content) : null;
    if (start === null) return null;
    const end = before.doc.content.findDiffEnd(state.doc.content)!.b;
    const { tr } = state;
    normalise(tr, Math.min(start, end), Math.max(start, end));
    return tr.docChanged ? tr : null;
  },
});
