/** After each edit, puts right what Markdown has no way to say, so that the screen shows what will be saved. */
import { isHistoryTransaction } from "prosemirror-history";
import type { Node } from "prosemirror-model";
import { Plugin, type Transaction } from "prosemirror-state";
import { isAutolink } from "../markdown/links";
import { isList, marks, nodes, schema } from "../markdown/schema";
import { OutsideStep } from "./outside";

/** Only the first row is a header, and a column has its header's alignment. */
function normaliseTable(tr: Transaction, table: Node, pos: number): void {
  const header = table.firstChild!;
  table.forEach((row, rowOffset, rowIndex) =>
    row.forEach((cell, offset, column) => {
      const type = rowIndex ? nodes.cell : nodes.headerCell;
      const align = header.maybeChild(column)?.attrs.align ?? null;
      if (cell.type !== type || cell.attrs.align !== align)
        tr.setNodeMarkup(pos + 2 + rowOffset + offset, type, { align });
    }),
  );
}

function areOneList(before: Node | null, after: Node | null): boolean {
  if (!before || !isList(before) || before.type !== after?.type) return false;
  return !before.attrs.marker || !after.attrs.marker || before.attrs.marker === after.attrs.marker;
}

function normalise(tr: Transaction, from: number, to: number): void {
  const seams: number[] = [];
  tr.doc.nodesBetween(Math.max(0, from - 1), Math.min(tr.doc.content.size, to + 1), (node, pos, parent, index) => {
    if (node.type === nodes.table) normaliseTable(tr, node, pos);
    else if (node.type === nodes.hardBreak && parent!.type !== nodes.paragraph)
      tr.replaceWith(pos, pos + 1, schema.text(" "));
    else if (marks.autolink.isInSet(node.marks) && !isAutolink(node.text ?? ""))
      tr.removeMark(pos, pos + node.nodeSize, marks.autolink);
    else if (node.type === nodes.htmlBlock && !/\S/.test(node.textContent)) tr.setNodeMarkup(pos, nodes.paragraph);
    else if (node.attrs.checked != null && node.firstChild!.type !== nodes.paragraph)
      tr.setNodeAttribute(pos, "checked", null);
    else if (areOneList(parent!.maybeChild(index - 1), node)) seams.push(pos);
  });
  // Everything above kept the positions; joining does not, so it goes last and backwards.
  for (const seam of seams.reverse()) {
    const { nodeBefore, nodeAfter } = tr.doc.resolve(seam);
    if (seam < from - 1 || seam > to + 1) continue;
    if (!nodeBefore!.attrs.marker) tr.setNodeAttribute(seam - nodeBefore!.nodeSize, "marker", nodeAfter!.attrs.marker);
    tr.join(seam);
  }
}

export const normaliser = new Plugin({
  appendTransaction(transactions, before, state) {
    const isEdit = (tr: Transaction) =>
      tr.docChanged && !isHistoryTransaction(tr) && !(tr.steps[0] instanceof OutsideStep);
    const start = transactions.some(isEdit) ? before.doc.content.findDiffStart(state.doc.content) : null;
    if (start === null) return null;
    const end = before.doc.content.findDiffEnd(state.doc.content)!.b;
    const { tr } = state;
    normalise(tr, Math.min(start, end), Math.max(start, end));
    return tr.docChanged ? tr : null;
  },
});
