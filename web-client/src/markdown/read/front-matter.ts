/** Front matter is no block: its lines are part of the gap before the first, and its YAML is the document's attribute. */

const KEY = /^[\p{L}\p{N}_"'](?:[^: ]*:|[^:]*:(?:[ \t]|$))/u;

/** Before an empty line, or without a key, the dashes are a rule: hiding text would be the worse mistake. */
export function frontMatterRows(lines: readonly { text: string }[]): number {
  if (!/^---[ \t]*$/.test(lines[0]?.text ?? "") || !lines[1]?.text.trim()) return 0;
  const rows = lines.findIndex((line, row) => row > 0 && /^(---|\.\.\.)[ \t]*$/.test(line.text)) + 1;
  const entry = lines.find((line, row) => row > 0 && /^[^#]/.test(line.text));
  return rows === 2 || KEY.test(entry?.text.trimStart() ?? "") ? rows : 0;
}
