/** Remembers where Markdown was pasted, so that it is saved as it was spelled. */
import { isHistoryTransaction } from "prosemirror-history";
import { Plugin, type Transaction } from "prosemirror-state";
import type { Paste } from "../markdown/write/pasted";
import { MOVED } from "./move";
import { isOutside } from "./outside";

interface Tracked extends Paste {
  /** The words that it had, while it is deleted or undone. */
  gone?: string;
}

/** What is typed beside a paste is no part of it, nor is what replaces it. Undo and redo can bring it back. */
function mapPaste(paste: Tracked, tr: Transaction): Tracked {
  tr.mapping.maps.forEach((map, index) => {
    const { source, from, to, gone } = paste;
    const end = map.map(to, -1);
    paste = { source, from: gone === undefined ? Math.min(end, map.map(from, 1)) : end, to: end, gone };
    map.forEach((oldFrom, oldTo, newFrom, newTo) => {
      if (oldFrom > from || oldTo < to) return;
      if (gone === undefined)
        paste = { source, from: newFrom, to: newFrom, gone: tr.docs[index]!.textBetween(from, to) };
      else if (isHistoryTransaction(tr) && (tr.docs[index + 1] ?? tr.doc).textBetween(newFrom, newTo) === gone)
        paste = { source, from: newFrom, to: newTo };
    });
  });
  return paste;
}

/** A transaction with a `Paste` as this plugin's meta adds it. */
export const pastedSources: Plugin<readonly Tracked[]> = new Plugin({
  state: {
    init: (): readonly Tracked[] => [],
    apply(tr, pastes) {
      // From then on the spelling is in the text that was read.
      if (isOutside(tr) || tr.getMeta(MOVED)) return [];
      return tr.docChanged
        ? pastes.map((paste) => mapPaste(paste, tr)).concat(tr.getMeta(pastedSources) ?? [])
        : pastes;
    },
  },
});
