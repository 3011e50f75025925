import { flip, offset, shift } from "@floating-ui/core";
import { useCallback, useRef } from "react";
import { useOpenDocument } from "../../session/open";
import { useOnLayoutChange } from "../../session/useOnLayoutChange";
import { EDGE, float } from "../../ui/floating";

const GAP_PX = 6;

/** A ref for an element in `OverText`, which is kept under the selection, or above it where there is no room. */
export function useAtSelection<Floating extends HTMLElement>() {
  const { editor, sheet, scroller } = useOpenDocument();
  const ref = useRef<Floating>(null);
  useOnLayoutChange(
    useCallback(() => {
      const element = ref.current;
      if (!element || !editor || !sheet || !scroller) return;
      const size = { width: element.offsetWidth, height: element.offsetHeight };
      const middleware = [offset(GAP_PX), flip(EDGE), shift({ ...EDGE, crossAxis: true })];
      const origin = sheet.getBoundingClientRect();
      void float(editor.selectionRect(), size, scroller.getBoundingClientRect(), {
        placement: "bottom-start",
        middleware,
      }).then(({ left, top }) =>
        Object.assign(element.style, { left: `${left - origin.left}px`, top: `${top - origin.top}px` }),
      );
    }, [editor, scroller, sheet]),
  );
  return ref;
}
