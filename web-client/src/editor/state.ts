import { gapCursor } from "prosemirror-gapcursor";
import { keymap } from "prosemirror-keymap";
import type { Node } from "prosemirror-model";
import { EditorState, Selection, type Plugin } from "prosemirror-state";
import { tableEditing } from "prosemirror-tables";
import { isRaw } from "../markdown/model/schema";
import { sparingHistory } from "./history";
import { escapeThenTab, keys } from "./keys";
import { plainLiterals } from "./literals";
import { normaliser } from "./normalise";
import { pastedSources } from "./pasted-sources";
import { typedSpaces } from "./typed-spaces";
import { typingPlugins } from "./typing";

/** In text, so that a first key never replaces a rule. And below a README's header, whose source the caret would open. */
function firstCaret(doc: Node): Selection | undefined {
  const first = doc.children.findIndex((block) => !isRaw(block));
  const $start = doc.resolve(doc.resolve(0).posAtIndex(Math.max(0, first)));
  return Selection.findFrom($start, 1, true) ?? Selection.findFrom($start, -1, true) ?? undefined;
}

/** Everything about editing that needs no browser. */
export function createState(doc: Node, viewPlugins: Plugin[] = []): EditorState {
  return EditorState.create({
    doc,
    selection: firstCaret(doc),
    plugins: [
      ...typingPlugins,
      escapeThenTab(),
      tableEditing(),
      keymap(keys),
      gapCursor(),
      sparingHistory(),
      normaliser,
      plainLiterals,
      typedSpaces,
      pastedSources,
      ...viewPlugins,
    ],
  });
}
