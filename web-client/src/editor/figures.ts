/**
 * Draws what source stands for: a formula, a footnote's number, some HTML. The source stays in the
 * document, hidden beside its figure, and shows while the caret or the edge of a mark is in it.
 */
import type { Node, ResolvedPos } from "prosemirror-model";
import { Plugin, TextSelection, type EditorState } from "prosemirror-state";
import { Decoration, DecorationSet, type EditorView, type NodeView } from "prosemirror-view";
import { schema } from "../markdown";
import { element, inLanguage } from "../markdown/edit/figures";
import { plainView } from "../markdown/edit/plain-view";
import type { DrawContext, Drawing, Drawn, Figure, Place } from "../markdown/model/construct";
import { constructsOf, flatText, isVerbatim } from "../markdown/model/schema";
import type { PositionRange } from "../markdown/offsets";
import { sectionsPlugin } from "./html-sections";
import { ShownDecorations } from "./shown-decorations";
import { onEachEdit, redraw } from "./view";

const constructs = constructsOf(schema);
const drawers = constructs.flatMap(({ drawOn }) => drawOn ?? []);
const decorators = constructs.flatMap(({ decorate }) => decorate ?? []);

function blockFigure(block: Node): Figure | undefined {
  if (!block.type.spec.code) return undefined;
  for (const { figureOf } of constructs) if (figureOf?.(block)) return figureOf(block);
}

const placeOf = ($at: ResolvedPos): Place => ({ doc: $at.doc, parent: $at.node(-1), index: $at.index(-1) });

/** A press on a figure that has no use for it puts the caret into its source. */
function opensAt(figure: HTMLElement, view: EditorView, pos: () => number): void {
  figure.addEventListener("mousedown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if ((event.target as Element).closest("summary")) return;
    view.dispatch(view.state.tr.setSelection(TextSelection.create(view.state.doc, pos())));
    if (view.editable) view.focus();
    else view.dom.focus({ preventScroll: true });
  });
}

export class Figures {
  readonly context: DrawContext;
  readonly plugins: Plugin[];
  private readonly shown: ShownDecorations;
  private isStale = false;

  /** `waitFor` is told of what is not drawn yet. */
  constructor(
    drawing: Drawing,
    getView: () => EditorView,
    viewport: { shownRanges(state: EditorState): PositionRange[] },
    waitFor: DrawContext["waitFor"] = () => {},
  ) {
    this.context = {
      ...drawing,
      get view() {
        return getView();
      },
      say: (labels) => inLanguage(drawing, labels),
      waitFor,
      redraw: () => {
        if (!this.isStale || getView().isDestroyed) return;
        this.shown.invalidate();
        redraw(getView());
      },
    };
    this.shown = new ShownDecorations(viewport, ({ doc }, ranges) => {
      this.isStale = false;
      return ranges.flatMap(({ from, to }) => this.decorations(doc, from, to));
    });
    const drawn = new Plugin({
      state: onEachEdit((tr) => {
        const { $head } = tr.selection;
        const [from, to] = [$head.start(), $head.end()];
        if (this.drawnAt($head).some(({ isGlobal }) => isGlobal)) this.shown.invalidate();
        this.shown.map(tr, (set) => set.remove(set.find(from, to)).add(tr.doc, this.decorations(tr.doc, from, to)));
      }),
      props: { decorations: this.shown.get },
    });
    const opened = new Plugin({ props: { decorations: (state) => this.atSelection(state) } });
    this.plugins = [
      drawn,
      opened,
      sectionsPlugin(viewport),
      ...constructs.flatMap(({ plugins }) => plugins?.(this.context) ?? []),
    ];
  }

  private drawnOn(block: Node, place: Place): Drawn[] {
    // Whoever waits for a chunk here draws again when it is there.
    const context = Object.create(this.context, {
      waitFor: { value: (done: Promise<unknown>) => ((this.isStale = true), this.context.waitFor(done)) },
    });
    return drawers.flatMap((drawOn) => drawOn(block, place, context));
  }

  private drawnAt($at: ResolvedPos): Drawn[] {
    return $at.parent.isTextblock ? this.drawnOn($at.parent, placeOf($at)) : [];
  }

