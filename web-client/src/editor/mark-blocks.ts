/** Where a mark is drawn on whole blocks, or between a table's rows. */
import type { Node } from "prosemirror-model";
import { Decoration } from "prosemirror-view";
import type { PositionRange } from "../markdown/offsets";

/** Gives a class to the outermost blocks whose words are all in `range`, as far as they touch `shown`. */
export function wholeBlocks(doc: Node, range: PositionRange, shown: PositionRange, className: string): Decoration[] {
  let { from, to } = range;
  for (let $pos = doc.resolve(from); $pos.depth > 0 && from === $pos.start();) $pos = doc.resolve(--from);
  for (let $pos = doc.resolve(to); $pos.depth > 0 && to === $pos.end();) $pos = doc.resolve(++to);
  const drawn: Decoration[] = [];
  doc.nodesBetween(Math.max(from, shown.from), Math.min(to, shown.to), (node, pos) => {
    const isWhole = node.isBlock && from <= pos && pos + node.nodeSize <= to;
    if (isWhole) drawn.push(Decoration.node(pos, pos + node.nodeSize, { class: className }));
    return !isWhole && !node.isTextblock;
  });
  return drawn;
}

/** The position before or after the row that `pos` is in. Outside a table, `pos`. */
export function besideRow(doc: Node, pos: number, side: "start" | "end"): number {
  const $pos = doc.resolve(pos);
  for (let depth = $pos.depth; depth > 0; depth--) {
    if ($pos.node(depth).type.spec.tableRole === "row") return side === "end" ? $pos.after(depth) : $pos.before(depth);
  }
  return pos;
}
