/** Bulleted and numbered lists, and tasks, which are items with a box. */
import type { Token } from "markdown-it";
import type { Attrs, Node, NodeType } from "prosemirror-model";
import type { NodeView } from "prosemirror-view";
import { joinWithListBefore, listEditing } from "../edit/lists";
import { plainView } from "../edit/plain-view";
import { nestWordLists } from "../edit/word-lists";
import type { BlockReader, Construct, NodeSyntax, ViewContext, WriteContext } from "../model/construct";
import { EMPTY_LINE, innerLines, isEmpty, offsetOf, prefixIn, withoutPrefix, withPrefix } from "../model/lines";
import { isBlank, isItem, isList, isParagraph, isProse, isTask } from "../model/schema";
import type { Draft, Line, Span } from "../model/source";
import { columnAfter, indentOf } from "../model/spacing";
import type { Convention } from "../model/style";
import { attribute } from "../read/tokenizer";
import { canCopy, dropsSpelling, writeBlock, writeChildren } from "../write/blocks";
import { childrenOf } from "../write/draft";
import { gapAt } from "../write/gaps";

export const list = {
  nodes: {
    // `marker` is what tells two neighbouring lists apart; null until the list has been written.
    bulletList: {
      group: "block list",
      content: "item+",
      attrs: { marker: { default: null } },
      parseDOM: [{ tag: "ul" }],
      toDOM: () => ["ul", { dir: "auto" }, 0],
      markdown: listSyntax("bullet_list_open"),
    },
    orderedList: {
      group: "block list",
      content: "item+",
      attrs: { start: { default: 1 }, marker: { default: null } },
      parseDOM: [
        { tag: "ol", getAttrs: (dom) => ({ start: Number(/^\d{1,9}$/.exec(dom.getAttribute("start") ?? "") ?? 1) }) },
      ],
      toDOM: (node) => ["ol", { dir: "auto", start: node.attrs.start === 1 ? null : node.attrs.start }, 0],
      markdown: listSyntax("ordered_list_open"),
    },
    item: {
      content: "block+",
      defining: true,
      attrs: { checked: { default: null } },
      parseDOM: [{ tag: "li", getAttrs: pastedItem }],
      toDOM: (node) => ["li", { "data-checked": node.attrs.checked }, 0],
      markdown: {
        kind: "part",
        read: { list_item_open: readItem },
        stripPrefixes(lines, span) {
          const head = itemHead(span);
          return lines.map((line, index) =>
            withoutPrefix(line, index ? indentLength(line, head.width) : headText(head).length),
          );
        },
        interrupts: () => true,
        plainText: (_, blocks) => blocks.join("\n"),
      },
    },
  },
  editing: listEditing,
  views: { item: (node, context) => (isTask(node) ? taskView(node, context) : undefined) },
  print: { item: (node) => (isTask(node) ? task(node, node.firstChild!.textContent) : undefined) },
  transformPasted: nestWordLists,
  normalise(tr, node, pos, { from, to }) {
    if (isTask(node) && !isParagraph(node.firstChild!)) tr.setNodeAttribute(pos, "checked", null);
    else if (isList(node) && pos >= from && pos <= to) joinWithListBefore(tr, node, pos);
  },
} satisfies Construct;

// Reading

function listSyntax(opening: string): NodeSyntax {
  return {
    kind: "container",
    read: {
      [opening](reader, token, type) {
        const attrs = { marker: token.markup, start: Number(attribute(token, "start") || 1) };
        return reader.container(type, attrs, reader.children(token), token.map![0], reader.reached);
      },
    },
    stripPrefixes: (lines) => lines,
    write: writeList,
    plainText: (node, items, skipped) =>
      items
        .map((text, index) => {
          const { checked } = node.child(index).attrs;
          const marker = node.type.name === "orderedList" ? `${node.attrs.start + skipped + index}. ` : "- ";
          const box = checked === null ? "" : checked ? "[x] " : "[ ] ";
          return marker + box + text.replaceAll("\n", `\n${" ".repeat(marker.length)}`);
        })
        .join("\n"),
    shape: ({ type, attrs }) => type.name + (attrs.start ?? ""),
    interrupts: (before, { attrs, firstChild }) =>
      isParagraph(before) && (attrs.start ?? 1) === 1 && (isTask(firstChild!) || !isBlank(firstChild!.firstChild!)),
  };
}

const TASK = /^\[([ xX])\](?:[ \t]+|$)/;

function readItem(reader: BlockReader, token: Token, type: NodeType): Span {
  const [row] = token.map!;
  return reader.container(type, { checked: takeBox(reader, row) }, reader.children(token), row, reader.reached);
}

