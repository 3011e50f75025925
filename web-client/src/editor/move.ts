/** Moves blocks and sections. The writer knows a moved block again, and writes it as it was. */
import { closeHistory } from "prosemirror-history";
import type { Node } from "prosemirror-model";
import { Selection, type Command, type EditorState, type Transaction } from "prosemirror-state";
import { StepMap } from "prosemirror-transform";
import { nodes } from "../markdown";
import { isBlank, isList } from "../markdown/model/schema";
import type { PositionRange } from "../markdown/offsets";
import { isNote } from "../markdown/syntax/footnote";
import { headingsOf } from "./outline";

/** The meta of a transaction that moves a range: a `Moved`. Its steps only say that words were deleted and added. */
export const MOVED = "moved";

export interface Moved extends PositionRange {
  by: number;
}

export type EditKind = "edit" | "block move" | "item move";

export function kindOf(tr: Transaction): EditKind {
  const moved: Moved | undefined = tr.getMeta(MOVED);
  return !moved ? "edit" : tr.before.resolve(moved.from).depth ? "item move" : "block move";
}

/** Moves blocks or items to `target`, between two of their siblings. Null if that changes nothing. */
export function moveBlocks(state: EditorState, { from, to }: PositionRange, target: number): Transaction | null {
  if (from === to || (target >= from && target <= to)) return null;
  const { doc, selection } = state;
  const { content } = doc.slice(from, to);
  const by = target < from ? target - from : target - to;
  const tr = closeHistory(state.tr)
    .delete(from, to)
    .insert(from + by, content);
  const inside = selection.from >= from && selection.to <= to;
  const shift = new StepMap(by < 0 ? [0, -by, 0] : [0, 0, by]);
  tr.setSelection(inside ? selection.map(tr.doc, shift) : Selection.near(tr.doc.resolve(from + by)));
  return tr.setMeta(MOVED, { from, to, by } satisfies Moved).scrollIntoView();
}

/** Moves the selected items past their neighbour on one side. Where they have none, what holds them moves. */
export function moveSelected(side: -1 | 1): Command {
  return (state, dispatch) => {
    const { $from, $to } = state.selection;
    let tr: Transaction | null = null;
    for (let depth = $from.sharedDepth($to.pos); depth >= 0 && !tr; depth--) {
      if (depth > 0 && !isList($from.node(depth))) continue;
      const from = $from.depth > depth ? $from.before(depth + 1) : $from.pos;
      const to = $to.depth > depth ? $to.after(depth + 1) : $to.pos;
      const neighbour = side < 0 ? state.doc.resolve(from).nodeBefore : state.doc.resolve(to).nodeAfter;
      tr = neighbour && moveBlocks(state, { from, to }, side < 0 ? from - neighbour.nodeSize : to + neighbour.nodeSize);
    }
    if (tr) dispatch?.(tr);
    return true;
  };
}

/** Before the footnotes at the end, which belong to no section unless they have a heading of their own. */
function endOfBody(doc: Node): number {
  const last = doc.children.findLastIndex((block) => !isNote(block) && !isBlank(block));
  const hasNotes = doc.children.slice(last + 1).some(isNote) && doc.maybeChild(last)?.type !== nodes.heading;
  return hasNotes ? doc.resolve(0).posAtIndex(last + 1) : doc.content.size;
}

/** Moves a heading with all under it to before the heading `before`, or to the end. Gives the heading's new index too. */
export function moveSection(state: EditorState, index: number, before: number) {
  const { doc } = state;
  const headings = headingsOf(doc);
  const isTop = ({ pos }: { pos: number }) => doc.resolve(pos).depth === 0;
  const heading = headings[index];
  if (!heading || !isTop(heading)) return null;
  const next = headings.slice(index + 1).find((other) => other.level <= heading.level && isTop(other));
  const target = headings.slice(before).find(isTop);
  const [to, at] = [next?.pos ?? endOfBody(doc), target?.pos ?? endOfBody(doc)];
  const tr = moveBlocks(state, { from: heading.pos, to }, at);
  const [nextIndex, targetIndex] = [next?.index ?? headings.length, target?.index ?? headings.length];
  return tr && { tr, index: at < to ? targetIndex : targetIndex - (nextIndex - index) };
}
