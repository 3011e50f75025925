/** Markdown mode: the file's characters in CodeMirror. This is a lazy chunk of its own. */
import * as commands from "@codemirror/commands";
import { Annotation, Compartment, EditorState, Transaction, type ChangeSpec } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { diffText } from "../../markdown/diff";
import type { FindState, Heading, Layer, LayerOptions, SourceOptions, SourceRange, Summary, TextView } from "../api";
import { scrollerOf } from "../scrolling";
import { colours } from "./colours";
import { FileText, keepingSpelling, removesBreaks, shownAs, spelledAs } from "./file-text";
import { SourceLayer } from "./layer";
import { Overlays } from "./overlays";
import { boxOf, reveal, scrollTo } from "./scrolling";
import { SourceSearch } from "./search";

/** A text longer than this is read again, for its outline and word count, only in a pause of the typing. */
const READ_AT_ONCE_CHARACTERS = 50_000;
const PAUSE_MS = 1000;
const HEADING_GAP_PX = 24;

const outside = Annotation.define<true>();

/** Enter and Backspace do what they do in a plain box: indentation is neither added nor taken. */
const keys = keymap.of([
  { key: "Enter", run: commands.insertNewline, shift: commands.insertNewline },
  { key: "Backspace", run: commands.deleteCharBackwardStrict, shift: commands.deleteCharBackwardStrict },
  { key: "Alt-ArrowUp", run: commands.moveLineUp },
  { key: "Alt-ArrowDown", run: commands.moveLineDown },
  { key: "Mod-Shift-z", run: commands.redo },
  ...commands.standardKeymap,
  ...commands.historyKeymap,
]);

/** The `TextView` of `../api.ts`, which documents each member. */
export class SourceEditor implements TextView {
  readonly view: EditorView;
  readonly overlays = new Overlays();
  private readonly search: SourceSearch;
  private readonly editing = new Compartment();
  private written?: FileText;
  private read?: { source: string; summary: Summary | null };
  private typing?: ReturnType<typeof setTimeout>;

  constructor(
    parent: HTMLElement,
    private readonly options: SourceOptions,
  ) {
    const { markdown: source, label, readOnly = false } = options;
    this.view = new EditorView({
      parent,
      doc: shownAs(source),
      extensions: [
        keepingSpelling(source),
        commands.history({ joinToEvent: (tr, adjacent) => adjacent && !removesBreaks(tr) }),
        keys,
        this.overlays.plugin,
        this.editing.of(EditorState.readOnly.of(readOnly)),
        colours,
        EditorView.lineWrapping,
        EditorView.perLineTextDirection.of(true),
        EditorView.scrollMargins.of(() => ({ bottom: 48 })),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0", spellcheck: "true" }),
        EditorView.updateListener.of((update) => this.updated(update)),
      ],
    });
    this.overlays.add((this.search = new SourceSearch(this.view)));
    this.dom.addEventListener("blur", () => options.onBlur?.());
    // CodeMirror takes in the last of a composition just after the event.
    this.dom.addEventListener("compositionend", () => setTimeout(() => options.onCompositionEnd?.(), 60));
  }

  private updated({ docChanged, selectionSet, geometryChanged, viewportChanged, transactions }: ViewUpdate) {
    if (docChanged && !transactions.some((tr) => tr.annotation(outside))) {
      this.options.onChange?.();
      clearTimeout(this.typing);
      this.typing = setTimeout(() => {
        this.typing = undefined;
        this.options.onSelection?.();
      }, PAUSE_MS);
    }
    // Lines that come into view get their true heights, which moves what is drawn beside them.
    if (docChanged || selectionSet || geometryChanged || viewportChanged) this.options.onSelection?.();
  }

  get text(): FileText {
    if (!this.written?.isOf(this.view.state)) this.written = new FileText(this.view.state);
    return this.written;
  }

  get dom(): HTMLElement {
    return this.view.contentDOM;
  }

  get composing(): boolean {
    return this.view.composing;
  }

  markdown(): string {
    return this.text.source;
  }

  applyOutside(markdown: string, { undoable = false } = {}): void {
    const shown = shownAs(markdown);
    const hunks = diffText(this.view.state.doc.toString(), shown);
    this.view.dispatch({
      changes: hunks.map(({ from, to, start, end }) => ({ from, to, insert: shown.slice(start, end) })),
      effects: spelledAs(markdown),
      annotations: [
        outside.of(true),
        undoable ? commands.isolateHistory.of("full") : Transaction.addToHistory.of(false),
      ],
    });
  }

