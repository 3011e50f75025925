/** What pasted text and HTML become. None of their words may get lost on the way. */
import { Fragment, Slice, type Node, type ResolvedPos } from "prosemirror-model";
import type { Selection, Transaction } from "prosemirror-state";
import { marks, nodes, parseBody, schema } from "../markdown";
import { syntaxOf } from "../markdown/model/construct";
import { TooComplex } from "../markdown/model/limits";
import { joinLines, linesOf } from "../markdown/model/lines";
import { constructsOf, isList } from "../markdown/model/schema";
import type { Scope, Source, Span } from "../markdown/model/source";
import type { PositionRange } from "../markdown/offsets";
import { frontMatterRows } from "../markdown/read/front-matter";
import { withFreeLabels } from "../markdown/syntax/footnote";
import { hasPairedTags } from "../markdown/syntax/html";
import { isInLiteral } from "./literals";
import { pastedSources } from "./pasted-sources";

/** The text as it stands, line by line, in the formatting around it. */
export function sliceOfPlainText(text: string, $at: ResolvedPos): Slice {
  const paragraphs = text
    .replace(/\r\n?/g, "\n")
    .split(/\n{2,}|^\n|\n$/)
    .map((paragraph) => {
      const inline = (part: string) => (part === "\n" ? nodes.hardBreak.create() : schema.text(part, $at.marks()));
      return nodes.paragraph.create(null, paragraph.match(/\n|[^\n]+/g)?.map(inline));
    });
  return new Slice(Fragment.from(paragraphs), 1, 1);
}

const asCode = (text: string, info = "") => nodes.codeBlock.create({ info }, schema.text(text.replace(/\r\n?/g, "\n")));

function hidesText(span: Span): boolean {
  const syntax = syntaxOf(span.node);
  return "hidesText" in syntax ? syntax.hidesText!(span) : span.children.some(hidesText);
}

/** A link takes its address along, but nothing else would. */
function unusedDefinitions({ root, references }: Source): Node[] {
  const used = new Set<string>();
  root.node.descendants((node) => void used.add(node.attrs.src).add(marks.link.isInSet(node.marks)?.attrs.href));
  return Object.entries(references)
    .filter(([, { href }]) => !used.has(href))
    .map(([label, { href, title }]) =>
      nodes.paragraph.create(null, schema.text(`[${label.toLowerCase()}]: ${href} ${title}`.trim())),
    );
}

/** A tag without its partner is more likely text, as in `Vec<String>`. */
const isPlain = (block: Node) =>
  block.type === nodes.paragraph &&
  !hasPairedTags(block) &&
  block.children.every((inline) => inline.isText && inline.marks.every((mark) => mark.type === marks.html));

/** Puts a slice in the place of the selection, and tells where it is. */
export function pasteSlice(tr: Transaction, slice: Slice): PositionRange {
  tr.replaceSelection(fitToSelection(slice, tr.selection));
  // Where the last step also moves the words after the caret, its first range is the paste.
  const written: PositionRange[] = [];
  tr.mapping.maps.at(-1)?.forEach((_from, _to, from, to) => written.push({ from, to }));
  return written[0] ?? { from: 0, to: 0 };
}

/** A block of its own, except for one line among other words, and in a cell. */
export function pasteCode(tr: Transaction, text: string, language: string): void {
  const code = text.replace(/(\r\n?|\n)$/, "");
  const { $from, $to } = tr.selection;
  const isAlone = !$from.parentOffset && $to.pos === $to.end();
  if (!code.trim()) pasteSlice(tr, sliceOfPlainText(text, $from));
  else if ($from.parent.type.spec.tableRole || ($from.parent.isTextblock && !isAlone && !/[\r\n]/.test(code))) {
    const inline = (part: string) =>
      part.endsWith("\n") ? nodes.hardBreak.create() : schema.text(part, [marks.code.create()]);
    pasteSlice(tr, new Slice(Fragment.from(code.match(/\r?\n|[^\r\n]+/g)!.map(inline)), 0, 0));
  } else pasteSlice(tr, new Slice(Fragment.from(asCode(code, language)), 0, 0));
}

