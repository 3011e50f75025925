/** Spaces and tabs in a line. */

export function indentOf(text: string): string {
  let end = 0;
  while (text[end] === " " || text[end] === "\t") end++;
  return text.slice(0, end);
}

/** Where the spaces and tabs at the end of `text` begin. A pattern would take quadratic time. */
export function paddingStart(text: string): number {
  let end = text.length;
  while (text[end - 1] === " " || text[end - 1] === "\t") end--;
  return end;
}

/** Where `text` ends if it begins in `column`. */
export function columnAfter(column: number, text: string): number {
  for (let at = 0; at < text.length; at++) column += text[at] === "\t" ? 4 - (column % 4) : 1;
  return column;
}
