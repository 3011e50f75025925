import { corpus, fixtures } from "../../support/corpus.ts";

export const LANDMARK = "Typing happens here.";

/** At least `size` bytes of the corpus, or else of our fixtures, with the landmark in the middle. */
export function textOf(size) {
  const all = (corpus ?? fixtures)
    .map(({ markdown }) => markdown)
    .filter((text) => Buffer.byteLength(text) < Math.min(size / 4, 40_000));
  const parts = [];
  for (let bytes = 0; bytes < size; bytes += Buffer.byteLength(parts.at(-1)))
    parts.push(all[parts.length % all.length]);
  return parts.toSpliced(parts.length >> 1, 0, LANDMARK).join("\n\n");
}