/** Text with markup is read as Markdown, and keeps its spelling. What that cannot show in full is kept as code. */
export function pasteText(tr: Transaction, text: string, file: Scope): Transaction {
  const lines = text.split(/\r\n?|\n/);
  // At the very start, front matter becomes the document's own.
  const isFirst = tr.selection.from <= 1 && tr.doc.attrs.frontMatter === null;
  const rows = isFirst ? frontMatterRows(lines.map((text) => ({ text }))) : 0;
  if (rows) tr.setDocAttribute("frontMatter", lines.slice(1, rows - 1).join("\n"));
  const body = rows ? lines.slice(rows).join("\n").replace(/^\n+/, "") : text;
  if (!body) return tr;
  const { slice, source } = readText(withFreeLabels(body, tr), tr.selection.$from, file);
  const range = pasteSlice(tr, slice);
  return source ? tr.setMeta(pastedSources, { ...range, source }) : tr;
}

function readText(text: string, $at: ResolvedPos, file: Scope): { slice: Slice; source?: Source } {
  if (isInLiteral($at)) return { slice: sliceOfPlainText(text, $at) };
  let source: Source;
  try {
    source = parseBody(text);
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    return { slice: new Slice(Fragment.from(asCode(text)), 0, 0) };
  }
  const { node: doc, children: spans } = source.root;
  const first = doc.firstChild!;
  const isLine = !/[\r\n]/.test(text);
  const staysInLine = isLine && $at.parentOffset > 0 && first.type !== nodes.paragraph;
  if (staysInLine || doc.children.every(isPlain) || (first.isTextblock && doc.content.size === 2))
    return { slice: sliceOfPlainText(text, $at) };

  const blocks = spans.map((span) => (hidesText(span) ? asCode(joinLines(linesOf(span))) : span.node));
  // The parser drops the space that parts these words from the ones before them.
  if ($at.parentOffset > 0 && text.startsWith(" ") && first.type === nodes.paragraph)
    blocks[0] = first.copy(first.content.addToStart(schema.text(" ")));
  // A label that the file has too would take over its links. Then the pasted links get their addresses inline.
  if (source.definitions.some(({ label }) => label in file.references)) {
    blocks.push(...unusedDefinitions(source));
    source.definitions = [];
  }
  // Its lines take the file's kind of line break.
  for (const line of source.lines) line.breakBefore = "";
  source.pasted = true;
  return { slice: Slice.maxOpen(Fragment.from(blocks), false), source };
}

/** A cell holds no blocks, so each becomes a line. */
function fitToCell(slice: Slice): Slice {
  if (slice.content.firstChild?.type.spec.tableRole || slice.content.firstChild?.isInline) return slice;
  const inline: Node[] = [];
  slice.content.descendants((node) => {
    if (node.isTextblock && inline.length) inline.push(nodes.hardBreak.create());
    if (node.isInline) inline.push(node.isText ? schema.text(node.text!.replace(/\s*\n\s*/g, " "), node.marks) : node);
  });
  return new Slice(Fragment.from(inline), 0, 0);
}

function hasSeveralLines(content: Fragment): boolean {
  const only = content.childCount === 1 && content.firstChild!;
  if (!only) return !!content.firstChild?.isBlock;
  return only.type.spec.code ? only.textContent.includes("\n") : !only.isTextblock && hasSeveralLines(only.content);
}

/** Only a paragraph runs on into the words beside the caret: in code or a heading they would lose their form. */
export function fitToSelection(slice: Slice, { $from, $to, $head }: Selection): Slice {
  if ($head.parent.type.spec.tableRole) return fitToCell(slice);
  const { content } = slice;
  if (!$from.parent.isTextblock || $from.parent.type.spec.code || !hasSeveralLines(content)) return slice;
  const standsApart = (block: Node) =>
    block.type !== nodes.paragraph &&
    !block.type.spec.tableRole &&
    !(isList(block) && $from.node(-1).type === nodes.item);
  return new Slice(
    content,
    $from.parentOffset > 0 && standsApart(content.firstChild!) ? 0 : slice.openStart,
    $to.pos < $to.end() && standsApart(content.lastChild!) ? 0 : slice.openEnd,
  );
}

export function transformPastedHTML(html: string): string {
  // A template's content is inert: it loads and runs nothing.
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const construct of constructsOf(schema)) construct.transformPasted?.(template.content);
  return template.innerHTML;
}
