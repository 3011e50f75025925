import { gapCursor } from "prosemirror-gapcursor";
import { keymap } from "prosemirror-keymap";
import type { Node } from "prosemirror-model";
import { EditorState, Selection, type Plugin } from "prosemirror-state";
import { tableEditing } from "prosemirror-tables";
import { sparingHistory } from "./history";
import { escapeThenTab, keys } from "./keys";
import { normaliser } from "./normalise";
import { pastedSources } from "./pasted-sources";
import { typedSpaces } from "./typed-spaces";
import { typingPlugins } from "./typing";

/** Everything about editing that needs no browser. */
export function createState(doc: Node, viewPlugins: Plugin[] = []): EditorState {
  return EditorState.create({
    doc,
    // In text, so that a first key never replaces a rule that opens the document.
    selection: Selection.findFrom(doc.resolve(0), 1, true) ?? undefined,
    plugins: [
      ...typingPlugins,
      escapeThenTab(),
      tableEditing(),
      keymap(keys),
      gapCursor(),
      sparingHistory(),
      normaliser,
      typedSpaces,
      pastedSources,
      ...viewPlugins,
    ],
  });
}
