import type { Token } from "markdown-it";
import { chainCommands } from "prosemirror-commands";
import type { Node, NodeSpec, NodeType, Schema } from "prosemirror-model";
import { Selection, TextSelection, type Command, type Transaction } from "prosemirror-state";
import { addColumnAfter, addColumnBefore, addRow, addRowAfter, addRowBefore } from "prosemirror-tables";
import { deleteColumn, deleteRow, deleteTable, goToNextCell, isInTable, selectedRect } from "prosemirror-tables";
import type { NodeView } from "prosemirror-view";
import { diffText, matches, pairs } from "../diff";
import { insertBlock } from "../edit/commands";
import { plainView } from "../edit/plain-view";
import { typedInCell, typedInParagraph } from "../edit/typed-rows";
import type { BlockReader, Construct, NodeSyntax, TextblockSource, ViewContext } from "../model/construct";
import { diffNodes } from "../model/diff-blocks";
import { linesOf } from "../model/lines";
import { flatText, isParagraph } from "../model/schema";
import type { Line, Span } from "../model/source";
import type { Style } from "../model/style";
import { parsePart } from "../read/blocks";
import { spell, type Spelling } from "../read/spelling";
import { attribute } from "../read/tokenizer";
import { dropsSpelling } from "../write/blocks";
import { writeInline } from "../write/inline";

export const table = {
  tokenizer: (md) => md.enable("table"),
  nodes: {
    table: {
      group: "block",
      content: "row+",
      tableRole: "table",
      isolating: true,
      parseDOM: [{ tag: "table" }],
      toDOM: () => ["div", { class: "pd-table", dir: "auto" }, ["table", ["tbody", 0]]],
      markdown: {
        kind: "leaf",
        read: { table_open: read },
        textblocks,
        hidesText: (span) =>
          linesOf(span).some((line) =>
            /\S/.test(splitRow(line.text).cells.slice(span.node.firstChild!.childCount).join("")),
          ),
        write: (draft, context) => writeTable(draft.node, draft.origin, context.style, dropsSpelling(draft, context)),
        plainText: (_, rows) => rows.join("\n"),
        shape: (node) => `table${node.firstChild!.children.map((cell) => cell.attrs.align)}`,
      },
    },
    row: {
      content: "(cell | headerCell)*",
      tableRole: "row",
      allowGapCursor: false,
      parseDOM: [{ tag: "tr" }],
      toDOM: () => ["tr", 0],
      markdown: { kind: "part", plainText: (_, cells) => cells.join("\t") },
    },
    cell: cell("td", "cell"),
    headerCell: cell("th", "header_cell"),
  },
  editing: (schema) => ({
    commands: { table: insertBlock(() => emptyTable(schema)), ...tableCommands },
    active: { table: isInTable },
    keys: {
      Enter: chainCommands(typedInCell, cellBelow, typedInParagraph),
      Tab: nextCell,
      ArrowUp: rowBeside(-1),
      ArrowDown: rowBeside(1),
      "Shift-Tab": (state, dispatch) => goToNextCell(-1)(state, dispatch) || isInTable(state),
      ...Object.fromEntries(
        ["", "Shift-", "Mod-", "Alt-"].flatMap((modifier) => [
          [`${modifier}Backspace`, stopAtTable(-1)],
          [`${modifier}Delete`, stopAtTable(1)],
        ]),
      ),
    },
  }),
  views: { table: tableView },
  transformPasted: flattenCells,
  normalise: (tr, node, pos) => node.type.name === "table" && normaliseTable(tr, node, pos),
} satisfies Construct;

function cell(tag: "td" | "th", tableRole: string): NodeSpec & { markdown: NodeSyntax } {
  return {
    content: "inline*",
    // prosemirror-tables needs the spans; Markdown has none, so they stay 1.
    attrs: { align: { default: null }, colspan: { default: 1 }, rowspan: { default: 1 }, colwidth: { default: null } },
    tableRole,
    isolating: true,
    parseDOM: [
      { tag, getAttrs: (dom) => ({ align: /^(left|center|right)$/.exec(dom.dataset.align ?? "")?.[0] ?? null }) },
    ],
    toDOM: (node) => [tag, { "data-align": node.attrs.align }, 0],
    markdown: { kind: "part", shape: () => "cell" },
  };
}

// Reading

function read(reader: BlockReader, opening: Token, type: NodeType): Span {
  const { nodes } = type.schema;
  const rows: Node[] = [];
  let cells: Node[] = [];
  for (let token; (token = reader.take()).type !== "table_close";) {
    if (token.type === "th_open" || token.type === "td_open") {
      const align = attribute(token, "style").split(":")[1] ?? null;
      cells.push(
        (rows.length ? nodes.cell : nodes.headerCell).create({ align }, reader.inline(reader.takeText(), true)),
      );
    } else if (token.type === "tr_close") {
      rows.push(nodes.row.create(null, cells));
      cells = [];
    }
  }
  return reader.leaf(type.create(null, rows), opening);
}

