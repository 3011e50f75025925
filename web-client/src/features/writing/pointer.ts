// Mouse handling in the margins: a click or a drag beside the text acts on the text.
import type { MouseEvent as ReactMouseEvent } from "react";
import type { TextView } from "../../editor/api";

/** The place in `text` that is level with a point beside it, where the browser can tell. */
function caretNearest(text: HTMLElement, { x, y }: { x: number; y: number }): CaretPosition | null {
  const { left, right, top, bottom } = text.getBoundingClientRect();
  const inside = (value: number, least: number, most: number) => Math.min(Math.max(value, least + 1), most - 1);
  const caret = document.caretPositionFromPoint?.(inside(x, left, right), inside(y, top, bottom));
  return caret && text.contains(caret.offsetNode) ? caret : null;
}

/** Chromium leaves a selection where it was when the pointer leaves the text, so a quick drag would stop short. */
function selectThroughMargins(text: HTMLElement) {
  const dragging = new AbortController();
  const extend = (event: MouseEvent) => {
    if (event.buttons !== 1) return dragging.abort();
    if (text.contains(document.elementFromPoint(event.x, event.y))) return;
    const caret = caretNearest(text, event);
    const selection = getSelection();
    if (caret && selection && text.contains(selection.anchorNode)) selection.extend(caret.offsetNode, caret.offset);
  };
  document.addEventListener("mousemove", extend, dragging);
  document.addEventListener("mouseup", () => dragging.abort(), dragging);
}

/** Acts on the press and not the click, so that a selection that is let go in the margin is kept. */
export function onSheetMouseDown(event: ReactMouseEvent, editor: TextView | null, surface: TextView | null) {
  const target = event.target as Element;
  if (event.button !== 0) return;
  if (editor?.dom.contains(target)) return selectThroughMargins(editor.dom);
  if (!surface || !target.matches(".pd-sheet, .pd-column, .pd-text")) return;
  event.preventDefault();
  surface.focusAt(event.nativeEvent);
}
