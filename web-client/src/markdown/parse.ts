import type { Attrs, Node, NodeType } from "prosemirror-model";
import { LIMITS, NO_LIMITS, TooComplex, type Limits } from "./limits";
import { readInline } from "./read-inline";
import { isBlank, nodes, schema } from "./schema";
import { paddingStart } from "./spacing";
import { attribute, blockTokens, type References, type Token } from "./tokens";

/** A line of the file. */
export interface SourceLine {
  row: number;
  start: number;
  text: string;
  breakBefore: string;
}

/** A block and the rows it was read from. Tables have no spans inside. */
export interface Span {
  node: Node;
  from: number;
  to: number;
  source: Source;
  parent?: Span;
  index: number;
  children: Span[];
  /** Of a code block: its fence ("" if indented) and how many rows of code it has. */
  code?: { fence: string; rows: number };
}

/** A text, what it shows, and the side table between the two. */
export interface Source {
  text: string;
  lines: SourceLine[];
  frontMatterRows: number;
  references: References;
  /** Link definitions inside quotes and items, which an edit can take away with them. */
  nestedDefinitions: { label: string; row: number }[];
  root: Span;
}

export const TASK = /^\[([ xX])\](?:[ \t]+|$)/;

function splitLines(text: string, limits: Limits): SourceLine[] {
  const lines: SourceLine[] = [];
  const breaks = /\r\n?|\n/g;
  let start = text.startsWith("\ufeff") ? 1 : 0;
  for (let breakBefore = ""; lines.length < limits.lines; start = breaks.lastIndex) {
    const found = breaks.exec(text);
    lines.push({ row: lines.length, start, text: text.slice(start, found?.index), breakBefore });
    if (!found) return lines;
    breakBefore = found[0];
  }
  throw new TooComplex(`The text has more than ${limits.lines} lines.`);
}

