/** Comments, changes and authors: named layers of marks that follow the text. */
import type { Mapping } from "prosemirror-transform";
import { Decoration } from "prosemirror-view";
import { diffText, mapRange } from "../markdown/diff";
import { placementAt, positionAt, shownRange, type PositionRange, type SourceRange } from "../markdown/offsets";
import type { Written } from "../markdown/writer";
import type { Mark, MarkRef } from "./api";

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
  const isInline = /^[*_~`[\]]/.test(written.text.slice(range.start, range.end)) || $pos.parentOffset > 0;
  const [before, after] = [$pos.nodeBefore, $pos.nodeAfter];
  if (isInline && (after?.marks.length ?? 0) > (before?.marks.length ?? 0))
    return { from: $pos.pos, to: $pos.pos + after!.nodeSize };
  if (isInline && before?.marks.length) return { from: $pos.pos - before.nodeSize, to: $pos.pos };
  return { from: $pos.start(), to: $pos.end() };
}

export class Layers {
  private readonly layers = new Map<string, Map<string, Placed>>();

  /** Returns the ids of the marks that have nothing to be drawn on. */
  set(layer: string, marks: readonly Mark[], written: Written, against = written.text): string[] {
    const hunks = against === written.text || !marks.length ? [] : diffText(against, written.text);
    const placed = new Map<string, Placed>();
    for (const mark of marks) {
      const range = mapRange(hunks, mark.start, mark.end);
      const shown = shownRange(written, range) ?? (mark.widen ? widened(written, range) : null);
      if (shown) placed.set(mark.id, { ...shown, mark });
      else if (mark.widget) {
        const pos = positionAt(written, range.start);
        placed.set(mark.id, { from: pos, to: pos, mark });
      }
    }
    this.layers.set(layer, placed);
    return marks.filter((mark) => !placed.has(mark.id)).map((mark) => mark.id);
  }

  /** What is typed at a mark's edge stays outside it. */
  map(mapping: Mapping): void {
    for (const layer of this.layers.values())
      for (const [id, placed] of layer) {
        const wasPoint = placed.from === placed.to;
        placed.to = mapping.map(placed.to, -1);
        placed.from = wasPoint ? placed.to : mapping.map(placed.from, 1);
        if (!wasPoint && placed.from >= placed.to) layer.delete(id);
      }
  }

  find(layer: string, id: string): PositionRange | undefined {
    return this.layers.get(layer)?.get(id);
  }

  /** The marks that touch a range, in text order. */
  within(range: PositionRange, only?: string): (Placed & MarkRef)[] {
    const found: (Placed & MarkRef)[] = [];
    for (const [layer, marks] of this.layers)
      if (layer === (only ?? layer))
        for (const [id, placed] of marks)
          if (placed.from <= range.to && placed.to >= range.from) found.push({ ...placed, layer, id });
    return found.sort((a, b) => a.from - b.from);
  }

  at(pos: number): MarkRef[] {
    return this.within({ from: pos, to: pos })
      .sort((a, b) => a.to - a.from - (b.to - b.from))
      .map(({ layer, id }) => ({ layer, id }));
  }

  /** The marks drawn on an element or around it, shortest first. */
  around(target: Element): MarkRef[] {
    const refs: MarkRef[] = [];
    for (
      let element = target.closest("[data-mark-id]");
      element;
      element = element.parentElement?.closest("[data-mark-id]") ?? null
    )
      refs.push({ layer: element.getAttribute("data-mark")!, id: element.getAttribute("data-mark-id")! });
    const length = ({ layer, id }: MarkRef) => (this.find(layer, id)?.to ?? 0) - (this.find(layer, id)?.from ?? 0);
    return refs.sort((a, b) => length(a) - length(b));
  }

  decorations(range: PositionRange): Decoration[] {
    return this.within(range).flatMap(({ from, to, mark, layer, id }) => {
      const names = { "data-mark": layer, "data-mark-id": id };
      // An element for each mark, so that overlapping ones keep their attributes.
      const attrs = { ...mark.attributes, ...names, nodeName: "span", class: mark.class };
      const drawn = from < to ? [Decoration.inline(Math.max(from, range.from), Math.min(to, range.to), attrs)] : [];
      const pos = mark.widgetAt === "end" ? to : from;
      if (!mark.widget || pos < range.from || pos > range.to) return drawn;
      for (const [name, value] of Object.entries(names)) mark.widget.setAttribute(name, value);
      const side = mark.widgetAt === "end" || from < to ? 1 : -1;
      return [...drawn, Decoration.widget(pos, mark.widget, { side, marks: [], ignoreSelection: true })];
    });
  }
}
