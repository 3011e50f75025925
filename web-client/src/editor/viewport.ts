/**
 * Which blocks are on the screen: top blocks, and the items or rows of long ones. In a big document the far ones are
 * hidden, and a margin of about their height stands in for them: a browser's
 * work for one key grows with everything it has laid out. A block is not even
 * drawn until it is first shown.
 */
import type { Node } from "prosemirror-model";
import { Plugin, type EditorState } from "prosemirror-state";
import { Decoration, type DecorationAttrs, type EditorView, type NodeView } from "prosemirror-view";
import { firstIndex } from "../markdown/diff/first-index";
import { isList } from "../markdown/model/schema";
import type { PositionRange } from "../markdown/offsets";
import { scrollBoxTo, scrollerOf, type Place } from "./scrolling";
import { ShownDecorations } from "./shown-decorations";
import { listening, onEachEdit, redraw } from "./view";

/** Past either of these, which is some 25 pages, far blocks are hidden. */
const BIG = { positions: 64_000, blocks: 1500 };
/** A list or table with more items or rows than this is shown in part. */
const LONG = 300;
/** Pixels shown beyond each edge of the screen: in the first frame, later, and how few may be left before more are. */
const MARGIN = { first: 100, shown: 2000, least: 900 };
/** Blocks shown to each side of the selection's ends, for the arrow keys. */
const AROUND_CARET = 2;

interface Ruler {
  doc: Node;
  /** Where each block that can be hidden starts and ends. */
  positions: number[];
  ends: number[];
  /** For each and for the end, the guessed distance from the top in pixels. */
  tops: number[];
  /** The long lists and tables, with the indexes of their first and last parts. */
  long: (PositionRange & { first: number; last: number })[];
}

function measure(doc: Node): Ruler {
  const ruler: Ruler = { doc, positions: [], ends: [], tops: [0], long: [] };
  let top = 0;
  const add = (block: Node, pos: number, height: number) => {
    ruler.positions.push(pos);
    ruler.ends.push(pos + block.nodeSize);
    ruler.tops.push((top += Math.round(height)));
  };
  doc.forEach((block, pos) => {
    if (block.isTextblock) add(block, pos, 16 + 27 * Math.ceil(block.nodeSize / (block.type.spec.code ? 35 : 85)));
    else if (block.childCount <= LONG || !(isList(block) || block.type.spec.tableRole))
      add(block, pos, 16 + 27 * (block.childCount + block.nodeSize / 150));
    else {
      const first = ruler.positions.length;
      block.forEach((part, offset) => add(part, pos + 1 + offset, 8 + 27 * Math.ceil(part.nodeSize / 85)));
      ruler.long.push({ from: pos, to: pos + block.nodeSize, first, last: ruler.positions.length - 1 });
    }
  });
  return ruler;
}

/** A row has no margin, so the hidden rows above it are padding in its cells. */
function boxOf(element: HTMLElement): { top: number; bottom: number } {
  const { top, bottom } = element.getBoundingClientRect();
  return { top: top + (parseInt(element.style.getPropertyValue("--pd-above")) || 0), bottom };
}

export class Viewport {
  /** Where the screen's top edge was last seen, and a place that was asked for. */
  private centre = 0;
  private pinned = 0;
  private ruler?: Ruler;
  private ranges?: { state: EditorState; screen: string; shown: PositionRange[] };
  private big = false;
  private margin = MARGIN.first;
  private readonly shown = new ShownDecorations(this, (state) => this.decorations(state));

  readonly plugin = new Plugin({
    state: onEachEdit((tr) => {
      this.centre = tr.mapping.map(this.centre);
      this.pinned = tr.mapping.map(this.pinned);
      this.shown.map(tr);
    }),
    props: { decorations: this.shown.get, attributes: ({ doc }) => ({ class: this.isBig(doc) ? "pd-big" : "" }) },
    view: (view) =>
      listening((signal) => {
        const follow = () => this.follow(view);
        document.addEventListener("scroll", follow, { signal, capture: true, passive: true });
        addEventListener("resize", follow, { signal });
        // The first frame has only the first screen of a big document.
        requestAnimationFrame(() => setTimeout(() => signal.aborted || follow()));
      }),
  });

