// The button that selected words offer: in the margin where that has room, else under them.
import { flip, offset, shift } from "@floating-ui/core";
import { Sparkles } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { useOpenDocument } from "../../session/open";
import { useOnLayoutChange } from "../../session/useOnLayoutChange";
import { Button } from "../../ui/buttons";
import { EDGE, float } from "../../ui/floating";
import { useTexts } from "../../ui/texts";
import { GAP } from "./layout";
import { measurePage, onSheet } from "./measure";

/** A selection that is replaced or formatted at once offers nothing. */
const SETTLED_MS = 350;

/** Whether words are selected in the text, and the person has stopped selecting. */
function useSettledSelection(): boolean {
  const { view, onEditorUpdate } = useOpenDocument();
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    if (!view) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let dragging = false;
    function restart() {
      clearTimeout(timer);
      setSettled(false);
      if (dragging) return;
      timer = setTimeout(() => setSettled(view!.hasFocus() && String(getSelection()).trim() !== ""), SETTLED_MS);
    }
    function drag(begins: boolean) {
      if (dragging === begins) return;
      dragging = begins;
      restart();
    }
    const listening = new AbortController();
    view.dom.addEventListener("mousedown", () => drag(true), listening);
    for (const type of ["mouseup", "dragend"]) document.addEventListener(type, () => drag(false), listening);
    for (const type of ["focus", "blur"]) view.dom.addEventListener(type, restart, listening);
    const stopUpdates = onEditorUpdate(restart);
    restart();
    return () => {
      clearTimeout(timer);
      listening.abort();
      stopUpdates();
    };
  }, [view, onEditorUpdate]);
  return settled;
}

export const AskOffer = ({ onAsk }: { onAsk(): void }) => (useSettledSelection() ? <Offer onAsk={onAsk} /> : null);

function Offer({ onAsk }: { onAsk(): void }) {
  const { t, keyNames } = useTexts();
  const { view: editor, sheet, scroller } = useOpenDocument();
  const button = useRef<HTMLButtonElement>(null);

  useOnLayoutChange(
    useCallback(() => {
      const element = button.current;
      if (!element || !editor || !sheet || !scroller) return;
      const { view, textRight } = measurePage(sheet, scroller, editor);
      const words = onSheet(sheet, editor.selectionRect());
      const size = { width: element.offsetWidth, height: element.offsetHeight };
      const markers = Array.from(sheet.querySelectorAll(".pd-marker"), (it) =>
        onSheet(sheet, it.getBoundingClientRect()),
      );
      const top = Math.max(words.top, view.top);
      const isTaken = markers.some((it) => it.top < top + size.height + 2 * GAP && it.bottom > top - GAP);
      const inMargin = !isTaken && view.right - textRight >= size.width + 3 * GAP;
      const inView = words.bottom > view.top && words.top < view.bottom;
      void float(inMargin ? { ...words, right: textRight + GAP } : words, size, view, {
        placement: inMargin ? "right-start" : "bottom-end",
        middleware: [offset(GAP), !inMargin && flip(EDGE), shift({ ...EDGE, crossAxis: inView })],
      }).then(({ left, top }) => Object.assign(element.style, { left: `${left}px`, top: `${top}px` }));
    }, [editor, scroller, sheet]),
  );

  return (
    <Button
      ref={button}
      icon={Sparkles}
      className="pd-ask-offer"
      tabIndex={-1}
      title={keyNames("Ctrl+Alt+A")}
      onMouseDown={(event) => event.preventDefault()}
      onClick={onAsk}
    >
      {t("Ask the agent")}
    </Button>
  );
}