function takeBox(reader: BlockReader, row: number): boolean | null {
  const [first, inline] = [reader.peek(), reader.peek(1)];
  if (first.type !== "paragraph_open" || first.map![0] !== row) return null;
  const task = TASK.exec(inline.content);
  if (!task || inline.content[task[0].length] === "\n") return null;
  inline.content = inline.content.slice(task[0].length);
  return task[1] !== " ";
}

function pastedItem(dom: HTMLElement): Attrs {
  if (dom.dataset.checked) return { checked: dom.dataset.checked === "true" };
  const box = dom.querySelector(":scope > input[type=checkbox], :scope > :is(p, label) > input[type=checkbox]");
  return { checked: box ? box.hasAttribute("checked") : null };
}

/** What stands before an item's first line. */
interface ItemHead {
  indent: string;
  marker: string;
  space: string;
  task: string;
  /** In columns: how far the item's other lines are indented. */
  width: number;
}

function headText(head: ItemHead): string {
  return head.indent + head.marker + head.space + head.task;
}

function itemHead(item: Span): ItemHead {
  const line = innerLines(item.parent!)[item.from - item.parent!.from]!;
  const [all = "", indent = "", marker = "", spaces = ""] = /^([ \t]*)([-+*]|\d+[.)])([ \t]*)/.exec(line.text) ?? [];
  const rest = line.text.slice(all.length);
  const start = columnOf(line);
  const afterMarker = columnAfter(start, indent + marker);
  const gap = columnAfter(afterMarker, spaces) - afterMarker;
  // Five columns after the marker start indented code, to which all but the first belong.
  const space = rest && gap > 4 ? spaces[0]! : spaces;
  const task = item.node.attrs.checked === null ? "" : (TASK.exec(rest)?.[0] ?? "");
  return { indent, marker, space, task, width: afterMarker - start + (rest && gap <= 4 ? gap : 1) };
}

function columnOf(line: Line): number {
  return columnAfter(0, line.source!.text.slice(0, offsetOf(line) - line.source!.start));
}

function indentLength(line: Line, width: number): number {
  let column = columnOf(line);
  const goal = column + width;
  let length = 0;
  while (column < goal && (line.text[length] === " " || line.text[length] === "\t"))
    column = columnAfter(column, line.text[length++]!);
  return length;
}

// Writing

const markerOf =
  (type: string, usual: string): Convention<string> =>
  (style) =>
    style.nearest((span) => span.node.type.name === type)?.node.attrs.marker ?? usual;
const bullet = markerOf("bulletList", "-");
const period = markerOf("orderedList", ".");

/** What stands before a list inside an item, where that is more than the marker needs. */
const nesting: Convention<string | undefined> = (style) => {
  const innerList = (span: Span) =>
    span.children.flatMap((item) => item.children).find((child) => isList(span.node) && isList(child.node));
  const nested = style.nearest(innerList);
  const indent = nested && indentOf(style.source.lines[innerList(nested)!.from]!.text);
  return indent === "\t" || indent === "    " ? indent : undefined;
};

/** How an item's first block is read back where it stands. */
function itemContext(item: Node): WriteContext["item"] {
  const within = (doc: Node) => {
    const read = doc.childCount === 1 && doc.firstChild!.childCount === 1 && doc.firstChild!.firstChild!;
    return read && isItem(read) && isTask(read) === isTask(item) ? read : undefined;
  };
  return { marker: isTask(item) ? "- [ ] " : "- ", within };
}

function writeList(draft: Draft, context: WriteContext): Line[] {
  const { node, origin } = draft;
  const items = childrenOf(draft);
  // A list that was split, or changed its kind, is still as tight as the one its items came from.
  const oldList = origin ?? items.find((item) => item.origin)?.origin!.parent;
  const tight = oldList && oldList.children.length > 1 ? gapAt(oldList, 1).length === 0 : true;
  const ordered = node.type.name === "orderedList";
  const symbol: string = node.attrs.marker ?? context.style.of(ordered ? period : bullet);
  const style = context.style.with(ordered ? period : bullet, symbol);
  const inside = { style, level: context.level, tight };

  const oldHead = (item: Draft) => (item.origin && item.origin.parent === origin ? itemHead(item.origin) : undefined);
  const numbers = oldList?.children.slice(0, 2).map((item) => parseInt(itemHead(item).marker)) ?? [];
  const step = numbers.length === 2 && numbers[0] === numbers[1] ? 0 : 1;
  const places = items.flatMap((item) => (item.origin && item.origin.parent === origin ? item.origin.index : []));
  const isReordered = places.some((place, index) => place < places[index - 1]!);
  let neighbour = origin && itemHead(origin.children[0]!);
  let number = node.attrs.start - step;

  return writeChildren(draft, inside, (item, index) => {
    const own = oldHead(item);
    neighbour = own ?? neighbour;
    number = own && index > 0 && !isReordered ? parseInt(own.marker) : number + step;
    const keepsMarker = own?.marker.endsWith(symbol) && (!ordered || parseInt(own.marker) === number);
    const marker = keepsMarker ? own!.marker : ordered ? `${Math.min(number, 999_999_999)}${symbol}` : symbol;
    return writeItem(item, marker, dropsSpelling(item, context) ? undefined : neighbour, inside);
  });
}

