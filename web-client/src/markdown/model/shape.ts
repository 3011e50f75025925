/**
 * What a reader sees of some blocks, as a string to compare. It leaves out
 * what Markdown cannot hold and nobody misses: empty paragraphs, runs of
 * spaces, the formatting of a space, and the boundary between two like lists.
 */
import type { Mark, Node } from "prosemirror-model";
import { blockSyntaxOf } from "./construct";
import {
  ATOM,
  charsOf,
  isBlank,
  isCode,
  isContainer,
  isLineBreak,
  isList,
  isNotation,
  isParagraph,
  isRaw,
  isRawMark,
} from "./schema";

const shapes = new WeakMap<Node, string>();

export function shapeOf(node: Node): string {
  let shape = shapes.get(node);
  if (shape === undefined) shapes.set(node, (shape = describe(node)));
  return shape;
}

export function shapeOfBlocks(blocks: readonly Node[]): string {
  let shape = "";
  let previous: Node | undefined;
  for (const block of blocks) {
    if (isBlank(block)) continue;
    if (!isList(block)) shape += shapeOf(block);
    else {
      if (previous?.type !== block.type) shape += `\u0001${ownShape(block)}`;
      shape += block.children.map(shapeOf).join("");
    }
    previous = block;
  }
  return shape;
}

/** Without its content. */
function ownShape(node: Node): string {
  return blockSyntaxOf(node).shape?.(node) ?? node.type.name + JSON.stringify(node.attrs);
}

function describe(node: Node): string {
  if (isList(node)) return shapeOfBlocks([node]);
  const content = node.type.spec.code
    ? verbatimShape(node)
    : node.isTextblock
      ? inlineShape(node)
      : shapeOfBlocks(node.children);
  return `\u0001${ownShape(node)}\u0002${content}\u0003`;
}

function verbatimShape(node: Node): string {
  const text = node.textContent.replace(/^[ \t]+$/gm, "");
  return isRaw(node) ? text.trim() : text;
}

function markShape(mark: Mark): string {
  return isNotation(mark) ? "" : mark.type.name + JSON.stringify(mark.attrs);
}

export function inlineShape(block: Node): string {
  let shape = "";
  let format = "";
  let spacing = "";
  const show = (text: string, textFormat: string) => {
    shape += spacing.includes("\n") ? spacing.replaceAll(" ", "") : shape && spacing && " ";
    if (textFormat !== format) shape += `\u0004${textFormat}\u0005`;
    shape += text;
    format = textFormat;
    spacing = "";
  };
  block.forEach((child) => {
    const shown = child.isText ? child.marks : child.marks.filter((mark) => !isCode(mark));
    const childFormat = shown.map(markShape).join("");
    if (isLineBreak(child)) spacing += "\n";
    else if (!child.isText) show(ATOM + JSON.stringify(child.attrs).replace(/\s+|\\[nt]/g, ""), childFormat);
    else if (shown.some(isCode)) show(child.text!, childFormat);
    else {
      const words = child.text!.trim();
      if (/^\s/.test(child.text!)) spacing += " ";
      if (words) show(words.replace(/\s+/g, " "), childFormat);
      if (/\s$/.test(child.text!)) spacing += " ";
    }
  });
  return shape;
}

/** The letters of some blocks, whatever their structure. */
export function lettersOf(blocks: readonly Node[]): string {
  return blocks.map((block) => block.textContent.replace(/\s+/g, "")).join("");
}

/** Whether `shown` is a paragraph of nothing but a formula, and `read` the block that this is on a line of its own. */
export function standsAlone(shown: Node, read: Node): boolean {
  const isSource = (inline: Node) =>
    inline.marks.length ? inline.marks.every((mark) => isNotation(mark) && !isRawMark(mark)) : !charsOf(inline).trim();
  return (
    isParagraph(shown) && isRaw(read) && shown.children.every(isSource) && lettersOf([shown]) === lettersOf([read])
  );
}

/**
 * Whether `read` shows what `shown` does. An HTML block is only text to the
 * editor, so it may come back as several blocks with the same letters.
 */
export function showsSame(shown: readonly Node[], read: readonly Node[]): boolean {
  if (shapeOfBlocks(shown) === shapeOfBlocks(read)) return true;
  const others = read.filter((block) => !isBlank(block));
  let next = 0;
  const comesBack = (block: Node) => {
    if (isRaw(block)) {
      const wanted = lettersOf([block]);
      let letters = "";
      while (letters.length < wanted.length && others[next]) letters += lettersOf([others[next++]!]);
      return letters === wanted;
    }
    const other = others[next++];
    if (block.type !== other?.type) return !!other && standsAlone(block, other);
    return isContainer(block)
      ? ownShape(block) === ownShape(other) && showsSame(block.children, other.children)
      : shapeOf(block) === shapeOf(other);
  };
  return shown.every((block) => isBlank(block) || comesBack(block)) && next === others.length;
}

/** How much of a node is inline HTML. Typed text must not turn into it: other readers would hide it. */
export function htmlLength(node: Node): number {
  return node.children.reduce(
    (sum, child) => sum + (child.marks.some(isRawMark) ? child.nodeSize : htmlLength(child)),
    0,
  );
}
