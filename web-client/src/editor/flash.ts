/** Lights up the blocks that someone else just changed. */
import { Plugin } from "prosemirror-state";
import { Decoration, DecorationSet } from "prosemirror-view";
import { OUTSIDE, type OutsideStep } from "./outside";
import { syncSelection } from "./view";
import type { Viewport } from "./viewport";

/** The style sheet's animation is as long. */
const FLASH_MS = 2400;

/** Set to true on an outside change to flash it, and to false to end a flash. */
export const FLASH = "flash";

export function flash(viewport: Viewport): Plugin {
  let timer: ReturnType<typeof setTimeout>;
  let isNew = false;
  const plugin: Plugin<DecorationSet> = new Plugin({
    state: {
      init: () => DecorationSet.empty,
      apply(tr, set, _, state) {
        const step: OutsideStep | undefined = tr.getMeta(OUTSIDE);
        if (!step && tr.getMeta(FLASH) === false) return DecorationSet.empty;
        if (!(step && tr.getMeta(FLASH))) return set.map(tr.mapping, tr.doc);
        isNew = true;
        const [since, shown] = [
          tr.mapping.slice([...tr.docs, tr.doc].findIndex((doc) => doc.eq(step.doc))),
          viewport.shownRanges(state),
        ];
        const blocks = step.changed
          .map(({ from, to }) => Decoration.node(since.map(from), since.map(to, -1), { class: "pd-flash" }))
          .filter(({ from, to }) => from < to && shown.some((range) => range.from <= from && to <= range.to));
        return DecorationSet.create(tr.doc, blocks);
      },
    },
    props: { decorations: (state) => plugin.getState(state) },
    view: () => ({
      update(view) {
        if (!isNew) return;
        isNew = false;
        clearTimeout(timer);
        timer = setTimeout(() => {
          if (view.isDestroyed) return;
          syncSelection(view);
          view.dispatch(view.state.tr.setMeta(FLASH, false));
        }, FLASH_MS);
      },
    }),
  });
  return plugin;
}
