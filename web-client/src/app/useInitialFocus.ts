import { useEffect, useRef } from "react";
import type { Opening } from "../api/address";
import type { Editor } from "../editor/api";
import type { OpenDocument } from "../session/open";

/** Sets the focus and selection of a document that was just opened, once for each range and not again when the mode is switched. */
export function useInitialFocus(
  { root, showRange }: OpenDocument,
  surface: Pick<Editor, "focusEnd"> | null,
  { range, fresh }: Pick<Opening, "range" | "fresh">,
) {
  const shown = useRef<{ range: typeof range } | null>(null);
  useEffect(() => {
    if (!root || !surface || (shown.current && shown.current.range === range)) return;
    shown.current = { range };
    if (range) showRange(range);
    else if (fresh) surface.focusEnd();
    else if (document.activeElement === document.body) root.focus({ preventScroll: true });
  }, [root, surface, range, fresh, showRange]);
}
