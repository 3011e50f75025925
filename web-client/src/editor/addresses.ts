/** Addresses in the text: drawing the bare ones, and following any. */
import type { Node } from "prosemirror-model";
import type { Command } from "prosemirror-state";
import { Decoration } from "prosemirror-view";
import { isWebAddress } from "../markdown/schema";

const NOTABLE = /\b(?:https?:\/\/|www\.)[^\s<>]{1,2000}|\[\^[^\]\s]{1,200}\]/g;

/** Without the punctuation of the sentence around it. */
function trimAddress(address: string): string {
  let end = address.length;
  let unopened = address.split(")").length - address.split("(").length;
  while (/[.,:;!?'"*_~\]]/.test(address[end - 1]!) || (address[end - 1] === ")" && unopened-- > 0)) end--;
  return address.slice(0, end);
}

/** Bare addresses and footnote marks are plain text in the file, so they are only drawn as what they are. */
export function addressDecorations(doc: Node, from: number, to: number): Decoration[] {
  const decorations: Decoration[] = [];
  doc.nodesBetween(from, to, (node, pos) => {
    if (node.text && !node.marks.some(({ type }) => type.spec.code || type.spec.inclusive === false))
      for (const { 0: found, index } of node.text.matchAll(NOTABLE)) {
        const isFootnote = found[0] === "[";
        const text = isFootnote ? found : trimAddress(found);
        const attrs = isFootnote ? { class: "pd-footnote" } : { class: "pd-autolink", "data-href": text };
        decorations.push(Decoration.inline(pos + index, pos + index + text.length, attrs, { address: true }));
      }
    return !node.type.spec.code;
  });
  return decorations;
}

/** Opens the address that this element is part of, if it is one that may be followed. */
export function followAddress(target: Element): boolean {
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