/** `model` gives the spacing around the marker. */
function writeItem(draft: Draft, marker: string, model: ItemHead | undefined, context: WriteContext): Line[] {
  const { node, origin } = draft;
  const { checked } = node.attrs;
  const old = origin && itemHead(origin);
  const sameKind = (origin?.node.attrs.checked === null) === (checked === null);
  const innerLists: Line[][] = [];
  let lines = canCopy(draft, context)
    ? innerLines(origin!)
    : writeChildren(draft, context, (child, index) => {
        // Words that were safe after a box, or outside a list, may not be at the start of an item.
        const moved =
          index === 0 &&
          isProse(child.node) &&
          !(sameKind && child.origin?.parent === origin && child.origin?.index === 0);
        const written = writeBlock(moved ? { ...child, unchanged: false } : child, {
          ...context,
          item: index ? undefined : itemContext(node),
        });
        if (index > 0 && isList(child.node) && !dropsSpelling(draft, context)) innerLists.push(written);
        return written;
      });
  // A task's words stand right after its box, and nothing else does. A bare bullet could not start a nested list.
  if (isBlank(node.firstChild!)) {
    if (checked !== null && !isEmpty(lines[0]!)) lines = [EMPTY_LINE, ...lines];
  } else if (checked !== null || !model) lines = lines.slice(lines.findIndex((line) => !isEmpty(line)));

  const hasText = !isEmpty(lines[0]!);
  let task = checked === null ? "" : old?.task || "[ ] ";
  if (task && (task[1] !== " ") !== checked) task = `[${checked ? "x" : " "}${task.slice(2)}`;
  if (task.length === 3 && hasText) task += " ";
  const indent = model?.indent ?? "";
  const modelSpace = model && /^(\t| {1,4})$/.test(model.space) ? model.space : " ";
  const space =
    model && old && headText(model) === headText(old) && (model.space || !(hasText || task)) ? model.space : modelSpace;
  const width =
    model && marker.length === model.marker.length ? model.width : indent.length + marker.length + space.length;
  const keepsIndent = model && old?.width === width;

  const ownPrefix = (line: Line) =>
    keepsIndent && line.source?.row !== origin!.from ? prefixIn(origin!, line) : undefined;
  const nestings = new Map<Line, string | undefined>();
  for (const list of innerLists) {
    const indent = nestingOf(list, ownPrefix, width <= 4 ? context.style.of(nesting) : undefined);
    for (const line of list) nestings.set(line, indent);
  }

  return lines.map((line, index) => {
    if (index === 0) return withPrefix(line, headText({ indent, marker, space, task, width }));
    return withPrefix(line, ownPrefix(line) ?? (line.text && (nestings.get(line) ?? " ".repeat(width))));
  });
}

/** What goes before the new lines of a list inside an item: the tab of its old lines, or for a new list the `usual` indent. */
function nestingOf(list: Line[], ownPrefix: (line: Line) => string | undefined, usual: string | undefined) {
  const own = list.map(ownPrefix).filter(Boolean);
  if (own.length) return own.find((prefix) => prefix!.includes("\t"));
  return indentOf(list[0]!.text) ? undefined : usual;
}

// Drawing

function task(node: Node, label: string) {
  const { dom } = plainView(node);
  const box = Object.assign(document.createElement("input"), {
    type: "checkbox",
    tabIndex: -1,
    defaultChecked: node.attrs.checked,
  });
  box.setAttribute("aria-label", label);
  const holder = Object.assign(document.createElement("span"), { className: "pd-task-box", contentEditable: "false" });
  const contentDOM = document.createElement("div");
  holder.append(box);
  dom.append(holder, contentDOM);
  return { dom, contentDOM, box };
}

function taskView(node: Node, { view, getPos, taskLabel }: ViewContext): NodeView {
  const { dom, contentDOM, box } = task(node, taskLabel);
  box.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("click", (event) => {
    if (view.editable) view.dispatch(view.state.tr.setNodeAttribute(getPos()!, "checked", box.checked));
    else event.preventDefault();
  });
  return {
    dom,
    contentDOM,
    stopEvent: (event) => event.target === box,
    ignoreMutation: (mutation) => mutation.type === "attributes",
    update({ attrs }) {
      if (attrs.checked === null) return false;
      dom.dataset.checked = String((box.checked = attrs.checked));
      return true;
    },
  };
}