  /** The figures of the textblock around a position, with the positions of their source. */
  around($at: ResolvedPos): (PositionRange & { figure: Figure })[] {
    const figure = blockFigure($at.parent);
    const drawn = figure
      ? [{ from: 0, to: $at.parent.content.size, figure }]
      : $at.parent.type.spec.code
        ? []
        : this.drawnAt($at);
    return drawn.flatMap(({ from, to, figure }) =>
      figure ? { from: $at.start() + from, to: $at.start() + to, figure } : [],
    );
  }

  private decorations(doc: Node, from: number, to: number): Decoration[] {
    const decorations: Decoration[] = [];
    doc.nodesBetween(from, to, (node, pos, parent, index) => {
      if (node.isTextblock)
        for (const drawn of this.drawnOn(node, { doc, parent: parent!, index })) {
          const attrs = drawn.figure ? { class: "pd-source" } : drawn.attrs!;
          decorations.push(Decoration.inline(pos + 1 + drawn.from, pos + 1 + drawn.to, attrs));
          if (drawn.figure) decorations.push(this.widget(node, pos + 1, drawn));
        }
      else if (node.text && !node.marks.some(({ type }) => type.spec.code || type.spec.inclusive === false))
        for (const { from, text, attrs } of decorators.flatMap((decorate) => decorate(node.text!)))
          decorations.push(Decoration.inline(pos + from, pos + from + text.length, attrs));
      return !node.type.spec.code;
    });
    return decorations;
  }

  private widget(block: Node, start: number, { from, to, figure, key = "" }: Drawn): Decoration {
    const source = block.textBetween(from, to);
    const draw = (view: EditorView, getPos: () => number | undefined) => {
      const dom = element("span", { className: "pd-figure" }, figure!(source, this.context));
      opensAt(dom, view, () => getPos()! - 1);
      return dom;
    };
    const marks = block.nodeAt(from)!.marks.filter((mark) => !isVerbatim(mark));
    const stopEvent = (event: Event) => event.type === "mousedown";
    return Decoration.widget(start + to, draw, {
      key: source + key,
      side: -1,
      marks,
      ignoreSelection: true,
      stopEvent,
    });
  }

  /** Opens the source at each end of the selection, and the blocks that fold around its head. */
  private atSelection({ doc, selection }: EditorState): DecorationSet {
    const { $head, $anchor, empty } = selection;
    const open = { class: empty ? "pd-at-caret" : "pd-open" };
    const decorations = (empty ? [$head] : [$head, $anchor]).flatMap(($at) =>
      this.around($at)
        .filter(({ from, to }) => from <= $at.pos && $at.pos <= to)
        .map(({ from, to }) => Decoration.inline(from, to, open)),
    );
    for (let depth = 1; depth < $head.depth; depth++)
      if ($head.node(depth).type.name === "quote")
        decorations.push(Decoration.node($head.before(depth), $head.after(depth), { class: "pd-has-caret" }));
    return DecorationSet.create(doc, decorations);
  }

  /** The view of a block of source that has a figure. */
  blockView(node: Node, view: EditorView, getPos: () => number | undefined): NodeView | undefined {
    const draw = blockFigure(node);
    if (!draw) return undefined;
    const source = plainView(node);
    const figure = element(
      "div",
      { className: "pd-figure", contentEditable: "false" },
      draw(flatText(node), this.context),
    );
    // At the end of what it says, before any closing line.
    opensAt(figure, view, () => getPos()! + 1 + node.textContent.search(/(\n(\$\$|\\\]))?$/));
    return {
      dom: element("div", { className: "pd-figured" }, source.dom, figure),
      contentDOM: source.contentDOM,
      stopEvent: (event) => event.type === "mousedown" && figure.contains(event.target as Element),
      ignoreMutation: (mutation) => mutation.type !== "selection" && figure.contains(mutation.target),
      update: (next) => {
        if (!next.sameMarkup(node)) return false;
        if (!next.content.eq(node.content)) figure.replaceChildren(draw(flatText(next), this.context));
        node = next;
        return true;
      },
    };
  }
}
