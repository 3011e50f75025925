/** A feature's marks, such as comments or changes, which follow the text through every edit. */
import type { Node } from "prosemirror-model";
import { Plugin } from "prosemirror-state";
import type { Mapping } from "prosemirror-transform";
import { Decoration, type EditorView } from "prosemirror-view";
import { diffText, mapRange } from "../markdown/diff";
import { element } from "../markdown/edit/figures";
import type { Properties, YamlMark } from "../markdown/edit/properties";
import type { Figure } from "../markdown/model/construct";
import { placementAt, positionAt, shownRange, sourceRange, type PositionRange } from "../markdown/offsets";
import { Tokenizer } from "../markdown/read/tokenizer";
import type { Written } from "../markdown/write/writer";
import type { Layer, LayerOptions, Mark, SourceRange } from "./api";
import { besideRow, wholeBlocks } from "./mark-blocks";
import { MOVED, type Moved } from "./move";
import type { Figures } from "./figures";
import { sourceOfYaml, yamlRange } from "./front-matter";
import { ShownDecorations } from "./shown-decorations";
import { listening, onEachEdit, redraw } from "./view";
import type { Viewport } from "./viewport";

interface Placed extends PositionRange {
  mark: Mark;
}

/** The words that some markup belongs to: the formatted ones beside it, or else its block's. */
function widened(written: Written, range: SourceRange): PositionRange | null {
  const placement = placementAt(written, range.start) ?? placementAt(written, range.end);
  if (!placement) return null;
  const $pos = written.doc.resolve(positionAt(written, range.start));
  if ($pos.pos < placement.pos || $pos.pos > placement.pos + placement.node.nodeSize)
    return { from: placement.pos, to: placement.pos + placement.node.nodeSize };
  const delimiters = `${Tokenizer.of(written.scope.schema).formatting}]`;
  const isInline =
    (range.start < range.end && delimiters.includes(written.text[range.start]!)) || $pos.parentOffset > 0;
  const [before, after] = [$pos.nodeBefore, $pos.nodeAfter];
  if (isInline && (after?.marks.length ?? 0) > (before?.marks.length ?? 0))
    return { from: $pos.pos, to: $pos.pos + after!.nodeSize };
  if (isInline && before?.marks.length) return { from: $pos.pos - before.nodeSize, to: $pos.pos };
  return { from: $pos.start(), to: $pos.end() };
}

/** The marks that have something to be drawn on, by id: in the text, and in front matter. Their offsets are in `against`. */
export function placeMarks(marks: readonly Mark[], written: Written, against = written.text) {
  const hunks = against === written.text || !marks.length ? [] : diffText(against, written.text);
  const [inText, inYaml] = [new Map<string, Placed>(), new Map<string, Placed>()];
  for (const mark of marks) {
    const range = mapRange(hunks, mark.start, mark.end);
    const above = range.start < range.end || mark.widget ? yamlRange(written, range) : null;
    const shown = shownRange(written, range) ?? (mark.widen && !above ? widened(written, range) : null);
    if (above) inYaml.set(mark.id, { ...above, mark: shown ? { ...mark, widget: undefined } : mark });
    if (shown) inText.set(mark.id, { ...shown, mark });
    else if (mark.widget && !above) {
      const pos = positionAt(written, range.start);
      inText.set(mark.id, { from: pos, to: pos, mark });
    }
  }
  return { inText, inYaml };
}

/** What is typed at a mark's edge stays outside it. */
export function mapMarks(marks: Map<string, Placed>, mapping: Mapping, moved?: Moved): void {
  for (const [id, placed] of marks) {
    if (moved && placed.from >= moved.from && placed.to <= moved.to) {
      [placed.from, placed.to] = [placed.from + moved.by, placed.to + moved.by];
      continue;
    }
    const wasPoint = placed.from === placed.to;
    placed.to = mapping.map(placed.to, -1);
    placed.from = wasPoint ? placed.to : mapping.map(placed.from, 1);
    if (!wasPoint && placed.from >= placed.to) marks.delete(id);
  }
}

