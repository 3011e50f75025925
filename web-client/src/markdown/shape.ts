/**
 * What a reader sees of some blocks, as a string to compare. It leaves out
 * what Markdown cannot hold and nobody misses: empty paragraphs, runs of
 * spaces, the formatting of a space, and the seam between two like lists.
 */
import type { Mark, Node } from "prosemirror-model";
import { isBlank, isContainer, isList, isSource, marks, nodes, PICTURE } from "./schema";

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
      if (previous?.type !== block.type) shape += `\u0001${block.type.name}${block.attrs.start ?? ""}`;
      shape += block.children.map(shapeOf).join("");
    }
    previous = block;
  }
  return shape;
}

function describe(node: Node): string {
  if (isList(node)) return shapeOfBlocks([node]);
  const { level, checked, info } = node.attrs;
  const name = node.type === nodes.headerCell ? "cell" : node.type.name;
  const aligns = node.type === nodes.table ? node.firstChild!.children.map((cell) => cell.attrs.align).join() : "";
  const content = node.type.spec.code
    ? literalShape(node)
    : node.isTextblock
      ? inlineShape(node)
      : shapeOfBlocks(node.children);
  return `\u0001${name}${level ?? checked ?? info ?? aligns}\u0002${content}\u0003`;
}

function literalShape(node: Node): string {
  const text = node.textContent.replace(/^[ \t]+$/gm, "");
  return node.type === nodes.htmlBlock ? text.trim() : text;
}

function markShape(mark: Mark): string {
  if (isSource(mark)) return "";
  return mark.type === marks.link ? JSON.stringify(mark.attrs) : mark.type.name;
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
    const shown = child.isText ? child.marks : marks.code.removeFromSet(child.marks);
    const childFormat = shown.map(markShape).join("");
    if (child.type === nodes.hardBreak) spacing += "\n";
    else if (!child.isText) show(PICTURE + JSON.stringify(child.attrs).replace(/\s+|\\[nt]/g, ""), childFormat);
    else if (marks.code.isInSet(shown)) show(child.text!, childFormat);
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

/**
 * Whether `read` shows what `shown` does. An HTML block is only text to the
 * editor, so it may come back as several blocks with the same letters.
 */
export function showsSame(shown: readonly Node[], read: readonly Node[]): boolean {
  if (shapeOfBlocks(shown) === shapeOfBlocks(read)) return true;
  const others = read.filter((block) => !isBlank(block));
  let next = 0;
  const comesBack = (block: Node) => {
    if (block.type === nodes.htmlBlock) {
      const wanted = lettersOf([block]);
      let letters = "";
      while (letters.length < wanted.length && others[next]) letters += lettersOf([others[next++]!]);
      return letters === wanted;
    }
    const other = others[next++];
    if (block.type !== other?.type) return false;
    return isContainer(block)
      ? block.attrs.checked === other.attrs.checked &&
          block.attrs.start === other.attrs.start &&
          showsSame(block.children, other.children)
      : shapeOf(block) === shapeOf(other);
  };
  return shown.every((block) => isBlank(block) || comesBack(block)) && next === others.length;
}

/** How much of a node is inline HTML. Typed text must not turn into it: other readers would hide it. */
export function htmlLength(node: Node): number {
  return node.children.reduce(
    (sum, child) => sum + (marks.html.isInSet(child.marks) ? child.nodeSize : htmlLength(child)),
    0,
  );
}