  /** Once it is, it stays so: nothing would draw the blocks that were left out. */
  private isBig(doc: Node): boolean {
    return (this.big ||= doc.content.size > BIG.positions || this.rulerOf(doc).positions.length > BIG.blocks);
  }

  /** An empty element in the place of a top block that is hidden, until its decorations show it. */
  standIn(doc: Node, pos: number, decorations: readonly Decoration[]): NodeView | undefined {
    if (!this.isBig(doc) || decorations.length > 0) return undefined;
    const { positions, long } = this.rulerOf(doc);
    if (positions[this.indexAt(doc, pos)] !== pos && !long.some(({ from }) => from === pos)) return undefined;
    return { dom: document.createElement("div"), update: (_, outer) => outer.length === 0 };
  }

  private rulerOf(doc: Node): Ruler {
    return this.ruler?.doc === doc ? this.ruler : (this.ruler = measure(doc));
  }

  private indexAt(doc: Node, pos: number): number {
    const { ends } = this.rulerOf(doc);
    return firstIndex(ends.length - 1, (index) => ends[index]! > pos);
  }

  /** The indexes of the blocks to show, rising. The first and last always are, for Ctrl+Home and Ctrl+End. */
  private shownIndexes({ doc, selection }: EditorState): number[] {
    const { tops, ends, long } = this.rulerOf(doc);
    if (!this.isBig(doc)) return ends.map((_, index) => index);
    const shown = new Set([0, ends.length - 1, this.indexAt(doc, this.pinned)]);
    const centre = this.indexAt(doc, this.centre);
    const from = firstIndex(centre, (index) => tops[index + 1]! > tops[centre]! - this.margin);
    for (let index = from; index < ends.length && tops[index]! < tops[centre + 1]! + innerHeight + this.margin; index++)
      shown.add(index);
    for (const end of [selection.anchor, selection.head]) {
      const caret = this.indexAt(doc, end);
      for (let index = Math.max(0, caret - AROUND_CARET); index <= caret + AROUND_CARET && index < ends.length; index++)
        shown.add(index);
    }
    // A long block that shows anything keeps its header, and its end for what follows it.
    for (const { first, last } of long)
      if ([...shown].some((index) => first <= index && index <= last)) shown.add(first).add(last);
    return [...shown].sort((a, b) => a - b);
  }

  /** The stretches of the document that are not hidden. */
  shownRanges(state: EditorState): PositionRange[] {
    if (!this.isBig(state.doc)) return [{ from: 0, to: state.doc.content.size }];
    // Every plugin that draws asks for them, at each key.
    const screen = [this.centre, this.pinned, this.margin, innerHeight].join();
    if (this.ranges?.state === state && this.ranges.screen === screen) return this.ranges.shown;
    const { positions, ends } = this.rulerOf(state.doc);
    const ranges: PositionRange[] = [];
    this.ranges = { state, screen, shown: ranges };
    for (const index of this.shownIndexes(state)) {
      if (ranges.at(-1)?.to === positions[index]) ranges.at(-1)!.to = ends[index]!;
      else ranges.push({ from: positions[index]!, to: ends[index]! });
    }
    return ranges;
  }

  private decorations(state: EditorState): Decoration[] {
    if (!this.isBig(state.doc)) return [];
    const { positions, ends, tops, long } = this.rulerOf(state.doc);
    return this.shownIndexes(state).flatMap((index, at, shown) => {
      const hidden = tops[index]! - tops[(shown[at - 1] ?? -1) + 1]!;
      const near = (from: number, to: number, attrs: DecorationAttrs) =>
        Decoration.node(from, to, { class: "pd-near", ...attrs });
      const margin = { style: hidden ? `margin-top: ${hidden}px` : undefined };
      const whole = long.find(({ first, last }) => first <= index && index <= last);
      const [from, to] = [positions[index]!, ends[index]!];
      if (whole?.first === index)
        return [near(whole.from, whole.to, { ...margin, class: "pd-near pd-long" }), near(from, to, {})];
      if (!whole || !hidden) return near(from, to, margin);
      const { type, attrs } = state.doc.nodeAt(whole.from)!;
      if (type.spec.tableRole) return near(from, to, { style: `--pd-above: ${hidden}px` });
      // Hidden items are not counted.
      return near(from, to, {
        ...margin,
        value: attrs.start === undefined ? undefined : String(attrs.start + index - whole.first),
      });
    });
  }