const KEY = /^[\p{L}\p{N}_"'](?:[^: ]*:|[^:]*:(?:[ \t]|$))/u;

/** Before an empty line, or without a key, the dashes are a rule: hiding text would be the worse mistake. */
export function frontMatterRows(lines: readonly { text: string }[]): number {
  if (!/^---[ \t]*$/.test(lines[0]?.text ?? "") || !lines[1]?.text.trim()) return 0;
  const rows = lines.findIndex((line, row) => row > 0 && /^(---|\.\.\.)[ \t]*$/.test(line.text)) + 1;
  const entry = lines.find((line, row) => row > 0 && /^[^#]/.test(line.text));
  return rows === 2 || KEY.test(entry?.text.trimStart() ?? "") ? rows : 0;
}

/** Reads a whole file. Throws `TooComplex`. */
export function parse(text: string): Source {
  const lines = splitLines(text, LIMITS);
  return new BlockReader(text, lines, frontMatterRows(lines), Object.create(null), LIMITS).read();
}

/** Reads text that has no front matter, such as a paste. Throws `TooComplex`. */
export function parseBody(text: string): Source {
  return new BlockReader(text, splitLines(text, LIMITS), 0, Object.create(null), LIMITS).read();
}

/**
 * Reads back some blocks of a file that has these link definitions. What the
 * editor holds must be saved whatever its size, so this refuses nothing; text
 * that is nested too deeply reads as empty.
 */
export function parsePart(text: string, references: References): Source {
  try {
    return new BlockReader(text, splitLines(text, NO_LIMITS), 0, Object.create(references), NO_LIMITS).read();
  } catch (error) {
    if (error instanceof TooComplex) return parseBody("");
    throw error;
  }
}

class BlockReader {
  private readonly source: Source;
  private readonly tokens: Token[];
  private next = 0;

  /** The row after the last block or definition read. */
  private reached = 0;

  constructor(
    text: string,
    lines: SourceLine[],
    frontMatterRows: number,
    references: References,
    private readonly limits: Limits,
  ) {
    this.source = { text, lines, frontMatterRows, references, nestedDefinitions: [], root: undefined! };
    const body = lines.map((line) => (line.row < frontMatterRows ? "" : line.text)).join("\n");
    this.tokens = blockTokens(body.replaceAll("\0", "\ufffd"), references, limits);
  }

  read(): Source {
    const { lines } = this.source;
    const children = this.children();
    const end = lines.at(-1)!.text ? lines.length : lines.length - 1;
    if (!children.length) children.push(this.span(nodes.paragraph.create(), end, end));
    this.source.root = this.container(nodes.doc, null, children, 0, lines.length);
    return this.source;
  }

  private span(node: Node, from: number, to: number, children: Span[] = []): Span {
    this.reached = to;
    return { node, from, to, source: this.source, parent: undefined, index: 0, children };
  }

  private container(type: NodeType, attrs: Attrs | null, children: Span[], from: number, to: number): Span {
    const span = this.span(
      type.create(
        attrs,
        children.map((child) => child.node),
      ),
      from,
      to,
      children,
    );
    children.forEach((child, index) => {
      child.parent = span;
      child.index = index;
    });
    return span;
  }

  /** Reads blocks up to and including the parent's closing token. */
  private children(): Span[] {
    const children: Span[] = [];
    for (let token; (token = this.tokens[this.next++]) && token.nesting >= 0;) {
      const [from, to] = token.map!;
      if (token.type !== "reference_definition") children.push(this.block(token, from, to));
      else {
        this.reached = to;
        if (token.level)
          this.source.nestedDefinitions.push({ label: (token.meta as { label: string }).label, row: from });
      }
    }
    return children;
  }

  private block(token: Token, from: number, to: number): Span {
    switch (token.type) {
      case "paragraph_open": {
        // Spaces at the end are shown, so that one just typed is still there after a save.
        const last = this.source.lines[to - 1]!.text;
        const text = this.inlineText();
        const node = nodes.paragraph.create(null, this.inline(text && text + last.slice(paddingStart(last))));
        // "&#32;" would look like an empty paragraph, and those are not written.
        return this.span(text && isBlank(node) ? nodes.htmlBlock.create(null, schema.text(text)) : node, from, to);
      }
      case "heading_open":
        return this.span(
          nodes.heading.create({ level: Number(token.tag[1]) }, this.inline(this.inlineText())),
          from,
          to,
        );
      case "blockquote_open":
        return this.container(nodes.quote, null, this.filled(from), from, to);
      case "bullet_list_open":
        return this.container(nodes.bulletList, { marker: token.markup }, this.children(), from, this.reached);
      case "ordered_list_open": {
        const attrs = { marker: token.markup, start: Number(attribute(token, "start") || 1) };
        return this.container(nodes.orderedList, attrs, this.children(), from, this.reached);
      }
      case "list_item_open":
        return this.container(nodes.item, { checked: this.takeTask(from) }, this.filled(from), from, this.reached);
      case "table_open":
        return this.span(this.table(), from, to);
      case "hr":
        return this.span(nodes.rule.create(), from, to);
      case "html_block":
        return this.span(nodes.htmlBlock.create(null, literal(token)), from, to);
      default: {
        const rows = token.content ? token.content.replace(/\n$/, "").split("\n").length : 0;
        const node = nodes.codeBlock.create({ info: token.info.trim() }, literal(token));
        return { ...this.span(node, from, to), code: { fence: token.markup, rows } };
      }
    }
  }

  /** The blocks of a quote or item, which needs a paragraph for the caret even if it shows nothing. */
  private filled(from: number): Span[] {
    this.reached = from;
    const children = this.children();
    if (children.length) return children;
    const hasDefinitions = this.reached > from;
    return [this.span(nodes.paragraph.create(), this.reached, hasDefinitions ? this.reached : from + 1)];
  }

  private takeTask(row: number): boolean | null {
    const first = this.tokens[this.next]!;
    if (first.type !== "paragraph_open" || first.map![0] !== row) return null;
    const inline = this.tokens[this.next + 1]!;
    const task = TASK.exec(inline.content);
    if (!task || inline.content[task[0].length] === "\n") return null;
    inline.content = inline.content.slice(task[0].length);
    return task[1] !== " ";
  }

  private inlineText(): string {
    this.next += 2;
    return this.tokens[this.next - 2]!.content;
  }

  private inline(text: string): Node[] {
    if (text.length > this.limits.paragraphLength)
      throw new TooComplex(`A paragraph has more than ${this.limits.paragraphLength} characters.`);
    return readInline(text.replace(/\n[ \t]+/g, "\n"), this.source.references);
  }

  private table(): Node {
    const rows: Node[] = [];
    let cells: Node[] = [];
    for (let token; (token = this.tokens[this.next++]!).type !== "table_close";) {
      if (token.type === "th_open" || token.type === "td_open") {
        const align = attribute(token, "style").split(":")[1] ?? null;
        cells.push((rows.length ? nodes.cell : nodes.headerCell).create({ align }, this.inline(this.inlineText())));
      } else if (token.type === "tr_close") {
        rows.push(nodes.row.create(null, cells));
        cells = [];
      }
    }
    return nodes.table.create(null, rows);
  }
}

function literal(token: Token): Node | null {
  const text = token.content.replace(/\n$/, "");
  return text ? schema.text(text) : null;
}
