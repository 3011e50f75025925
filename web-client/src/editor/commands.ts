/** The toolbar's commands, and which of them are on. */
import { setBlockType, toggleMark, wrapIn } from "prosemirror-commands";
import { redo, redoDepth, undo, undoDepth } from "prosemirror-history";
import type { Mark, MarkType, Node, ResolvedPos } from "prosemirror-model";
import { liftListItem, wrapRangeInList } from "prosemirror-schema-list";
import { Selection, type Command, type EditorState, type Transaction } from "prosemirror-state";
import { isInTable } from "prosemirror-tables";
import { liftTarget } from "prosemirror-transform";
import { pictureSource } from "../markdown/links";
import type { PositionRange } from "../markdown/offsets";
import { isList, marks, nodes, schema } from "../markdown/schema";
import type { Active, CommandName, TextStyle } from "./api";
import { tableCommands } from "./table-commands";

type ListKind = "bulletList" | "orderedList" | "taskList";

const listRange = ({ selection }: EditorState) => selection.$from.blockRange(selection.$to, isList);
const quoteRange = ({ selection }: EditorState) =>
  selection.$from.blockRange(selection.$to, (node) => node.type === nodes.quote);

function listKind(state: EditorState): ListKind | undefined {
  const range = listRange(state);
  if (!range) return undefined;
  if (range.parent.maybeChild(range.startIndex)?.attrs.checked != null) return "taskList";
  return range.parent.type === nodes.orderedList ? "orderedList" : "bulletList";
}

function toggleList(kind: ListKind): Command {
  const type = kind === "orderedList" ? nodes.orderedList : nodes.bulletList;
  return (state, dispatch) => {
    if (listKind(state) === kind) return liftListItem(nodes.item)(state, dispatch);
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
  };
}

const toggleQuote: Command = (state, dispatch) => {
  const range = quoteRange(state);
  if (!range) {
    // An item or a cell cannot be quoted by itself, but its list or table can.
    const whole = state.selection.$from.blockRange(
      state.selection.$to,
      (node) => node.type.contentMatch.matchType(nodes.quote) !== null,
    );
    if (!whole || wrapIn(nodes.quote)(state)) return wrapIn(nodes.quote)(state, dispatch);
    dispatch?.(state.tr.wrap(whole, [{ type: nodes.quote }]));
    return true;
  }
  const target = liftTarget(range);
  if (target !== null) dispatch?.(state.tr.lift(range, target).scrollIntoView());
  return target !== null;
};

/** Ticks or clears the task that holds the caret. */
export const toggleTask: Command = (state, dispatch) => {
  const range = listRange(state);
  if (listKind(state) !== "taskList") return false;
  dispatch?.(state.tr.setNodeAttribute(range!.start, "checked", !range!.parent.child(range!.startIndex).attrs.checked));
  return true;
};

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
  if (!tr.doc.resolve(after).nodeAfter?.isTextblock) tr.insert(after, nodes.paragraph.create());
  return tr.setSelection(Selection.near(tr.doc.resolve(block.isLeaf ? after : pos))).scrollIntoView();
}

function insertBlock(create: () => Node): Command {
  return (state, dispatch) => {
    if (isInTable(state)) return false;
    dispatch?.(placeBlock(state.tr, create()));
    return true;
  };
}

function emptyTable(): Node {
  const row = (type = nodes.cell) => nodes.row.create(null, [type.create(), type.create(), type.create()]);
  return nodes.table.create(null, [row(nodes.headerCell), row(), row()]);
}

/** The link that the caret is in or beside. */
function linkAt($pos: ResolvedPos): (PositionRange & { mark: Mark }) | undefined {
  const linkOf = (node: Node | null) => node?.marks.find(({ type }) => type === marks.link || type === marks.autolink);
  const mark = linkOf($pos.nodeAfter) ?? linkOf($pos.nodeBefore);
  if (!mark) return undefined;
  const range = { from: $pos.start(), to: $pos.end(), mark };
  $pos.parent.forEach((child, offset) => {
    const from = $pos.start() + offset;
    if (mark.isInSet(child.marks)) return;
    if (from >= $pos.pos) range.to = Math.min(range.to, from);
    else range.from = from + child.nodeSize;
  });
  return range;
}

