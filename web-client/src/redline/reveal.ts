import type { Editor, Mark } from "../editor/api";

/** Room for a note above a change and for its card below. */
const CLEAR_PX = 160;
/** Where a change comes to rest, as a share of the scroller's height. */
const RESTING_AT = 0.45;

/** Scrolls to the start of a change, struck words included, unless it is well in view. */
export function revealChange(editor: Editor, scroller: HTMLElement | null, layer: string, mark: Mark) {
  editor.revealMark(layer, mark.id);
  const struck = mark.widget?.getBoundingClientRect();
  const box = struck?.height ? struck : editor.markRect(layer, mark.id);
  if (!box || !scroller) return;
  const { top, bottom, height } = scroller.getBoundingClientRect();
  if (box.top < top + CLEAR_PX || box.top > bottom - CLEAR_PX)
    scroller.scrollTop += box.top - top - height * RESTING_AT;
}
