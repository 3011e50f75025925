/** Centres or folds the Markdown between two blocks of HTML. Folding is a way of looking at the text, so it changes no byte. */
import type { Node } from "prosemirror-model";
import { Plugin, type EditorState } from "prosemirror-state";
import { Decoration } from "prosemirror-view";
import { nodes } from "../markdown";
import { isContainer } from "../markdown/model/schema";
import type { PositionRange } from "../markdown/offsets";
import { htmlSections } from "../markdown/read/html-sections";
import { ShownDecorations } from "./shown-decorations";
import { listening, onEachEdit, redraw } from "./view";

export function sectionsPlugin(viewport: { shownRanges(state: EditorState): PositionRange[] }): Plugin {
  /** By a section's first block: whether the person has opened or closed it. */
  const toggled = new WeakMap<Node, boolean>();
  /** The folded sections, and whether each is shown all the same because the caret is in it. */
  let folded: (PositionRange & { hasCaret: boolean })[] = [];
  const holdsCaret = ({ from, to }: PositionRange, { selection }: EditorState) =>
    from < selection.head && selection.head < to;

  function decorate(parent: Node, start: number, state: EditorState, ranges: PositionRange[]): Decoration[] {
    const sections = htmlSections(parent);
    if (!sections.length) return [];
    const starts = [start];
    parent.forEach((child) => starts.push(starts.at(-1)! + child.nodeSize));
    const isShown = (index: number) => ranges.some(({ from, to }) => from < starts[index + 1]! && starts[index]! < to);
    // The heights that stand in for the hidden blocks of a big document know nothing of folds.
    const mayFold = ranges[0]!.to - ranges[0]!.from === state.doc.content.size;
    const decorations: Decoration[] = [];
    for (const { kind, first, last, isOpen } of sections) {
      let inner = kind === "centred" ? "pd-centred" : "pd-in-details";
      if (kind === "details" && mayFold && !(toggled.get(parent.child(first)) ?? isOpen)) {
        const range = { from: starts[first + 1]!, to: starts[last + 1]! };
        folded.push({ ...range, hasCaret: holdsCaret(range, state) });
        if (!folded.at(-1)!.hasCaret) inner = "pd-folded";
      }
      for (let index = first; index <= last; index++) {
        const classes = [index > first && inner, (index === first || index === last) && "pd-section-tag"];
        const attrs = { class: classes.filter(Boolean).join(" ") };
        if (isShown(index)) decorations.push(Decoration.node(starts[index]!, starts[index + 1]!, attrs));
      }
    }
    return decorations;
  }

  const shown = new ShownDecorations(viewport, (state, ranges) => {
    folded = [];
    const parents = new Map([[0, state.doc]]);
    for (const { from, to } of ranges)
      state.doc.nodesBetween(from, to, (node, pos) => isContainer(node) && !!parents.set(pos + 1, node));
    return [...parents].flatMap(([start, parent]) => decorate(parent, start, state, ranges));
  });

  return new Plugin({
    state: onEachEdit((tr) => {
      for (const it of folded) [it.from, it.to] = [tr.mapping.map(it.from), tr.mapping.map(it.to)];
      if (tr.selection.$head.parent.type === nodes.htmlBlock) shown.invalidate();
      else shown.map(tr);
    }),
    props: {
      decorations(state) {
        if (folded.some((range) => range.hasCaret !== holdsCaret(range, state))) shown.invalidate();
        return shown.get(state);
      },
    },
    view: (view) =>
      listening((signal) => {
        const toggle = ({ target }: Event) => {
          const details = target as HTMLDetailsElement;
          const source = details.closest(".pd-section-tag")?.querySelector("pre");
          if (!source) return;
          toggled.set(view.state.doc.resolve(view.posAtDOM(source, 0)).parent, details.open);
          shown.invalidate();
          redraw(view);
        };
        view.dom.addEventListener("toggle", toggle, { signal, capture: true });
      }),
  });
}