/** A table's line: `lead + cells.join("|") + tail`. Cells keep their padding. */
interface Row {
  lead: string;
  cells: string[];
  tail: string;
}

function splitRow(text: string): Row {
  const cells = text.split(/(?<!\\)\|/);
  const lead = cells.length > 1 && !cells[0]!.trim() ? `${cells.shift()}|` : "";
  const tail = cells.length > 1 && !cells.at(-1)!.trim() ? `|${cells.pop()}` : "";
  return { lead, cells, tail };
}

function joinRow({ lead, tail }: Row, cells: string[]): string {
  // Without its outer pipe, an empty or only cell would not be one.
  const needsPipe = (cell: string) => cells.length === 1 || !cell.trim();
  return (
    (lead || (needsPipe(cells[0] ?? "") ? "|" : "")) +
    cells.join("|") +
    (tail || (needsPipe(cells.at(-1) ?? "") ? "|" : ""))
  );
}

/** Of a table's cell, with its padding as head and tail. A short row has none for its last columns. */
function cellSpelling(table: Span, line: Line, column: number): Spelling | undefined {
  const { lead, cells } = splitRow(line.text);
  const cell = cells[column];
  if (cell === undefined) return undefined;
  const head = cell.trim() ? cell.length - cell.trimStart().length : Math.min(1, cell.length);
  const from = cells.slice(0, column).reduce((sum, before) => sum + before.length + 1, lead.length) + head;
  const length = cell.trim().length;
  const { units } = spell([line], from, from + length, table.source, "cell");
  return { head: cell.slice(0, head), units, tail: cell.slice(head + length) };
}

/** The line of each row of a table, and the one under its header. */
function tableLines(table: Span): { rows: Line[]; divider: Line } {
  const rows = linesOf(table);
  return { divider: rows.splice(1, 1)[0]!, rows };
}

function textblocks(span: Span): TextblockSource[] {
  return tableLines(span).rows.flatMap((line, row) =>
    span.node.child(row).children.map((node, column) => ({
      node,
      row: line.source!.row,
      ranges: () => cellSpelling(span, line, column)?.units ?? [],
    })),
  );
}

// Writing

const PIPED: Row = { lead: "|", cells: [], tail: "|" };

const pairNodes = (before: readonly Node[], after: readonly Node[]) => pairs(diffNodes(before, after), after.length);
const sameCells = (a: Node, b: Node) =>
  a.childCount === b.childCount && a.children.every((cell, at) => cell.content.eq(b.child(at).content));

/** Keeps every row and cell that was not edited, with its padding. `piped` puts pipes around all rows. */
function writeTable(table: Node, origin: Span | undefined, style: Style, piped: boolean): Line[] {
  const old = origin && tableLines(origin);
  const oldRows = origin?.node.children ?? [];
  const paired = pairNodes(oldRows, table.children);
  const frame = old && !piped ? splitRow(old.rows[0]!.text) : PIPED;
  const divider = old ? splitRow(old.divider.text) : PIPED;
  // New rows line up with a table whose head does.
  const isPadded = frame.cells.every((cell, at) => cell.length === divider.cells[at]?.length);
  const widths =
    isPadded && frame.cells.length === table.firstChild!.childCount ? frame.cells.map((cell) => cell.length) : [];

  const lines = table.children.map((row, index): Line => {
    const [was, line] = [oldRows[paired[index]!], old?.rows[paired[index]!]];
    if (!was || !line) {
      const cells = row.children.map((cell, at) => writeCell(cell, style).padEnd(widths[at] ?? 0));
      return { text: joinRow(frame, cells) };
    }
    const split = splitRow(line.text);
    const headerFits = index > 0 || split.cells.length === row.childCount;
    if (!piped && headerFits && sameCells(was, row)) return line;
    const columns = pairNodes(was.children, row.children);
    const cells = row.children.map((cell, at) => {
      const column = columns[at]!;
      const before = was.maybeChild(column);
      if (before?.content.eq(cell.content) && column < split.cells.length) return split.cells[column]!;
      return writeCell(cell, style, before, before ? cellSpelling(origin!, line, column) : undefined);
    });
    // A short row stays short.
    const isUnwritten = (at: number) => columns[at]! >= split.cells.length && !row.child(at).content.size;
    while (index > 0 && cells.length > 1 && isUnwritten(cells.length - 1)) cells.pop();
    // Cells past the last column are not shown, but they are somebody's text.
    if (index > 0) cells.push(...split.cells.slice(was.childCount));
    return { text: joinRow(piped ? PIPED : split, cells), source: line.source };
  });

  const header = table.firstChild!.children;
  const columns = pairNodes(oldRows[paired[0]!]?.children ?? oldRows[0]?.children ?? [], header);
  const dashes = header.map((cell, at) =>
    alignDashes(divider.cells[columns[at]!] ?? divider.cells[0] ?? " --- ", cell.attrs.align),
  );
  const unchanged = old && !piped && dashes.join("|") === divider.cells.join("|");
  lines.splice(
    1,
    0,
    unchanged ? old.divider : { text: joinRow(piped ? PIPED : divider, dashes), source: old?.divider.source },
  );
  return lines;
}

