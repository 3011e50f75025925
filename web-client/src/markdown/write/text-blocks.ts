/** What the writers of blocks that hold text have in common. */
import type { Node } from "prosemirror-model";
import { diff, pairs } from "../diff";
import type { WriteContext } from "../model/construct";
import { isEmpty, linesOf, verbatimLines } from "../model/lines";
import { lettersOf, standsAlone } from "../model/shape";
import type { Draft, Line, Span } from "../model/source";
import { indentOf } from "../model/spacing";
import { parsePart } from "../read/blocks";
import { spellingOf, type Spelling } from "../read/spelling";
import { Tokenizer } from "../read/tokenizer";
import { dropsSpelling } from "./blocks";
import { writeInline, type InlineTask } from "./inline";

/** The spelling that a block of prose had in the file, if it is to be kept. */
export function keptSpelling(draft: Draft, context: WriteContext): Spelling | undefined {
  return draft.origin?.node.type === draft.node.type && !dropsSpelling(draft, context)
    ? spellingOf(draft.origin)
    : undefined;
}

/** What stands around a block's inline text. `tail` may hold an underline, and `indent` is assumed before later lines. */
interface Frame extends Pick<InlineTask, "place"> {
  head: string;
  tail: string;
  indent?: string;
}

export function writeProse(draft: Draft, context: WriteContext, { head, tail, place, indent = "" }: Frame): Line[] {
  const { node, origin } = draft;
  const { style, item } = context;
  const readBack = (text: string) => {
    const framed = (head.trimStart() + text + tail).replaceAll("\n", `\n${item ? "  " : ""}${indent}`);
    const doc = parsePart((item?.marker ?? "") + framed, style.source).root.node;
    const parent = item ? item.within(doc) : doc;
    if (parent?.childCount !== 1) return undefined;
    const read = parent.firstChild!;
    return read.sameMarkup(node) ? read : standsAlone(node, read) ? node : undefined;
  };
  const old = origin ? linesOf(origin) : [];
  const units = draft.units ?? (origin ? spellingOf(origin).units : []);
  const lines = writeInline({ block: node, units, style, place, readBack });
  const [end, underline] = tail.split("\n");
  lines[0] = { text: head + lines[0]!.text, source: old[0]?.source };
  lines.at(-1)!.text += end;
  if (underline) lines.push({ text: underline, source: keptSpelling(draft, context) && old.at(-1)!.source });
  return lines;
}

/** The lines of code or HTML: the file's own where they are the same, others after `indent`. */
export function writeVerbatim(node: Node, origin: Span | undefined, indent: string): Line[] {
  const texts = node.textContent.split(/\r\n?|\n/);
  const oldTexts = origin?.node.textContent.split("\n") ?? [];
  const oldLines = origin ? verbatimLines(origin) : [];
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

/** Empty lines around a raw block would be read as the gap beside it, so like empty paragraphs they are not written. */
function withoutNewEdges(lines: Line[], old: Line[]): Line[] {
  const hasText = (line: Line) => !isEmpty(line);
  // An open comment holds the empty lines up to the end of the file.
  const trailing = old.length - 1 - old.findLastIndex(hasText);
  return lines.some(hasText)
    ? lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1 + trailing)
    : lines;
}

/** HTML or a formula is written as it is shown, unless an edit has left text that would be read as Markdown. */
export function writeRaw(draft: Draft, context: WriteContext): Line[] {
  const { node, origin } = draft;
  const respell = dropsSpelling(draft, context);
  const lines = withoutNewEdges(writeVerbatim(node, origin, ""), origin ? verbatimLines(origin) : []);
  if (respell) lines[0] = { ...lines[0]!, text: lines[0]!.text.trimStart() };
  // An open comment would also take in whatever follows.
  const read = parsePart(`${node.textContent}\n\n${respell ? "***" : ""}`, context.style.source).root.node.children;
  if (lettersOf(read) === lettersOf([node])) return lines;
  const special = new RegExp(`${Tokenizer.of(node.type.schema).special("]!")}|\\||^[#>+=-]|(?<=^\\d+)[.)]`, "g");
  return lines.map(({ text, source }) => ({ text: text.trim().replace(special, "\\$&"), source }));
}