  setReadOnly(readOnly: boolean): void {
    this.view.dispatch({ effects: this.editing.reconfigure(EditorState.readOnly.of(readOnly)) });
  }

  destroy(): void {
    clearTimeout(this.typing);
    this.view.destroy();
  }

  focus(): void {
    this.view.focus();
  }

  hasFocus(): boolean {
    return this.view.root.activeElement === this.dom;
  }

  private setSelection(anchor: number, head = anchor): void {
    this.view.dispatch({ selection: { anchor, head } });
  }

  focusAt(point: { x: number; y: number }): void {
    this.setSelection(this.view.posAtCoords(point, false));
    this.focus();
  }

  focusEnd(): void {
    this.view.dispatch({ selection: { anchor: this.view.state.doc.length }, scrollIntoView: true });
    this.focus();
  }

  run(command: "undo" | "redo"): boolean {
    this.focus();
    return commands[command](this.view);
  }

  selection(): SourceRange {
    const { from, to } = this.view.state.selection.main;
    const words = this.view.state.sliceDoc(from, to);
    const start = words.trim() ? to - words.trimStart().length : from;
    return { start: this.text.offset(start), end: this.text.offset(start + words.trim().length) };
  }

  private span({ start, end }: SourceRange) {
    return { from: this.text.position(start), to: this.text.position(end) };
  }

  select(range: SourceRange): void {
    const { from, to } = this.span(range);
    this.setSelection(from, to);
  }

  reveal(range: SourceRange): void {
    reveal(this.view, this.span(range));
  }

  offsetAt(y: number): number {
    return this.text.offset(this.view.posAtCoords({ x: 0, y }, false));
  }

  scrollOffsetTo(offset: number, y: number): void {
    scrollTo(this.view, this.text.position(offset), y);
  }

  selectionRect(): DOMRect {
    return boxOf(this.view, this.view.state.selection.main);
  }

  visibleText({ start, end }: SourceRange): string {
    return this.markdown().slice(start, end);
  }

  addLayer(name: string, options: LayerOptions = {}): Layer {
    return new SourceLayer(this, name, options);
  }

  private summary(exact = false): Summary | null {
    const mayLag = !exact && this.typing !== undefined && this.view.state.doc.length > READ_AT_ONCE_CHARACTERS;
    if (this.read && (mayLag || this.read.source === this.markdown())) return this.read.summary;
    const source = this.markdown();
    this.read = { source, summary: this.options.summarise(source) };
    return this.read.summary;
  }

  outline(): Heading[] {
    return this.summary()?.headings ?? [];
  }

  revealHeading(index: number): void {
    const start = this.summary(true)?.startOf(index);
    if (start === undefined) return;
    const pos = this.text.position(start);
    this.setSelection(pos);
    this.focus();
    scrollTo(this.view, pos, scrollerOf(this.dom).getBoundingClientRect().top + HEADING_GAP_PX);
  }

  moveSection(index: number, before: number): number {
    const moved = !this.view.state.readOnly && this.summary(true)?.moved(index, before);
    if (!moved) return index;
    this.applyOutside(moved.markdown, { undoable: true });
    this.summary(true);
    this.options.onChange?.();
    return moved.index;
  }

  wordCount(): number | null {
    return this.summary()?.words ?? null;
  }

  private showMatch(): FindState {
    const match = this.search.current;
    if (match) this.setSelection(match.from, match.to);
    this.overlays.redraw(this.view);
    if (match) reveal(this.view, match);
    return this.findState();
  }

  find(query: string, { matchCase = false } = {}): FindState {
    this.search.start(query, matchCase);
    return this.showMatch();
  }

  findNext(direction: "next" | "previous"): FindState {
    this.search.move(direction === "next" ? 1 : -1);
    return this.showMatch();
  }

  findState(): FindState {
    return this.search.state;
  }

  private change(changes: ChangeSpec): void {
    this.view.dispatch({ changes, annotations: commands.isolateHistory.of("full") });
  }

  replace(replacement: string): FindState {
    const match = this.search.current;
    if (!match || this.view.state.readOnly) return this.findState();
    this.change({ ...match, insert: replacement });
    this.search.anchor = match.from + replacement.length;
    return this.showMatch();
  }

  replaceAll(replacement: string): number {
    const matches = this.view.state.readOnly ? [] : this.search.matches;
    this.change(matches.map((match) => ({ ...match, insert: replacement })));
    return matches.length;
  }
}
