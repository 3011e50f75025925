import { useEffect, useRef, useState } from "react";
import type { Opening } from "../../api/address";
import { useOpenDocument } from "../../session/open";
import { useLatest } from "../../ui/useLatest";
import { trailOf, type Place } from "./trail";

export interface Leaving {
  onOpen(opening: Opening): void;
  /** Saves, and answers false if it could not. */
  mayLeave(): Promise<boolean>;
}

const TOP_GAP_PX = 24;
/** A line's offset finds the place in a changed text too. Where the pixels agree with it, they are more exact. */
const SAME_PLACE_PX = 100;

/** Goes to other places and back again. */
export function useTrail({ onOpen, mayLeave }: Leaving) {
  const open = useOpenDocument();
  const { folder, id, chat, doc, view, scroller } = open;
  const latest = useLatest(open);
  const trail = trailOf(chat);
  const [moves, setMoves] = useState(0);
  const shownAfter = useRef<number>();
  const moved = () => setMoves((count) => count + 1);

  useEffect(() => {
    addEventListener("popstate", moved);
    return () => removeEventListener("popstate", moved);
  }, []);

  useEffect(() => {
    if (!view || !scroller || shownAfter.current === moves) return;
    // A frame later, since a document first opens where it was left.
    const frame = requestAnimationFrame(() => {
      shownAfter.current = moves;
      const place = trail.take(id, moves === 0);
      if (!place) return;
      view.select(place.selection);
      view.focus();
      view.scrollOffsetTo(place.offset, scroller.getBoundingClientRect().top + TOP_GAP_PX);
      const { scrollTop = Infinity } = place;
      if (Math.abs(scroller.scrollTop - scrollTop) < SAME_PLACE_PX) scroller.scrollTop = scrollTop;
    });
    return () => cancelAnimationFrame(frame);
  }, [trail, id, view, scroller, moves]);

  function here(): Place {
    const { view, scroller } = latest.current;
    return {
      id,
      selection: view?.selection() ?? { start: 0, end: 0 },
      offset: view?.offsetAt(scroller!.getBoundingClientRect().top + TOP_GAP_PX) ?? 0,
      scrollTop: scroller?.scrollTop,
    };
  }

  /** Opens a document, with the line of `offset` at the top. */
  async function go(to: string, { offset, fresh }: { offset?: number; fresh?: boolean } = {}) {
    if (to !== id && !(await mayLeave())) return;
    if (to === id) offset ??= 0;
    const range = offset === undefined ? undefined : { start: offset, end: offset };
    const place = range ? { id: to, selection: range, offset: range.start } : { id: to };
    trail.step({ label: doc.label, place: here() }, place, () => onOpen({ folder, id: to, range, fresh }));
    if (to === id) moved();
  }

  async function back() {
    if (await mayLeave()) trail.back((to) => (to === id ? moved() : onOpen({ folder, id: to })));
  }

  return { go, back, origin: trail.origin(id) };
}

export type Go = ReturnType<typeof useTrail>["go"];
