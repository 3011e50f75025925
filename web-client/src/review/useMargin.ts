import { useEffect, useState } from "react";
import { useOpenDocument } from "../document/open";
import type { Mark } from "../editor/api";
import type { Place } from "./margin";

export const CHANGES = "changes";

export interface Margin {
  /** From the sheet's left edge to the text. */
  width: number;
  /** The changes near the viewport. One with no visible words, as in front matter, is placed at the top. */
  places: Place[];
}

/** Draws `marks`, whose offsets count in `text`, and follows where they are on screen. */
export function useMargin(marks: readonly Mark[], text: string | undefined): Margin {
  const { editor, scroller, sheet, covered, onEditorUpdate } = useOpenDocument();
  const [margin, setMargin] = useState<Margin>({ width: 0, places: [] });

  useEffect(() => {
    if (!editor || !scroller || !sheet || covered) return;
    const undrawn = editor.setMarks(CHANGES, marks, text);
    const widgets = new Map(marks.map(({ id, widget }) => [id, widget]));
    const measure = () => {
      const origin = sheet.getBoundingClientRect();
      const column = editor.dom.getBoundingClientRect();
      const top = column.top - origin.top;
      const places = undrawn.map((id) => ({ id, top, bottom: top }));
      for (const [id, below] of editor.markTops(CHANGES)) {
        // Struck words are no part of the mark's range, and can take lines of their own.
        const boxes = [editor.markRect(CHANGES, id), widgets.get(id)?.getBoundingClientRect()];
        const bottoms = boxes.flatMap((box) => (box?.height ? box.bottom - origin.top : []));
        const first = boxes[1]?.height ? boxes[1].top - origin.top : top + below;
        places.push({ id, top: Math.round(first), bottom: Math.round(Math.max(first, ...bottoms)) });
      }
      const next = { width: Math.round(column.left - origin.left), places };
      setMargin((earlier) => (JSON.stringify(earlier) === JSON.stringify(next) ? earlier : next));
    };
    measure();
    if (marks.length === 0) return;

    let frame = 0;
    const measureSoon = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(measure);
    };
    const sizes = new ResizeObserver(measureSoon);
    sizes.observe(sheet);
    sizes.observe(editor.dom);
    scroller.addEventListener("scroll", measureSoon, { passive: true });
    const stopListening = onEditorUpdate(measureSoon);
    return () => {
      cancelAnimationFrame(frame);
      sizes.disconnect();
      scroller.removeEventListener("scroll", measureSoon);
      stopListening();
    };
  }, [editor, scroller, sheet, covered, onEditorUpdate, marks, text]);

  return margin;
}
