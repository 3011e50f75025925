import { closeHistory } from "prosemirror-history";
import { keydownHandler } from "prosemirror-keymap";
import { Selection, TextSelection, type EditorState, type Plugin, type Transaction } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import { positionAt, shownRange, shownText, sourceRange, type PositionRange } from "../markdown/offsets";
import { nodes } from "../markdown";
import { Properties } from "../markdown/edit/properties";
import { setLink } from "../markdown/syntax/link";
import { setPicture } from "../markdown/syntax/picture";
import type { Written } from "../markdown/write/writer";
import { addresses } from "./addresses";
import type {
  Active,
  Command,
  CommandName,
  Editor,
  EditorOptions,
  FindState,
  Heading,
  Layer,
  LayerOptions,
  SourceRange,
} from "./api";
import { clipboard } from "./clipboard";
import { activeIn, commands } from "./commands";
import { markViews, nodeViews } from "./drawing";
import { dragHandle } from "./drag-handle";
import { Figures } from "./figures";
import { FLASH, flash } from "./flash";
import { sourceOfYaml, yamlText } from "./front-matter";
import { MarkLayer } from "./layer";
import { kindOf, moveSection } from "./move";
import { headingsOf } from "./outline";
import { isOutside } from "./outside";
import { insertPictures, uploads } from "./pictures";
import { replaceMatches, Search, searchHighlights } from "./search";
import { slash, slashQuery } from "./slash";
import { createState } from "./state";
import { DocumentText } from "./text";
import { redraw, syncSelection } from "./view";
import { Viewport } from "./viewport";
import { countWords } from "./word-count";

/** The `Editor` of `api.ts`, which documents each member. */
export class VisualEditor implements Editor {
  readonly view: EditorView;
  readonly viewport = new Viewport();
  readonly figures: Figures;
  private readonly text: DocumentText;
  private readOnly: boolean;
  private reported?: Written;
  private search?: Search;

  constructor(
    element: HTMLElement,
    private readonly options: EditorOptions,
  ) {
    this.text = new DocumentText(options.markdown);
    this.readOnly = options.readOnly ?? false;
    const { viewport } = this;
    this.figures = new Figures(options, () => this.view, viewport);
    const plugins = [
      clipboard(options, this.text),
      uploads(),
      slash(),
      dragHandle(),
      viewport.plugin,
      addresses,
      ...this.figures.plugins,
      searchHighlights(viewport, () => this.search),
      flash(viewport),
    ];
    const requestLink = () => {
      options.onLinkRequest?.();
      return !!options.onLinkRequest;
    };
    this.view = new EditorView(element, {
      state: createState(this.text.doc, plugins),
      editable: () => !this.readOnly,
      attributes: (state) => this.attributes(state),
      nodeViews: this.nodeViews(),
      markViews: markViews(options),
      dispatchTransaction: (tr) => this.dispatch(tr),
      handleKeyDown: keydownHandler({ "Mod-k": requestLink }),
      scrollMargin: 48,
      scrollThreshold: 16,
    });
    this.dom.addEventListener("blur", () => this.view.isDestroyed || options.onBlur?.());
    this.properties.dom.addEventListener("select", () => options.onSelection?.());
    // ProseMirror takes in the last of a composition just after the event.
    this.dom.addEventListener("compositionend", () =>
      setTimeout(() => this.view.isDestroyed || options.onCompositionEnd?.(), 30),
    );
  }

  private nodeViews() {
    return nodeViews(this.options, this.options.labels?.task ?? "Done", this.viewport, this.figures);
  }

  private attributes({ doc }: EditorState): Record<string, string> {
    const isEmpty = doc.childCount === 1 && doc.firstChild!.type === nodes.paragraph && doc.content.size === 2;
    const placeholder = isEmpty && !this.readOnly && this.options.labels?.placeholder;
    return {
      class: "pd-editor",
      role: "textbox",
      tabindex: "0",
      "aria-multiline": "true",
      "aria-label": this.options.label,
      "aria-readonly": String(this.readOnly),
      ...(placeholder && { "aria-placeholder": placeholder }),
    };
  }

