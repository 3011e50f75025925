/** What the page's reader makes of a text, in the terms of `fixtures/dialect.json`. */
import type { Node } from "prosemirror-model";
import { headingsOf } from "../../web-client/src/editor/outline";
import { parse } from "../../web-client/src/markdown";

const isMarked = (node: Node, name: string) => node.marks.some(({ type }) => type.name === name);
const FORMULA = /^(?:\$\$?|\\[[(])\s*([^]*?)\s*(?:\$\$?|\\[\])])$/;

const isDisplayed = (node: Node | null) => !!node && isMarked(node, "math") && node.text!.startsWith("$$");

/** A displayed formula is drawn on a line of its own, also where it ends a paragraph. */
function asDrawn(block: Node): Node[] {
  if (block.childCount < 2 || !isDisplayed(block.lastChild)) return [block];
  const at = block.content.size - block.lastChild!.nodeSize;
  return [block.cut(0, at), block.cut(at)];
}

function kindOf({ type, attrs, firstChild }: Node): string {
  if (type.name === "mathBlock" || isDisplayed(firstChild) || attrs.info === "math") return "formula";
  return type.spec.tableRole ? "cell" : type.name.replace("Block", "");
}

/** Without the source that is drawn as something else, and with each formula between single dollars. */
function wordsOf(block: Node): string {
  if (kindOf(block) === "formula") return `$${block.textContent.replace(FORMULA, "$1")}$`;
  const words = block.children.map((child) => {
    if (isMarked(child, "math")) return child.text!.replace(FORMULA, "$$$1$$");
    if (isMarked(child, "html")) return child.text!.replace(/<\/?kbd>/g, "");
    return child.marks.some(({ attrs }) => attrs.part === "markup") ? "" : child.textContent;
  });
  return words.join("").replace(/\[\^\w+\]:?|^\[!\w+\]-?/g, "");
}

function htmlAddresses(html: string): string[] {
  const tags = html.replace(/<!--[^]*?-->/g, "").match(/<[a-z][^<>]*>/gi) ?? [];
  const found = tags.flatMap((tag) => [
    ...tag.matchAll(/\s(?:href|src|srcset|poster)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi),
  ]);
  return found.map((address) => address[1] ?? address[2] ?? address[3]!);
}

export function readByPage(markdown: string) {
  const { root, references, definitions, lines } = parse(markdown);
  const leaves: Node[] = [];
  const links = Object.values(references).map(({ href }) => href);
  // A label's second definition counts for nothing here, but a move repairs it too.
  for (const { label, row } of definitions) links.push(parse(lines[row]!.text).references[label]?.href ?? "");
  root.node.descendants((node, _, parent) => {
    if (node.isTextblock || node.type.name === "rule") leaves.push(...asDrawn(node));
    if (node.type.name === "picture") links.push(node.attrs.src);
    if (parent?.type.name === "htmlBlock" || isMarked(node, "html")) links.push(...htmlAddresses(node.textContent));
    links.push(...node.marks.flatMap(({ attrs }) => attrs.href ?? attrs.address ?? []));
  });
  const shown = leaves.filter((block) => kindOf(block) !== "html");
  return {
    frontMatter: root.node.attrs.frontMatter as string | null,
    blocks: shown.map(kindOf),
    headings: headingsOf(root.node).flatMap(({ level, text }) => (text ? [[level, text]] : [])),
    links: [...new Set(links)].filter(Boolean).sort(),
    text: shown.map((block) => wordsOf(block).replace(/\s+/g, " ").trim()).filter(Boolean),
  };
}
