/** Addresses in the text: drawing the bare ones, and following any. */
import type { Node } from "prosemirror-model";
import { Plugin, type Command } from "prosemirror-state";
import { Decoration, type EditorView } from "prosemirror-view";
import { isWebAddress } from "../markdown/schema";
import { ShownDecorations } from "./shown-decorations";
import { listening, onEachEdit } from "./view";
import type { Viewport } from "./viewport";

const NOTABLE = /\b(?:https?:\/\/|www\.)[^\s<>]{1,2000}|\[\^[^\]\s]{1,200}\]/g;

/** Without the punctuation of the sentence around it. */
function trimAddress(address: string): string {
  let end = address.length;
  let unopened = address.split(")").length - address.split("(").length;
  while (/[.,:;!?'"*_~\]]/.test(address[end - 1]!) || (address[end - 1] === ")" && unopened-- > 0)) end--;
  return address.slice(0, end);
}

/** Bare addresses and footnote marks are plain text in the file, so they are only drawn as what they are. */
function addressDecorations(doc: Node, from: number, to: number): Decoration[] {
  const decorations: Decoration[] = [];
  doc.nodesBetween(from, to, (node, pos) => {
    if (node.text && !node.marks.some(({ type }) => type.spec.code || type.spec.inclusive === false))
      for (const { 0: found, index } of node.text.matchAll(NOTABLE)) {
        const isFootnote = found[0] === "[";
        const text = isFootnote ? found : trimAddress(found);
        const attrs = isFootnote ? { class: "pd-footnote" } : { class: "pd-autolink", "data-href": text };
        decorations.push(Decoration.inline(pos + index, pos + index + text.length, attrs));
      }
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
    ranges.flatMap(({ from, to }) => addressDecorations(doc, from, to)),
  );
  return new Plugin({
    state: onEachEdit((tr) =>
      shown.map(tr, (set) => {
        const [from, to] = [tr.selection.$head.start(), tr.selection.$head.end()];
        return set.remove(set.find(from, to)).add(tr.doc, addressDecorations(tr.doc, from, to));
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
