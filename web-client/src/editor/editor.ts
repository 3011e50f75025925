import { closeHistory } from "prosemirror-history";
import { keydownHandler } from "prosemirror-keymap";
import { Selection, TextSelection, type EditorState, type Transaction } from "prosemirror-state";
import type { Mapping } from "prosemirror-transform";
import { EditorView } from "prosemirror-view";
import { positionAt, shownRange, shownText, sourceRange, type PositionRange } from "../markdown/offsets";
import { nodes } from "../markdown/schema";
import type { Written } from "../markdown/writer";
import { followAddress } from "./addresses";
import type {
  Active,
  Command,
  CommandName,
  Editor,
  EditorOptions,
  FindState,
  Heading,
  Mark,
  MarkRef,
  SourceRange,
} from "./api";
import { clipboard } from "./clipboard";
import { activeIn, commands, setLink } from "./commands";
import { nodeViews } from "./drawing";
import { headingsOf } from "./outline";
import { OutsideStep } from "./outside";
import { Overlay } from "./overlay";
import { scrollBoxTo, type Place } from "./scrolling";
import { replaceMatches, Search } from "./search";
import { createState } from "./state";
import { DocumentText } from "./text";
import { countWords } from "./word-count";

/** In milliseconds; the style sheet's animation is as long. */
const FLASH_TIME = 2400;

/** The `Editor` of `api.ts`, which documents each member. */
export class VisualEditor implements Editor {
  private readonly view: EditorView;
  private readonly text: DocumentText;
  private readonly overlay = new Overlay();
  private readonly listening = new AbortController();
  private readOnly: boolean;
  private reported?: Written;
  private flashTimer?: ReturnType<typeof setTimeout>;

  constructor(
    element: HTMLElement,
    private readonly options: EditorOptions,
  ) {
    this.text = new DocumentText(options.markdown);
    this.readOnly = options.readOnly ?? false;
    const state = createState(this.text.doc);
    const requestLink = () => {
      options.onLinkRequest?.();
      return !!options.onLinkRequest;
    };
    this.view = new EditorView(element, {
      state: state.reconfigure({ plugins: [...state.plugins, clipboard(options)] }),
      editable: () => !this.readOnly,
      attributes: (state) => this.attributes(state),
      decorations: (state) => this.overlay.decorations(state),
      nodeViews: this.nodeViews(),
      dispatchTransaction: (tr) => this.dispatch(tr),
      handleKeyDown: keydownHandler({ "Mod-k": requestLink }),
      scrollMargin: 48,
      scrollThreshold: 16,
    });
    const { signal } = this.listening;
    const follow = () => this.overlay.viewport.follow(this.view, this.redraw);
    this.dom.addEventListener("click", (event) => this.click(event), { signal });
    this.dom.addEventListener("blur", () => options.onBlur?.(), { signal });
    // ProseMirror takes in the last of a composition just after the event.
    this.dom.addEventListener(
      "compositionend",
      () => setTimeout(() => signal.aborted || options.onCompositionEnd?.(), 30),
      { signal },
    );
    document.addEventListener("scroll", follow, { signal, capture: true, passive: true });
    addEventListener("resize", follow, { signal });
    // The first frame has only the first screen of a big document.
    requestAnimationFrame(() => setTimeout(() => signal.aborted || follow()));
  }

  private nodeViews() {
    return nodeViews(this.options, this.options.labels?.task ?? "Done", this.overlay.viewport);
  }

