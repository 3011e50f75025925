// Reading the page's layout, for what is drawn over the text.
import type { TextView } from "../../editor/api";
import type { Box } from "../../ui/floating";

/** A box of the viewport in the sheet's coordinates. */
export function onSheet(sheet: HTMLElement, box: Box): Box {
  const { left, top } = sheet.getBoundingClientRect();
  return { left: box.left - left, right: box.right - left, top: box.top - top, bottom: box.bottom - top };
}

/** What is on screen of the sheet, and where the text's column is on it. */
export function measurePage(sheet: HTMLElement, scroller: HTMLElement, editor: TextView) {
  const view = { ...onSheet(sheet, scroller.getBoundingClientRect()), left: 0, right: sheet.clientWidth };
  const text = onSheet(sheet, editor.dom.getBoundingClientRect());
  return { view, textTop: text.top, textRight: text.right - parseFloat(getComputedStyle(editor.dom).paddingRight) };
}
