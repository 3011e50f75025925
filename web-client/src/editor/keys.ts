import { baseKeymap, chainCommands, exitCode, newlineInCode } from "prosemirror-commands";
import { undoInputRule } from "prosemirror-inputrules";
import { liftListItem, sinkListItem, splitListItem } from "prosemirror-schema-list";
import { Selection, type Command } from "prosemirror-state";
import { goToNextCell } from "prosemirror-tables";
import { nodes } from "../markdown/schema";
import { followAtCaret } from "./addresses";
import { commands, placeBlock, toggleTask } from "./commands";
import { cellBelow, nextCell } from "./table-commands";

const hardBreak: Command = (state, dispatch) => {
  if (state.selection.$from.parent.type !== nodes.paragraph) return false;
  dispatch?.(state.tr.replaceSelectionWith(nodes.hardBreak.create()).scrollIntoView());
  return true;
};

/** Enter after a fence or a rule that was typed on a line of its own. */
const finishTypedBlock: Command = (state, dispatch) => {
  const { $from, empty } = state.selection;
  if (!empty || $from.parent.type !== nodes.paragraph || $from.pos !== $from.end()) return false;
  const typed = /^(?:(?:```|~~~)([\w+#-]*)|\*\*\*|___)$/.exec($from.parent.textContent);
  if (!typed) return false;
  const tr = state.tr.delete($from.start(), $from.end());
  const info = typed[1];
  dispatch?.(
    info === undefined
      ? placeBlock(tr, nodes.rule.create())
      : tr.setBlockType($from.start(), $from.start(), nodes.codeBlock, { info }),
  );
  return true;
};

/** A third Enter at the end of code leaves it. */
const leaveCode: Command = (state, dispatch) => {
  const { $from, empty } = state.selection;
  if (!empty || !$from.parent.type.spec.code || $from.pos !== $from.end() || !$from.parent.textContent.endsWith("\n\n"))
    return false;
  return exitCode(state, dispatch && ((tr) => dispatch(tr.delete($from.pos - 2, $from.pos))));
};

const splitItem: Command = (state, dispatch) => {
  const { $from } = state.selection;
  const isTask = $from.depth > 1 && $from.node(-1).attrs.checked != null;
  return splitListItem(nodes.item, { checked: isTask ? false : null })(state, dispatch);
};

/** Backspace at the start of an item, a heading or code takes that form off before it joins anything. */
const unformat: Command = (state, dispatch) => {
  const { $from, empty } = state.selection;
  if (!empty || $from.parentOffset > 0 || !$from.parent.isTextblock) return false;
  const isFirst = $from.index(-1) === 0;
  if (isFirst && $from.node(-1).type === nodes.item) return liftListItem(nodes.item)(state, dispatch);
  return (isFirst || !$from.parent.content.size) && commands.paragraph(state, dispatch);
};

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

const enter = chainCommands(cellBelow, leaveCode, newlineInCode, finishTypedBlock, splitItem, baseKeymap.Enter!);

/** Tab is taken only where it does something, so that elsewhere it leaves the editor. */
export const keys: Record<string, Command> = {
  ...baseKeymap,
  Enter: enter,
  "Shift-Enter": chainCommands(hardBreak, enter),
  "Mod-Enter": chainCommands(exitCode, toggleTask),
  "Alt-Enter": followAtCaret,
  Backspace: chainCommands(undoInputRule, unformat, baseKeymap.Backspace!),
  Tab: chainCommands(nextCell, sinkListItem(nodes.item)),
  "Shift-Tab": chainCommands(goToNextCell(-1), (state, dispatch) => {
    const { $from } = state.selection;
    return $from.depth > 3 && $from.node(-3).type === nodes.item && liftListItem(nodes.item)(state, dispatch);
  }),
  ArrowDown: lineBelow,
  "Ctrl-Home": jumpTo("atStart"),
  "Ctrl-End": jumpTo("atEnd"),
  "Mod-z": commands.undo,
  "Mod-y": commands.redo,
  "Shift-Mod-z": commands.redo,
  "Mod-b": commands.bold,
  "Mod-i": commands.italic,
  "Mod-e": commands.code,
  "Shift-Mod-x": commands.strike,
  "Shift-Mod-7": commands.orderedList,
  "Shift-Mod-8": commands.bulletList,
  "Shift-Mod-9": commands.taskList,
  "Mod-Alt-0": commands.paragraph,
  "Mod-Alt-1": commands.heading1,
  "Mod-Alt-2": commands.heading2,
  "Mod-Alt-3": commands.heading3,
};
