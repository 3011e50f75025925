/** What a file of `../syntax` says about its construct. No node or mark can be added without a reader and a writer. */
import type { IconNode } from "lucide";
import type { MarkdownIt, Token } from "markdown-it";
import type { InputRule } from "prosemirror-inputrules";
import type { Attrs, DOMOutputSpec, Mark, MarkSpec, MarkType } from "prosemirror-model";
import type { Node, NodeSpec, NodeType, Schema } from "prosemirror-model";
import type { Command, EditorState, Plugin, Transaction } from "prosemirror-state";
import type { DecorationAttrs, EditorView, MarkView, NodeView } from "prosemirror-view";
import type { Draft, Line, Run, Source, SourceRange, Span } from "./source";
import type { Style } from "./style";

export interface Construct {
  /** Switches on or adds markdown-it's rules for it. */
  tokenizer?(md: MarkdownIt): void;
  /** The characters that each of those rules can begin with, by its name. A rule without any is tried everywhere. */
  ruleOpeners?: Record<string, string>;
  /** Markup that is told by two characters, each of which is plain text alone. */
  sequences?: string[];
  /** Matches lines of a paragraph that are each shown on their own, though the breaks around them are soft. */
  ownLine?: RegExp;
  /** Matches a stretch of text in which nothing is formatted or escaped, and whose line breaks are shown. */
  literal?: RegExp;
  /** Finds its beginning in typed text that does not finish it. Nothing after that becomes formatting yet. */
  unfinished?: RegExp;
  nodes?: Record<string, NodeSpec & { markdown: NodeSyntax }>;
  marks?: Record<string, MarkSpec & { markdown: MarkSyntax }>;
  editing?(schema: Schema): Editing;
  button?: MarkButton;
  /** By node, for those that are more than their `toDOM`. */
  views?: Record<string, (node: Node, context: ViewContext) => NodeView | undefined>;
  /** The same for print, which waits for what is added to `pending`. */
  print?: Record<string, (node: Node, drawing: Drawing, pending: Promise<unknown>[]) => DOMOutputSpec | undefined>;
  /** By mark, on the screen and for print. */
  markViews?: Record<string, (mark: Mark, drawing: Drawing, pending?: Promise<unknown>[]) => DrawnMark>;
  /** For a block of source: what is shown in its place. */
  figureOf?(block: Node): Figure | undefined;
  /** What is drawn on stretches of a textblock, or in their place. */
  drawOn?(block: Node, place: Place, context: DrawContext): Drawn[];
  /** For what it draws outside the text. */
  plugins?(context: DrawContext): Plugin[];
  /** Draws stretches of plain text as what they are. */
  decorate?(text: string): { from: number; text: string; attrs: DecorationAttrs }[];
  /** Rewrites pasted HTML into what the `parseDOM` rules read. */
  transformPasted?(html: DocumentFragment): void;
  /** After an edit, puts right what Markdown cannot say. Nodes come last first, so a change may move what follows. */
  normalise?(tr: Transaction, node: Node, pos: number, edited: { from: number; to: number }): void;
}

export type DrawnMark = MarkView & { dom: HTMLElement; contentDOM: HTMLElement };

export type Figure = (source: string, context: DrawContext) => HTMLElement;
export type Labels = { en: string; de: string };
export type Place = { doc: Node; parent: Node; index: number };

/** A stretch of a textblock, which gets `attrs` or is hidden behind a `figure`. */
export interface Drawn {
  from: number;
  to: number;
  attrs?: DecorationAttrs;
  figure?: Figure;
  /** What the figure depends on besides its source. */
  key?: string;
  /** A change to its block changes what is drawn on others. */
  isGlobal?: boolean;
}

export interface DrawContext extends Drawing {
  /** Not there yet while the first blocks are drawn. */
  readonly view: EditorView;
  say(labels: Labels): string;
  /** Print waits for this. */
  waitFor(done: Promise<unknown>): void;
  /** Asks `drawOn` again, after it had to wait. */
  redraw(): void;
}

export interface Editing {
  commands?: Record<string, Command>;
  /** Whether a command is on at the selection. */
  active?: Record<string, (state: EditorState) => boolean>;
  /** A key goes to the last construct of the list first. */
  keys?: Record<string, Command>;
  /** For blocks. A mark needs none: its typed delimiters are found by its tokenizer. */
  inputRules?: InputRule[];
}

/** The toolbar's button for a mark. */
export interface MarkButton<Name = string> {
  command: Name;
  /** Lower ones stand further left. */
  order: number;
  icon: IconNode;
  label: Labels;
  keys: string;
}

/** How pictures and diagrams are drawn. Without these they show as their text. */
export interface Drawing {
  /** The code of the language that labels are in. */
  language?(): string;
  /** The address to load for a picture's relative path (percent-decoded), or null to show its text. Never asked for another site's. */
  pictureUrl?(path: string): string | null;
  /** In a few words, why the picture at `url` did not load. Without one, the picture is on another site. */
  pictureProblem?(url?: string): Promise<string>;
  /** The same for `![[name]]`, whose file may be anywhere in the folder. */
  embedUrl?(name: string): Promise<string | null>;
  /** Draws mermaid `code` into `element`. On rejection the error is shown under the code. */
  drawDiagram?(element: HTMLElement, code: string): Promise<void>;
}

