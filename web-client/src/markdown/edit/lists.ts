/** The commands, keys and input rules of lists and tasks. */
import { InputRule, wrappingInputRule } from "prosemirror-inputrules";
import { NodeRange, type Node, type NodeType, type Schema } from "prosemirror-model";
import { liftListItem, sinkListItem, splitListItem, wrapRangeInList } from "prosemirror-schema-list";
import { EditorState, TextSelection, type Command, type Transaction } from "prosemirror-state";
import { isInTable } from "prosemirror-tables";
import { isBlank, isItem, isList, isTask } from "../model/schema";
import { inParagraph, onSelectedText, selectedText } from "./commands";

export function listEditing({ nodes }: Schema) {
  const commands = {
    bulletList: toggleList("bulletList"),
    orderedList: toggleList("orderedList"),
    taskList: toggleList("taskList"),
  };
  const is = (kind: ListKind) => (state: EditorState) => listKind(state) === kind;
  return {
    commands,
    active: { bulletList: is("bulletList"), orderedList: is("orderedList"), taskList: is("taskList") },
    keys: {
      Enter: splitItem,
      "Mod-Enter": toggleTask,
      Backspace: leaveList,
      Tab: keptInList(sinkListItem(nodes.item)),
      "Shift-Tab": keptInList(outdent),
      "Shift-Mod-7": commands.orderedList,
      "Shift-Mod-8": commands.bulletList,
      "Shift-Mod-9": commands.taskList,
    },
    inputRules: [
      inParagraph(wrappingInputRule(/^[-+*] $/, nodes.bulletList)),
      inParagraph(wrappingInputRule(/^(\d{1,9})[.)] $/, nodes.orderedList, (match) => ({ start: Number(match[1]) }))),
      inParagraph(new InputRule(/^\[([ xX]?)\] $/, typedTask)),
    ],
  };
}

type ListKind = "bulletList" | "orderedList" | "taskList";

function listRange(state: EditorState): NodeRange | null {
  const { $from, $to } = selectedText(state);
  return $from.blockRange($to, isList);
}

const kindOf = (list: Node, item: Node): ListKind => (isTask(item) ? "taskList" : (list.type.name as ListKind));

/** The selected blocks with their positions, last first, if there are lists among them. */
function blocksAroundLists(state: EditorState): { node: Node; pos: number }[] {
  const { $from, $to } = selectedText(state);
  const range = listRange(state) ? null : $from.blockRange($to);
  const blocks: { node: Node; pos: number }[] = [];
  for (let index = range?.startIndex ?? 0, pos = range?.start ?? 0; range && index < range.endIndex; index++) {
    const node = range.parent.child(index);
    if (!isBlank(node)) blocks.push({ node, pos });
    pos += node.nodeSize;
  }
  return blocks.some(({ node }) => isList(node)) ? blocks.reverse() : [];
}

function listKind(state: EditorState): ListKind | undefined {
  const range = listRange(state);
  if (range) return kindOf(range.parent, range.parent.maybeChild(range.startIndex) ?? range.parent.lastChild!);
  const kinds = new Set(
    blocksAroundLists(state).map(({ node }) => (isList(node) ? kindOf(node, node.firstChild!) : undefined)),
  );
  return kinds.size === 1 ? [...kinds][0] : undefined;
}

/** For a selection that reaches beyond one list: all of it becomes one list of this kind, or none is left. */
function toggleAcrossLists(state: EditorState, kind: ListKind, type: NodeType): Transaction {
  const { tr, schema } = state;
  const isOn = listKind(state) === kind;
  const checked = kind === "taskList" ? false : null;
  for (const { node, pos } of blocksAroundLists(state)) {
    const [$start, $end] = [tr.doc.resolve(pos), tr.doc.resolve(pos + node.nodeSize)];
    if (!isList(node))
      tr.wrap(new NodeRange($start, $end, $start.depth), [{ type }, { type: schema.nodes.item, attrs: { checked } }]);
    else if (isOn) {
      const selection = TextSelection.between($start, $end);
      liftListItem(schema.nodes.item)(EditorState.create({ doc: tr.doc, selection }), ({ steps }) =>
        steps.forEach((step) => tr.step(step)),
      );
    } else {
      if (node.type !== type) tr.setNodeMarkup(pos, type);
      node.forEach(
        (item, offset) =>
          isTask(item) === (kind === "taskList") || tr.setNodeAttribute(pos + 1 + offset, "checked", checked),
      );
    }
  }
  return tr;
}

