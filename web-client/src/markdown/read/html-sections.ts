/** Markdown between a block of HTML that leaves a tag open and the one that closes it. */
import type { Node } from "prosemirror-model";

export interface HtmlSection {
  kind: "details" | "centred";
  /** The indexes of the two blocks of HTML. */
  first: number;
  last: number;
  /** It has the attribute `open`. */
  isOpen: boolean;
}

const TAG = /<!--[^]*?(?:-->|$)|<(\/?)(details|div|center|p)(?=[\s>])([^<>]*)>/gi;
/** Sections that lie deeper than this in others are only shown. */
const MAX_DEPTH = 16;

function kindOf(name: string, attributes: string): HtmlSection["kind"] | undefined {
  if (name === "details") return name;
  return name === "center" || /\salign=["']?center/i.test(attributes) ? "centred" : undefined;
}

/** Those among the children of `parent`. */
export function htmlSections(parent: Node): HtmlSection[] {
  const sections: HtmlSection[] = [];
  const open: { name: string; attributes: string; first: number }[] = [];
  parent.forEach((block, _, index) => {
    if (block.type.name !== "htmlBlock") return;
    for (const [, closes, written, attributes = ""] of block.textContent.matchAll(TAG)) {
      const name = written?.toLowerCase();
      if (name && !closes && open.length < MAX_DEPTH) open.push({ name, attributes, first: index });
      const depth = closes ? open.findLastIndex((tag) => tag.name === name) : -1;
      if (depth < 0) continue;
      const opening = open.splice(depth)[0]!;
      const kind = kindOf(opening.name, opening.attributes);
      const isOpen = /\sopen\b/i.test(opening.attributes);
      if (kind && opening.first < index) sections.push({ kind, first: opening.first, last: index, isOpen });
    }
  });
  return sections;
}
