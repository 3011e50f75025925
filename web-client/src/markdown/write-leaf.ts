/** Writes the blocks that hold text: paragraphs, headings, code and HTML. */
import type { Node } from "prosemirror-model";
import { diff, pairs } from "./diff";
import type { Draft } from "./draft";
import { isEmpty, joinLines, linesOf, type Line } from "./lines";
import { parsePart, type Span } from "./parse";
import { nodes } from "./schema";
import { lettersOf } from "./shape";
import { indentOf } from "./spacing";
import { literalLines, spellingOf } from "./spelling";
import type { Style } from "./style";
import { writeInline, type InlineTask } from "./write-inline";

/** `afresh` drops the indent and the other habits of the file's block. `itemHead` stands before an item's first block. */
export interface LeafOptions {
  style: Style;
  afresh: boolean;
  itemHead?: string;
}

export function writeProse(draft: Draft, { style, afresh, itemHead = "" }: LeafOptions): Line[] {
  const { node, origin } = draft;
  const old = origin ? linesOf(origin) : [];
  const spelling = origin?.node.type === node.type && !afresh ? spellingOf(origin) : undefined;
  let { head, tail } = spelling ?? { head: "", tail: "" };
  let place: InlineTask["place"] = "paragraph";
  if (node.type === nodes.heading) {
    const { level } = node.attrs;
    const hasWords = /\S/.test(node.textContent);
    const isUnderlined = spelling ? old.length > 1 : style.underlines && !afresh && !itemHead;
    place = isUnderlined && level <= 2 && hasWords ? "lines" : "line";
    if (place === "lines" && !spelling) tail = `\n${"=".repeat(Math.max(3, node.textContent.length))}`;
    if (place === "lines") tail = tail.replace(/[-=]/g, level === 1 ? "=" : "-");
    else if (!spelling || old.length > 1) [head, tail] = [`${"#".repeat(level)} `, ""];
    else [head, tail] = [head.replace(/#+/, "#".repeat(level)).replace(/#$/, "# "), tail.replace(/^#/, " #")];
  }

  // Some lines are text only because they are lazy or indented where they stand.
  const isContinued =
    place === "paragraph" &&
    spelling &&
    old.length > 1 &&
    !parsePart(joinLines(old), style.references).root.node.firstChild!.eq(origin!.node);
  const lineBreak = `\n${itemHead && "  "}${isContinued ? "    " : ""}`;
  const readBack = (text: string) => {
    const framed = itemHead + (head.trimStart() + text + tail).replaceAll("\n", lineBreak);
    let parent = parsePart(framed, style.references).root.node;
    if (itemHead) {
      if (parent.childCount > 1 || parent.firstChild!.childCount !== 1) return undefined;
      parent = parent.firstChild!.firstChild!;
      if (parent.type !== nodes.item || (parent.attrs.checked !== null) !== itemHead.includes("[")) return undefined;
    }
    return parent.childCount === 1 && parent.firstChild!.sameMarkup(node) ? parent.firstChild! : undefined;
  };
  const units = draft.units ?? (origin ? spellingOf(origin).units : []);
  const lines = writeInline({ block: node, units, style, place, readBack });
  const [end, underline] = tail.split("\n");
  lines[0] = { text: head + lines[0]!.text, source: old[0]?.source };
  lines.at(-1)!.text += end;
  if (underline) lines.push({ text: underline, source: spelling && old.at(-1)!.source });
  return lines;
}

/** The lines of code or HTML: the file's own where they are the same, others after `indent`. */
function writeLiteral(node: Node, origin: Span | undefined, indent: string): Line[] {
  const texts = node.textContent.split(/\r\n?|\n/);
  const oldTexts = origin?.node.textContent.split("\n") ?? [];
  const oldLines = origin ? literalLines(origin) : [];
  const paired = pairs(diff(oldTexts, texts, String), texts.length);
  return texts.map((text, index) => {
    const [was, line] = [oldTexts[paired[index]!], oldLines[paired[index]!]];
    if (line && was === text) return line;
    // The line's own indent may be a tab that is part prefix and part code.
    const keepsIndent = line && was?.trim() && indentOf(was) === indentOf(text);
    return {
      text: keepsIndent ? indentOf(line.text) + text.slice(indentOf(text).length) : text && indent + text,
      source: line?.source,
    };
  });
}

/** Empty lines around HTML would be read as the gap beside it, so like empty paragraphs they are not written. */
function withoutNewEdges(lines: Line[], old: Line[]): Line[] {
  const hasText = (line: Line) => !isEmpty(line);
  // An open comment holds the empty lines up to the end of the file.
  const trailing = old.length - 1 - old.findLastIndex(hasText);
  return lines.some(hasText)
    ? lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1 + trailing)
    : lines;
}

/** HTML is shown as its source and written so, unless an edit has left text that would be read as Markdown. */
export function writeHtml({ node, origin }: Draft, { afresh, style }: LeafOptions): Line[] {
  const lines = withoutNewEdges(writeLiteral(node, origin, ""), origin ? literalLines(origin) : []);
  if (afresh) lines[0] = { ...lines[0]!, text: lines[0]!.text.trimStart() };
  // An open comment would also take in whatever follows.
  const read = parsePart(`${node.textContent}\n\n${afresh ? "***" : ""}`, style.references).root.node.children;
  if (lettersOf(read) === lettersOf([node])) return lines;
  const escape = (text: string) => text.trim().replace(/[\\*_`[<&~|]|^[#>+=-]|(?<=^\d+)[.)]/g, "\\$&");
  return lines.map(({ text, source }) => ({ text: escape(text), source }));
}

export function isUnclosed(span: Span): boolean {
  return !!span.code?.fence && span.to - span.from < span.code.rows + 2;
}

export function writeCode(draft: Draft, { style, afresh }: LeafOptions, mustClose: boolean): Line[] {
  const { node } = draft;
  const origin = afresh ? undefined : draft.origin;
  const code = node.textContent;
  const { info } = node.attrs;
  const canIndent = !info && /\S/.test(code.split("\n", 1)[0]!) && /\S/.test(code.slice(code.lastIndexOf("\n") + 1));
  if (origin && !origin.code!.fence && canIndent) {
    const first = linesOf(origin)[0]!.text;
    return writeLiteral(node, origin, first.startsWith("\t") ? "\t" : "    ");
  }

  const fenced = origin?.code!.fence ? origin : undefined;
  const oldFence = draft.origin?.code!.fence || (info.includes("`") ? "~~~" : style.fence);
  const closers = code.match(new RegExp(`^[ \\t]*${oldFence[0]}{3,}(?=[ \\t]*$)`, "gm")) ?? [];
  const blocking = closers.filter((closer) => !fenced || !/^( {4}|\t)/.test(closer));
  const fence = oldFence[0]!.repeat(
    blocking.reduce((length, closer) => Math.max(length, closer.trim().length + 1), oldFence.length),
  );
  const old = fenced ? linesOf(fenced) : [];
  const indent = indentOf(old[0]?.text ?? "");
  const sameOpening = fenced && fence === oldFence && info === fenced.node.attrs.info;
  const opening = sameOpening ? old[0]! : { text: indent + fence + info, source: old[0]?.source };
  const body = code || fenced?.node.eq(node) ? writeLiteral(node, fenced, indent) : [];
  if (fenced && isUnclosed(fenced) && !mustClose) return [opening, ...body];
  const closing = fenced && !isUnclosed(fenced) && fence === oldFence ? old.at(-1)! : { text: indent + fence };
  return [opening, ...body, closing];
}