/** Source that is hidden has no box, so the figure after it is measured. */
function topAt(view: EditorView, pos: number): number {
  const { top, bottom } = view.coordsAtPos(pos, 1);
  if (bottom > top) return top;
  let hidden = view.domAtPos(pos, 1).node.parentElement;
  while (hidden && !hidden.getClientRects().length)
    hidden = (hidden.nextElementSibling as HTMLElement | null) ?? hidden.parentElement;
  return hidden?.getBoundingClientRect().top ?? top;
}

const shortestFirst = (marks: Placed[]) =>
  marks.sort((a, b) => a.to - a.from - (b.to - b.from)).map(({ mark }) => mark.id);

interface LayerHost {
  readonly view: EditorView;
  readonly viewport: Viewport;
  readonly figures: Figures;
  readonly properties: Properties;
  readonly written: Written;
  use(plugin: Plugin): () => void;
}

export class MarkLayer implements Layer {
  private marks = new Map<string, Placed>();
  private inYaml = new Map<string, Placed & YamlMark>();
  private readonly shown: ShownDecorations;
  readonly remove: () => void;

  constructor(
    private readonly editor: LayerHost,
    private readonly name: string,
    { onClick }: LayerOptions,
  ) {
    this.shown = new ShownDecorations(editor.viewport, ({ doc }, ranges) =>
      ranges.flatMap((it) => [...this.decorations(doc, it), ...this.inFigures(doc, it)]),
    );
    const click = (event: MouseEvent) => {
      const ids = this.around(event.target as Element);
      if (ids.length) onClick?.(ids, event);
    };
    const plugin = new Plugin({
      state: onEachEdit((tr) => {
        mapMarks(this.marks, tr.mapping, tr.getMeta(MOVED));
        if (tr.getMeta(MOVED)) this.shown.invalidate();
        else this.shown.map(tr);
      }),
      props: { decorations: this.shown.get },
      view: (view) =>
        listening((signal) => {
          for (const dom of [view.dom, editor.properties.dom]) dom.addEventListener("click", click, { signal });
        }),
    });
    const stop = editor.use(plugin);
    this.remove = () => (editor.properties.mark(this, []), stop());
  }

  set(marks: readonly Mark[], against?: string): string[] {
    const { inText, inYaml } = placeMarks(marks, this.editor.written, against);
    this.marks = inText;
    this.inYaml = new Map(Array.from(inYaml, ([id, placed]) => [id, this.forYaml(placed)]));
    this.editor.properties.mark(this, [...this.inYaml.values()]);
    this.shown.invalidate();
    redraw(this.editor.view);
    return marks.filter((mark) => !inText.has(mark.id) && !inYaml.has(mark.id)).map((mark) => mark.id);
  }

  range(id: string): SourceRange | null {
    const [mark, above] = [this.marks.get(id), this.inYaml.get(id)];
    const range = mark ? sourceRange(this.editor.written, mark) : null;
    if (!above || (above.from === above.to && !above.widget)) return range;
    const { start, end } = sourceOfYaml(this.editor.written, above);
    return { start, end: range?.end ?? end };
  }

  rect(id: string): DOMRect | null {
    const mark = this.marks.get(id);
    return mark
      ? this.editor.viewport.box(this.editor.view, mark)
      : (this.drawnInYaml(id)?.getBoundingClientRect() ?? null);
  }

  tops(): Map<string, number> {
    const { view, viewport } = this.editor;
    const shown = viewport.shownRanges(view.state);
    const { top } = view.dom.getBoundingClientRect();
    const near = this.within(viewport.nearScreen(view)).filter((placed) =>
      shown.some(({ from, to }) => from <= placed.from && placed.from < to),
    );
    return new Map([
      ...[...this.inYaml.keys()].map(
        (id) => [id, (this.drawnInYaml(id)?.getBoundingClientRect().top ?? top) - top] as const,
      ),
      ...near.map(({ mark, from }) => [mark.id, topAt(view, from) - top] as const),
    ]);
  }

  reveal(id: string): void {
    const mark = this.marks.get(id);
    if (mark) this.editor.viewport.scrollTo(this.editor.view, mark);
    else this.drawnInYaml(id)?.scrollIntoView({ block: "nearest" });
  }

  atCaret(): string[] {
    const { head } = this.editor.view.state.selection;
    return shortestFirst(this.within({ from: head, to: head }));
  }

