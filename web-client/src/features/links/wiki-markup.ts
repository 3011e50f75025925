// Shows a wiki link's brackets and address while the caret is at it.
import type { Node, ResolvedPos } from "prosemirror-model";
import { Plugin, TextSelection, type EditorState } from "prosemirror-state";
import { Decoration, DecorationSet } from "prosemirror-view";
import { wikiLinksIn } from "../../markdown/syntax/wiki-link";

const partOf = (node: Node | null) => node?.marks.find(({ type }) => type.name === "wikiLink")?.attrs.part;

function wikiLinksAt($pos: ResolvedPos) {
  if (!partOf($pos.nodeAfter) && !partOf($pos.nodeBefore)) return [];
  return wikiLinksIn($pos.parent, $pos.start()).filter(({ from, to }) => from <= $pos.pos && $pos.pos <= to);
}

/** The wiki links that an end of the selection touches. */
export const touchedWikiLinks = ({ selection: { $anchor, $head, empty } }: EditorState) =>
  (empty ? [$head] : [$anchor, $head]).flatMap(wikiLinksAt);

export const wikiMarkup = new Plugin({
  props: {
    decorations(state) {
      const open = touchedWikiLinks(state).map(({ from, to }) =>
        Decoration.inline(from, to, { class: "pd-wiki-open" }),
      );
      return DecorationSet.create(state.doc, open);
    },
    // A click beside the words lands in the hidden markup, and is meant for beside the link.
    createSelectionBetween({ state }, $anchor, $head) {
      const { pos, nodeBefore, nodeAfter } = $head;
      const link = $anchor.pos === pos && wikiLinksAt($head).find(({ from, to }) => from < pos && pos < to);
      if (!link || (partOf(nodeBefore) === "words" && partOf(nodeAfter) === "words")) return null;
      if (touchedWikiLinks(state).some(({ from }) => from === link.from)) return null;
      const isBefore = partOf(nodeBefore) === "markup" && pos - nodeBefore!.nodeSize <= link.from;
      return TextSelection.create(state.doc, isBefore ? link.from : link.to);
    },
  },
});
