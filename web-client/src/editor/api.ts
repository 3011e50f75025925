/**
 * What the page sees of the visual editor. Types only, so importing this file
 * does not pull the editor's chunk in: load that with `import("./editor/index")`,
 * which is an `EditorModule`, and bundle `editor.css` with the page's styles.
 *
 * Every offset counts UTF-16 units of the Markdown text, front matter and
 * carriage returns included, as on the wire.
 */
import type { EditorState, Plugin } from "prosemirror-state";
import type { Drawing, MarkButton } from "../markdown/model/construct";
import type { SourceRange } from "../markdown/model/source";
import type { CONSTRUCTS } from "../markdown/syntax";
import type { PictureLook } from "../markdown/syntax/picture";

export type { Drawing, PictureLook, SourceRange };

export interface EditorModule {
  /** Draws the editor inside `element`. Throws an error named `TooComplex` when the text cannot be shown: offer the Markdown box. */
  createEditor(element: HTMLElement, options: EditorOptions): Editor;
  /** The whole text as plain elements, for print. Resolves once diagrams are drawn. Throws `TooComplex` too. */
  renderStatic(markdown: string, options?: Drawing): Promise<HTMLElement>;
  /** A comment as HTML in which the writer's own tags are text. Null if it could not be drawn whole. */
  renderComment(markdown: string): string | null;
  /** Reads a text as the Visual editor would. Null if it is too complex for that. */
  summarise(markdown: string): Summary | null;
  /** In the order of the toolbar. */
  markButtons: readonly MarkButton<Toggle>[];
}

export interface EditorLabels {
  /** The accessible name of a task's box. */
  task: string;
  /** Shown while the document is empty. */
  placeholder: string;
}

export interface EditorOptions extends Drawing {
  markdown: string;
  /** The accessible name of the writing surface. */
  label: string;
  labels?: Partial<EditorLabels>;
  readOnly?: boolean;
  /** The person edited. Nothing is serialised until `markdown()` is called. */
  onChange?(): void;
  /** The selection moved or the text changed: `active()` may differ. */
  onSelection?(): void;
  onBlur?(): void;
  /** An input method finished composing. */
  onCompositionEnd?(): void;
  /** Ctrl+K: the page asks for an address, then runs `link`. */
  onLinkRequest?(): void;
  /** Stores a pasted or dropped picture and gives the path to link, or null if it failed (the page says why). */
  savePicture?(file: File): Promise<string | null>;
  /** A picture in pasted HTML could not be read, and was left out. */
  onPictureLost?(name: string): void;
  /** A paste was read as Markdown: offer `pasteAsPlainText`. The function returned is called when the next edit ends the offer. */
  onMarkdownPaste?(pasteAsPlainText: () => void): (() => void) | void;
  /** `markdown()` made a text that keeps every word but reads back differently in this range. Tell the person. */
  onUnfaithful?(range: SourceRange): void;
}

export type TextStyle =
  "paragraph" | "heading1" | "heading2" | "heading3" | "heading4" | "heading5" | "heading6" | "codeBlock";

/** The names that the constructs give under one field of their `editing`. */
type Named<Field extends string, Construct = (typeof CONSTRUCTS)[number]> = Construct extends {
  editing(schema: never): Record<Field, infer Given>;
}
  ? keyof Given
  : never;

export type CommandName = Named<"commands"> | "undo" | "redo" | "clearSlash" | "moveUp" | "moveDown";

/** Commands that are on or off at the caret. `table` is on inside one. */
export type Toggle = Named<"active">;

export type TableCommand = Extract<CommandName, `${"add" | "delete" | "align"}${string}`>;

/** With nothing selected and no link at the caret, `link` writes `words`, or else the address, as its text. */
export type Command = CommandName | { link: string; words?: string } | { picture: PictureLook };

export interface Active extends Record<Toggle, boolean> {
  style: TextStyle;
  /** The address of the link at the caret. */
  link: string | null;
  /** Of the picture that is selected, and where it is. */
  picture: (PictureLook & { pos: number }) | null;
  canUndo: boolean;
  canRedo: boolean;
}

/** Drawn on a range of the text. Its elements carry `data-mark="<layer>"`. */
export interface Mark extends SourceRange {
  /** Unique in its layer. */
  id: string;
  class?: string;
  attributes?: Record<string, string>;
  /** Not part of the text: struck-out or suggested words. Drawn even if the range is empty. */
  widget?: HTMLElement;
  /** What stood in the range (`del`) or is to stand there (`ins`). A formula around it is also drawn with that. */
  other?: { text: string; tag: "del" | "ins"; className: string };
  /** Where the widget stands. Default "start". */
  widgetAt?: "start" | "end";
  /** In a table, the widget stands before or after the row, and not in a cell. */
  betweenRows?: boolean;
  /** For the blocks, items and rows that lie wholly in the range. */
  blockClass?: string;
  /**
   * For a range with no visible text, such as `**` or `## `: draw on the words
   * it formats, or else on its block. Default: do not draw it.
   */
  widen?: boolean;
}

export interface LayerOptions {
  /** A click on marked words or a mark's widget, with the id of every mark there, shortest first. */
  onClick?(ids: string[], event: MouseEvent): void;
}

