import { useCallback, useLayoutEffect, useRef, useState } from "react";
import { usePortal } from "../context";
import type { Saver } from "../saving/Saver";
import type { Mode } from "./open";

const KEY = "pithagoras-docs/mode";

const scrollRange = (scroller: HTMLElement) => Math.max(1, scroller.scrollHeight - scroller.clientHeight);

/** Visual or Markdown, remembered per browser. `tooComplex` forces the box for this text without changing that choice. */
export function useMode(saver: Saver, scroller: HTMLElement | null) {
  const { local } = usePortal().ui.storage;
  const [chosen, setChosen] = useState<Mode>(() => (local.get(KEY) === "markdown" ? "markdown" : "visual"));
  const [tooComplex, setTooComplex] = useState(false);
  const mode = tooComplex ? "markdown" : chosen;
  const scrolledShare = useRef<number | null>(null);

  const setMode = useCallback(
    (next: Mode) => {
      scrolledShare.current = scroller && scroller.scrollTop / scrollRange(scroller);
      local.set(KEY, next);
      setChosen(next);
      if (next === "markdown") return;
      setTooComplex(false);
      void saver.flush();
    },
    [local, saver, scroller],
  );

  useLayoutEffect(() => {
    if (scroller && scrolledShare.current !== null)
      scroller.scrollTo({ top: scrolledShare.current * scrollRange(scroller) });
    scrolledShare.current = null;
  }, [mode, scroller]);

  return { mode, setMode, tooComplex, onTooComplex: useCallback(() => setTooComplex(true), []) };
}
