/** Footnotes are plain text whose marks are drawn small. */
import type { Construct } from "../model/construct";

const DEFINITION = /\[\^[^\]\s]{1,200}\]:/y;
const MARK = /\[\^[^\]\s]{1,200}\]/g;

export const footnote = {
  // A definition is a paragraph of its own, and never a link definition, which would be hidden.
  tokenizer({ block: { ruler } }) {
    const paragraph = ruler.__rules__.at(-1)!.fn;
    const rule: typeof paragraph = (state, line, endLine, silent) => {
      DEFINITION.lastIndex = state.bMarks[line]! + state.tShift[line]!;
      return DEFINITION.test(state.src) && (silent || paragraph(state, line, endLine, false));
    };
    ruler.before("reference", "footnote", rule, { alt: ["paragraph", "reference"] });
  },
  lineOpeners: { footnote: "[" },
  decorate: (text) =>
    Array.from(text.matchAll(MARK), (found) => ({
      from: found.index,
      text: found[0],
      attrs: { class: "pd-footnote" },
    })),
} satisfies Construct;