  private dispatch(tr: Transaction): void {
    const before = this.view.state;
    if (this.readOnly && tr.docChanged && !isOutside(tr)) return;
    if (tr.docChanged && !isOutside(tr)) this.text.beforeEdit(before, kindOf(tr));
    const state = before.apply(tr);
    this.view.updateState(state);
    if (state.doc !== before.doc && !isOutside(tr)) this.options.onChange?.();
    if (state.doc !== before.doc || !state.selection.eq(before.selection) || tr.storedMarksSet)
      this.options.onSelection?.();
  }

  private get doc() {
    return this.view.state.doc;
  }

  get properties(): Properties {
    return Properties.of(this.view)!;
  }

  get written(): Written {
    return this.text.serialize(this.view.state);
  }

  get dom(): HTMLElement {
    return this.view.dom;
  }

  get composing(): boolean {
    return this.view.composing;
  }

  markdown(): string {
    const { written, reported } = this;
    this.reported = written;
    const isNew = ({ node }: Written["unfaithful"][number]) =>
      !reported?.unfaithful.some((known) => known.node === node);
    for (const { start, end } of written.unfaithful.filter(isNew)) this.options.onUnfaithful?.({ start, end });
    return written.text;
  }

  applyOutside(markdown: string, { flash = true, undoable = false } = {}): void {
    if (markdown === this.written.text) return;
    syncSelection(this.view);
    const { state } = this.view;
    this.view.dispatch(
      this.text.replace(state, markdown, { undoable }).setStoredMarks(state.storedMarks).setMeta(FLASH, flash),
    );
    // What is typed next is an undo step of its own.
    if (undoable) this.view.dispatch(closeHistory(this.view.state.tr));
  }

  reachesCaret(markdown: string): boolean {
    return this.text.reachesCaret(this.view.state, markdown);
  }

  setReadOnly(readOnly: boolean): void {
    if (readOnly === this.readOnly) return;
    this.readOnly = readOnly;
    // Some node views depend on it, and ProseMirror draws all blocks again when it is given new ones.
    this.view.setProps({ nodeViews: this.nodeViews() });
  }

  destroy(): void {
    this.view.destroy();
  }

  focus(): void {
    if (this.readOnly) this.dom.focus({ preventScroll: true });
    this.view.focus();
  }

  hasFocus(): boolean {
    return this.view.hasFocus();
  }

  private setSelection({ from, to }: PositionRange): void {
    this.view.dispatch(
      this.view.state.tr.setSelection(TextSelection.between(this.doc.resolve(from), this.doc.resolve(to))),
    );
  }

  private positionNearest(x: number, y: number): number | undefined {
    const { left, right, top } = this.dom.getBoundingClientRect();
    return this.view.posAtCoords({ left: Math.min(Math.max(x, left + 1), right - 1), top: Math.max(y, top + 1) })?.pos;
  }

  focusAt({ x, y }: { x: number; y: number }): void {
    const last = (
      this.view.nodeDOM(this.doc.content.size - this.doc.lastChild!.nodeSize) as Element
    ).getBoundingClientRect();
    if (y > last.bottom) return this.focusEnd();
    const pos = this.positionNearest(x, y);
    if (pos !== undefined) this.setSelection({ from: pos, to: pos });
    this.focus();
  }

  focusEnd(): void {
    const { tr } = this.view.state;
    // A table or a rule has no text to put the caret in, and a title is not for going on in. An empty paragraph changes no byte.
    const last = this.doc.lastChild!;
    const needsLine =
      last.type === nodes.table || last.isLeaf || (last.type === nodes.heading && last.content.size > 0);
    if (needsLine && !this.readOnly)
      tr.insert(this.doc.content.size, nodes.paragraph.create()).setMeta("addToHistory", false);
    this.view.dispatch(tr.setSelection(Selection.atEnd(tr.doc)).scrollIntoView());
    this.focus();
  }

  run(command: Command): boolean {
    if (this.readOnly) return false;
    syncSelection(this.view);
    this.focus();
    const run =
      typeof command === "string"
        ? commands[command]
        : "link" in command
          ? setLink(command.link, command.words)
          : setPicture(command.picture);
    return run(this.view.state, this.view.dispatch, this.view);
  }

  can(command: CommandName): boolean {
    return !this.readOnly && commands[command](this.view.state);
  }

  active(): Active {
    return activeIn(this.view.state);
  }

  slashQuery(): string | null {
    return slashQuery(this.view.state);
  }

  addPictures(files: readonly File[]): void {
    const pos = this.view.state.selection.to;
    this.focus();
    void insertPictures(
      this.view,
      files.map((file) => ({ file, pos })),
      this.options,
    );
  }

