import { useEffect, useRef } from "react";

const SCROLL_EVENTS = ["wheel", "touchmove", "pointerdown"];

/** True until the person scrolls `scroller` themselves. From then on a draft is no longer scrolled for them. */
export function useAutoScroll(scroller: HTMLElement | null) {
  const following = useRef(true);
  useEffect(() => {
    const stop = () => (following.current = false);
    for (const name of SCROLL_EVENTS) scroller?.addEventListener(name, stop, { passive: true });
    return () => SCROLL_EVENTS.forEach((name) => scroller?.removeEventListener(name, stop));
  }, [scroller]);
  return following;
}
