import type { Layer, Mark } from "../editor/api";
import { boxOf } from "./widgets";

/** Room for a note above a change and for its card below. */
const CLEAR_PX = 160;
/** Where a change comes to rest, as a share of the scroller's height. */
const RESTING_AT = 0.45;

/** Scrolls to the start of a change, struck words included, unless it is well in view. */
export function revealChange(layer: Layer, scroller: HTMLElement | null, mark: Mark) {
  layer.reveal(mark.id);
  const box = boxOf(mark.widget) ?? layer.rect(mark.id);
  if (!box || !scroller) return;
  const { top, bottom, height } = scroller.getBoundingClientRect();
  if (box.top < top + CLEAR_PX || box.top > bottom - CLEAR_PX)
    scroller.scrollTop += box.top - top - height * RESTING_AT;
}
