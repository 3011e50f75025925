import type { Node } from "prosemirror-model";
import { diffText, matches, pairs } from "./diff";
import { diffNodes } from "./diff-blocks";
import type { Line } from "./lines";
import { parsePart, type Span } from "./parse";
import { flatText } from "./schema";
import { cellSpelling, tableLines, type Spelling } from "./spelling";
import type { Style } from "./style";
import { joinRow, splitRow, type Row } from "./table-row";
import { writeInline } from "./write-inline";

const PIPED: Row = { lead: "|", cells: [], tail: "|" };

const pairNodes = (before: readonly Node[], after: readonly Node[]) => pairs(diffNodes(before, after), after.length);
const sameCells = (a: Node, b: Node) =>
  a.childCount === b.childCount && a.children.every((cell, at) => cell.content.eq(b.child(at).content));

/** Keeps every row and cell that was not edited, with its padding. `piped` puts pipes around all rows. */
export function writeTable(table: Node, origin: Span | undefined, style: Style, piped: boolean): Line[] {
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
    parsePart(`| ${text} |\n|-|`, style.references).root.node.firstChild?.firstChild?.firstChild ?? undefined;
  const { text } = writeInline({ block: cell, units, style, place: "cell", readBack })[0]!;
  // A backslash would escape the pipe after it.
  return (spelling?.head ?? " ") + text + ((spelling?.tail ?? " ") || (text.endsWith("\\") ? " " : ""));
}
