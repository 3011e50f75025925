import type { MergePart } from "../../api/wire";

export type Clash = Extract<MergePart, { mine: string }>;
export type Choice = "mine" | "theirs" | "both";

export const isClash = (part: MergePart): part is Clash => "mine" in part;

export type Choose = (clash: Clash, index: number) => Choice | undefined;

/** A line that cannot go on in the same line: a heading, an item, a row, a quote or a fence. */
const BLOCK_START = /^\s*(#{1,6} |[-*+] |\d+[.)] |[|>]|```|~~~)/;

/** Mine and then theirs, set apart as what they are: sentences, lines or paragraphs. `before` is the text so far. */
function both({ mine, theirs }: Clash, before: string): string {
  if (!mine.trim() || !theirs.trim()) return mine.trim() ? mine : theirs;
  if (/[\r\n]$/.test(mine)) return mine + theirs;
  const lineBreak = /\r\n?|\n/.exec(theirs + before)?.[0] ?? "\n";
  if (/(^|[\r\n])$/.test(before.slice(-1)) && BLOCK_START.test(theirs)) return mine + lineBreak + theirs;
  return /\s$/.test(mine) || /^\s/.test(theirs) ? mine + theirs : `${mine} ${theirs}`;
}

/** The text with each clash resolved as `choose` says, or null if one has no choice. */
export function resolveParts(parts: MergePart[], choose: Choose): string | null {
  let index = 0;
  let text = "";
  for (const part of parts) {
    if (!isClash(part)) {
      text += part.text;
      continue;
    }
    const choice = choose(part, index++);
    if (!choice) return null;
    text += choice === "both" ? both(part, text) : part[choice];
  }
  return text;
}

/** The text as `choose` says, but with the person's side of every clash in it, also where they chose against it. */
export const keepingMine = (parts: MergePart[], choose: Choose) =>
  resolveParts(parts, (clash, index) => (choose(clash, index) === "mine" ? "mine" : "both"));

/** The person's text with those of the other version's changes that clash with nothing. */
export const mergedWithMine = ({ parts, mine }: { parts: MergePart[]; mine: string }) =>
  resolveParts(parts, () => "mine") || mine;
