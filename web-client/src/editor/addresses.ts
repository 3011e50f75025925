/** Follows links and addresses. */
import { Plugin, type Command } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { isWebAddress } from "../markdown/syntax/link";
import { listening } from "./view";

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

export const addresses = new Plugin({
  view: (view) => listening((signal) => view.dom.addEventListener("click", (event) => click(view, event), { signal })),
});

/** Ctrl+click follows a link. In a text that is only read, so does a plain click that is meant for nothing else. */
function click(view: EditorView, event: MouseEvent): void {
  const target = event.target as Element;
  if (target.closest("a")) event.preventDefault();
  const isReading = !view.editable && !target.closest("[data-mark]") && getSelection()?.isCollapsed;
  if ((event.ctrlKey || event.metaKey || isReading) && followAddress(target)) event.stopImmediatePropagation();
}
