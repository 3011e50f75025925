/** A table's line: `lead + cells.join("|") + tail`. Cells keep their padding. */
export interface Row {
  lead: string;
  cells: string[];
  tail: string;
}

export function splitRow(text: string): Row {
  const cells = text.split(/(?<!\\)\|/);
  const lead = cells.length > 1 && !cells[0]!.trim() ? `${cells.shift()}|` : "";
  const tail = cells.length > 1 && !cells.at(-1)!.trim() ? `|${cells.pop()}` : "";
  return { lead, cells, tail };
}

export function joinRow({ lead, tail }: Row, cells: string[]): string {
  // Without its outer pipe, an empty or only cell would not be one.
  const needsPipe = (cell: string) => cells.length === 1 || !cell.trim();
  return (
    (lead || (needsPipe(cells[0] ?? "") ? "|" : "")) +
    cells.join("|") +
    (tail || (needsPipe(cells.at(-1) ?? "") ? "|" : ""))
  );
}
