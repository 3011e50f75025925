/** A table that is typed as Markdown, with Enter after each line. */
import type { Fragment, Node, NodeType } from "prosemirror-model";
import { Selection, type Command, type EditorState, type Transaction } from "prosemirror-state";
import { flatText, isCode, isParagraph } from "../model/schema";

/** The cells of the line that the caret ends, if it is like `| a | b |`. */
function typedCells({ selection: { $from, empty } }: EditorState): Fragment[] | undefined {
  const { parent } = $from;
  if (!empty || !parent.isTextblock || $from.pos !== $from.end() || !/^\|.*[^\s|].*\|$/.test(parent.textContent))
    return;
  const text = flatText(parent);
  const pipes = [...text.matchAll(/\|/g)]
    .map(({ index }) => index)
    .filter((at) => !parent.nodeAt(at)!.marks.some(isCode));
  if (pipes[0] !== 0 || pipes.at(-1) !== text.length - 1) return;
  return pipes.slice(1).map((end, column) => {
    const cell = text.slice(pipes[column]! + 1, end);
    const from = end - cell.trimStart().length;
    return parent.content.cut(from, from + cell.trim().length);
  });
}

const rowOf = (type: NodeType, cells: (Fragment | null)[]): Node =>
  type.schema.nodes.row.create(
    null,
    cells.map((content) => type.create(null, content)),
  );

/** Adds a last row to the table that ends at `end`. Short rows get empty cells, the new one and the old ones. */
function appendRow(tr: Transaction, end: number, cells: Fragment[]): void {
  const $end = tr.doc.resolve(end);
  const { children: rows, firstChild: header, type } = $end.parent;
  const length = Math.max(header!.childCount, cells.length);
  tr.insert(
    end,
    rowOf(
      type.schema.nodes.cell,
      Array.from({ length }, (_, column) => cells[column] ?? null),
    ),
  );
  for (let index = rows.length - 1; index >= 0 && length > header!.childCount; index--) {
    const more = Array.from({ length: length - header!.childCount }, () => rows[index]!.firstChild!.type.create());
    tr.insert($end.posAtIndex(index + 1) - 1, more);
  }
}

/** The line becomes a row of the table right above it, or else a new table's header, with the caret in its first row. */
export const typedInParagraph: Command = (state, dispatch) => {
  const { $from } = state.selection;
  const cells = isParagraph($from.parent) && typedCells(state);
  if (!cells) return false;
  const {
    tr,
    schema: { nodes },
  } = state;
  const above = state.doc.resolve($from.before()).nodeBefore;
  if (above?.type === nodes.table) appendRow(tr.delete($from.start(), $from.end()), $from.before() - 1, cells);
  else {
    const rows = [
      rowOf(nodes.headerCell, cells),
      rowOf(
        nodes.cell,
        cells.map(() => null),
      ),
    ];
    tr.replaceWith($from.before(), $from.after(), nodes.table.create(null, rows));
    tr.setSelection(Selection.near(tr.doc.resolve($from.start() + rows[0]!.nodeSize)));
  }
  dispatch?.(tr.scrollIntoView());
  return true;
};

function alignmentOf(dashes: string): string | null {
  if (dashes.startsWith(":")) return dashes.endsWith(":") ? "center" : "left";
  return dashes.endsWith(":") ? "right" : null;
}

/** In a last row that holds nothing else, the line fills that row. One of dashes only aligns the columns. */
export const typedInCell: Command = (state, dispatch) => {
  const { $from } = state.selection;
  const {
    tr,
    schema: { nodes },
  } = state;
  const cells = $from.parent.type === nodes.cell && typedCells(state);
  // An absolute value, such as `|x|`, is no row.
  if (!cells || $from.index(-1) > 0 || /^\|[^\s|:-][^|]*\|$/.test($from.parent.textContent)) return false;
  const row = $from.node(-1);
  const isAlone = row.children.every((cell) => cell === $from.parent || !cell.content.size);
  if (!isAlone || $from.after(-1) !== $from.end(-2)) return false;
  const texts = cells.map((cell) => cell.textBetween(0, cell.size));
  if ($from.index(-2) === 1 && texts.every((text) => /^:?-+:?$/.test(text))) {
    const header = state.doc.resolve($from.start(-2) + 1);
    texts
      .slice(0, row.childCount)
      .forEach((dashes, column) => tr.setNodeAttribute(header.posAtIndex(column), "align", alignmentOf(dashes)));
    tr.delete($from.start(), $from.end());
  } else {
    tr.insert($from.after(-2), nodes.paragraph.create());
    tr.setSelection(Selection.near(tr.doc.resolve($from.after(-2))));
    appendRow(tr.delete($from.before(-1), $from.after(-1)), $from.before(-1), cells);
  }
  dispatch?.(tr.scrollIntoView());
  return true;
};