function alignDashes(cell: string, align: string | null): string {
  const [left, right] = [align === "left" || align === "center", align === "right" || align === "center"];
  return cell.replace(/:?(-+):?/, `${left ? ":" : ""}$1${right ? ":" : ""}`);
}

function writeCell(cell: Node, style: Style, before?: Node | null, spelling?: Spelling): string {
  const now = flatText(cell);
  const units = Array.from(
    matches(diffText(before ? flatText(before) : "", now), now.length),
    (at) => spelling?.units[at],
  );
  const readBack = (text: string) =>
    parsePart(`| ${text} |\n|-|`, style.source).root.node.firstChild?.firstChild?.firstChild ?? undefined;
  const { text } = writeInline({ block: cell, units, style, place: "cell", readBack })[0]!;
  // A backslash would escape the pipe after it.
  return (spelling?.head ?? " ") + text + ((spelling?.tail ?? " ") || (text.endsWith("\\") ? " " : ""));
}

// Editing

function emptyTable({ nodes }: Schema): Node {
  const row = (type = nodes.cell) => nodes.row.create(null, [type.create(), type.create(), type.create()]);
  return nodes.table.create(null, [row(nodes.headerCell), row(), row()]);
}

/** A column's alignment is its header's; the normaliser passes it down. */
function align(side: string): Command {
  return (state, dispatch) => {
    if (!isInTable(state)) return false;
    const { map, table, tableStart, left, right } = selectedRect(state);
    const { tr } = state;
    const value = table.firstChild!.maybeChild(left)?.attrs.align === side ? null : side;
    for (const cell of map.map.slice(left, right)) tr.setNodeAttribute(tableStart + cell, "align", value);
    dispatch?.(tr);
    return true;
  };
}

/** The library refuses to take the last row or column; for the person that means the table. */
function orWholeTable(command: Command, axis: "rows" | "columns"): Command {
  return (state, dispatch) => {
    if (!isInTable(state)) return false;
    const { map, top, bottom, left, right } = selectedRect(state);
    const all = axis === "rows" ? bottom - top === map.height : right - left === map.width;
    return (all ? deleteTable : command)(state, dispatch);
  };
}

/** A new header row takes over the columns' alignment. */
const addRowAbove: Command = (state, dispatch) =>
  addRowBefore(
    state,
    dispatch &&
      ((tr) => {
        const { table, tableStart, top } = selectedRect(state);
        if (top === 0)
          table.firstChild!.forEach((cell, _, column) =>
            tr.setNodeAttribute(tableStart + 1 + 2 * column, "align", cell.attrs.align),
          );
        dispatch(tr);
      }),
  );

export const tableCommands = {
  addRowBefore: addRowAbove,
  addRowAfter,
  deleteRow: orWholeTable(deleteRow, "rows"),
  addColumnBefore,
  addColumnAfter,
  deleteColumn: orWholeTable(deleteColumn, "columns"),
  alignLeft: align("left"),
  alignCenter: align("center"),
  alignRight: align("right"),
  deleteTable,
};

/** Tab: to the next cell, which after the last one is in a new row. */
const nextCell: Command = (state, dispatch) => {
  if (!isInTable(state)) return false;
  if (goToNextCell(1)(state, dispatch)) return true;
  const rect = selectedRect(state);
  const tr = addRow(state.tr, rect, rect.map.height);
  dispatch?.(
    tr.setSelection(Selection.near(tr.doc.resolve(rect.tableStart + rect.table.content.size))).scrollIntoView(),
  );
  return true;
};

/** Up and down stay in the column. Left to the browser, they go to the cell beside. */
function rowBeside(step: -1 | 1): Command {
  return (state, dispatch, view) => {
    const { $head, empty } = state.selection;
    if (!empty || !$head.parent.isTextblock || !isInTable(state) || !view?.endOfTextblock(step < 0 ? "up" : "down"))
      return false;
    const [row, table] = [$head.index(-2) + step, $head.node(-2)];
    const $target = table.maybeChild(row)
      ? state.doc.resolve(state.doc.resolve($head.posAtIndex(row, -2) + 1).posAtIndex($head.index(-1)) + 1)
      : state.doc.resolve(step < 0 ? $head.before(-2) : $head.after(-2));
    const selection = Selection.findFrom($target, step, true);
    if (selection) dispatch?.(state.tr.setSelection(selection).scrollIntoView());
    return !!selection;
  };
}