const linkRange = ({ selection }: EditorState) => (selection.empty ? linkAt(selection.$from) : selection);

export function setLink(address: string): Command {
  return (state, dispatch) => {
    const href = address.trim();
    const { parent } = state.selection.$from;
    if (!href || (parent.isTextblock ? !parent.type.allowsMarkType(marks.link) : state.selection.empty)) return false;
    const link = marks.link.create({ href });
    const range = linkRange(state);
    dispatch?.(
      range
        ? state.tr.addMark(range.from, range.to, link)
        : state.tr.replaceSelectionWith(schema.text(href, [link]), false),
    );
    return true;
  };
}

const unlink: Command = (state, dispatch) => {
  const range = linkRange(state);
  if (!range || ![marks.link, marks.autolink].some((type) => state.doc.rangeHasMark(range.from, range.to, type)))
    return false;
  dispatch?.(state.tr.removeMark(range.from, range.to, marks.link).removeMark(range.from, range.to, marks.autolink));
  return true;
};

/** Code holds only text, so a picture goes in as its Markdown. */
const codeBlock: Command = (state, dispatch) => {
  if (!setBlockType(nodes.codeBlock)(state)) return false;
  const {
    tr,
    selection: { $from, $to },
  } = state;
  const [from, to] = [
    $from.parent.isTextblock ? $from.start() : $from.pos,
    $to.parent.isTextblock ? $to.end() : $to.pos,
  ];
  state.doc.nodesBetween(from, to, (node, pos) => {
    if (node.type === nodes.picture) tr.insertText(pictureSource(node), tr.mapping.map(pos), tr.mapping.map(pos + 1));
    return node.type !== nodes.table;
  });
  dispatch?.(tr.setBlockType(from, tr.mapping.map(to), nodes.codeBlock).scrollIntoView());
  return true;
};

const heading = (level: number) => setBlockType(nodes.heading, { level });
const toggle = (type: MarkType) => toggleMark(type, null, { removeWhenPresent: false });

export const commands: Record<CommandName, Command> = {
  undo,
  redo,
  paragraph: setBlockType(nodes.paragraph),
  heading1: heading(1),
  heading2: heading(2),
  heading3: heading(3),
  heading4: heading(4),
  heading5: heading(5),
  heading6: heading(6),
  codeBlock,
  bold: toggle(marks.bold),
  italic: toggle(marks.italic),
  strike: toggle(marks.strike),
  code: toggle(marks.code),
  unlink,
  bulletList: toggleList("bulletList"),
  orderedList: toggleList("orderedList"),
  taskList: toggleList("taskList"),
  quote: toggleQuote,
  table: insertBlock(emptyTable),
  rule: insertBlock(() => nodes.rule.create()),
  ...tableCommands,
};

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

export function activeIn(state: EditorState): Active {
  const { $from, empty } = state.selection;
  const { type, attrs } = $from.parent;
  const link = linkAt($from);
  const list = listKind(state);
  return {
    style: type === nodes.heading ? (`heading${attrs.level}` as TextStyle) : type.spec.code ? "codeBlock" : "paragraph",
    bold: hasMark(state, marks.bold),
    italic: hasMark(state, marks.italic),
    strike: hasMark(state, marks.strike),
    code: hasMark(state, marks.code),
    bulletList: list === "bulletList",
    orderedList: list === "orderedList",
    taskList: list === "taskList",
    quote: !!quoteRange(state),
    link:
      link && (empty || link.to > $from.pos)
        ? (link.mark.attrs.href ?? state.doc.textBetween(link.from, link.to))
        : null,
    table: isInTable(state),
    canUndo: undoDepth(state) > 0,
    canRedo: redoDepth(state) > 0,
    selected: !empty,
  };
}
