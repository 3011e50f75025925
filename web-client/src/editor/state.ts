import { gapCursor } from "prosemirror-gapcursor";
import { history } from "prosemirror-history";
import { inputRules } from "prosemirror-inputrules";
import { keymap } from "prosemirror-keymap";
import type { Node } from "prosemirror-model";
import { EditorState, Selection, type Plugin } from "prosemirror-state";
import { tableEditing } from "prosemirror-tables";
import { editing } from "./commands";
import { keys } from "./keys";
import { normaliser } from "./normalise";
import { typedSpaces } from "./typed-spaces";

/** Markdown typed into the text becomes what it stands for. Backspace right after takes that back. */
const shortcuts = inputRules({ rules: editing.flatMap((it) => it.inputRules ?? []) });

/** Everything about editing that needs no browser. */
export function createState(doc: Node, viewPlugins: Plugin[] = []): EditorState {
  return EditorState.create({
    doc,
    // In text, so that a first key never replaces a rule that opens the document.
    selection: Selection.findFrom(doc.resolve(0), 1, true) ?? undefined,
    plugins: [
      shortcuts,
      tableEditing(),
      keymap(keys),
      gapCursor(),
      history({ depth: 500 }),
      normaliser,
      typedSpaces,
      ...viewPlugins,
    ],
  });
}