/** Enter: to the cell below, or from the last row to a new paragraph. */
const cellBelow: Command = (state, dispatch) => {
  if (!isInTable(state)) return false;
  const { map, table, tableStart, bottom, left } = selectedRect(state);
  const { tr } = state;
  let caret = tableStart + table.content.size + 2;
  if (bottom === map.height) tr.insert(caret - 1, state.schema.nodes.paragraph.create());
  else {
    const cell = map.positionAt(bottom, left, table);
    caret = tableStart + cell + table.nodeAt(cell)!.nodeSize - 1;
  }
  dispatch?.(tr.setSelection(TextSelection.create(tr.doc, caret)).scrollIntoView());
  return true;
};

/**
 * Backspace under a table, and Delete above one, would select all its cells, which the next key
 * empties. Instead an empty line goes, with the caret into the nearest cell, and any other stays.
 */
function stopAtTable(side: -1 | 1): Command {
  return (state, dispatch) => {
    const { $head, empty } = state.selection;
    const { parent } = $head;
    if (
      !empty ||
      parent.type.spec.tableRole ||
      (parent.isTextblock && $head.pos !== (side < 0 ? $head.start() : $head.end()))
    )
      return false;
    let $edge = parent.isTextblock ? state.doc.resolve(side < 0 ? $head.before() : $head.after()) : $head;
    // Backspace at the start of an item or quote leaves it; Delete at its end reaches past it.
    while (side > 0 && !$edge.nodeAfter && $edge.depth) $edge = state.doc.resolve($edge.after());
    if ((side < 0 ? $edge.nodeBefore : $edge.nodeAfter)?.type.name !== "table") return false;
    if (parent.isTextblock && parent.content.size) return true;
    if (parent.isTextblock && !isParagraph(parent)) return side > 0;
    const tr = state.tr.setSelection(Selection.near($edge, side));
    dispatch?.((parent.isTextblock ? tr.deleteRange($head.before(), $head.after()) : tr).scrollIntoView());
    return true;
  };
}

/** Only the first row is a header, and a column has its header's alignment. */
function normaliseTable(tr: Transaction, table: Node, pos: number): void {
  const { nodes } = table.type.schema;
  const header = table.firstChild!;
  table.forEach((row, rowOffset, rowIndex) =>
    row.forEach((cell, offset, column) => {
      const type = rowIndex ? nodes.cell : nodes.headerCell;
      const align = header.maybeChild(column)?.attrs.align ?? null;
      if (cell.type !== type || cell.attrs.align !== align)
        tr.setNodeMarkup(pos + 2 + rowOffset + offset, type, { align });
    }),
  );
}

/** A wide table scrolls by itself: with the caret while there is one, and else as a stop of the Tab key. */
function tableView(node: Node, { view }: ViewContext): NodeView {
  const drawn = plainView(node);
  // This changes nothing for a browser. It tells an accessibility checker that the caret goes there.
  if (view.editable) drawn.dom.setAttribute("contenteditable", "inherit");
  else drawn.dom.tabIndex = 0;
  return drawn;
}

// Pasting

/** Blocks inside a cell would be lifted out of their table, and spanning cells would shift the columns. */
function flattenCells(html: DocumentFragment): void {
  // A caption would be read as the header.
  for (const caption of html.querySelectorAll("table > caption")) {
    const paragraph = document.createElement("p");
    paragraph.append(...caption.childNodes);
    caption.parentElement!.before(paragraph);
    caption.remove();
  }
  for (const block of html.querySelectorAll(
    ":is(td, th) :is(p, div, ul, ol, li, pre, blockquote, h1, h2, h3, h4, h5, h6, hr, table, thead, tbody, tr, td, th)",
  ))
    block.replaceWith(...block.childNodes, " ");
  for (const table of html.querySelectorAll("table")) fillSpans([...table.rows]);
}

/** Puts an empty cell wherever one reaches beyond its own column or row. */
function fillSpans(rows: HTMLTableRowElement[]): void {
  const fill = (row: HTMLTableRowElement, column: number) =>
    row.insertBefore(document.createElement("td"), row.cells[column] ?? null);
  const lastRows: number[] = [];
  rows.forEach((row, index) => {
    for (let column = 0; column < row.cells.length; column++) {
      const { colSpan, rowSpan } = row.cells[column]!;
      if ((lastRows[column] ?? -1) >= index) fill(row, column);
      else
        for (let more = colSpan - 1; more >= 0; more--) {
          lastRows[column] = index + rowSpan - 1;
          if (more) fill(row, ++column);
        }
    }
  });
}