export interface ViewContext extends Drawing {
  view: EditorView;
  getPos(): number | undefined;
  taskLabel: string;
}

export type NodeSyntax = Prose | LeafBlock | Container | Part | InlineNode;

interface Block {
  /** By the type of markdown-it's opening token. */
  read: Record<string, (reader: BlockReader, token: Token, type: NodeType) => Span>;
  write(draft: Draft, context: WriteContext): Line[];
  /** What a reader sees of its type and attributes. Default: all. */
  shape?(node: Node): string;
  /** Joins the plain text of its children, of which the first `skipped` are not copied. Default: by empty lines. */
  plainText?(node: Node, children: string[], skipped: number): string;
  /** Whether it may stand right under `before`, with no empty line. */
  interrupts?(before: Node, node: Node): boolean;
  /** Nothing on the next line can continue it. */
  selfClosing?: true;
}

/** A block of formatted text. */
interface Prose extends Block {
  kind: "prose";
  /** Where its inline text stands in its joined lines. */
  inlineRange(lines: Line[]): [from: number, to: number];
}

/** Any other block that is read and written whole. A `raw` one shows its source, which may read back as any blocks. */
interface LeafBlock extends Block {
  kind: "leaf" | "raw";
  textblocks(span: Span): TextblockSource[];
  /** Whether its source has words that it does not show. */
  hidesText?(span: Span): boolean;
}

/** Holds blocks, and is written by putting something before their lines. */
interface Container extends Block {
  kind: "container";
  stripPrefixes(lines: Line[], span: Span): Line[];
}

/** Is written by its parent, as an item or a cell is. */
interface Part extends Partial<Omit<Container, "kind" | "write">> {
  kind: "part";
}

interface InlineNode {
  kind: "inline";
  /** The characters that its markup begins with. */
  openers: string;
  read: Record<string, (reader: InlineReader, token: Token, type: NodeType) => void>;
  write(node: Node, style: Style, inCell: boolean): string;
}

export interface MarkSyntax {
  /**
   * - `emphasis` cannot begin or end with a space.
   * - `link` can.
   * - `code` is verbatim: nothing inside it is escaped or formatted.
   * - `notation` is verbatim too, and a reader does not see it as formatting: a formula, an autolink.
   * - `raw` is notation that other readers hide, so typed text must never turn into it: HTML.
   */
  kind: "emphasis" | "link" | "code" | "notation" | "raw";
  /** Notation that is followed like a link. */
  isAddress?: true;
  /** The characters that its markup begins with. */
  openers: string;
  read: Record<string, (reader: InlineReader, token: Token, type: MarkType) => void>;
  delimiters(mark: Mark, style: Style): Delimiters;
  /** The delimiter for each of two further tries, where the usual ones do not read back. */
  alternatives?: [string, string];
  /** Other delimiters, if those of `run` do not suit the `text` now between them. */
  refit?(text: string, run: Run): Delimiters | undefined;
}

export type Delimiters = [open: string, close: string];

/** A textblock, its last row, and the source of each of its positions. */
export interface TextblockSource {
  node: Node;
  row: number;
  ranges(): readonly SourceRange[];
}

export interface BlockReader {
  readonly source: Source;
  /** The row after the last block or definition read. */
  readonly reached: number;
  peek(ahead?: number): Token;
  take(): Token;
  /** Takes a textblock's inline token and its closing one. */
  takeText(): string;
  inline(text: string, inCell?: boolean): Node[];
  /** Reads the blocks up to the closing token. With none, it gives an empty paragraph for the caret. */
  children(opening: Token): Span[];
  leaf(node: Node, opening: Token): Span;
  container(type: NodeType, attrs: Attrs | null, children: Span[], from: number, to: number): Span;
}

/** Each method takes the source from `at` up to `to`. */
export interface InlineReader {
  readonly text: string;
  readonly at: number;
  readonly inCell: boolean;
  show(text: string, to: number): void;
  showNode(node: Node, to: number): void;
  open(mark: Mark, to: number): void;
  close(to: number): void;
  /** Takes the next token, if it is of this type. */
  takeIf(type: string): Token | undefined;
}

/** How much of the file's spelling may go so that a block reads back. Each is tried only if the one before failed. */
export enum RewriteLevel {
  None,
  /** Empty lines beside changed blocks, and a closing fence for open code. */
  Separate,
  /** Changed blocks lose their indent and their lazy lines. */
  Changed,
  All,
}

export interface WriteContext {
  style: Style;
  level: RewriteLevel;
  /** In a list without empty lines between its items. */
  tight?: boolean;
  /** Of an item's first block: a marker like the one before it, and how to find the item in what that reads as. */
  item?: { marker: string; within(doc: Node): Node | undefined };
}

export const syntaxOf = (node: Node): NodeSyntax => node.type.spec.markdown;
export const markSyntaxOf = (mark: Mark): MarkSyntax => mark.type.spec.markdown;

/** The syntax of a block that is no `Part`. */
export const blockSyntaxOf = (node: Node): Block => node.type.spec.markdown;
