import { linesOf } from "./lines";
import type { Source, Span } from "./parse";
import { nodes } from "./schema";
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
  references: References;
}

/** Neighbours are looked for this many blocks, and characters, to each side. */
const NEAR_BLOCKS = 200;
const NEAR_CHARACTERS = 5000;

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
  const commoner = (length: number) => {
    const count = (char: string) => text.match(new RegExp(`(?<!\\S)[${char}]{${length}}\\p{L}`, "gu"))?.length ?? 0;
    return (count("_") > count("*") ? "_" : "*").repeat(length);
  };
  const rule = nearest((span) => span.node.type === nodes.rule);
  return {
    bullet: nearest((span) => span.node.type === nodes.bulletList)?.node.attrs.marker ?? "-",
    period: nearest((span) => span.node.type === nodes.orderedList)?.node.attrs.marker ?? ".",
    fence: nearest((span) => span.code?.fence)?.code!.fence.slice(0, 3) ?? "```",
    rule: rule ? linesOf(rule)[0]!.text.trim() : "---",
    italic: commoner(1),
    bold: commoner(2),
    references: source.references,
  };
}
