/** Commands and input rules that several constructs are made of. */
import { toggleMark } from "prosemirror-commands";
import { InputRule } from "prosemirror-inputrules";
import type { Attrs, MarkType, Node, NodeType } from "prosemirror-model";
import { EditorState, Selection, TextSelection, type Command, type Transaction } from "prosemirror-state";
import { isInTable } from "prosemirror-tables";
import { isParagraph } from "../model/schema";

/** Puts a rule or table at the caret, and the caret in the table or on the text after the rule. */
export function placeBlock(tr: Transaction, block: Node): Transaction {
  const { $to } = tr.selection;
  const inText = $to.parent.isTextblock;
  let pos = $to.pos;
  if (inText && $to.parentOffset === 0) pos = $to.before();
  else if (inText && ($to.parentOffset === $to.parent.content.size || $to.parent.type.spec.code)) pos = $to.after();
  else if (inText) tr.split(pos++);
  tr.insert(pos, block);
  const after = pos + block.nodeSize;
  if (!tr.doc.resolve(after).nodeAfter?.isTextblock) tr.insert(after, tr.doc.type.schema.nodes.paragraph.create());
  return tr.setSelection(Selection.near(tr.doc.resolve(block.isLeaf ? after : pos))).scrollIntoView();
}

export function insertBlock(create: () => Node): Command {
  return (state, dispatch) => {
    if (isInTable(state)) return false;
    dispatch?.(placeBlock(state.tr, create()));
    return true;
  };
}

/** Puts a block of source at the caret, in the place of an empty line or of the line `typed`, with the caret between its halves. */
export function insertSource(type: NodeType, before: string, after: string, attrs?: Attrs, typed = ""): Command {
  return (state, dispatch) => {
    const { $to } = state.selection;
    if (isInTable(state) || !$to.parent.isTextblock || (typed && typedLine(state) !== typed)) return false;
    const from = isParagraph($to.parent) && (typed || !$to.parent.content.size) ? $to.before() : $to.after();
    const tr = state.tr.replaceWith(from, $to.after(), type.create(attrs, type.schema.text(before + after)));
    dispatch?.(tr.setSelection(TextSelection.create(tr.doc, from + 1 + before.length)).scrollIntoView());
    return true;
  };
}

/** Select All stands outside every list and quote. For their commands it is the text from the first word to the last. */
export function selectedText({ selection }: EditorState): Selection {
  const { $from, $to, empty } = selection;
  return empty || $from.depth || $to.depth || !$from.nodeAfter!.childCount
    ? selection
    : TextSelection.between($from, $to);
}

export function onSelectedText(command: Command): Command {
  return (state, dispatch) => {
    const selection = selectedText(state);
    return command(selection === state.selection ? state : EditorState.create({ doc: state.doc, selection }), dispatch);
  };
}

/** The text of the paragraph that the caret ends, for Enter to turn into a block. */
export function typedLine({ selection: { $from, empty } }: EditorState): string {
  return empty && isParagraph($from.parent) && $from.pos === $from.end() ? $from.parent.textContent : "";
}

/** On means that the button would take it off: all the selected words have it. */
function hasMark(state: EditorState, type: MarkType): boolean {
  const { empty, $from, from, to } = state.selection;
  if (empty) return !!type.isInSet(state.storedMarks ?? $from.marks());
  let [some, all] = [false, true];
  state.doc.nodesBetween(from, to, (node, pos) => {
    if (type.isInSet(node.marks)) some = true;
    else if (node.text?.slice(Math.max(0, from - pos), to - pos).trim()) all = false;
    return all && !node.type.spec.code;
  });
  return some && all;
}

/** The command of a mark that is switched on and off, under the mark's name. */
export function markToggle<Name extends string>(name: Name, type: MarkType, key: string) {
  const command = toggleMark(type, null, { removeWhenPresent: false });
  const named = <Value>(value: Value) => ({ [name]: value }) as Record<Name, Value>;
  const active = named((state: EditorState) => hasMark(state, type));
  return { commands: named(command), active, keys: { [key]: command } };
}

/** "1. " at the start of a heading is its number, not a list. */
export function inParagraph(rule: InputRule): InputRule {
  const { match, handler } = rule as InputRule & {
    match: RegExp;
    handler: Exclude<ConstructorParameters<typeof InputRule>[1], string>;
  };
  return new InputRule(match, (state, ...rest) =>
    isParagraph(state.selection.$from.parent) ? handler(state, ...rest) : null,
  );
}
