/** Writes a block by copying what is unchanged and going into what is not. */
import { childrenOf, type Draft } from "./draft";
import { gapAt, passing, writeGap } from "./gaps";
import {
  EMPTY_LINE,
  headText,
  innerLines,
  isEmpty,
  itemHead,
  linesOf,
  prefixIn,
  type ItemHead,
  type Line,
} from "./lines";
import type { Span } from "./parse";
import { isBlank, isList, isProse, nodes } from "./schema";
import { indentOf } from "./spacing";
import type { Style } from "./style";
import { isUnclosed, writeCode, writeHtml, writeProse } from "./write-leaf";
import { writeTable } from "./write-table";

/** How much of the file's spelling may go so that a block reads back. Each is tried only if the one before failed. */
export enum Liberty {
  None,
  /** Empty lines beside changed blocks, and a closing fence for open code. */
  Separate,
  /** Changed blocks lose their indent and their lazy lines. */
  RespellChanged,
  RespellAll,
}

interface Context {
  style: Style;
  liberty: Liberty;
  /** In a list without empty lines between its items. */
  tight?: boolean;
  itemHead?: string;
}

const isAfresh = (draft: Draft, { liberty }: Context) =>
  liberty >= (draft.unchanged ? Liberty.RespellAll : Liberty.RespellChanged);

function endsUnclosed(span: Span): boolean {
  return isUnclosed(span) || (span.children.length > 0 && endsUnclosed(span.children.at(-1)!));
}

function canCopy(draft: Draft, context: Context): boolean {
  return (
    draft.unchanged &&
    !isAfresh(draft, context) &&
    !(context.liberty >= Liberty.Separate && endsUnclosed(draft.origin!))
  );
}

export function writeBlock(draft: Draft, context: Context): Line[] {
  const { node, origin } = draft;
  if (canCopy(draft, context)) return linesOf(origin!);
  const options = { style: context.style, afresh: isAfresh(draft, context), itemHead: context.itemHead };
  if (isProse(node)) return writeProse(draft, options);
  if (isList(node)) return writeList(draft, context);
  switch (node.type) {
    case nodes.quote:
      return writeQuote(draft, context);
    case nodes.codeBlock:
      return writeCode(draft, options, context.liberty >= Liberty.Separate);
    case nodes.htmlBlock:
      return writeHtml(draft, options);
    case nodes.table:
      return writeTable(node, origin, context.style, options.afresh);
    default:
      // After a bullet, dashes or stars would make the whole line a rule.
      return [{ text: context.itemHead ? "___" : context.style.rule }];
  }
}

/** A container's children with the gaps between them. */
function writeChildren(draft: Draft, context: Context, write: (child: Draft, index: number) => Line[]): Line[] {
  const parent = draft.origin;
  const tight = context.tight ?? false;
  const parts: Line[][] = [];
  let passed = -1;
  let before: Draft | undefined;
  [...childrenOf(draft).filter((child) => !isBlank(child.node)), undefined].forEach((after, index) => {
    const padded =
      context.liberty >= Liberty.RespellAll ||
      (context.liberty >= Liberty.Separate && !(before?.unchanged && after?.unchanged));
    parts.push(writeGap({ parent, passed, before, after, tight }, padded));
    if (!after) return;
    parts.push(write(after, index));
    passed = passing(parent, passed, after);
    before = after;
  });
  const lines = parts.flat();
  return lines.length ? lines : [{ text: "", source: parent && linesOf(parent)[0]!.source }];
}

function prefixed(line: Line, prefix: string): Line {
  return { text: prefix + line.text, source: line.source };
}

function writeQuote(draft: Draft, context: Context): Line[] {
  const inside = { style: context.style, liberty: context.liberty };
  const origin = isAfresh(draft, context) ? undefined : draft.origin;
  return writeChildren(draft, inside, (child) => writeBlock(child, inside)).map((line) =>
    prefixed(line, (origin && prefixIn(origin, line)) ?? (line.text ? "> " : ">")),
  );
}

function writeList(draft: Draft, context: Context): Line[] {
  const { node, origin } = draft;
  const items = childrenOf(draft);
  // A list that was split, or changed its kind, is still as tight as the one its items came from.
  const home = origin ?? items.find((item) => item.origin)?.origin!.parent;
  const tight = home && home.children.length > 1 ? gapAt(home, 1).length === 0 : true;
  const ordered = node.type === nodes.orderedList;
  const symbol: string = node.attrs.marker ?? (ordered ? context.style.period : context.style.bullet);
  const style = { ...context.style, [ordered ? "period" : "bullet"]: symbol };
  const inside = { style, liberty: context.liberty, tight };

  const native = (item: Draft) => (item.origin && item.origin.parent === origin ? itemHead(item.origin) : undefined);
  const numbers = home?.children.slice(0, 2).map((item) => parseInt(itemHead(item).marker)) ?? [];
  const step = numbers.length === 2 && numbers[0] === numbers[1] ? 0 : 1;
  let neighbour = origin && itemHead(origin.children[0]!);
  let number = node.attrs.start - step;

  return writeChildren(draft, inside, (item, index) => {
    const own = native(item);
    neighbour = own ?? neighbour;
    number = own && index > 0 ? parseInt(own.marker) : number + step;
    const keepsMarker = own?.marker.endsWith(symbol) && (!ordered || parseInt(own.marker) === number);
    const marker = keepsMarker ? own!.marker : ordered ? `${Math.min(number, 999_999_999)}${symbol}` : symbol;
    return writeItem(item, marker, isAfresh(item, context) ? undefined : neighbour, inside);
  });
}

/** `model` gives the spacing around the marker. */
function writeItem(draft: Draft, marker: string, model: ItemHead | undefined, context: Context): Line[] {
  const { node, origin } = draft;
  const { checked } = node.attrs;
  const itemHeadOf = (index: number) => (index ? undefined : checked === null ? "- " : "- [ ] ");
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
          itemHead: itemHeadOf(index),
        });
        if (index > 0 && isList(child.node) && !isAfresh(draft, context)) innerLists.push(written);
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
    const nesting = nestingOf(list, ownPrefix, width <= 4 ? context.style.nesting : undefined);
    for (const line of list) nestings.set(line, nesting);
  }

  return lines.map((line, index) => {
    if (index === 0) return prefixed(line, headText({ indent, marker, space, task, width }));
    return prefixed(line, ownPrefix(line) ?? (line.text && (nestings.get(line) ?? " ".repeat(width))));
  });
}

/** What goes before the new lines of a list inside an item: the tab of its old lines, or for a new list the `usual` indent. */
function nestingOf(list: Line[], ownPrefix: (line: Line) => string | undefined, usual: string | undefined) {
  const own = list.map(ownPrefix).filter(Boolean);
  if (own.length) return own.find((prefix) => prefix!.includes("\t"));
  return indentOf(list[0]!.text) ? undefined : usual;
}
