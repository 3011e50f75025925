// Reading the page's layout, for what is drawn over the text.
import { useLayoutEffect } from "react";
import { useOpenDocument } from "../document/open";
import type { Editor } from "../editor/api";
import type { Box } from "./placing";

/** A box of the viewport in the sheet's coordinates. */
export function onSheet(sheet: HTMLElement, box: Box): Box {
  const { left, top } = sheet.getBoundingClientRect();
  return { left: box.left - left, right: box.right - left, top: box.top - top, bottom: box.bottom - top };
}

/** What is on screen of the sheet, and where the text's column is on it. */
export function measurePage(sheet: HTMLElement, scroller: HTMLElement, editor: Editor) {
  const view = { ...onSheet(sheet, scroller.getBoundingClientRect()), left: 0, right: sheet.clientWidth };
  const text = onSheet(sheet, editor.dom.getBoundingClientRect());
  return { view, textTop: text.top, textRight: text.right - parseFloat(getComputedStyle(editor.dom).paddingRight) };
}

/** Calls `measure` now, and at most once a frame after the text was changed, scrolled or resized. */
export function useMeasuring(measure: () => void) {
  const { sheet, scroller, onEditorUpdate } = useOpenDocument();
  useLayoutEffect(() => {
    if (!sheet || !scroller) return;
    let frame = 0;
    let measuredAt = scroller.scrollTop;
    const soon = () => {
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        measuredAt = scroller.scrollTop;
        measure();
      });
    };
    // What is on the sheet scrolls with it, and markers are drawn a screen ahead.
    const onScroll = () => {
      if (Math.abs(scroller.scrollTop - measuredAt) > scroller.clientHeight / 2) soon();
    };
    const resizes = new ResizeObserver(soon);
    resizes.observe(sheet);
    resizes.observe(scroller);
    scroller.addEventListener("scroll", onScroll, { passive: true });
    const stopUpdates = onEditorUpdate(soon);
    measure();
    return () => {
      cancelAnimationFrame(frame);
      resizes.disconnect();
      scroller.removeEventListener("scroll", onScroll);
      stopUpdates();
    };
  }, [measure, onEditorUpdate, scroller, sheet]);
}
