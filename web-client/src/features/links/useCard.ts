import { useEffect, useRef, useState } from "react";
import type { Resolved } from "../../api/wire";
import type { DrawnLink } from "./plugin";
import type { Targets } from "./Targets";

interface Card {
  link: DrawnLink;
  resolved: Resolved;
  focused: boolean;
}

/** A pointer that only passes opens nothing, and has time to get from the link to its card. */
const REST_MS = 400;

/** When a link's card is shown. */
export function useCard(targets: Targets) {
  const [card, setCard] = useState<Card | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>();

  function stay() {
    clearTimeout(timer.current);
    timer.current = undefined;
  }
  useEffect(() => stay, []);

  function show(next: Card | null) {
    stay();
    setCard(next);
  }

  function point(link: DrawnLink | null) {
    stay();
    if (card?.focused || link?.address === card?.link.address) return;
    const own = setTimeout(async () => {
      const resolved = link && (await targets.resolve(link).catch(() => null));
      if (timer.current === own) setCard(resolved && { link, resolved, focused: false });
    }, REST_MS);
    timer.current = own;
  }

  useEffect(() => {
    if (!card) return;
    const away = ({ target }: Event) => (target as Element).closest(".pd-link-card") || setCard(null);
    document.addEventListener("pointerdown", away);
    return () => document.removeEventListener("pointerdown", away);
  }, [card]);

  return { card, show, point, stay, close: () => show(null) };
}
