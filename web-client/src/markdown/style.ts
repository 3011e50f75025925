import { linesOf } from "./lines";
import type { Source, Span } from "./parse";
import { isList, nodes } from "./schema";
import { indentOf } from "./spacing";
import type { References } from "./tokens";

/** How new constructs are spelled at one place of a file. */
export interface Style {
  bullet: string;
  /** What follows an item's number. */
  period: string;
  fence: string;
  rule: string;
  italic: string;
  bold: string;
  hardBreak: string;
  /** Headings of the first two levels are underlined. */
  underlines: boolean;
  /** What stands before a list inside an item, where that is more than the marker needs. */
  nesting: string | undefined;
  references: References;
}

/** Neighbours are looked for this many blocks, and characters, to each side. */
const NEAR_BLOCKS = 200;
const NEAR_CHARACTERS = 5000;

const innerList = (span: Span) =>
  span.children.flatMap((item) => item.children).find((child) => isList(span.node) && isList(child.node));

/** The style of the blocks nearest to the file's `index`th. */
export function styleNear(source: Source, index: number): Style {
  const blocks = source.root.children;
  const nearest = (test: (span: Span) => unknown) => {
    for (let distance = 0; distance < Math.min(NEAR_BLOCKS, blocks.length + 1); distance++)
      for (const span of [blocks[index - distance], blocks[index + distance]]) if (span && test(span)) return span;
    return undefined;
  };
  const offset = source.lines[blocks[index]?.from ?? -1]?.start ?? source.text.length;
  const text = source.text.slice(Math.max(0, offset - NEAR_CHARACTERS), offset + NEAR_CHARACTERS);
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const commoner = (length: number) => {
    const opening = (char: string) => new RegExp(`(?<!\\S)[${char}]{${length}}\\p{L}`, "gu");
    return (count(opening("_")) > count(opening("*")) ? "_" : "*").repeat(length);
  };
  const rule = nearest((span) => span.node.type === nodes.rule);
  const heading = nearest((span) => span.node.attrs.level <= 2);
  const nested = nearest(innerList);
  const nesting = nested && indentOf(source.lines[innerList(nested)!.from]!.text);
  return {
    bullet: nearest((span) => span.node.type === nodes.bulletList)?.node.attrs.marker ?? "-",
    period: nearest((span) => span.node.type === nodes.orderedList)?.node.attrs.marker ?? ".",
    fence: nearest((span) => span.code?.fence)?.code!.fence.slice(0, 3) ?? "```",
    rule: rule ? linesOf(rule)[0]!.text.trim() : "---",
    italic: commoner(1),
    bold: commoner(2),
    hardBreak: count(/\S {2}\r?\n *\S/g) > count(/\\\r?\n/g) ? "  \n" : "\\\n",
    underlines: !!heading && heading.to - heading.from > 1,
    nesting: nesting === "\t" || nesting === "    " ? nesting : undefined,
    references: source.references,
  };
}
