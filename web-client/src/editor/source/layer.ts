/** The `Layer` of `../api.ts` on the Markdown source, where every character can be marked. */
import type { ChangeDesc } from "@codemirror/state";
import { Decoration, WidgetType, type EditorView } from "@codemirror/view";
import { diffText, mapRange } from "../../markdown/diff";
import type { Layer, LayerOptions, Mark, SourceRange } from "../api";
import type { FileText } from "./file-text";
import type { Overlay, Overlays, Span } from "./overlays";
import { boxOf, reveal } from "./scrolling";

interface Placed extends Span {
  mark: Mark;
}

class GivenWidget extends WidgetType {
  constructor(private readonly element: HTMLElement) {
    super();
  }

  override eq(other: GivenWidget) {
    return other.element === this.element;
  }

  toDOM() {
    return this.element;
  }
}

const shortestFirst = (marks: Placed[]) =>
  marks.sort((a, b) => a.to - a.from - (b.to - b.from)).map(({ mark }) => mark.id);

interface LayerHost {
  readonly view: EditorView;
  readonly overlays: Overlays;
  readonly text: FileText;
}

export class SourceLayer implements Layer, Overlay {
  private readonly marks = new Map<string, Placed>();
  private readonly listening = new AbortController();

  constructor(
    private readonly host: LayerHost,
    private readonly name: string,
    { onClick }: LayerOptions,
  ) {
    host.overlays.add(this);
    const click = (event: MouseEvent) => {
      const marks = event.composedPath().flatMap((element) => {
        const { mark, markId = "" } = (element as Partial<HTMLElement>).dataset ?? {};
        return (mark === name && this.marks.get(markId)) || [];
      });
      if (marks.length > 0) onClick?.(shortestFirst(marks), event);
    };
    host.view.contentDOM.addEventListener("click", click, this.listening);
  }

  set(marks: readonly Mark[], against?: string): string[] {
    const { text, overlays, view } = this.host;
    if (marks.length + this.marks.size === 0) return [];
    const hunks = against === undefined || against === text.source ? [] : diffText(against, text.source);
    this.marks.clear();
    for (const mark of marks) {
      const { start, end } = mapRange(hunks, mark.start, mark.end);
      const [from, to] = [text.position(start), text.position(end)];
      if (from < to || mark.widget) this.marks.set(mark.id, { from, to, mark });
    }
    overlays.redraw(view);
    return marks.filter(({ id }) => !this.marks.has(id)).map(({ id }) => id);
  }

  range(id: string): SourceRange | null {
    const mark = this.marks.get(id);
    return mark ? { start: this.host.text.offset(mark.from), end: this.host.text.offset(mark.to) } : null;
  }

  rect(id: string): DOMRect | null {
    const mark = this.marks.get(id);
    return mark ? boxOf(this.host.view, mark) : null;
  }

  tops(): Map<string, number> {
    const { view } = this.host;
    const { top } = view.contentDOM.getBoundingClientRect();
    const near = this.within(view.viewport);
    return new Map(near.map(({ mark, from }) => [mark.id, boxOf(view, { from, to: from }).top - top]));
  }

  reveal(id: string): void {
    const mark = this.marks.get(id);
    if (mark) reveal(this.host.view, mark);
  }

  atCaret(): string[] {
    const { head } = this.host.view.state.selection.main;
    return shortestFirst(this.within({ from: head, to: head }));
  }

  remove(): void {
    this.listening.abort();
    this.set([]);
    this.host.overlays.delete(this);
  }

  /** What is typed at a mark's edge stays outside it. */
  map(changes: ChangeDesc): void {
    for (const [id, placed] of this.marks) {
      const wasPoint = placed.from === placed.to;
      placed.to = changes.mapPos(placed.to, -1);
      placed.from = wasPoint ? placed.to : changes.mapPos(placed.from, 1);
      if (!wasPoint && placed.from >= placed.to) this.marks.delete(id);
    }
  }

  decorations(within: Span) {
    return this.within(within).flatMap(({ from, to, mark }) => {
      const names = { "data-mark": this.name, "data-mark-id": mark.id };
      const attributes = { ...mark.attributes, ...names };
      const drawn = from < to ? [Decoration.mark({ class: mark.class, attributes }).range(from, to)] : [];
      if (!mark.widget) return drawn;
      for (const [name, value] of Object.entries(names)) mark.widget.setAttribute(name, value);
      const atEnd = mark.widgetAt === "end";
      const widget = Decoration.widget({ widget: new GivenWidget(mark.widget), side: atEnd || from < to ? 1 : -1 });
      return [...drawn, widget.range(atEnd ? to : from)];
    });
  }

  /** The marks that touch a span, in text order. */
  private within({ from, to }: Span): Placed[] {
    return [...this.marks.values()].filter((it) => it.from <= to && it.to >= from).sort((a, b) => a.from - b.from);
  }
}
