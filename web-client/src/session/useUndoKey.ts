// Ctrl+Z, where it takes back a decision and not typing. Of the decisions that the features offer, the latest goes first.
import { useEffect } from "react";
import { isUndoKey } from "../ui/keys";
import { useLatest } from "../ui/useLatest";
import { useOpenDocument } from "./open";

export interface Undoable {
  /** When it was decided, by `performance.now()`. */
  at: number;
  undo(): void;
}

/** What the key would take back with the focus in `target`. Without any, the key is the editor's. */
type Offer = (target: Element) => Undoable | undefined;

const offers = new Map<{ readonly current: Offer }, HTMLElement>();

/** A text field keeps the key for itself. */
const isInField = (target: Element) => !target.closest(".pd-text") && !!target.closest("input, textarea");

/** The latest of what the features of one document's view offer. */
function latestOffer(root: EventTarget | null, target: Element, except?: object): Undoable | undefined {
  const asked = [...offers].filter(([offer, own]) => own === root && offer !== except);
  return asked.flatMap(([offer]) => offer.current(target) ?? []).sort((a, b) => b.at - a.at)[0];
}

function onKey(event: KeyboardEvent) {
  const target = event.target as Element;
  if (!isUndoKey(event) || event.defaultPrevented || isInField(target) || target.closest(".pd-menu")) return;
  const latest = latestOffer(event.currentTarget, target);
  if (!latest) return;
  event.preventDefault();
  event.stopPropagation();
  latest.undo();
}

/** Gives what the other features offer, for one that takes the key before it knows whose turn it is. */
export function useUndoKey(offer: Offer): Offer {
  const { root } = useOpenDocument();
  const latest = useLatest(offer);
  useEffect(() => {
    if (!root) return;
    offers.set(latest, root);
    // The features share one listener, which goes with the element.
    root.addEventListener("keydown", onKey, true);
    return () => void offers.delete(latest);
  }, [latest, root]);
  return (target) => latestOffer(root, target, latest);
}
