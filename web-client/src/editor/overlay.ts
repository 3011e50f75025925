/** Everything that is drawn over the text, as one set of decorations for the blocks that are shown. */
import type { EditorState, Transaction } from "prosemirror-state";
import { ReplaceStep } from "prosemirror-transform";
import { Decoration, DecorationSet } from "prosemirror-view";
import type { PositionRange } from "../markdown/offsets";
import { addressDecorations } from "./addresses";
import { Layers } from "./layers";
import type { Search } from "./search";
import { Viewport } from "./viewport";

/** Whether a transaction only changes the text of the block with the caret. */
function isTyping(tr: Transaction): boolean {
  const [step] = tr.steps;
  if (tr.steps.length !== 1 || !(step instanceof ReplaceStep) || step.slice.content.firstChild?.isBlock) return false;
  const $from = tr.before.resolve(step.from);
  return $from.parent.isTextblock && step.to <= $from.end() && tr.selection.$head.start() === $from.start();
}

export class Overlay {
  readonly layers = new Layers();
  readonly viewport = new Viewport();
  search?: Search;
  /** Blocks that someone else just changed. */
  flashes: PositionRange[] = [];
  /** Kept through typing, since building it takes time in proportion to blocks times decorations. */
  private drawn?: { set: DecorationSet; ranges: PositionRange[] };

  invalidate(): void {
    this.drawn = undefined;
  }

  apply(tr: Transaction): void {
    if (!tr.docChanged) return;
    const { mapping } = tr;
    const mapRange = ({ from, to }: PositionRange) => ({ from: mapping.map(from, 1), to: mapping.map(to, -1) });
    this.layers.map(mapping);
    this.viewport.map((pos) => mapping.map(pos));
    this.flashes = this.flashes.map(mapRange);
    if (this.search) this.search.anchor = mapping.map(this.search.anchor, -1);
    if (!this.drawn || this.search || !isTyping(tr)) return this.invalidate();

    const [from, to] = [tr.selection.$head.start(), tr.selection.$head.end()];
    const set = this.drawn.set.map(mapping, tr.doc);
    this.drawn = {
      set: set.remove(set.find(from, to, (spec) => spec.address)).add(tr.doc, addressDecorations(tr.doc, from, to)),
      ranges: this.drawn.ranges.map(mapRange),
    };
  }

  decorations(state: EditorState): DecorationSet {
    const { doc } = state;
    const ranges = this.viewport.shownRanges(state);
    if (this.drawn && JSON.stringify(this.drawn.ranges) === JSON.stringify(ranges)) return this.drawn.set;
    const decorations = ranges.flatMap((range) => [
      ...this.layers.decorations(range),
      ...addressDecorations(doc, range.from, range.to),
      ...(this.search?.decorations(doc, range) ?? []),
      ...this.flashes
        .filter(({ from, to }) => from >= range.from && from < to && to <= range.to)
        .map(({ from, to }) => Decoration.node(from, to, { class: "pd-flash" })),
    ]);
    this.drawn = { set: DecorationSet.create(doc, [...decorations, ...this.viewport.decorations(state)]), ranges };
    return this.drawn.set;
  }
}
