import type { Node } from "prosemirror-model";

/** In scripts without spaces each character counts, as in word processors. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}][^\s—\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]*/gu;

const counts = new WeakMap<Node, number>();

export function countWords(node: Node): number {
  let count = counts.get(node);
  if (count === undefined) {
    count = node.isTextblock
      ? (node.textContent.match(WORD)?.length ?? 0)
      : node.children.reduce((sum, child) => sum + countWords(child), 0);
    counts.set(node, count);
  }
  return count;
}
