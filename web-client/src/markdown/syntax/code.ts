import { Code } from "lucide";
import { markToggle } from "../edit/commands";
import type { Construct, Delimiters } from "../model/construct";
import type { Run } from "../model/source";
import { endOf, noteEnd } from "../read/tokenizer";

export const code = {
  tokenizer: (md) => noteEnd(md, "backticks"),
  unfinished: /(?<!\\)`/,
  marks: {
    code: {
      code: true,
      excludes: "code html autolink",
      parseDOM: [{ tag: "code" }, { tag: "kbd" }, { tag: "tt" }],
      toDOM: () => ["code", { spellcheck: "false" }, 0],
      markdown: {
        kind: "code",
        openers: "`",
        read: {
          code_inline(reader, token, type) {
            reader.open(type.create(), reader.at + (endOf(token) - reader.at - token.content.length) / 2);
            reader.show(token.content, reader.at + token.content.length);
            reader.close(endOf(token));
          },
        },
        delimiters: () => ["`", "`"],
        refit,
      },
    },
  },
  editing: ({ marks }) => markToggle("code", marks.code, "Mod-e"),
  button: { command: "code", order: 40, icon: Code, label: { en: "Code", de: "Code" }, keys: "Ctrl+E" },
} satisfies Construct;

/** The delimiters differ in length from every run of backticks inside, and a space keeps them off its edges. */
function refit(text: string, { open }: Run): Delimiters | undefined {
  const lengths = new Set(text.match(/`+/g)?.map((ticks) => ticks.length));
  const old = open.text.trim();
  let ticks = old;
  while (lengths.has(ticks.length)) ticks += "`";
  const wasPadded = open.text !== old;
  const padded = !!text.trim() && (wasPadded || /^`|`$|^[ \n][^]*[ \n]$/.test(text));
  if (ticks === old && padded === wasPadded) return undefined;
  return padded ? [`${ticks} `, ` ${ticks}`] : [ticks, ticks];
}
