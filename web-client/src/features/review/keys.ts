import { isComposing, letterOf } from "../../ui/keys";

export type Step = "next" | "previous" | "keep" | "revert" | "keepLike";

export const CONTROLS = ".pd-review, .pd-change-cards";

const LETTERS: Record<string, Step> = { n: "next", p: "previous", k: "keep", r: "revert", l: "keepLike" };
const ARROWS: Record<string, Step> = { ArrowDown: "next", ArrowUp: "previous" };

/** A letter alone works on the review's own controls. With Ctrl+Alt it works anywhere, also while typing. */
export function stepFor(event: KeyboardEvent, onControls: boolean): Step | undefined {
  if (isComposing(event) || event.shiftKey || event.getModifierState("AltGraph")) return undefined;
  const control = event.ctrlKey || event.metaKey;
  if (control && event.altKey) return LETTERS[letterOf(event)];
  if (control || event.altKey || !onControls) return undefined;
  return ARROWS[event.key] ?? LETTERS[letterOf(event)];
}
