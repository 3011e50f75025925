/** The grip left of the block under the pointer, by which it is dragged. The keys for the same are Alt+Up and Alt+Down. */
import { Plugin } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import type { PositionRange } from "../markdown/offsets";
import { moveBlocks } from "./move";
import { scrollerOf } from "./scrolling";

/** Nearer than this to the scroller's edge, a drag scrolls. */
const EDGE_PX = 48;

interface Block extends PositionRange {
  box: DOMRect;
}

/** The top block at a height of the viewport. */
function blockAt(view: EditorView, y: number): Block | undefined {
  const { left, right, top, bottom } = view.dom.getBoundingClientRect();
  const found = view.posAtCoords({ left: (left + right) / 2, top: Math.min(Math.max(y, top + 1), bottom - 1) });
  if (!found) return undefined;
  const { doc } = view.state;
  const $pos = doc.resolve(found.inside >= 0 ? found.inside : found.pos);
  const index = Math.min($pos.index(0), doc.childCount - 1);
  const from = $pos.depth ? $pos.before(1) : $pos.posAtIndex(index, 0);
  const box = (view.nodeDOM(from) as Element).getBoundingClientRect();
  return { from, to: from + doc.child(index).nodeSize, box };
}

function overlay(view: EditorView, className: string): HTMLElement {
  const element = Object.assign(document.createElement("div"), { className, hidden: true });
  view.dom.after(element);
  return element;
}

/** Shows an overlay at a height of the viewport, at the text's left edge. */
function showAt(view: EditorView, element: HTMLElement, y: number) {
  const { top, width } = view.dom.getBoundingClientRect();
  element.hidden = false;
  element.style.cssText = `left: ${view.dom.offsetLeft}px; top: ${view.dom.offsetTop + y - top}px; --width: ${width}px`;
}

function drag(view: EditorView, block: Block, line: HTMLElement, { y }: { y: number }, dragging: AbortController) {
  const { doc } = view.state;
  const scroller = scrollerOf(view.dom);
  let target = block.from;
  function follow() {
    if (dragging.signal.aborted) return;
    // Someone else's change has moved the positions.
    if (view.state.doc !== doc) return dragging.abort();
    const { top, bottom } = scroller.getBoundingClientRect();
    scroller.scrollTop += (Math.min(0, y - top - EDGE_PX) + Math.max(0, y - bottom + EDGE_PX)) / 3;
    aim(Math.min(Math.max(y, top + 1), bottom - 1));
    requestAnimationFrame(follow);
  }
  function aim(y: number) {
    const over = blockAt(view, y);
    if (!over) return;
    const isAbove = y < over.box.top + over.box.height / 2;
    target = isAbove ? over.from : over.to;
    showAt(view, line, isAbove ? over.box.top - 6 : over.box.bottom + 6);
    line.hidden = target === block.from || target === block.to;
  }
  function drop(event: PointerEvent) {
    dragging.abort();
    aim(event.y);
    line.hidden = true;
    const tr = view.state.doc === doc && moveBlocks(view.state, block, target);
    if (tr) view.dispatch(tr);
    view.focus();
  }
  dragging.signal.addEventListener("abort", () => (line.hidden = true));
  document.addEventListener("pointermove", (event) => (y = event.y), dragging);
  document.addEventListener("pointerup", drop, dragging);
  document.addEventListener("pointercancel", () => dragging.abort(), dragging);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && dragging.abort(), dragging);
  follow();
}

export const dragHandle = () =>
  new Plugin({
    view(view) {
      const [grip, line] = [overlay(view, "pd-grip"), overlay(view, "pd-drop-line")];
      const listening = new AbortController();
      let dragging: AbortController | undefined;
      let block: Block | undefined;
      const point = ({ y, buttons }: MouseEvent) => {
        if (buttons || !view.editable || view.state.doc.childCount < 2) return;
        block = blockAt(view, y);
        if (block) showAt(view, grip, block.box.top);
      };
      const press = (event: PointerEvent) => {
        if (event.button !== 0 || !block) return;
        event.preventDefault();
        drag(view, block, line, event, (dragging = new AbortController()));
      };
      view.dom.addEventListener("mousemove", point, listening);
      grip.addEventListener("pointerdown", press, listening);
      return {
        update(_, before) {
          if (view.state.doc !== before.doc) grip.hidden = true;
        },
        destroy() {
          listening.abort();
          dragging?.abort();
          grip.remove();
          line.remove();
        },
      };
    },
  });
