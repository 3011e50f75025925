/** The texts that the seeded tests work on. */
import { commonMarkExamples, corpus, fixtures, type Sample } from "../support/corpus";

function asSaved({ name, markdown }: Sample): Sample[] {
  const breaks = ["\n", "\r\n", "\r", "\r\n"];
  let line = 0;
  return [
    { name, markdown },
    { name: `${name} with a BOM and CRLF`, markdown: `\ufeff${markdown.replaceAll("\n", "\r\n")}` },
    { name: `${name} with mixed breaks`, markdown: markdown.replace(/\n/g, () => breaks[line++ % breaks.length]!) },
  ];
}

export const files = [...fixtures.flatMap(asSaved), ...(corpus ?? [])];
export const examples = commonMarkExamples();

/** `DOCS_ROUNDS=10` makes the seeded tests ten times as long. */
export const ROUNDS = Number(process.env.DOCS_ROUNDS ?? 1);
