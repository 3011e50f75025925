/** What is copied as plain text: the words without their markup, but with bullets, numbers and rows. */
import type { Node, ResolvedPos, Slice } from "prosemirror-model";
import { blockSyntaxOf } from "../markdown/model/construct";
import { isList } from "../markdown/model/schema";

export const leafText = (leaf: Node): string => leaf.attrs.alt ?? (leaf.isInline ? "\n" : "");

/** `slice` has all the parents of the selection, which starts at `$from`. */
export function plainText({ content, openStart, openEnd }: Slice, $from: ResolvedPos): string {
  const textOf = (node: Node, depth: number, isFirst: boolean): string => {
    if (node.isTextblock) return node.textBetween(0, node.content.size, "", leafText);
    const parts = node.children.map((child, index) => textOf(child, depth + 1, isFirst && !index));
    const isCut = isFirst && depth <= Math.min(openStart, $from.depth);
    // A few words out of one item or cell are only those words.
    if (isCut && depth <= openEnd && parts.length === 1 && !node.type.spec.tableRole) return parts[0]!;
    const skipped = isCut && isList(node) ? $from.index(depth) : 0;
    return blockSyntaxOf(node).plainText?.(node, parts, skipped) ?? parts.filter(Boolean).join("\n\n");
  };
  const blocks = content.content.map((node, index) =>
    node.isInline ? (node.text ?? leafText(node)) : textOf(node, 1, !index),
  );
  return blocks
    .filter(Boolean)
    .join(content.firstChild?.isInline ? "" : content.firstChild?.type.spec.tableRole === "row" ? "\n" : "\n\n");
}
