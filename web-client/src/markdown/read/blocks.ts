/** Reads a text into blocks, and notes the rows of each. */
import type { Token } from "markdown-it";
import type { Attrs, Node, NodeType, Schema } from "prosemirror-model";
import type { BlockReader } from "../model/construct";
import { LIMITS, NO_LIMITS, TooComplex, type Limits } from "../model/limits";
import { joinLines } from "../model/lines";
import type { Scope, Source, SourceLine, Span } from "../model/source";
import { frontMatterRows } from "./front-matter";
import { readInline } from "./inline";
import { Tokenizer } from "./tokenizer";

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

export function parseFile(text: string, schema: Schema): Source {
  return new Reader(text, { schema, references: Object.create(null) }, LIMITS, frontMatterRows).read();
}

export function parseText(text: string, schema: Schema): Source {
  return new Reader(text, { schema, references: Object.create(null) }, LIMITS).read();
}

/**
 * Reads back some blocks of a file. What the editor holds must be saved whatever
 * its size, so this refuses nothing; text that is nested too deeply reads as empty.
 */
export function parsePart(text: string, { schema, references }: Scope): Source {
  try {
    return new Reader(text, { schema, references: Object.create(references) }, NO_LIMITS).read();
  } catch (error) {
    if (error instanceof TooComplex) return parseText("", schema);
    throw error;
  }
}

class Reader implements BlockReader {
  readonly source: Source;
  reached = 0;
  private readonly tokenizer: Tokenizer;
  private readonly tokens: Token[];
  private next = 0;

  constructor(
    text: string,
    scope: Scope,
    private readonly limits: Limits,
    hiddenRows?: typeof frontMatterRows,
  ) {
    const lines = splitLines(text, limits);
    const frontMatterRows = hiddenRows?.(lines) ?? 0;
    this.source = { ...scope, text, lines, frontMatterRows, definitions: [], root: undefined! };
    const body = lines.map((line) => (line.row < frontMatterRows ? "" : line.text)).join("\n");
    this.tokenizer = Tokenizer.of(scope.schema);
    this.tokens = this.tokenizer.blockTokens(body.replaceAll("\0", "\ufffd"), scope.references, limits);
  }

  read(): Source {
    const { lines, schema, frontMatterRows: rows } = this.source;
    const frontMatter = rows ? joinLines(lines.slice(1, rows - 1)) : null;
    const children = this.blocks();
    const end = lines.at(-1)!.text ? lines.length : lines.length - 1;
    if (!children.length) children.push(this.emptyParagraph(end, end));
    this.source.root = this.container(schema.topNodeType, { frontMatter }, children, 0, lines.length);
    return this.source;
  }

  private span(node: Node, from: number, to: number, children: Span[] = []): Span {
    this.reached = to;
    return { node, from, to, source: this.source, parent: undefined, index: 0, children };
  }

  private emptyParagraph(from: number, to: number): Span {
    return this.span(this.source.schema.nodes.paragraph.create(), from, to);
  }

  leaf(node: Node, { map }: Token): Span {
    return this.span(node, map![0], map![1]);
  }

  container(type: NodeType, attrs: Attrs | null, children: Span[], from: number, to: number): Span {
    const content = children.map((child) => child.node);
    const span = this.span(type.create(attrs, content), from, to, children);
    children.forEach((child, index) => {
      child.parent = span;
      child.index = index;
    });
    return span;
  }

  private blocks(): Span[] {
    const blocks: Span[] = [];
    for (let token; (token = this.take()) && token.nesting >= 0;) {
      if (token.type === "reference_definition") this.noteDefinition(token);
      else {
        const { read, type } = this.tokenizer.blocks.get(token.type)!;
        blocks.push(read(this, token, type));
      }
    }
    return blocks;
  }

  private noteDefinition({ map, level, meta }: Token): void {
    this.reached = map![1];
    this.source.definitions.push({ label: (meta as { label: string }).label, row: map![0], nested: level > 0 });
  }

  children(opening: Token): Span[] {
    const from = (this.reached = opening.map![0]);
    const children = this.blocks();
    const hasDefinitions = this.reached > from;
    return children.length ? children : [this.emptyParagraph(this.reached, hasDefinitions ? this.reached : from + 1)];
  }

  peek(ahead = 0): Token {
    return this.tokens[this.next + ahead]!;
  }

  take(): Token {
    return this.tokens[this.next++]!;
  }

  takeText(): string {
    this.next += 2;
    return this.tokens[this.next - 2]!.content;
  }

  inline(text: string, inCell = false): Node[] {
    if (text.length > this.limits.paragraphLength)
      throw new TooComplex(`A paragraph has more than ${this.limits.paragraphLength} characters.`);
    return readInline(text.replace(/\n[ \t]+/g, "\n"), this.source, undefined, inCell);
  }
}
