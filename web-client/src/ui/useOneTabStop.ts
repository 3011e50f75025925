import { useEffect, useRef } from "react";
import { moveFocus } from "./keys";

/** Tab enters and leaves the toolbar in one step; the arrow keys, Home and End move in it. */
export function useOneTabStop() {
  const ref = useRef<HTMLDivElement>(null);
  const stop = useRef<HTMLElement | null>(null);
  const buttons = () =>
    [...(ref.current?.querySelectorAll<HTMLElement>(".pd-button:enabled") ?? [])].filter((it) => it.offsetParent);

  useEffect(() => {
    const toolbar = ref.current!;
    const mark = () => {
      const all = buttons();
      const current = all.find((button) => button === stop.current) ?? all[0];
      for (const button of all) button.tabIndex = button === current ? 0 : -1;
    };
    const onFocus = ({ target }: FocusEvent) => {
      if ((target as HTMLElement).matches(".pd-button")) stop.current = target as HTMLElement;
      mark();
    };
    // Buttons may be drawn in through a React portal, so only the DOM knows them all.
    const watcher = new MutationObserver(mark);
    watcher.observe(toolbar, { subtree: true, childList: true, attributeFilter: ["disabled"] });
    // A narrow toolbar hides some.
    const sizes = new ResizeObserver(mark);
    sizes.observe(toolbar);
    const listening = new AbortController();
    toolbar.addEventListener("focusin", onFocus, listening);
    toolbar.addEventListener("keydown", (event) => moveFocus(event, buttons(), "across"), listening);
    mark();
    return () => {
      watcher.disconnect();
      sizes.disconnect();
      listening.abort();
    };
  }, []);
  return ref;
}
