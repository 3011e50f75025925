/** Other programs' syntax, such as `%%…%%`, takes no formatting: it could be saved only by escaping the delimiters. */
import { Mark, type Node, type ResolvedPos } from "prosemirror-model";
import { Plugin, type Transaction } from "prosemirror-state";
import { Mapping } from "prosemirror-transform";
import { schema } from "../markdown";
import { isNotation, isProse, textOutsideCode } from "../markdown/model/schema";
import type { PositionRange } from "../markdown/offsets";
import { Tokenizer } from "../markdown/read/tokenizer";
import { editedRange } from "./normalise";

const formatOf = (inline: Node) => inline.marks.filter((mark) => !isNotation(mark));

/** The formatting of a range, if that is the same throughout. */
function evenFormat(doc: Node, { from, to }: PositionRange): Mark[] | undefined {
  const [first, ...others] = doc.slice(from, to).content.content.map(formatOf);
  return others.every((format) => Mark.sameSet(format, first!)) ? first : undefined;
}

/** Those of the block whose text begins at `start`, were `more` to follow it. */
function literalsIn(block: Node, start: number, more = ""): PositionRange[] {
  if (!isProse(block)) return [];
  const literals = Tokenizer.of(schema).literals(textOutsideCode(block) + more);
  return literals.map(({ from, to }) => ({ from: start + from, to: start + to }));
}

/** With formatting inside it, it only looks like one: the file has its delimiters escaped. */
export function isInLiteral($at: ResolvedPos): boolean {
  const around = literalsIn($at.parent, $at.start(), " ").find(({ from, to }) => from < $at.pos && $at.pos < to);
  return !!around && !!evenFormat($at.doc, { from: around.from, to: Math.min(around.to, $at.end()) });
}

/** Gives a literal its `format` back, if an edit has formatted only a part of it. */
function evenOut(tr: Transaction, { from, to }: PositionRange, format: Mark[]): void {
  const $from = tr.doc.resolve(from);
  const isStillOne = literalsIn($from.parent, $from.start()).some((it) => it.from === from && it.to === to);
  if (!isStillOne || evenFormat(tr.doc, { from, to })) return;
  for (const mark of tr.doc.slice(from, to).content.content.flatMap(formatOf))
    if (!mark.isInSet(format)) tr.removeMark(from, to, mark);
  for (const mark of format) tr.addMark(from, to, mark);
}

export const plainLiterals = new Plugin({
  appendTransaction(transactions, { doc }, state) {
    const edited = editedRange(transactions, doc, state.doc);
    if (!edited) return null;
    const mapping = new Mapping(transactions.flatMap((it) => it.mapping.maps));
    const { tr } = state;
    doc.nodesBetween(edited.from, edited.to, (node, pos) => {
      for (const old of literalsIn(node, pos + 1)) {
        const format = evenFormat(doc, old);
        if (format) evenOut(tr, { from: mapping.map(old.from, 1), to: mapping.map(old.to, -1) }, format);
      }
      return !node.isTextblock;
    });
    return tr.docChanged ? tr : null;
  },
});