  /** The block at a height of the screen: `shown` unless it is a guess into a margin. */
  private blockAt(view: EditorView, y: number): { index: number; shown: boolean } {
    const { positions, tops } = this.rulerOf(view.state.doc);
    const shown = this.shownIndexes(view.state);
    const box = (at: number) => boxOf(view.nodeDOM(positions[shown[at]!]!) as HTMLElement);
    const at = firstIndex(shown.length - 1, (at) => box(at).bottom > y);
    const [index, firstHidden] = [shown[at]!, (shown[at - 1] ?? -1) + 1];
    const above = box(at).top - y;
    if (above <= 0 || firstHidden === index) return { index, shown: true };
    return {
      index:
        firstHidden +
        firstIndex(index - 1 - firstHidden, (step) => tops[firstHidden + step + 1]! > tops[index]! - above),
      shown: false,
    };
  }

  /** The blocks within a screen's height of the screen. */
  nearScreen(view: EditorView): PositionRange {
    const { positions, ends } = this.rulerOf(view.state.doc);
    return {
      from: positions[this.blockAt(view, -innerHeight).index]!,
      to: ends[this.blockAt(view, 2 * innerHeight).index]!,
    };
  }

  /** The box of a range on the screen. Its block is shown first, so that it can be measured. */
  box(view: EditorView, { from, to }: PositionRange): DOMRect {
    if (!this.shownRanges(view.state).some((shown) => shown.from <= from && from <= shown.to))
      this.keepingStill(view, () => (this.pinned = from));
    const [start, end] = [view.domAtPos(from, 1), view.domAtPos(to, -1)];
    const range = document.createRange();
    range.setStart(start.node, start.offset);
    range.setEnd(end.node, end.offset);
    const box = range.getBoundingClientRect();
    if (from < to && box.height) return box;
    const { left, top, bottom } = view.coordsAtPos(from);
    return new DOMRect(left, top, 0, bottom - top);
  }

  scrollTo(view: EditorView, range: PositionRange, place: Place = "nearby"): void {
    if (!scrollBoxTo(view.dom, this.box(view, range), place)) return;
    // Showing the blocks around it changes their guessed heights, so it takes a second scroll.
    this.centre = this.pinned = range.from;
    redraw(view);
    scrollBoxTo(view.dom, this.box(view, range), place);
  }

  /** Shows what the screen has been scrolled to. */
  private follow(view: EditorView): void {
    if (!this.isBig(view.state.doc) || !view.dom.offsetParent) return;
    const edges = [-MARGIN.least, 0, innerHeight, innerHeight + MARGIN.least].map((y) => this.blockAt(view, y));
    const shown = new Set(this.shownIndexes(view.state));
    let covered = true;
    for (let index = edges[0]!.index; covered && index <= edges[3]!.index; index++) covered = shown.has(index);
    if (covered) return;
    const centre = this.rulerOf(view.state.doc).positions[edges[1]!.index]!;
    this.keepingStill(view, () => ([this.centre, this.margin] = [centre, MARGIN.shown]));
  }

  /** Real heights take the place of guessed ones, which must not move what is being read. */
  private keepingStill(view: EditorView, change: () => void): void {
    const { positions } = this.rulerOf(view.state.doc);
    const caret = this.indexAt(view.state.doc, view.state.selection.head);
    const top = (index: number) => boxOf(view.nodeDOM(positions[index]!) as HTMLElement).top;
    const seen = [0, innerHeight / 2, innerHeight]
      .map((y) => this.blockAt(view, y))
      .find((block) => block.shown)?.index;
    const anchor = top(caret) >= 0 && top(caret) < innerHeight ? caret : seen;
    const before = anchor === undefined ? 0 : top(anchor);
    change();
    redraw(view);
    const moved = anchor === undefined ? 0 : top(anchor) - before;
    if (moved) scrollerOf(view.dom).scrollTop += moved;
  }
}
