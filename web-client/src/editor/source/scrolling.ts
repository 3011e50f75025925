/** Where a span of the source is on screen, and how it gets there. */
import { EditorView } from "@codemirror/view";
import { scrollerOf } from "../scrolling";
import type { Span } from "./overlays";

/** A span's box in the viewport. Lines that are not drawn have only an estimated place. */
export function boxOf(view: EditorView, { from, to }: Span): DOMRect {
  const column = view.contentDOM.getBoundingClientRect();
  const at = (pos: number, side: 1 | -1) => {
    const { top, bottom } = view.lineBlockAt(pos);
    const { left } = column;
    return (
      view.coordsAtPos(pos, side) ?? {
        left,
        right: left,
        top: view.documentTop + top,
        bottom: view.documentTop + bottom,
      }
    );
  };
  const first = at(from, 1);
  const last = to > from ? at(to, -1) : first;
  const { left, right } = last.top < first.bottom ? { left: first.left, right: last.right } : column;
  return new DOMRect(left, first.top, right - left, last.bottom - first.top);
}

/** Scrolls the line of `pos` to a height of the viewport. */
export function scrollTo(view: EditorView, pos: number, y: number) {
  const scroller = scrollerOf(view.dom);
  // At once by the estimate, for whoever measures next. CodeMirror corrects it when it has drawn the lines.
  scroller.scrollTop += boxOf(view, { from: pos, to: pos }).top - y;
  const yMargin = Math.max(0, y - scroller.getBoundingClientRect().top);
  view.dispatch({ effects: EditorView.scrollIntoView(pos, { y: "start", yMargin }) });
}

/** Leaves a span that is in view where it is. */
export function reveal(view: EditorView, span: Span) {
  const { top, bottom, height } = scrollerOf(view.dom).getBoundingClientRect();
  const box = boxOf(view, span);
  if (box.top < top || Math.min(box.bottom, box.top + height / 2) > bottom) scrollTo(view, span.from, top + height / 3);
}
