import { parse } from "../markdown";
import { TooComplex } from "../markdown/model/limits";
import { sourceRange } from "../markdown/offsets";
import { asRead } from "../markdown/write/writer";
import type { Summary } from "./api";
import { headingsOf } from "./outline";
import { countWords } from "./word-count";

export function summarise(markdown: string): Summary | null {
  try {
    const written = asRead(parse(markdown));
    const headings = headingsOf(written.doc);
    return {
      headings,
      words: countWords(written.doc),
      startOf(index) {
        const from = headings[index]?.pos;
        return from === undefined ? from : sourceRange(written, { from, to: written.doc.content.size }).start;
      },
    };
  } catch (error) {
    if (error instanceof TooComplex) return null;
    throw error;
  }
}
