import { setBlockType } from "prosemirror-commands";
import { textblockTypeInputRule } from "prosemirror-inputrules";
import type { Construct, WriteContext } from "../model/construct";
import { joinLines, linesOf } from "../model/lines";
import type { Draft, Line } from "../model/source";
import { indentOf, paddingStart } from "../model/spacing";
import type { Convention } from "../model/style";
import { dropsSpelling } from "../write/blocks";
import { keptSpelling, writeProse } from "../write/text-blocks";

export const heading = {
  nodes: {
    heading: {
      group: "block",
      content: "inline*",
      defining: true,
      attrs: { level: { default: 1 } },
      parseDOM: [1, 2, 3, 4, 5, 6].map((level) => ({ tag: `h${level}`, attrs: { level } })),
      toDOM: (node) => [`h${node.attrs.level}`, 0],
      markdown: {
        kind: "prose",
        read: {
          heading_open: (reader, token, type) =>
            reader.leaf(type.create({ level: Number(token.tag[1]) }, reader.inline(reader.takeText())), token),
        },
        inlineRange,
        write,
        selfClosing: true,
      },
    },
  },
  editing({ nodes }) {
    const of = (level: number) => setBlockType(nodes.heading, { level });
    return {
      commands: {
        heading1: of(1),
        heading2: of(2),
        heading3: of(3),
        heading4: of(4),
        heading5: of(5),
        heading6: of(6),
      },
      keys: Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`Mod-Alt-${level}`, of(level)])),
      inputRules: [textblockTypeInputRule(/^(#{1,6}) $/, nodes.heading, (match) => ({ level: match[1]!.length }))],
    };
  },
} satisfies Construct;

function inlineRange(lines: Line[]): [number, number] {
  const raw = joinLines(lines);
  if (lines.length > 1) return [indentOf(raw).length, paddingStart(joinLines(lines.slice(0, -1)))];
  const from = /^[ \t]*#*[ \t]*/.exec(raw)![0].length;
  let to = paddingStart(raw);
  let hashes = to;
  while (hashes > from && raw[hashes - 1] === "#") hashes--;
  if (/[ \t]/.test(raw[hashes - 1]!)) to = paddingStart(raw.slice(0, hashes));
  return [from, Math.max(from, to)];
}

/** Whether headings of the first two levels are underlined. */
const underlines: Convention<boolean> = (style) => {
  const nearest = style.nearest((span) => span.node.attrs.level <= 2);
  return !!nearest && nearest.to - nearest.from > 1;
};

function write(draft: Draft, context: WriteContext): Line[] {
  const { attrs, textContent } = draft.node;
  const spelling = keptSpelling(draft, context);
  const isUnderlined = spelling
    ? linesOf(draft.origin!).length > 1
    : !context.item && !dropsSpelling(draft, context) && context.style.of(underlines);
  if (isUnderlined && attrs.level <= 2 && /\S/.test(textContent)) {
    const { head, tail } = spelling ?? { head: "", tail: `\n${"=".repeat(Math.max(3, textContent.length))}` };
    return writeProse(draft, context, {
      head,
      tail: tail.replace(/[-=]/g, attrs.level === 1 ? "=" : "-"),
      place: "lines",
    });
  }
  const old = spelling && !isUnderlined ? spelling : { head: "#", tail: "" };
  const head = old.head.replace(/#+/, "#".repeat(attrs.level)).replace(/#$/, "# ");
  return writeProse(draft, context, { head, tail: old.tail.replace(/^#/, " #"), place: "line" });
}
