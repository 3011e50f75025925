import { diffArrays } from "diff";

export interface Rename {
  from: string;
  to: string;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Among several that could be the new name, the one that keeps the most words. */
function closest(from: string, candidates: string[]): string | undefined {
  const words = wordsOf(from);
  const kept = candidates.map((to) => words.filter((word) => to.toLowerCase().includes(word)).length);
  const most = Math.max(...kept);
  return most > 0 ? candidates[kept.indexOf(most)] : undefined;
}

/** The headings that are gone, each with the new one that stands in its place. A moved one is not gone. */
export function renamesBetween(before: string[], after: string[]): Rename[] {
  const [old, current] = [new Set(before), new Set(after)];
  return diffArrays(before, after).flatMap(({ removed, value }, at, parts) => {
    const next = parts[at + 1];
    if (!removed || !next?.added) return [];
    const gone = value.filter((text) => text && !current.has(text));
    const added = next.value.filter((text) => text && !old.has(text));
    return gone.flatMap((from, index) => {
      const to = gone.length === added.length ? added[index] : closest(from, added);
      return to ? [{ from, to }] : [];
    });
  });
}