  /** Selected cells are a range each. */
  private get selected(): PositionRange {
    const { ranges } = this.view.state.selection;
    return {
      from: Math.min(...ranges.map((range) => range.$from.pos)),
      to: Math.max(...ranges.map((range) => range.$to.pos)),
    };
  }

  selection(): SourceRange {
    const inYaml = this.properties.selection();
    return inYaml ? sourceOfYaml(this.written, inYaml) : sourceRange(this.written, this.selected);
  }

  private positions(range: SourceRange): PositionRange {
    const shown = shownRange(this.written, range);
    const caret = shown ? 0 : positionAt(this.written, range.start);
    return shown ?? { from: caret, to: caret };
  }

  select(range: SourceRange): void {
    this.setSelection(this.positions(range));
  }

  reveal(range: SourceRange): void {
    this.viewport.scrollTo(this.view, this.positions(range));
  }

  offsetAt(y: number): number {
    const pos = this.positionNearest(0, y) ?? 0;
    return sourceRange(this.written, { from: pos, to: this.doc.content.size }).start;
  }

  scrollOffsetTo(offset: number, y: number): void {
    this.viewport.scrollTo(this.view, this.positions({ start: offset, end: offset + 1 }), y);
  }

  selectionRect(): DOMRect {
    if (this.properties.selection()) return document.activeElement!.getBoundingClientRect();
    return this.viewport.box(this.view, this.selected);
  }

  visibleText(range: SourceRange): string {
    return [yamlText(this.written, range), shownText(this.written, range)].filter(Boolean).join("\n");
  }

  use(plugin: Plugin): () => void {
    const reconfigure = (change: (plugins: readonly Plugin[]) => Plugin[]) => {
      if (this.view.isDestroyed) return;
      syncSelection(this.view);
      this.view.updateState(this.view.state.reconfigure({ plugins: change(this.view.state.plugins) }));
    };
    reconfigure((plugins) => [...plugins, plugin]);
    return () => reconfigure((plugins) => plugins.filter((other) => other !== plugin));
  }

  addLayer(name: string, options: LayerOptions = {}): Layer {
    return new MarkLayer(this, name, options);
  }

  outline(): Heading[] {
    return headingsOf(this.doc).map(({ level, text, index }) => ({ level, text, index }));
  }

  revealHeading(index: number): void {
    const heading = headingsOf(this.doc)[index];
    if (!heading) return;
    const caret = { from: heading.pos + 1, to: heading.pos + 1 };
    this.setSelection(caret);
    this.focus();
    this.viewport.scrollTo(this.view, caret, "top");
  }

  moveSection(index: number, before: number): number {
    const moved = !this.readOnly && moveSection(this.view.state, index, before);
    if (moved) this.view.dispatch(moved.tr);
    return moved ? moved.index : index;
  }

  wordCount(): number {
    return countWords(this.doc);
  }

  private showMatch(): FindState {
    const match = this.search?.current(this.doc);
    const isInText = match && match.from >= 0;
    if (isInText) this.setSelection(match);
    redraw(this.view);
    if (isInText) this.viewport.scrollTo(this.view, match);
    else if (match) this.properties.dom.querySelector(".pd-found-current")?.scrollIntoView({ block: "center" });
    return this.findState();
  }

  find(query: string, { matchCase = false } = {}): FindState {
    this.search = query ? new Search(query, matchCase, this.view.state.selection.from) : undefined;
    return this.showMatch();
  }

  findNext(direction: "next" | "previous"): FindState {
    this.search?.move(this.doc, direction === "next" ? 1 : -1);
    return this.showMatch();
  }

  findState(): FindState {
    return this.search?.state(this.doc) ?? { count: 0, current: -1 };
  }

  replace(replacement: string): FindState {
    const { search } = this;
    const match = search?.current(this.doc);
    if (!search || !match || this.readOnly) return this.findState();
    this.view.dispatch(replaceMatches(closeHistory(this.view.state.tr), [match], replacement));
    search.anchor = match.from < 0 ? match.to : match.from + replacement.length;
    return this.showMatch();
  }

  replaceAll(replacement: string): number {
    const matches = (!this.readOnly && this.search?.matches(this.doc)) || [];
    if (matches.length) this.view.dispatch(replaceMatches(closeHistory(this.view.state.tr), matches, replacement));
    return matches.length;
  }
}
