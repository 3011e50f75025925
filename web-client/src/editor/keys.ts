import { baseKeymap, chainCommands } from "prosemirror-commands";
import { undoInputRule } from "prosemirror-inputrules";
import { Plugin, Selection, type Command } from "prosemirror-state";
import { nodes } from "../markdown";
import { followAtCaret } from "./addresses";
import { commands, editing } from "./commands";
import { undoTypedMarks } from "./typing";

/** Arrow down from the last line of a table or code that nothing follows starts a paragraph. */
const lineBelow: Command = (state, dispatch, view) => {
  const { $head, empty } = state.selection;
  const inCell = !!$head.parent.type.spec.tableRole;
  if (!empty || !(inCell || $head.parent.type.spec.code)) return false;
  const isLast = inCell ? $head.after(-1) === state.doc.content.size - 1 : $head.after() === state.doc.content.size;
  if (!isLast || !view?.endOfTextblock("down")) return false;
  const tr = state.tr.insert(state.doc.content.size, nodes.paragraph.create());
  dispatch?.(tr.setSelection(Selection.atEnd(tr.doc)).scrollIntoView());
  return true;
};

/** The browser would glide there, through all the hidden blocks of a big document. */
function jumpTo(edge: "atStart" | "atEnd"): Command {
  return (state, dispatch) => {
    const selection = Selection[edge](state.doc);
    if (selection.empty) dispatch?.(state.tr.setSelection(selection).scrollIntoView());
    return selection.empty;
  };
}

/** Each key goes to the constructs, and then to these. */
export const keys: Record<string, Command> = {
  ...baseKeymap,
  "Shift-Enter": (...call) => keys.Enter!(...call),
  "Alt-Enter": followAtCaret,
  ArrowDown: lineBelow,
  "Alt-ArrowUp": commands.moveUp,
  "Alt-ArrowDown": commands.moveDown,
  "Ctrl-Home": jumpTo("atStart"),
  "Ctrl-End": jumpTo("atEnd"),
  "Mod-z": commands.undo,
  "Mod-y": commands.redo,
  // With Caps Lock, a key that is left over would be tried as Mod-z.
  "Shift-Mod-z": chainCommands(commands.redo, () => true),
};

for (const own of [...editing.map((it) => it.keys ?? {}), { Backspace: chainCommands(undoInputRule, undoTypedMarks) }])
  for (const [key, command] of Object.entries(own)) keys[key] = keys[key] ? chainCommands(command, keys[key]) : command;

/** Lists, tables and code keep Tab for themselves. Right after Escape it leaves the editor there too. */
export function escapeThenTab(): Plugin {
  let escaped = false;
  const keydown = (_: unknown, { key }: KeyboardEvent) => {
    const leaves = escaped && key === "Tab";
    if (key !== "Shift") escaped = key === "Escape";
    // True keeps the key from ProseMirror, and leaves it to the browser.
    return leaves;
  };
  const forget = () => void (escaped = false);
  return new Plugin({ props: { handleDOMEvents: { keydown, mousedown: forget, blur: forget } } });
}
