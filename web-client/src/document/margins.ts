// The whole sheet is the page, though only the column can be written in.
import type { MouseEvent as ReactMouseEvent } from "react";
import type { Editor } from "../editor/api";
import type { BoxHandle } from "./MarkdownBox";

/** Chromium leaves a selection where it was when the pointer leaves the text, so a quick drag would stop short. */
function selectThroughMargins(text: HTMLElement) {
  const dragging = new AbortController();
  const extend = ({ clientX, clientY, buttons }: MouseEvent) => {
    if (buttons !== 1) return dragging.abort();
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const x = Math.min(Math.max(clientX, left + 1), right - 1);
    const y = Math.min(Math.max(clientY, top + 1), bottom - 1);
    if (x === clientX && y === clientY) return;
    const caret = document.caretPositionFromPoint?.(x, y);
    const selection = getSelection();
    if (caret && text.contains(caret.offsetNode) && selection && text.contains(selection.anchorNode)) {
      selection.extend(caret.offsetNode, caret.offset);
    }
  };
  document.addEventListener("mousemove", extend, dragging);
  document.addEventListener("mouseup", () => dragging.abort(), dragging);
}

/** Acts on the press and not the click, so that a selection that is let go in the margin is kept. */
export function pressSheet(event: ReactMouseEvent, editor: Editor | null, box: BoxHandle | null) {
  const target = event.target as Element;
  if (event.button !== 0) return;
  if (editor?.dom.contains(target)) return selectThroughMargins(editor.dom);
  if (!(editor ?? box) || !target.matches(".pd-sheet, .pd-column, .pd-text")) return;
  event.preventDefault();
  const point = { x: event.clientX, y: event.clientY };
  const under = point.y > event.currentTarget.querySelector(".pd-text")!.getBoundingClientRect().bottom;
  if (editor) editor.focusAt(point);
  else if (under) box?.focusEnd();
  else box?.focus();
}
