export type Step = "next" | "previous" | "keep" | "revert";

const LETTERS: Record<string, Step> = { n: "next", p: "previous", k: "keep", r: "revert" };
const ARROWS: Record<string, Step> = { ArrowDown: "next", ArrowUp: "previous" };

/** With Alt held, or on a keyboard of another script, the key's place tells the letter. */
const letterOf = ({ key, code }: KeyboardEvent) => (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();

/** A letter alone works on the review's own controls. With Ctrl+Alt it works anywhere, also while typing. */
export function stepFor(event: KeyboardEvent, onControls: boolean): Step | undefined {
  if (event.isComposing || event.shiftKey || event.getModifierState("AltGraph")) return undefined;
  const control = event.ctrlKey || event.metaKey;
  if (control && event.altKey) return LETTERS[letterOf(event)];
  if (control || event.altKey || !onControls) return undefined;
  return ARROWS[event.key] ?? LETTERS[letterOf(event)];
}
