/** Draws what plain text stands for, such as a bare address, and follows addresses. */
import type { Node } from "prosemirror-model";
import { Plugin, type Command } from "prosemirror-state";
import { Decoration, type EditorView } from "prosemirror-view";
import { constructsOf } from "../markdown/model/schema";
import { isWebAddress } from "../markdown/syntax/link";
import { ShownDecorations } from "./shown-decorations";
import { listening, onEachEdit } from "./view";
import type { Viewport } from "./viewport";

function textDecorations(doc: Node, from: number, to: number): Decoration[] {
  const decorations: Decoration[] = [];
  doc.nodesBetween(from, to, (node, pos) => {
    if (node.text && !node.marks.some(({ type }) => type.spec.code || type.spec.inclusive === false))
      for (const { decorate } of constructsOf(doc.type.schema))
        for (const { from, text, attrs } of decorate?.(node.text) ?? [])
          decorations.push(Decoration.inline(pos + from, pos + from + text.length, attrs));
    return !node.type.spec.code;
  });
  return decorations;
}

/** Opens the address that this element is part of, if it is one that may be followed. */
function followAddress(target: Element): boolean {
  const link = target.closest<HTMLElement>("[data-href], .pd-autolink");
  const written = link?.dataset.href ?? link?.textContent ?? "";
  const address = /^www\./i.test(written)
    ? `https://${written}`
    : /^[^\s:/@]+@[^\s:/@]+$/.test(written)
      ? `mailto:${written}`
      : written;
  if (isWebAddress(address)) open(address, "_blank", "noopener,noreferrer");
  return isWebAddress(address);
}

export const followAtCaret: Command = ({ selection }, _, view) =>
  [-1, 1].some((side) => {
    const { parentElement } = view!.domAtPos(selection.head, side).node;
    return !!parentElement && followAddress(parentElement);
  });

export function addresses(viewport: Viewport): Plugin {
  const shown = new ShownDecorations(viewport, ({ doc }, ranges) =>
    ranges.flatMap(({ from, to }) => textDecorations(doc, from, to)),
  );
  return new Plugin({
    state: onEachEdit((tr) =>
      shown.map(tr, (set) => {
        const [from, to] = [tr.selection.$head.start(), tr.selection.$head.end()];
        return set.remove(set.find(from, to)).add(tr.doc, textDecorations(tr.doc, from, to));
      }),
    ),
    props: { decorations: shown.get },
    view: (view) =>
      listening((signal) => view.dom.addEventListener("click", (event) => click(view, event), { signal })),
  });
}

/** Ctrl+click follows a link. In a text that is only read, so does a plain click that is meant for nothing else. */
function click(view: EditorView, event: MouseEvent): void {
  const target = event.target as Element;
  if (target.closest("a")) event.preventDefault();
  const isReading = !view.editable && !target.closest("[data-mark]") && getSelection()?.isCollapsed;
  if ((event.ctrlKey || event.metaKey || isReading) && followAddress(target)) event.stopImmediatePropagation();
}
