/** Raw HTML, as a block or inline, is shown and edited as its source. */
import type { MarkType } from "prosemirror-model";
import type { Construct, InlineReader, WriteContext } from "../model/construct";
import { isEmpty, verbatimLines } from "../model/lines";
import { isRaw } from "../model/schema";
import { lettersOf } from "../model/shape";
import type { Draft, Line } from "../model/source";
import { parsePart } from "../read/blocks";
import { verbatimSource } from "../read/spelling";
import { anyOf, Tokenizer } from "../read/tokenizer";
import { dropsSpelling } from "../write/blocks";
import { writeVerbatim } from "../write/text-blocks";

export const html = {
  nodes: {
    htmlBlock: {
      group: "block",
      content: "text*",
      marks: "",
      code: true,
      defining: true,
      parseDOM: [{ tag: "pre.pd-html", priority: 60, preserveWhitespace: "full" }],
      toDOM: () => ["pre", { class: "pd-html", spellcheck: "false" }, 0],
      markdown: {
        kind: "raw",
        read: {
          html_block: (reader, token, type) =>
            reader.leaf(type.create(null, type.schema.text(token.content.replace(/\n$/, ""))), token),
        },
        textblocks: verbatimSource,
        write,
      },
    },
  },
  marks: {
    html: {
      inclusive: false,
      code: true,
      parseDOM: [{ tag: "span.pd-html" }],
      toDOM: () => ["span", { class: "pd-html", spellcheck: "false" }, 0],
      markdown: {
        kind: "raw",
        openers: "<",
        read: {
          html_inline(reader, { content }, type) {
            const end = reader.at + content.length;
            // A cell has no other way to break a line.
            if (reader.inCell && /^<br\s*\/?>$/i.test(content)) reader.showNode(type.schema.node("hardBreak"), end);
            else showSource(reader, end, type);
          },
        },
        delimiters: () => ["", ""],
      },
    },
  },
  transformPasted: keepScripts,
  normalise(tr, node, pos) {
    if (isRaw(node) && !/\S/.test(node.textContent)) tr.setNodeMarkup(pos, node.type.schema.nodes.paragraph);
  },
} satisfies Construct;

export function showSource(reader: InlineReader, to: number, html: MarkType): void {
  reader.open(html.create(), reader.at);
  reader.show(reader.text.slice(reader.at, to).replaceAll("\n", " "), to);
  reader.close(to);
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

/** It is written as it is shown, unless an edit has left text that would be read as Markdown. */
function write(draft: Draft, context: WriteContext): Line[] {
  const { node, origin } = draft;
  const respell = dropsSpelling(draft, context);
  const lines = withoutNewEdges(writeVerbatim(node, origin, ""), origin ? verbatimLines(origin) : []);
  if (respell) lines[0] = { ...lines[0]!, text: lines[0]!.text.trimStart() };
  // An open comment would also take in whatever follows.
  const read = parsePart(`${node.textContent}\n\n${respell ? "***" : ""}`, context.style.source).root.node.children;
  if (lettersOf(read) === lettersOf([node])) return lines;
  const markup = anyOf(Tokenizer.of(node.type.schema).markup.replace(/[\]!]/g, ""));
  const special = new RegExp(`[${markup}|]|^[#>+=-]|(?<=^\\d+)[.)]`, "g");
  return lines.map(({ text, source }) => ({ text: text.trim().replace(special, "\\$&"), source }));
}

/** Markdown has no superscript or subscript, and without them 10³ would be 103: their tags stay. */
function keepScripts(html: DocumentFragment): void {
  const source = (textContent: string) =>
    Object.assign(document.createElement("span"), { className: "pd-html", textContent });
  for (const element of html.querySelectorAll<HTMLElement>("sup, sub, span[style*=vertical-align]")) {
    const tag = element.matches("span") ? /^su[pb]/.exec(element.style.verticalAlign)?.[0] : element.localName;
    if (tag && element.textContent!.trim())
      element.replaceWith(source(`<${tag}>`), ...element.childNodes, source(`</${tag}>`));
  }
}
