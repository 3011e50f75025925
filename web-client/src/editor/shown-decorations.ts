/** The decorations of a plugin, made only for the blocks that the viewport shows. */
import type { EditorState, Transaction } from "prosemirror-state";
import { ReplaceStep } from "prosemirror-transform";
import { DecorationSet, type Decoration } from "prosemirror-view";
import type { PositionRange } from "../markdown/offsets";

/** Whether a transaction only changes the text of the block with the caret. */
function isTyping(tr: Transaction): boolean {
  const [step] = tr.steps;
  if (tr.steps.length !== 1 || !(step instanceof ReplaceStep) || step.slice.content.firstChild?.isBlock) return false;
  const $from = tr.before.resolve(step.from);
  return $from.parent.isTextblock && step.to <= $from.end() && tr.selection.$head.start() === $from.start();
}

/** At each key ProseMirror asks for every block's part of a set, which goes through all its decorations each time. */
function skippingHidden(set: DecorationSet, shown: PositionRange[]): DecorationSet {
  if (set === DecorationSet.empty) return set;
  const forChild: DecorationSet["forChild"] = (offset, block) => {
    const range = shown.find(({ to }) => offset < to);
    return range && range.from < offset + block.nodeSize ? set.forChild(offset, block) : DecorationSet.empty;
  };
  return Object.assign(Object.create(set), { forChild });
}

export class ShownDecorations {
  /** Kept through typing, since building it takes time in proportion to blocks times decorations. */
  private cached?: { set: DecorationSet; ranges: PositionRange[]; given?: DecorationSet };

  constructor(
    private readonly viewport: { shownRanges(state: EditorState): PositionRange[] },
    private readonly build: (state: EditorState, ranges: PositionRange[]) => Decoration[],
  ) {}

  invalidate(): void {
    this.cached = undefined;
  }

  /** `amend` puts right what typing changed in the caret's block. */
  map(tr: Transaction, amend = (set: DecorationSet) => set): void {
    if (!tr.docChanged) return;
    if (!this.cached || !isTyping(tr)) return this.invalidate();
    this.cached = {
      set: amend(this.cached.set.map(tr.mapping, tr.doc)),
      ranges: this.cached.ranges.map(({ from, to }) => ({ from: tr.mapping.map(from, 1), to: tr.mapping.map(to, -1) })),
    };
  }

  readonly get = (state: EditorState): DecorationSet => {
    const ranges = this.viewport.shownRanges(state);
    if (!this.cached || JSON.stringify(this.cached.ranges) !== JSON.stringify(ranges))
      this.cached = { set: DecorationSet.create(state.doc, this.build(state, ranges)), ranges };
    return (this.cached.given ??= skippingHidden(this.cached.set, ranges));
  };
}
