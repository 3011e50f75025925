import type { KeyboardEvent as ReactKeyboardEvent } from "react";

/** The key belongs to an input method. Safari ends the composition first, and then only `keyCode` tells. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** A key handler that takes one key for itself, unless an input method is using it. */
const onKey = (key: string) => (action: (event: ReactKeyboardEvent) => void) => (event: ReactKeyboardEvent) => {
  if (event.key !== key || event.defaultPrevented || isComposing(event.nativeEvent)) return;
  event.preventDefault();
  event.stopPropagation();
  action(event);
};

export const onEnter = onKey("Enter");
export const onEscape = (action: () => void) => onKey("Escape")(() => action());

/** A form's keys: Escape cancels, and the Enter that ends a composition does not submit. */
export const formKeys = (onCancel?: () => void) => (event: ReactKeyboardEvent) => {
  if (event.key === "Enter" && isComposing(event.nativeEvent)) event.preventDefault();
  else if (onCancel) onEscape(onCancel)(event);
};

/** The letter of a shortcut. With Alt held, or on a keyboard of another script, the key's place tells it. */
export const letterOf = ({ key, code }: { key: string; code: string }) =>
  (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();

export const isUndoKey = (event: KeyboardEvent) =>
  (event.ctrlKey || event.metaKey) &&
  !event.altKey &&
  !event.shiftKey &&
  !isComposing(event) &&
  letterOf(event) === "z";

const ARROWS = { across: ["ArrowLeft", "ArrowRight"], down: ["ArrowUp", "ArrowDown"] } as const;

/** The arrow keys, Home and End, pressed on one of `items`, lead to another. */
export function moveFocus(event: KeyboardEvent, items: HTMLElement[], direction: keyof typeof ARROWS) {
  const at = items.indexOf(event.target as HTMLElement);
  const [back, forward] = ARROWS[direction];
  const next = ({ [back]: at - 1, [forward]: at + 1, Home: 0, End: -1 } as Record<string, number>)[event.key];
  if (at < 0 || next === undefined || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  items.at(next % items.length)?.focus();
}