  private attributes({ doc }: EditorState): Record<string, string> {
    const isEmpty = doc.childCount === 1 && doc.firstChild!.type === nodes.paragraph && doc.content.size === 2;
    const placeholder = isEmpty && !this.readOnly && this.options.labels?.placeholder;
    return {
      class: this.overlay.viewport.isBig(doc) ? "pd-editor pd-big" : "pd-editor",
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
    const isOutside = tr.steps[0] instanceof OutsideStep;
    if (this.readOnly && tr.docChanged && !isOutside) return;
    const { state, transactions } = before.applyTransaction(tr);
    for (const applied of transactions) this.overlay.apply(applied);
    if (tr.steps[0] instanceof OutsideStep && tr.getMeta("flash")) this.flash(tr.steps[0].changed, tr.mapping.slice(1));
    this.view.updateState(state);
    if (state.doc !== before.doc && !isOutside) this.options.onChange?.();
    if (state.doc !== before.doc || !state.selection.eq(before.selection) || tr.storedMarksSet)
      this.options.onSelection?.();
  }

  /** The browser tells of a moved caret a moment later, and drawing before that would put it back. */
  private catchUpWithCaret(): void {
    if (this.view.hasFocus()) document.dispatchEvent(new Event("selectionchange"));
  }

  private readonly redraw = (): void => {
    this.catchUpWithCaret();
    this.overlay.invalidate();
    this.view.updateState(this.view.state);
  };

  private flash(blocks: PositionRange[], since: Mapping): void {
    this.overlay.flashes = blocks.map(({ from, to }) => ({ from: since.map(from), to: since.map(to, -1) }));
    clearTimeout(this.flashTimer);
    this.flashTimer = setTimeout(() => {
      this.overlay.flashes = [];
      this.redraw();
    }, FLASH_TIME);
  }

  private click(event: MouseEvent): void {
    const target = event.target as Element;
    const marks = this.overlay.layers.around(target);
    const selecting = !getSelection()?.isCollapsed;
    if (target.closest("a")) event.preventDefault();
    const follows = event.ctrlKey || event.metaKey || (this.readOnly && !marks.length && !selecting);
    if (follows && followAddress(target)) return;
    if (marks.length) this.options.onMarkClick?.(marks, event);
  }

  private get doc() {
    return this.view.state.doc;
  }

  private get written(): Written {
    return this.text.of(this.view.state);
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

  applyOutside(markdown: string, { flash = true } = {}): void {
    if (markdown === this.written.text) return;
    this.catchUpWithCaret();
    const { state } = this.view;
    this.view.dispatch(this.text.replace(state, markdown).setStoredMarks(state.storedMarks).setMeta("flash", flash));
  }

  reachesCaret(markdown: string): boolean {
    return this.text.reachesCaret(this.view.state, markdown);
  }

  setReadOnly(readOnly: boolean): void {
    if (readOnly === this.readOnly) return;
    this.readOnly = readOnly;
    // New ones have the blocks drawn again.
    this.view.setProps({ nodeViews: this.nodeViews() });
  }

  destroy(): void {
    this.listening.abort();
    clearTimeout(this.flashTimer);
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
    // After a table or a rule there is no text to put the caret in. An empty paragraph changes no byte.
    const needsLine = this.doc.lastChild!.type === nodes.table || this.doc.lastChild!.isLeaf;
    if (needsLine && !this.readOnly)
      tr.insert(this.doc.content.size, nodes.paragraph.create()).setMeta("addToHistory", false);
    this.view.dispatch(tr.setSelection(Selection.atEnd(tr.doc)).scrollIntoView());
    this.focus();
  }

  run(command: Command): boolean {
    if (this.readOnly) return false;
    this.catchUpWithCaret();
    this.focus();
    return (typeof command === "string" ? commands[command] : setLink(command.link))(
      this.view.state,
      this.view.dispatch,
      this.view,
    );
  }

  can(command: CommandName): boolean {
    return !this.readOnly && commands[command](this.view.state);
  }

  active(): Active {
    return activeIn(this.view.state);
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
    return sourceRange(this.written, this.selected);
  }

  private positions(range: SourceRange): PositionRange {
    const shown = shownRange(this.written, range);
    const caret = shown ? 0 : positionAt(this.written, range.start);
    return shown ?? { from: caret, to: caret };
  }

  select(range: SourceRange): void {
    this.setSelection(this.positions(range));
  }

  private box({ from, to }: PositionRange): DOMRect {
    this.overlay.viewport.pin(this.view, from, this.redraw);
    const [start, end] = [this.view.domAtPos(from, 1), this.view.domAtPos(to, -1)];
    const range = document.createRange();
    range.setStart(start.node, start.offset);
    range.setEnd(end.node, end.offset);
    const box = range.getBoundingClientRect();
    if (from < to && box.height) return box;
    const { left, top, bottom } = this.view.coordsAtPos(from);
    return new DOMRect(left, top, 0, bottom - top);
  }

  private scrollTo(range: PositionRange, place: Place = "nearby"): void {
    if (!scrollBoxTo(this.dom, this.box(range), place)) return;
    this.overlay.viewport.moveTo(range.from);
    this.redraw();
    scrollBoxTo(this.dom, this.box(range), place);
  }

  reveal(range: SourceRange): void {
    this.scrollTo(this.positions(range));
  }

  offsetAt(y: number): number {
    const pos = this.positionNearest(0, y) ?? 0;
    return sourceRange(this.written, { from: pos, to: this.doc.content.size }).start;
  }

  scrollOffsetTo(offset: number, y: number): void {
    this.scrollTo(this.positions({ start: offset, end: offset + 1 }), y);
  }

  selectionRect(): DOMRect {
    return this.box(this.selected);
  }

  visibleText(range: SourceRange): string {
    return shownText(this.written, range);
  }

  setMarks(layer: string, marks: readonly Mark[], against?: string): string[] {
    const undrawn = this.overlay.layers.set(layer, marks, this.written, against);
    this.redraw();
    return undrawn;
  }

  markRange(layer: string, id: string): SourceRange | null {
    const mark = this.overlay.layers.find(layer, id);
    return mark ? sourceRange(this.written, mark) : null;
  }

  markRect(layer: string, id: string): DOMRect | null {
    const mark = this.overlay.layers.find(layer, id);
    return mark ? this.box(mark) : null;
  }

  markTops(layer: string): Map<string, number> {
    const { layers, viewport } = this.overlay;
    const shown = viewport.shownRanges(this.view.state);
    const { top } = this.dom.getBoundingClientRect();
    const near = layers
      .within(viewport.nearScreen(this.view), layer)
      .filter((mark) => shown.some(({ from, to }) => from <= mark.from && mark.from < to));
    return new Map(near.map((mark) => [mark.id, this.view.coordsAtPos(mark.from, 1).top - top]));
  }

  revealMark(layer: string, id: string): void {
    const mark = this.overlay.layers.find(layer, id);
    if (mark) this.scrollTo(mark);
  }

  marksAtCaret(): MarkRef[] {
    return this.overlay.layers.at(this.view.state.selection.head);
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
    this.scrollTo(caret, "top");
  }

  wordCount(): number {
    return countWords(this.doc);
  }

  private showMatch(): FindState {
    const match = this.overlay.search?.current(this.doc);
    if (match) this.setSelection(match);
    this.redraw();
    if (match) this.scrollTo(match);
    return this.findState();
  }

  find(query: string, { matchCase = false } = {}): FindState {
    this.overlay.search = query ? new Search(query, matchCase, this.view.state.selection.from) : undefined;
    return this.showMatch();
  }

  findNext(direction: "next" | "previous"): FindState {
    this.overlay.search?.move(this.doc, direction === "next" ? 1 : -1);
    return this.showMatch();
  }

  findState(): FindState {
    return this.overlay.search?.state(this.doc) ?? { count: 0, current: -1 };
  }

  replace(replacement: string): FindState {
    const { search } = this.overlay;
    const match = search?.current(this.doc);
    if (!search || !match || this.readOnly) return this.findState();
    this.view.dispatch(replaceMatches(closeHistory(this.view.state.tr), [match], replacement));
    search.anchor = match.from + replacement.length;
    return this.showMatch();
  }

  replaceAll(replacement: string): number {
    const matches = (!this.readOnly && this.overlay.search?.matches(this.doc)) || [];
    if (matches.length) this.view.dispatch(replaceMatches(closeHistory(this.view.state.tr), matches, replacement));
    return matches.length;
  }
}
