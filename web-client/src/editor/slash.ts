/** Notes a `/` typed on an empty line, for as long as the caret stays behind what is typed after it. */
import { Plugin, PluginKey, type Command, type EditorState } from "prosemirror-state";
import { isParagraph } from "../markdown/model/schema";
import { isOutside } from "./outside";

const key = new PluginKey<boolean>("slash");

function typedAfterSlash({ selection: { $head, empty } }: EditorState): string | null {
  const { parent } = $head;
  if (!empty || !isParagraph(parent) || parent.childCount !== 1 || $head.pos !== $head.end()) return null;
  return /^\/(.{0,30})$/.exec(parent.firstChild!.text ?? "")?.[1] ?? null;
}

export const slash = () =>
  new Plugin<boolean>({
    key,
    state: {
      init: () => false,
      apply(tr, wasTyped, before, state) {
        const { $head } = before.selection;
        const typed = typedAfterSlash(state);
        if (typed === null) return false;
        if (wasTyped) return tr.mapping.map($head.start(), -1) === state.selection.$head.start();
        return typed === "" && tr.docChanged && !isOutside(tr) && $head.parent.content.size === 0;
      },
    },
  });

export const slashQuery = (state: EditorState) => (key.getState(state) ? typedAfterSlash(state) : null);

/** Empties the line again, for the command that was chosen. */
export const clearSlash: Command = (state, dispatch) => {
  if (slashQuery(state) === null) return false;
  const { $head } = state.selection;
  dispatch?.(state.tr.delete($head.start(), $head.end()));
  return true;
};
