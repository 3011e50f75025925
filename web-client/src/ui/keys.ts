import type { KeyboardEvent } from "react";

/** A key handler that takes Escape for itself, unless an input method is using it. */
export const onEscape = (action: () => void) => (event: KeyboardEvent) => {
  if (event.key !== "Escape" || event.defaultPrevented || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.stopPropagation();
  action();
};