function toggleList(kind: ListKind): Command {
  return onSelectedText((state, dispatch) => {
    const type = kind === "orderedList" ? state.schema.nodes.orderedList : state.schema.nodes.bulletList;
    if (blocksAroundLists(state).length) {
      dispatch?.(toggleAcrossLists(state, kind, type).scrollIntoView());
      return true;
    }
    if (listKind(state) === kind) return liftListItem(state.schema.nodes.item)(state, dispatch);
    const { tr } = state;
    const around = listRange(state);
    if (!around) {
      const blocks = state.selection.$from.blockRange(state.selection.$to);
      if (!blocks || isInTable(state) || !wrapRangeInList(tr, blocks, type)) return false;
    } else if (kind !== "taskList" && around.parent.type !== type)
      tr.setNodeMarkup(around.$from.before(around.depth), type);
    const items = tr.selection.$from.blockRange(tr.selection.$to, isList);
    items?.parent.forEach((item, offset, index) => {
      const checked = kind === "taskList" ? (item.attrs.checked ?? false) : null;
      if (index >= items.startIndex && index < items.endIndex && checked !== item.attrs.checked)
        tr.setNodeAttribute(items.$from.start(items.depth) + offset, "checked", checked);
    });
    dispatch?.(tr.scrollIntoView());
    return true;
  });
}

/** Where an item cannot move, Tab does nothing: leaving the editor would send the next letters nowhere. */
function keptInList(command: Command): Command {
  return (state, dispatch) => command(state, dispatch) || !!listRange(state);
}

/** Ticks or clears the task that holds the caret. */
export const toggleTask: Command = (state, dispatch) => {
  const range = listRange(state);
  if (!range || listKind(state) !== "taskList") return false;
  dispatch?.(state.tr.setNodeAttribute(range.start, "checked", !range.parent.child(range.startIndex).attrs.checked));
  return true;
};

const splitItem: Command = (state, dispatch) => {
  const { $from } = state.selection;
  const checked = $from.depth > 1 && isTask($from.node(-1)) ? false : null;
  return splitListItem(state.schema.nodes.item, { checked })(state, dispatch);
};

/** Backspace at the start of an item takes its marker off before it joins anything. */
const leaveList: Command = (state, dispatch) => {
  const { $from, empty } = state.selection;
  if (!empty || $from.parentOffset > 0 || !$from.parent.isTextblock) return false;
  return $from.index(-1) === 0 && isItem($from.node(-1)) && liftListItem(state.schema.nodes.item)(state, dispatch);
};

const outdent: Command = (state, dispatch) => {
  const { $from } = state.selection;
  return $from.depth > 3 && isItem($from.node(-3)) && liftListItem(state.schema.nodes.item)(state, dispatch);
};

function typedTask({ doc, tr, schema: { nodes } }: EditorState, match: RegExpMatchArray, start: number, end: number) {
  const $start = doc.resolve(start);
  const attrs = { checked: /x/i.test(match[1]!) };
  tr.delete(start, end);
  if (isItem($start.node(-1)) && $start.index(-1) === 0) return tr.setNodeMarkup($start.before(-1), null, attrs);
  return tr.wrap(tr.doc.resolve(start).blockRange()!, [{ type: nodes.bulletList }, { type: nodes.item, attrs }]);
}

/** Two lists of one kind are read as one, unless their markers differ. */
export function joinWithListBefore(tr: Transaction, { type, attrs }: Node, pos: number): void {
  const { nodeBefore: before, nodeAfter } = tr.doc.resolve(pos);
  if (before?.type !== type || (before.attrs.marker && attrs.marker && before.attrs.marker !== attrs.marker)) return;
  if (!before.attrs.marker) tr.setNodeAttribute(pos - before.nodeSize, "marker", nodeAfter!.attrs.marker);
  tr.join(pos);
}