/** A feature's marks: a ProseMirror plugin that speaks in offsets of the text. */
export interface Layer {
  /**
   * Replaces the marks. Offsets are in `against` (default: the current
   * `markdown()`); marks then follow typing and outside changes by themselves.
   * Returns the ids that have no visible text and were not drawn.
   */
  set(marks: readonly Mark[], against?: string): string[];
  /** Where a mark is in the current `markdown()`, or null once its words are gone. */
  range(id: string): SourceRange | null;
  /** A mark's box in the viewport. */
  rect(id: string): DOMRect | null;
  /**
   * For margin markers: the top of each mark's first line, in pixels below the
   * top of the editor's `dom`, in text order. Only for marks within about a
   * screen of the viewport, so it is cheap; ask again on scroll.
   */
  tops(): Map<string, number>;
  reveal(id: string): void;
  /** The marks that touch the selection's head, shortest first. */
  atCaret(): string[];
  /** Safe after the editor is destroyed. */
  remove(): void;
}

export interface Heading {
  level: number;
  text: string;
  /** For `revealHeading`. */
  index: number;
}

export interface Summary {
  headings: Heading[];
  words: number;
  /** Where the words of the heading with this index begin. */
  startOf(index: number): number | undefined;
  /** The code of its diagrams, each once. */
  diagrams(): string[];
  /** The text with a section moved as `Editor.moveSection` does it, and the heading's new index. Null if nothing moves. */
  moved(index: number, before: number): { markdown: string; index: number } | null;
}

export interface FindState {
  count: number;
  /** From 0; -1 without a match. */
  current: number;
}

export interface Editor {
  /** The editable element. It does not scroll: the page puts it in a scroller. */
  readonly dom: HTMLElement;
  readonly composing: boolean;

  /** The text. Cached, and after an edit only changed blocks are written again. */
  markdown(): string;
  /**
   * Makes `markdown` the text, replacing only what differs: outside undo, with
   * no `onChange`, keeping the selection, the marks and a composition in another block.
   * Changed blocks flash unless `flash` is false. Throws `TooComplex`, leaving the editor as it was.
   * An `undoable` change is the person's own, such as a revert, and is one step of their undo.
   */
  applyOutside(markdown: string, options?: { flash?: boolean; undoable?: boolean }): void;
  /** Whether `applyOutside` would change the block with the caret, which ends a composition. Throws as that does. */
  reachesCaret(markdown: string): boolean;
  setReadOnly(readOnly: boolean): void;
  destroy(): void;

  focus(): void;
  hasFocus(): boolean;
  /** Puts the caret on the line beside a point of the viewport, or at the end if the point is under the text. */
  focusAt(point: { x: number; y: number }): void;
  focusEnd(): void;

  /** Runs a toolbar command and takes the focus. False if it does not apply here. */
  run(command: Command): boolean;
  can(command: CommandName): boolean;
  active(): Active;
  /** What follows a `/` that was just typed on an empty line, or null. `clearSlash` takes both out. */
  slashQuery(): string | null;
  /** Stores pictures and puts them at the caret. */
  addPictures(files: readonly File[]): void;

  /** From the first selected visible character to the last; empty at a caret. */
  selection(): SourceRange;
  select(range: SourceRange): void;
  /** Scrolls the range into view. */
  reveal(range: SourceRange): void;
  /** Where the line at a height of the viewport begins. */
  offsetAt(y: number): number;
  /** Scrolls the line of an offset to that height. */
  scrollOffsetTo(offset: number, y: number): void;
  /** The selection's box, without serialising. */
  selectionRect(): DOMRect;
  /** The words a range shows, without markup; blocks are joined by line breaks. */
  visibleText(range: SourceRange): string;

  /** Adds a feature's plugin, and returns the function that removes it. */
  use(plugin: Plugin): () => void;
  /** For a plugin's decorations: the positions of what is not hidden in a big document. */
  readonly viewport: { shownRanges(state: EditorState): { from: number; to: number }[] };
  /** Adds a plugin that draws marks. Their elements carry `name`. */
  addLayer(name: string, options?: LayerOptions): Layer;

  outline(): Heading[];
  /** Scrolls to a heading and puts the caret there. */
  revealHeading(index: number): void;
  /** Moves a heading with all under it to before the heading `before`, or past the last to the end. Gives its new index. */
  moveSection(index: number, before: number): number;
  /** Counted per block and cached, so it may be asked after every change. */
  wordCount(): number;

  /** Highlights `query` in the visible text and shows the first match from the caret on. An empty query ends the search. */
  find(query: string, options?: { matchCase?: boolean }): FindState;
  /** Moves to the next or previous match and selects it, without taking the focus. */
  findNext(direction: "next" | "previous"): FindState;
  /** The search's state after edits. */
  findState(): FindState;
  replace(replacement: string): FindState;
  /** One undo step. Returns how many were replaced. */
  replaceAll(replacement: string): number;
}

/** What the Visual editor and Markdown mode both do. In Markdown mode all of the text is visible. */
export interface TextView extends Pick<
  Editor,
  | ("dom" | "composing" | "markdown" | "applyOutside" | "setReadOnly" | "destroy")
  | ("focus" | "hasFocus" | "focusAt" | "focusEnd" | "selection" | "select" | "selectionRect" | "visibleText")
  | ("reveal" | "offsetAt" | "scrollOffsetTo" | "addLayer" | "outline" | "revealHeading" | "moveSection")
  | ("find" | "findNext" | "findState" | "replace" | "replaceAll")
> {
  run(command: "undo" | "redo"): boolean;
  /** Null for a text that is too complex to be read. It has no outline either. */
  wordCount(): number | null;
}

export type SourceOptions = Pick<EditorModule, "summarise"> &
  Pick<EditorOptions, "markdown" | "label" | "readOnly" | "onChange" | "onSelection" | "onBlur" | "onCompositionEnd">;
