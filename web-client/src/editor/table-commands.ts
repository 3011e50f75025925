import { Selection, TextSelection, type Command } from "prosemirror-state";
import {
  addColumnAfter,
  addColumnBefore,
  addRow,
  addRowAfter,
  addRowBefore,
  deleteColumn,
  deleteRow,
  deleteTable,
  goToNextCell,
  isInTable,
  selectedRect,
} from "prosemirror-tables";
import { nodes } from "../markdown/schema";
import type { TableCommand } from "./api";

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

export const tableCommands: Record<TableCommand, Command> = {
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
export const nextCell: Command = (state, dispatch) => {
  if (!isInTable(state)) return false;
  if (goToNextCell(1)(state, dispatch)) return true;
  const rect = selectedRect(state);
  const tr = addRow(state.tr, rect, rect.map.height);
  dispatch?.(
    tr.setSelection(Selection.near(tr.doc.resolve(rect.tableStart + rect.table.content.size))).scrollIntoView(),
  );
  return true;
};

/** Enter: to the cell below, or from the last row to a new paragraph. */
export const cellBelow: Command = (state, dispatch) => {
  if (!isInTable(state)) return false;
  const { map, table, tableStart, bottom, left } = selectedRect(state);
  const { tr } = state;
  let caret = tableStart + table.content.size + 2;
  if (bottom === map.height) tr.insert(caret - 1, nodes.paragraph.create());
  else {
    const cell = map.positionAt(bottom, left, table);
    caret = tableStart + cell + table.nodeAt(cell)!.nodeSize - 1;
  }
  dispatch?.(tr.setSelection(TextSelection.create(tr.doc, caret)).scrollIntoView());
  return true;
};
