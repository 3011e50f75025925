import { useCallback, useEffect, useState } from "react";
import type { Layer, Mark } from "../../editor/api";
import { boxOf } from "../../redline/widgets";
import { useOpenDocument } from "../../session/open";
import { useOnLayoutChange } from "../../session/useOnLayoutChange";
import { keepIfEqual } from "../../ui/keepIfEqual";
import type { Extent } from "../../ui/stacking";

export interface Margin {
  /** From the sheet's left edge to the text. */
  width: number;
  /** The changes near the viewport. One with no visible words, as in front matter, is placed at the top. */
  places: Extent[];
}

const NO_MARGIN: Margin = { width: 0, places: [] };

/** Draws `marks`, whose offsets count in `text`, and follows where they are on screen. */
export function useMargin(layer: Layer | null, marks: readonly Mark[], text: string | undefined): Margin {
  const { view: editor, sheet, covered } = useOpenDocument();
  const [margin, setMargin] = useState(NO_MARGIN);
  const [drawn, setDrawn] = useState<{ marks: readonly Mark[]; undrawn: string[] } | null>(null);

  useEffect(() => {
    if (layer && !covered) setDrawn({ marks, undrawn: layer.set(marks, text) });
  }, [layer, covered, marks, text]);

  useOnLayoutChange(
    useCallback(() => {
      if (!drawn?.marks.length) return setMargin(NO_MARGIN);
      if (!editor || !layer || !sheet || covered) return;
      const widgets = new Map(drawn.marks.map(({ id, widget }) => [id, widget]));
      const origin = sheet.getBoundingClientRect();
      const column = editor.dom.getBoundingClientRect();
      const top = column.top - origin.top;
      const places = drawn.undrawn.map((id) => ({ id, top, bottom: top }));
      for (const [id, below] of layer.tops()) {
        // Struck words are no part of the mark's range, and can take lines of their own.
        const boxes = [layer.rect(id), boxOf(widgets.get(id))];
        const bottoms = boxes.flatMap((box) => (box?.height ? box.bottom - origin.top : []));
        const first = boxes[1]?.height ? boxes[1].top - origin.top : top + below;
        places.push({ id, top: Math.round(first), bottom: Math.round(Math.max(first, ...bottoms)) });
      }
      const next = { width: Math.round(column.left - origin.left), places };
      setMargin(keepIfEqual(next));
    }, [editor, layer, sheet, covered, drawn]),
  );

  return margin;
}
