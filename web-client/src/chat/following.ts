import { useEffect, useRef } from "react";

const TAKING_OVER = ["wheel", "touchmove", "pointerdown"];

/** True until the person scrolls `scroller` themselves. From then on a draft is no longer scrolled for them. */
export function useFollowing(scroller: HTMLElement | null) {
  const following = useRef(true);
  useEffect(() => {
    const stop = () => (following.current = false);
    for (const name of TAKING_OVER) scroller?.addEventListener(name, stop, { passive: true });
    return () => TAKING_OVER.forEach((name) => scroller?.removeEventListener(name, stop));
  }, [scroller]);
  return following;
}
