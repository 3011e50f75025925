import fs from "node:fs";
import path from "node:path";
import { REPOSITORY } from "../../support/package.mjs";

export const LANDMARK = "Typing happens here.";

/** At least `size` bytes of DOCS_CORPUS's files, or else of our fixtures, with the landmark in the middle. */
export function textOf(size) {
  const corpus = process.env.DOCS_CORPUS;
  const folder = corpus ? path.join(corpus, "files") : path.join(REPOSITORY, "fixtures/markdown");
  const all = fs
    .readdirSync(folder)
    .sort()
    .map((name) => fs.readFileSync(path.join(folder, name), "utf8"))
    .filter((text) => Buffer.byteLength(text) < Math.min(size / 4, 40_000));
  const parts = [];
  for (let bytes = 0; bytes < size; bytes += Buffer.byteLength(parts.at(-1)))
    parts.push(all[parts.length % all.length]);
  return parts.toSpliced(parts.length >> 1, 0, LANDMARK).join("\n\n");
}
