/** markdown-it as the editor needs it. This and `fast-paths.ts` rely on its insides, so its version is pinned. */
import MarkdownIt, { type StateBlock, type Token } from "markdown-it";
import type { MarkType, NodeType, Schema } from "prosemirror-model";
import type { BlockReader, InlineReader } from "../model/construct";
import { MAX_DEPTH, TooComplex, type Limits } from "../model/limits";
import { constructsOf } from "../model/schema";
import type { Scope, Span } from "../model/source";
import { addFastPaths } from "./fast-paths";

type Parser = InstanceType<typeof MarkdownIt>;

/** How a type of token is read, and the node or mark that it makes. */
interface TokenReader<Reader, Result> {
  read(reader: Reader, token: Token, type: NodeType | MarkType): Result;
  type: NodeType | MarkType;
}

/** The contents of a character class that matches `chars`. */
const anyOf = (chars: string) => chars.replace(/[\\\]^-]/g, "\\$&");

export class Tokenizer {
  readonly blocks = new Map<string, TokenReader<BlockReader, Span>>();
  readonly inlines = new Map<string, TokenReader<InlineReader, void>>();
  /** Every character that inline markup can be made of. */
  readonly markup: string = "\\&]";
  /** Those that begin formatting. */
  readonly formatting: string = "";
  /** Markup of two characters that are each plain text alone. */
  readonly sequences: string[];
  private readonly ownLine: RegExp;
  private readonly literal: RegExp;
  private readonly plain: RegExp;
  private readonly md = new MarkdownIt("commonmark", { maxNesting: MAX_DEPTH });

  static of(schema: Schema): Tokenizer {
    return (schema.cached.tokenizer ??= new Tokenizer(schema));
  }

  private constructor(schema: Schema) {
    const { md } = this;
    for (const type of [...Object.values(schema.nodes), ...Object.values(schema.marks)]) {
      const { kind, openers, read = {} } = type.spec.markdown;
      const readers: Map<string, unknown> = openers === undefined ? this.blocks : this.inlines;
      for (const token in read) readers.set(token, { read: read[token], type });
      this.markup += openers ?? "";
      if (["emphasis", "link", "code"].includes(kind)) this.formatting += openers;
    }
    const constructs = constructsOf(schema);
    addFastPaths(md, Object.assign({}, ...constructs.map(({ ruleOpeners }) => ruleOpeners)));
    limitBlocks(md);
    // The stock rule stops at much that only plugins care about. This one takes in plain soft breaks too.
    this.sequences = constructs.flatMap(({ sequences = [] }) => sequences);
    const firsts = anyOf(this.sequences.map((sequence) => sequence[0]).join(""));
    const alone = `(?!${this.sequences.map((sequence) => sequence.replace(/./g, "[$&]")).join("|")})[${firsts}]`;
    const text = `[^\\n${anyOf(this.markup)}${firsts}]+|(?<! )\\n|(?<=[a-zA-Z\\d])_(?=[a-zA-Z\\d])|${alone}`;
    const plain = new RegExp(`(?:${text})+`, "y");
    this.ownLine = new RegExp(constructs.flatMap(({ ownLine }) => ownLine?.source ?? []).join("|"), "gm");
    this.literal = new RegExp(constructs.flatMap(({ literal }) => literal?.source ?? []).join("|"), "g");
    this.plain = plain;
    md.inline.ruler.at("text", (state, silent) => {
      plain.lastIndex = state.pos;
      if (!plain.test(state.src)) return false;
      if (!silent) state.pending += state.src.slice(state.pos, plain.lastIndex);
      state.pos = plain.lastIndex;
      return true;
    });
    // With text left in fragments, each token's length in the source is known. See `noteEnd` for the exceptions.
    md.inline.ruler2.disable("fragments_join");
    for (const construct of constructs) construct.tokenizer?.(md);
  }

  /** `text` has only LF breaks. Its link definitions are added to `references`. */
  blockTokens(text: string, references: Scope["references"], limits: Limits): Token[] {
    const tokens: Token[] = [];
    this.md.block.parse(text, this.md, { references, limits }, tokens);
    if (text.length <= limits.markupCharacters) return tokens;
    const pattern = new RegExp(`[${anyOf(this.formatting)}]`, "g");
    let markup = 0;
    for (const { type, content } of tokens) if (type === "inline") markup += content.match(pattern)?.length ?? 0;
    if (markup > limits.markupCharacters)
      throw new TooComplex(`The text has more than ${limits.markupCharacters} markup characters.`);
    return tokens;
  }

  /** Where a paragraph's text has the soft breaks that are shown as breaks. */
  keptBreaks(text: string): number[] {
    if (!text.includes("\n")) return [];
    const ranges = this.literals(text);
    for (let lines; (lines = this.ownLine.exec(text));)
      ranges.push({ from: lines.index - 1, to: this.ownLine.lastIndex + 1 });
    if (!ranges.length) return [];
    const kept = new Set<number>();
    for (const { from, to } of ranges) for (let at = from; at < to; at++) if (text[at] === "\n") kept.add(at);
    return [...kept].sort((a, b) => a - b);
  }

  /** The stretches of a textblock's text in which nothing is read as markup. */
  literals(text: string): { from: number; to: number }[] {
    const found = [];
    for (let match; (match = this.literal.exec(text));) found.push({ from: match.index, to: this.literal.lastIndex });
    return found;
  }

  /** A pattern for what may be read as inline markup, without the characters of `harmless`. */
  special(harmless: string): string {
    const chars = [...this.markup].filter((char) => !harmless.includes(char)).join("");
    return [`[${anyOf(chars)}]`, ...this.sequences.map(([first, second]) => `[${first}](?=[${second}])`)].join("|");
  }

  inlineTokens(text: string, references: Scope["references"]): Token[] {
    const { plain, md } = this;
    plain.lastIndex = 0;
    if (plain.test(text) && plain.lastIndex === text.length) return [{ type: "text", content: text } as Token];
    const tokens: Token[] = [];
    md.inline.parse(text, md, { references }, tokens);
    return tokens.filter((token) => token.type !== "text" || token.content);
  }
}

function limitBlocks({ block }: Parser): void {
  block.State = class extends block.State {
    private blocks = 0;

    override push(...[type, tag, nesting]: Parameters<StateBlock["push"]>): Token {
      const limits = this.env.limits as Limits;
      if (this.level >= MAX_DEPTH - 1) throw new TooComplex("Quotes or lists are nested too deeply.");
      if (nesting >= 0 && type !== "inline" && ++this.blocks > limits.blocks)
        throw new TooComplex(`The text has more than ${limits.blocks} blocks.`);
      return super.push(type, tag, nesting);
    }
  };
}

/** Calls `after` with all tokens so far, whenever one of markdown-it's inline rules has added some. */
export function afterRule({ inline }: Parser, name: string, after: (tokens: Token[], end: number) => void): void {
  const rule = inline.ruler.__rules__.find((rule) => rule.name === name)!.fn;
  inline.ruler.at(name, (state, silent) => {
    const count = state.tokens.length;
    if (!rule(state, silent)) return false;
    if (state.tokens.length > count) after(state.tokens, state.pos);
    return true;
  });
}

/** For a rule whose last token does not tell how long its source is. */
export function noteEnd(md: Parser, rule: string): void {
  afterRule(md, rule, (tokens, end) => (tokens.at(-1)!.meta = { end }));
}

export function endOf(token: Token): number {
  return (token.meta as { end: number }).end;
}

export function attribute(token: Token, name: string): string {
  return String(token.attrs?.find(([key]) => key === name)?.[1] ?? "");
}
