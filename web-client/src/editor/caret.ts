/** After someone else's change, gives the caret back what a map of positions cannot keep. */
import type { Fragment, Node, ResolvedPos } from "prosemirror-model";
import { TextSelection, type Selection, type Transaction } from "prosemirror-state";
import type { PositionRange } from "../markdown/offsets";
import { nodes } from "../markdown";
import { flatText, isBlank } from "../markdown/model/schema";

/**
 * `tr` has made the change to the `changed` blocks, and `was` is the selection before it.
 * `written` gives the caret's block as the editor's own text held it.
 */
export function keepCaret(
  tr: Transaction,
  was: Selection,
  changed: readonly PositionRange[],
  written: () => Node | undefined,
): void {
  const { $head } = was;
  if (!(was instanceof TextSelection)) return;
  if (!was.empty) keepEnd(tr, was);
  if (!$head.sameParent(was.$anchor) || tr.selection.$head.parent === $head.parent) return;
  if (isBlank($head.parent)) keepBegunParagraph(tr, $head);
  else if (!followMovedBlock(tr, was, changed) && was.empty) keepTail(tr, $head, written);
}

/** Words added right after a selection stay out of it, or the next key would delete them. */
function keepEnd(tr: Transaction, was: Selection): void {
  const { $from } = tr.selection;
  const $to = tr.doc.resolve(Math.max($from.pos, tr.mapping.map(was.to, -1)));
  tr.setSelection(was.head === was.to ? TextSelection.between($from, $to) : TextSelection.between($to, $from));
}

function keepBegunParagraph(tr: Transaction, $head: ResolvedPos): void {
  const holder = $head.node(-1);
  // That one is written as its bullet or `>`, so it is gone only if someone took it out.
  const standsForHolder = !$head.index(-1) && (holder.type === nodes.item || holder.children.every(isBlank));
  if (standsForHolder || isBlank(tr.selection.$head.parent)) return;
  const $place = tr.doc.resolve(tr.mapping.map($head.before(), -1));
  let depth = Math.min($head.depth - 1, $place.depth);
  while (!$place.node(depth).canReplaceWith($place.index(depth), $place.index(depth), nodes.paragraph)) depth--;
  const isAtStart = $place.pos - $place.start(Math.min(depth + 1, $place.depth)) < $place.depth - depth;
  const at = isAtStart ? $place.before(depth + 1) : $place.after(depth + 1);
  tr.insert(at, $head.parent).setSelection(TextSelection.create(tr.doc, at + 1 + $head.parentOffset));
}

/** Where the content of each textblock that reads like `block` starts. */
function twinsOf(block: Node, doc: Node, ranges: readonly PositionRange[]): number[] {
  const starts: number[] = [];
  for (const { from, to } of ranges)
    doc.nodesBetween(from, to, (node, pos) => {
      if (node.isTextblock && node.content.eq(block.content)) starts.push(pos + 1);
      return !node.isTextblock;
    });
  return starts;
}

function followMovedBlock(tr: Transaction, { $anchor, $head }: Selection, changed: readonly PositionRange[]): boolean {
  const [start, ...others] = twinsOf($head.parent, tr.doc, changed);
  if (start === undefined || others.length) return false;
  if (twinsOf($head.parent, tr.before, [{ from: 0, to: tr.before.content.size }]).length > 1) return false;
  tr.setSelection(TextSelection.create(tr.doc, start + $anchor.parentOffset, start + $head.parentOffset));
  return true;
}

/** The spaces and line breaks that end a block. */
function tailOf(block: Node): Fragment {
  const text = flatText(block);
  let end = text.length;
  while (end > 0 && " \n".includes(text[end - 1]!)) end--;
  return block.content.cut(end);
}

const lastWord = (block: Node) => flatText(block).trimEnd().split(" ").at(-1);

/** Markdown holds no space at the end of a cell or of bold, and no break at the end of a paragraph. */
function keepTail(tr: Transaction, $head: ResolvedPos, written: () => Node | undefined): void {
  const $now = tr.selection.$head;
  if ($head.pos < $head.end() || $now.pos < $now.end() || $now.parent.type !== $head.parent.type) return;
  const [typed, held] = [tailOf($head.parent), tailOf($now.parent)];
  if (!typed.size || typed.eq(held)) return;
  // A paragraph saves a typed space. This one is left of a wrapped line's break, and belongs to the word before it.
  const wasBreak = $head.parent.type === nodes.paragraph && typed.content.every((it) => it.isText && !it.marks.length);
  if (wasBreak && lastWord($head.parent) !== lastWord($now.parent)) return;
  const own = written();
  if (!own || !tailOf(own).eq(held)) return;
  const from = $now.pos - held.size;
  tr.replaceWith(from, $now.pos, typed).setSelection(TextSelection.create(tr.doc, from + typed.size));
}
