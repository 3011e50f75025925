/** The texts that the seeded tests work on. */
import { createRequire } from "node:module";
import { LONG } from "../support/check.mjs";
import { fixtures, paper, realFiles, type Sample } from "../support/corpus";

function asSaved({ name, markdown }: Sample): Sample[] {
  const breaks = ["\n", "\r\n", "\r", "\r\n"];
  let line = 0;
  return [
    { name, markdown },
    { name: `${name} with a BOM and CRLF`, markdown: `\ufeff${markdown.replaceAll("\n", "\r\n")}` },
    { name: `${name} with mixed breaks`, markdown: markdown.replace(/\n/g, () => breaks[line++ % breaks.length]!) },
  ];
}

export const files = [...[...fixtures, paper].flatMap(asSaved), ...realFiles];

const specification: { tests: { number: number; markdown: string }[] } = createRequire(import.meta.url)(
  "commonmark-spec",
);
/** The specification prints a tab as an arrow. */
export const examples: Sample[] = specification.tests.map(({ number, markdown }) => ({
  name: `CommonMark example ${number}`,
  markdown: markdown.replaceAll("→", "\t"),
}));

/** How many of `full` seeded cases to run: a fifth, or all in the long form. `DOCS_ROUNDS` multiplies that. */
export const rounds = (full: number) => Math.ceil(full * Number(process.env.DOCS_ROUNDS ?? 1) * (LONG ? 1 : 0.2));
