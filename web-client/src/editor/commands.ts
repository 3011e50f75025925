/** The commands, keys and input rules of all constructs, and which commands are on. */
import { redo, redoDepth, undo, undoDepth } from "prosemirror-history";
import type { Command, EditorState } from "prosemirror-state";
import { nodes, schema } from "../markdown";
import { constructsOf } from "../markdown/model/schema";
import { linkAddress } from "../markdown/syntax/link";
import { selectedPicture } from "../markdown/syntax/picture";
import type { Active, CommandName, TextStyle } from "./api";
import { moveSelected } from "./move";
import { clearSlash } from "./slash";

export const editing = constructsOf(schema).flatMap((construct) => construct.editing?.(schema) ?? []);

export const commands: Record<CommandName, Command> = Object.assign(
  { undo, redo, clearSlash, moveUp: moveSelected(-1), moveDown: moveSelected(1) },
  ...editing.map((it) => it.commands),
);

const toggles = editing.flatMap(({ active = {} }) => Object.entries(active));

export function activeIn(state: EditorState): Active {
  const { type, attrs } = state.selection.$from.parent;
  return {
    ...Object.fromEntries(toggles.map(([name, isOn]) => [name, isOn(state)])),
    style: type === nodes.heading ? (`heading${attrs.level}` as TextStyle) : type.spec.code ? "codeBlock" : "paragraph",
    link: linkAddress(state),
    picture: selectedPicture(state),
    canUndo: undoDepth(state) > 0,
    canRedo: redoDepth(state) > 0,
  } as Active;
}
