import { useLayoutEffect } from "react";
import { useOpenDocument } from "./open";

/** Calls `measure` now, and at most once a frame after the text was changed, scrolled or resized. */
export function useOnLayoutChange(measure: () => void) {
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
    // What is on the sheet scrolls with it, and the margins are drawn a screen ahead.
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
