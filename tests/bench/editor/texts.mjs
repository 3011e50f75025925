import { corpus, fixtures, paper, papers } from "../../support/corpus.ts";

export const LANDMARK = "Typing happens here.";

/** At least `size` bytes of the corpus, or else of our fixtures, with the landmark in the middle. */
export function textOf(size, samples = corpus ?? fixtures) {
  const all = samples
    .map(({ markdown }) => markdown)
    .filter((text) => Buffer.byteLength(text) < Math.min(size / 4, 40_000));
  const parts = [];
  for (let bytes = 0; bytes < size; bytes += Buffer.byteLength(parts.at(-1)))
    parts.push(all[parts.length % all.length]);
  return parts.toSpliced(parts.length >> 1, 0, LANDMARK).join("\n\n");
}

const lines = (count, line) =>
  Array.from({ length: count }, (_, at) => line(at === count >> 1 ? LANDMARK : `Some words of line ${at}.`)).join("");

/** Texts that are hard in their own way, and how many times as long as in 1 MB of prose each figure may take. */
export const KINDS = {
  "1 MB of math": { text: () => textOf(1_000_000, papers ?? [paper]), most: { open: 1.5, key: 1.2 } },
  "5,000 items": { text: () => lines(5000, (words) => `- ${words}\n`), most: { key: 1.5 } },
  "2,000 rows": { text: () => `| a | b |\n|-|-|\n${lines(2000, (words) => `| ${words} | b |\n`)}`, most: { key: 1.5 } },
};
