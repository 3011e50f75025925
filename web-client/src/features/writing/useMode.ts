import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { SourceRange, TextView } from "../../editor/api";
import type { Mode } from "../../session/open";
import type { Saver } from "../../session/saving/Saver";
import { usePortal } from "../../ui/services";
import { useLatest } from "../../ui/useLatest";

const KEY = "pithagoras-docs/mode";
/** The line this far under the top of the page is the one that a switch keeps in place. */
const READING_LINE_PX = 48;

const readingLine = (scroller: HTMLElement) => scroller.getBoundingClientRect().top + READING_LINE_PX;

/** Visual or Markdown, remembered per browser. `tooComplex` forces the box for this text without changing that choice. */
export function useMode(saver: Saver, scroller: HTMLElement | null, editor: TextView | null, box: TextView | null) {
  const { local } = usePortal().ui.storage;
  const [chosen, setChosen] = useState<Mode>(() => (local.get(KEY) === "markdown" ? "markdown" : "visual"));
  const [tooComplex, setTooComplex] = useState(false);
  const mode = tooComplex ? "markdown" : chosen;
  const surface = mode === "visual" ? editor : box;
  const latest = useLatest({ mode, surface });
  const offsetRead = useRef<number | null>(null);
  const selected = useRef<SourceRange | null>(null);

  const setMode = useCallback(
    (next: Mode) => {
      const { mode, surface } = latest.current;
      if (next !== mode && surface && scroller?.scrollTop) offsetRead.current = surface.offsetAt(readingLine(scroller));
      if (next !== mode) selected.current = surface?.dom.contains(document.activeElement) ? surface.selection() : null;
      local.set(KEY, next);
      setChosen(next);
      if (next === "markdown") return;
      setTooComplex(false);
      void saver.flush();
    },
    [latest, local, saver, scroller],
  );

  useLayoutEffect(() => {
    if (!scroller || !surface || offsetRead.current === null) return;
    surface.scrollOffsetTo(offsetRead.current, readingLine(scroller));
    offsetRead.current = null;
  }, [scroller, surface]);

  // Whoever was typing goes on at the same words.
  useEffect(() => {
    if (!surface || !selected.current) return;
    surface.select(selected.current);
    surface.focus();
    selected.current = null;
  }, [surface]);

  return { mode, setMode, tooComplex, onTooComplex: useCallback(() => setTooComplex(true), []) };
}
