/** The texts that the seeded tests work on. */
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export interface Sample {
  name: string;
  markdown: string;
}

function filesIn(folder: string): Sample[] {
  return fs
    .readdirSync(folder)
    .sort()
    .map((name) => ({ name, markdown: fs.readFileSync(path.join(folder, name), "utf8") }));
}

function fixtures(): Sample[] {
  const breaks = ["\n", "\r\n", "\r", "\r\n"];
  return filesIn(fileURLToPath(new URL("../../fixtures/markdown", import.meta.url))).flatMap(({ name, markdown }) => {
    let line = 0;
    return [
      { name, markdown },
      { name: `${name} with a BOM and CRLF`, markdown: `\ufeff${markdown.replaceAll("\n", "\r\n")}` },
      { name: `${name} with mixed breaks`, markdown: markdown.replace(/\n/g, () => breaks[line++ % breaks.length]!) },
    ];
  });
}

const corpus = process.env.DOCS_CORPUS;

/** Our fixtures, and the real files of `DOCS_CORPUS` where it is set. */
export const files: Sample[] = [...fixtures(), ...(corpus ? filesIn(path.join(corpus, "files")) : [])];

export const examples: Sample[] = (
  corpus ? JSON.parse(fs.readFileSync(path.join(corpus, "commonmark-examples.json"), "utf8")) : []
).map(({ example, markdown }: { example: number; markdown: string }) => ({
  name: `CommonMark example ${example}`,
  markdown,
}));

/** `DOCS_ROUNDS=10` makes the seeded tests ten times as long. */
export const ROUNDS = Number(process.env.DOCS_ROUNDS ?? 1);
