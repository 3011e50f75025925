import type { Token } from "markdown-it";
import { Mark, type Node } from "prosemirror-model";
import { firstIndex } from "../diff/first-index";
import type { InlineReader } from "../model/construct";
import { MAX_DEPTH, TooComplex } from "../model/limits";
import { isLineBreak } from "../model/schema";
import type { Scope } from "../model/source";
import { Tokenizer } from "./tokenizer";

/** Is told where each thing shown stands in the inline text, in order. */
export interface InlineListener {
  /** `length` positions are shown for this range: one for each character if it is as long. */
  shown(length: number, from: number, to: number, atom?: Node): void;
  open(mark: Mark, from: number, to: number): void;
  close(from: number, to: number): void;
}

/** The inline nodes of `text`, whose lines have no leading space. */
export function readInline(text: string, scope: Scope, listener?: InlineListener, inCell = false): Node[] {
  return new Reader(text, scope, listener, inCell).read();
}

class Reader implements InlineReader {
  at = 0;
  private readonly content: Node[] = [];
  private readonly outer: (readonly Mark[])[] = [];
  private active = Mark.none;
  private pending = "";
  private tokens!: Token[];
  private next = 0;

  constructor(
    readonly text: string,
    private readonly scope: Scope,
    private readonly listener: InlineListener | undefined,
    readonly inCell: boolean,
  ) {}

  read(): Node[] {
    const tokenizer = Tokenizer.of(this.scope.schema);
    this.tokens = tokenizer.inlineTokens(this.text, this.scope.references);
    const kept = tokenizer.keptBreaks(this.text);
    for (let token; (token = this.tokens[this.next++]);) {
      const { type, content } = token;
      if (type === "text" && kept.length) this.showText(this.at + content.length, content, kept);
      else if (type === "text") this.show(content.replaceAll("\n", " "), this.at + content.length);
      else if (type === "text_special") this.show(content.replace(/[\r\n]/, " "), this.at + token.markup.length);
      else if (type === "softbreak") this.showBreak(this.text.indexOf("\n", this.at), kept);
      else {
        const reader = tokenizer.inlines.get(type)!;
        reader.read(this, token, reader.type);
      }
    }
    this.flush();
    return this.content;
  }

  private showText(end: number, content: string, kept: number[]): void {
    for (let index = firstIndex(kept.length, (at) => kept[at]! >= this.at); kept[index]! < end; index++) {
      const length = kept[index]! - this.at;
      this.show(content.slice(0, length).replaceAll("\n", " "), this.at + length);
      this.showBreak(this.at, kept);
      content = content.slice(length + 1);
    }
    this.show(content.replaceAll("\n", " "), end);
  }

  private showBreak(at: number, kept: number[]): void {
    if (kept[firstIndex(kept.length, (index) => kept[index]! >= at)] === at)
      this.showNode(this.scope.schema.linebreakReplacement!.create(), at + 1);
    else this.show(" ", at + 1);
  }

  private flush(): void {
    if (this.pending) this.content.push(this.scope.schema.text(this.pending, this.active));
    this.pending = "";
  }

  takeIf(type: string): Token | undefined {
    return this.tokens[this.next]?.type === type ? this.tokens[this.next++] : undefined;
  }

  show(text: string, to: number): void {
    this.pending += text;
    this.listener?.shown(text.length, this.at, to);
    this.at = to;
  }

  showNode(node: Node, to: number): void {
    this.flush();
    this.content.push(node.mark(this.active));
    this.listener?.shown(1, this.at, to, isLineBreak(node) ? undefined : node);
    this.at = to;
  }

  open(mark: Mark, to: number): void {
    this.flush();
    if (this.outer.push(this.active) > MAX_DEPTH) throw new TooComplex("Formatting is nested too deeply.");
    this.active = mark.addToSet(this.active);
    this.listener?.open(mark, this.at, to);
    this.at = to;
  }

  close(to: number): void {
    this.flush();
    this.active = this.outer.pop()!;
    this.listener?.close(this.at, to);
    this.at = to;
  }
}