  /** The marks that touch a range, in text order. */
  private within({ from, to }: PositionRange): Placed[] {
    return [...this.marks.values()]
      .filter((mark) => mark.from <= to && mark.to >= from)
      .sort((a, b) => a.from - b.from);
  }

  /** The marks drawn on an element or around it. */
  around(target: Element): string[] {
    const marks: Placed[] = [];
    for (let element: Element | null = target; element; element = element.parentElement) {
      const id = element.getAttribute("data-mark-id")!;
      const mark = this.marks.get(id) ?? this.inYaml.get(id);
      if (mark && element.getAttribute("data-mark") === this.name) marks.push(mark);
    }
    return shortestFirst(marks);
  }

  /** The attributes that tell a mark's elements, which its widget is given too. */
  private named(mark: Mark): Record<string, string | undefined> {
    const names = { "data-mark": this.name, "data-mark-id": mark.id };
    for (const [name, value] of Object.entries(names)) mark.widget?.setAttribute(name, value);
    return { ...mark.attributes, ...names, class: mark.class };
  }

  private forYaml(placed: Placed): Placed & YamlMark {
    const { widget, widgetAt } = placed.mark;
    const at = widgetAt === "end" ? "to" : "from";
    return { ...placed, attributes: this.named(placed.mark), widget: widget && { dom: widget, at } };
  }

  /** The table is drawn a moment after the text. Until then it stands for its marks. */
  private drawnInYaml(id: string): Element | undefined {
    if (!this.inYaml.has(id)) return undefined;
    const { dom } = this.editor.properties;
    return dom.querySelector(`[data-mark="${this.name}"][data-mark-id="${CSS.escape(id)}"]`) ?? dom;
  }

  /** Shows the source that a mark lies inside, and draws what that source was or would become. */
  private inFigures(doc: Node, range: PositionRange): Decoration[] {
    const { figures } = this.editor;
    const sources = new Map<number, PositionRange & { figure: Figure; inside: Placed[] }>();
    for (const placed of this.within(range))
      for (const source of figures.around(doc.resolve(placed.from))) {
        if (
          placed.from < source.from ||
          placed.to > source.to ||
          placed.from === source.to ||
          placed.to === source.from
        )
          continue;
        if (!sources.has(source.from)) sources.set(source.from, { ...source, inside: [] });
        sources.get(source.from)!.inside.push(placed);
      }
    return [...sources.values()].flatMap(({ from, to, figure, inside }) => {
      const open = Decoration.inline(from, to, { class: "pd-open" });
      const changes = inside.filter(({ mark }) => mark.other);
      if (!changes.length) return inside.some((it) => it.to - it.from < to - from) ? open : [];
      const source = changes.reduceRight(
        (text, it) => text.slice(0, it.from - from) + it.mark.other!.text + text.slice(it.to - from),
        doc.textBetween(from, to),
      );
      const { tag, className } = changes[0]!.mark.other!;
      const draw = () => element(tag, { className: `${className} pd-other-figure` }, figure(source, figures.context));
      // What it was stands before its own figure, and what it would become after.
      const spec = { key: tag + source, side: tag === "del" ? -2 : 2, marks: [], ignoreSelection: true };
      return source.trim() ? [open, Decoration.widget(to, draw, spec)] : open;
    });
  }

  private decorations(doc: Node, range: PositionRange): Decoration[] {
    return this.within(range).flatMap(({ from, to, mark }) => {
      // An element for each mark, so that overlapping ones keep their attributes.
      const attrs = { ...this.named(mark), nodeName: "span" };
      const drawn = from < to ? [Decoration.inline(Math.max(from, range.from), Math.min(to, range.to), attrs)] : [];
      if (from < to && mark.blockClass) drawn.push(...wholeBlocks(doc, { from, to }, range, mark.blockClass));
      const pos = mark.widgetAt === "end" ? to : from;
      if (!mark.widget || pos < range.from || pos > range.to) return drawn;
      const side = mark.widgetAt === "end" || from < to ? 1 : -1;
      const at = mark.betweenRows ? besideRow(doc, pos, mark.widgetAt ?? "start") : pos;
      return [...drawn, Decoration.widget(at, mark.widget, { side, marks: [], ignoreSelection: true })];
    });
  }
}
