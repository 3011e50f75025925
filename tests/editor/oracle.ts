/** micromark as a second opinion: what it reads in a text, against what the editor shows, letter by letter. */
import { micromark } from "micromark";
import { cjkFriendlyExtension } from "micromark-extension-cjk-friendly";
import { gfmStrikethrough, gfmStrikethroughHtml } from "micromark-extension-gfm-strikethrough";
import { gfmTable, gfmTableHtml } from "micromark-extension-gfm-table";
import type { Node } from "prosemirror-model";
import { frontMatterRows } from "../../web-client/src/markdown/read/front-matter";

const TAGS: Record<string, string> = {
  quote: "blockquote",
  bulletList: "ul",
  orderedList: "ol",
  item: "li",
  codeBlock: "pre",
  headerCell: "th",
  cell: "td",
  bold: "strong",
  italic: "em",
  strike: "del",
  code: "code",
  link: "a",
  autolink: "a",
};
const INLINE = ["a", "code", "del", "em", "strong"];
const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };

/** Letters without spacing, with the tags around them wherever those change. */
class Reading {
  text = "";
  private format = "";

  add(letters: string, tags: string[]): void {
    const blocks = tags.filter((tag) => /^(blockquote|ul|ol|li|pre|th|td|h\d)$/.test(tag));
    const format = [...blocks, ...INLINE.filter((tag) => tags.includes(tag) && !tags.includes("pre"))].join(" ");
    const shown = letters.replace(/\s+/g, "");
    if (!shown) return;
    this.text += format === this.format ? shown : `\n${format}: ${shown}`;
    this.format = format;
  }
}

export function shownByEditor(doc: Node): string {
  const reading = new Reading();
  const walk = (node: Node, outer: string[]) => {
    const own = node.attrs.level ? `h${node.attrs.level}` : TAGS[node.type.name]!;
    const tags = [...outer, own, ...node.marks.map((mark) => TAGS[mark.type.name]!)];
    if (node.attrs.checked != null) reading.add(node.attrs.checked ? "[x]" : "[ ]", tags);
    // The oracle shows HTML as text.
    if (node.type.name === "hardBreak" && /^t[hd]$/.test(outer.findLast((tag) => !INLINE.includes(tag))!))
      reading.add("<br>", tags);
    reading.add(
      node.text ?? { picture: "🖼", rule: "―" }[node.type.name] ?? "",
      node.type.name === "picture" ? tags.filter((tag) => tag !== "code") : tags,
    );
    node.forEach((child) => walk(child, tags));
  };
  walk(doc, []);
  return reading.text.replaceAll("[X]", "[x]");
}

export function readByOracle(markdown: string): string {
  const lines = markdown.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  // Footnotes are plain text to the editor; without the escape a one-word note would be a link definition.
  const body = lines
    .slice(frontMatterRows(lines.map((text) => ({ text }))))
    .join("\n")
    .replace(/\[\^([^\]\s]+\]: \S+)$/gm, "\\[^$1");
  const html = micromark(body, {
    allowDangerousProtocol: true,
    extensions: [gfmStrikethrough({ singleTilde: false }), gfmTable(), cjkFriendlyExtension()],
    htmlExtensions: [gfmStrikethroughHtml(), gfmTableHtml()],
  });
  const reading = new Reading();
  const tags: string[] = [];
  for (const [part, closes, tag] of html.matchAll(/<(\/?)(\w+)[^>]*>|[^<]+/g)) {
    if (!tag)
      reading.add(
        part.replace(/&\w+;/g, (entity) => ENTITIES[entity]!),
        tags,
      );
    else if (part.endsWith("/>")) reading.add({ img: "🖼", hr: "―" }[tag] ?? "", tags);
    else if (closes) tags.pop();
    else tags.push(tag);
  }
  return reading.text.replaceAll("[X]", "[x]");
}

/** How many formulas and highlights a document has. micromark knows neither, and cannot judge an edit that adds one. */
export function beyondOracle(node: Node): number {
  const own = [node, ...node.marks].filter(({ type }) => /^(math|mathBlock|highlight)$/.test(type.name)).length;
  return node.children.reduce((sum, child) => sum + beyondOracle(child), own);
}
